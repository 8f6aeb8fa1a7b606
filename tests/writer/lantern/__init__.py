"""The demo game: an apprentice, a lighthouse, and a whale who is fond of the foghorn."""

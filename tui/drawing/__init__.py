"""Values as rows of inked text. Nothing here imports Textual, so the commands draw with it too."""

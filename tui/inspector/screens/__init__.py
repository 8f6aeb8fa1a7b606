"""The main screen, and the modals that lie over it."""

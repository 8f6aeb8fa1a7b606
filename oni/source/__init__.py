"""Oni's files and layers: what was found, and which copy of a name the game gets."""

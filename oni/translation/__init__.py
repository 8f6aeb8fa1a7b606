"""Drafts laid over the game: a PO applied to its texts, and sources as `build` stores them."""

"""A Total Annihilation font as a folder of PNGs, one for each glyph, and back."""

"""The font model that both games share, palettes, recognising letters, and TrueType faces."""

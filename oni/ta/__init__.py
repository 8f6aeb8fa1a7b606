"""Total Annihilation's fonts and archives."""

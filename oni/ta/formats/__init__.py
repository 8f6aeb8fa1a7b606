"""Total Annihilation's file formats: archives, fonts, TDF files and briefings."""

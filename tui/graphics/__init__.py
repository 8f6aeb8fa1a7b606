"""Real pixels in a terminal: finding out whether it can, and the two protocols."""

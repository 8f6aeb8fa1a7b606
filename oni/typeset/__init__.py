"""Layout, drawing, and pages in their boxes. Only `surface`, `textures` and `draw` need numpy."""

"""Files of instances: `.dat`, `.oni` and subtitle sources, and the links between them."""

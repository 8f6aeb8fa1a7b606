"""The files that people edit. Each is compiled to `.oni` bytes, and read by the one reader."""

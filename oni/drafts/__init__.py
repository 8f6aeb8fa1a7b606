"""Drafts: the files that people edit. Each is compiled to `.oni` bytes, and read as a `.oni`."""

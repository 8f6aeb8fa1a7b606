"""Oni's scripts, read only as far as it takes to tell which texts they refer to."""

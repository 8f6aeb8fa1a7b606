"""Check lines, lint and diff."""

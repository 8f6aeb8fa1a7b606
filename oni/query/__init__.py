"""Questions about a source: what an address names, what matches a word, what uses what."""

"""The ground that the rest stands on: files, records, limits, addresses and caching."""

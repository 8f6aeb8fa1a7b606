"""Basics that every other package uses: files, records, limits, addresses and caching."""

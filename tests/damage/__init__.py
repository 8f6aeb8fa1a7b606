"""Damaged and oversized files: the only outcomes are a result or an OniError."""

"""References to texts: what refers to a text by name, and which text that resolves to."""

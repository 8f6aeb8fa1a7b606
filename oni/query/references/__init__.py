"""References to texts: what asks for a text by name, and which text it then gets."""

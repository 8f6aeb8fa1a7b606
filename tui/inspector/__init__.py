"""The inspector: a Textual app over a model that has no widgets."""

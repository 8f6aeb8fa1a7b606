"""A view for each kind of thing that can be selected."""

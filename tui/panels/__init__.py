"""Views that take the whole screen until Esc: search, problems, checks and the like."""

"""From drafts to an Anniversary Edition package."""

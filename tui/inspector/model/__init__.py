"""What is open, selected and worked out. Nothing here is a widget."""

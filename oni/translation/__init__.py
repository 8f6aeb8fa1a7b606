"""A PO file laid over the game, and any draft as `build` would store it."""

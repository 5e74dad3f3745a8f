"""A map's squares, terrain and tokens, with sight and routes. It knows nothing of fights."""

"""A contract, from its signing to its approval and its end."""

"""Cases: their shape, making them from a seed, and running them with or without a GM."""

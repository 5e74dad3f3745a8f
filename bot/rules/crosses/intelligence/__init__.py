"""Ways to find things out: taps, bugs and the database."""

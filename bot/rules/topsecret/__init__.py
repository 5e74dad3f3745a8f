"""Top Secret: New World Order, by its introductory rules."""

"""What players and the GM are shown."""

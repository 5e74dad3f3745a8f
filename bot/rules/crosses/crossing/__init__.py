"""Crosses: reporting them, and the tally that they leave."""

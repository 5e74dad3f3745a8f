"""Joining, leaving and dying, and who plays whom."""

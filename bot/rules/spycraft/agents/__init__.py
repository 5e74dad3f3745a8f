"""Entering and showing an agent's sheet, and making NPCs."""

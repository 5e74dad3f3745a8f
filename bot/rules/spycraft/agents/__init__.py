"""Entering an agent's sheet, and making NPCs."""

"""Scenes and missions, and the NPCs in them."""

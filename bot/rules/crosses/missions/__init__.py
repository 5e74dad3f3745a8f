"""Missions from the GM, and contracts between agents."""

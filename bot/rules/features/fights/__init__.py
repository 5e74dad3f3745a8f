"""The tracker of a fight: its order, effects, deadlines and encounters."""

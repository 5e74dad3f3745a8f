"""The logs that a contract needs, kept live or uploaded."""

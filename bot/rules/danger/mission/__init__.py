"""A mission, from the briefing to overdrive and its end."""

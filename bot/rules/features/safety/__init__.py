"""Keeping players safe from each other and from a GM: blocks, reports, pauses, moderators."""

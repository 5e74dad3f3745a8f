"""Erasing a person: the job, the values it changes, and its list, which outlives a restore."""

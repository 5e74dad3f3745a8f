"""Spymaster: a Discord bot for spy role-playing campaigns."""

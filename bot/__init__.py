"""Spymaster: a Discord bot for spy role-playing campaigns. Write a game against `bot.api`."""

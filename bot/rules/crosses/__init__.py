"""Crosses: play-by-mail espionage with sealed wagers."""

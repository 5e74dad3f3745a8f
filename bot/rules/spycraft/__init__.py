"""Spycraft 2.0, as the house rules change it."""

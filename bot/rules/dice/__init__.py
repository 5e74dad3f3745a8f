"""Dice notation: one grammar for `/roll` and `/odds`."""

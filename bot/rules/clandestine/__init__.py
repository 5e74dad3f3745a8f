"""Clandestine Arts: licensed assassinations (AA) and kidnappings (KA)."""

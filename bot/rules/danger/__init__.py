"""Danger Agents, by Zak Arntson."""

"""Agents: their attributes, tradecraft and assets."""

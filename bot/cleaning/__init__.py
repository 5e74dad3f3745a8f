"""Taking out of a file whatever says who made it, and where."""

from bot.cleaning.files import cleaned, received

__all__ = ["cleaned", "received"]

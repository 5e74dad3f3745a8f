"""The older shapes of Crosses."""

from bot.store.upgrades.shapes import Shapes

SHAPES = Shapes(private=("/handler warn", "/handler xp"))

"""The older shapes of Spycraft."""

from bot.store.upgrades.shapes import Shapes

SHAPES = Shapes()

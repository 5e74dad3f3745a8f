"""The older shapes of Danger Agents."""

from bot.store.upgrades.shapes import Shapes

SHAPES = Shapes()

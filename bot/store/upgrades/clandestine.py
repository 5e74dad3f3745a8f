"""The older shapes of Clandestine Arts."""

from bot.store.upgrades.shapes import Shapes

SHAPES = Shapes(private=("/minister lift", "/minister room", "Pressed Send back"))

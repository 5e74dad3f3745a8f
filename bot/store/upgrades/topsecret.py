"""The older shapes of Top Secret."""

from bot.store.upgrades.shapes import Shapes

SHAPES = Shapes(private=("Pressed Approve", "Pressed Reject"))

"""The older shapes of Top Secret."""

from bot.store.upgrades.shapes import Shapes

_ASKED_ABOUT = ("called-roll", "contest", "wound", "request")

SHAPES = Shapes(
    held={f"topsecret-{kind}": {"prompt_id": ""} for kind in _ASKED_ABOUT},
    converters={"topsecret-fallen": lambda _body, _past: []},  # an agent's status says as much
    private=("Pressed Approve", "Pressed Reject"),
)

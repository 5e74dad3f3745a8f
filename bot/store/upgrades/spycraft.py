"""The older shapes of Spycraft."""

import re
from typing import Any

from bot.rules.kernel.reading import tidy
from bot.rules.spycraft.tables import SpycraftTables
from bot.store.upgrades.shapes import Body, Past, Shapes

# A conflict comes first: it holds a copy of its opening action, whose prompt is that action's.
_WITH_A_PROMPT = ("spycraft-conflict", "spycraft-action", "spycraft-wish")
_WITH_ITEMS = ("spycraft-sheet", "spycraft-action", "spycraft-wish")


def _vehicles(value: Any, past: Past) -> None:
    """A vehicle's Damage Save was kept only in the words of its note."""
    if isinstance(value, dict) and value.get("category") == "vehicle" and "tough" not in value:
        note = tidy(value["note"]).lower()
        noted = re.search(r"damage save ([+-]\d{1,3})", note)
        save, value["tough"] = noted and int(noted[1]), bool(noted and "tough" in note)
        is_tuning_alone = value["tough"] and save == SpycraftTables.shipped().vehicles.tough_save
        value["damage_save"] = None if is_tuning_alone else save
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            _vehicles(each, past)


def _conflict(body: Body, past: Past) -> None:
    """A chase's skill was kept only in its checks."""
    body.setdefault("skill", body["sides"][0]["check"]["label"])
    _vehicles(body, past)


SHAPES = Shapes(
    held={kind: {"prompt_id": ""} for kind in _WITH_A_PROMPT},
    converters={**dict.fromkeys(_WITH_ITEMS, _vehicles), "spycraft-conflict": _conflict},
)

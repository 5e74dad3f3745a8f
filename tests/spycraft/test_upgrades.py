"""What a release stored of Spycraft has today's shape, in the state and in the journal."""

import json

import pytest

from bot.rules.spycraft.conflicts import rides
from bot.rules.spycraft.gear.items import Item
from bot.store.upgrades.spycraft import SHAPES
from tests.releases import server
from tests.spycraft.playing import TABLES
from tests.stored import entities, rows


def stored(stage, kind):
    (campaign,) = stage.bot.directory
    return [body for (each, _), body in entities(stage, campaign.id).items() if each == kind]


async def test_an_old_request_closes_with_its_subject_and_undo_brings_no_old_shape(tmp_path, luck):
    async with server.upgraded("1", "spycraft-random", tmp_path) as stage:
        (wish,) = stored(stage, "spycraft-wish")
        subjects = [f"spycraft-action/{each['id']}" for each in stored(stage, "spycraft-action")]
        subjects.append(about_it := f"spycraft-wish/{wish['id']}")
        assert sorted(each["about"] for each in stored(stage, "prompt")) == sorted(subjects)

        await stage.gm.do("gm remove", agent="Heron")
        assert not stored(stage, "spycraft-wish")
        assert about_it not in [each["about"] for each in stored(stage, "prompt")]

        await stage.gm.do("gm undo", steps=12)
        assert "Undid" in await stage.gm.press("Confirm")
        kept = rows(stage, "SELECT body FROM entity UNION ALL SELECT changes FROM journal")
        assert "prompt_id" not in json.dumps(kept)


@pytest.mark.parametrize(
    ("note", "save"),
    [
        ("", 8),
        ("fast, Damage Save −1", -1),
        ("tough, Damage Save +4", 12),
        ("tough, Acceleration 4, Damage Save +9", 9),
    ],
)
def test_an_old_vehicle_keeps_the_save_that_its_note_gave(note, save):
    sheet = {"gear": [{"name": "Van", "category": "vehicle", "note": note}]}
    SHAPES.converters["spycraft-sheet"](sheet, None)
    assert rides.damage_save(TABLES, Item(**sheet["gear"][0])) == save


def test_a_vehicle_of_today_is_left_alone():
    van = Item(name="Van", category="vehicle", note="Damage Save +1", damage_save=5)
    sheet = {"gear": [van.model_dump()]}
    SHAPES.converters["spycraft-sheet"](sheet, None)
    assert sheet == {"gear": [van.model_dump()]}


def test_an_old_chase_keeps_its_skill():
    chase = {"sides": [{"check": {"label": "Athletics"}}]}
    SHAPES.converters["spycraft-conflict"](chase, None)
    assert chase["skill"] == "Athletics"

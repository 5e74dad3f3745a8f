"""What releases 1 and 2 stored in another shape."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.rules.clandestine.models import Armoury, Captivity, Draft, Protection
from bot.rules.clandestine.tables import ClandestineSettings, Enhancer
from bot.rules.kernel.entities import KINDS
from bot.store.upgrades.clandestine import SHAPES
from bot.store.upgrades.shapes import Past
from tests.releases import server
from tests.stored import entities, rows


@pytest.fixture
async def old(tmp_path, luck):
    """Someone waits for a licence, and two targets must roll perception."""
    async with server.upgraded("1", "clandestine", tmp_path) as stage:
        yield stage


def stored(stage, kind):
    found = entities(stage, next(iter(stage.bot.directory)).id)
    return [body for (each, _), body in found.items() if each == kind]


def open_steps(stage):
    return sorted(each["choices"][0]["call"]["name"] for each in stored(stage, "prompt"))


async def test_an_old_request_closes_with_its_subject_and_undo_brings_back_no_old_shape(old):
    before = open_steps(old)
    assert before == ["clandestine.licence", "clandestine.perceive", "clandestine.perceive"]
    (asker,) = (each["asker"] for each in stored(old, "prompt") if each["role"] == "a licence")
    (name,) = (each["codename"] for each in stored(old, "agent") if each["id"] == asker)
    await old.gm.do("minister licence", agent=name, ruling="register")
    await old.gm.do("minister stop", agent="Kestrel")
    assert open_steps(old) == ["clandestine.perceive"]
    await old.gm.do("gm undo", steps=2)
    await old.gm.press("Confirm")
    assert open_steps(old) == before
    changes = [
        each for (row,) in rows(old, "SELECT changes FROM journal") for each in json.loads(row)
    ]
    assert "clandestine-attempt" in {kind for kind, *_ in changes}
    for kind, _, *versions in changes:
        for body in filter(None, versions):
            KINDS[kind].model_validate_json(body)  # which forbids unknown fields


def converted(model, **body):
    with closing(sqlite3.connect(":memory:")) as store:
        store.execute("CREATE TABLE journal AS SELECT 'c' AS campaign_id, 86400 AS at")
        SHAPES.converters[model.KIND](body, Past(store, "c"))
    return model.model_validate(body)


def test_a_bodyguard_who_was_only_asked_does_not_guard_yet():
    assert converted(Protection, guard="g", prompt_id="p").asked
    assert not converted(Protection, guard="g", prompt_id="").asked
    call = {"name": "clandestine.guard", "args": ["ward"]}
    body = {"id": "p", "who": ["g"], "choices": [{"label": "Accept", "call": call}]}
    SHAPES.converters["prompt"](body, Past(None, "c"))
    assert body["about"] == f"{Protection.KIND}/ward"


def test_enhancers_keep_their_latest_effect():
    made = [{"name": "fang", "effect": {"hits": 2}}]
    armoury = converted(Armoury, made=made, enhancers={"Fang": {"hits": 1}, "Mail": {"blocks": 4}})
    effects = {each.name: each.effect for each in armoury.made}
    assert effects == {"fang": Enhancer(hits=2), "Mail": Enhancer(blocks=4)}


@pytest.mark.parametrize(("pace", "was", "now"), [(None, 0, 30), ("live", 0, 0), (None, 9, 9)])
def test_only_a_zero_that_nobody_chose_becomes_the_default(pace, was, now):
    assert converted(ClandestineSettings, pace=pace, presence_minutes=was).presence_minutes == now


def test_a_captivity_keeps_its_ransoms_and_looks_for_escapes_only_from_the_upgrade():
    times = dict.fromkeys(["until", "next_match"], "2030-01-01T00:00:00Z")
    terms = {"contract_id": "c", "number": "KA-1", "room_id": 2, "ransoms": {"h": 1500}}
    held = converted(Captivity, captive="k", kidnappers=["h"], **times, **terms)
    assert (held.since.timestamp(), held.offers["h"].text) == (86400, "1,500 gp.")


def test_a_log_that_counted_unconfirmed_lines_is_unverified():
    log = {"book": "b", "assassin": "h", "target": "k", "day": "2020-03-01", "verified": True}
    log |= {"target_lines": 15, "own_lines": 10, "fingerprints": []}
    draft = converted(Draft, logs=[log | {"unconfirmed": lines} for lines in (0, 3)])
    assert [each.verified for each in draft.logs] == [True, False]

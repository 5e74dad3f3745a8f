"""What release 1 stored of Crosses plays as if it had been stored today."""

import json
from datetime import datetime, timedelta

import pytest

from bot.rules.kernel.entities import KINDS
from bot.store.upgrades import exports
from tests.releases import server
from tests.stored import entities, rows


@pytest.fixture
async def old(tmp_path, luck):
    async with server.upgraded("1", "crosses", tmp_path) as stage:
        yield stage


def stored(stage):
    return entities(stage, next(iter(stage.bot.directory)).id)


def subjects(stage):
    found = (body["about"] for (kind, _), body in stored(stage).items() if kind == "prompt")
    return {each.partition("/")[0].removeprefix("crosses-") for each in found}


async def test_an_old_request_closes_with_its_subject(old):
    assert subjects(old) == {"application", "claim", "mission", "report", "wager"}
    for codename in ("Wren", "Heron", "Owl", "Kestrel"):
        await old.gm.do("gm set", agent=codename, field="alive", value="no")
    assert subjects(old) == set()


async def test_undo_brings_back_no_old_shape(old):
    for (changes,) in rows(old, "SELECT changes FROM journal"):
        for kind, _, *versions in json.loads(changes):
            for body in filter(None, versions):
                KINDS[kind].model_validate_json(body)
    await old.gm.do("gm undo", steps=12)
    await old.gm.press("Confirm")
    assert subjects(old) == {"mission", "report", "wager"}
    for (kind, _), body in stored(old).items():
        KINDS[kind].model_validate(body)


def converted(*bodies):
    given = [("campaign", {"id": "c", "ruleset": "crosses"}), *bodies]
    common = {"campaign_id": "c", "is_record": False}
    found = exports.converted(
        (("entity", {**common, "kind": k, "id": b["id"], "body": json.dumps(b)}) for k, b in given),
        "c",
    )
    return {(r["kind"], r["id"]): json.loads(r["body"]) for name, r in found if name == "entity"}


def agent(key, status="active"):
    return "agent", {"id": key, "codename": key, "user_id": 5, "status": status}


def test_an_absence_moves_from_the_sheet_to_the_agent():
    sheets = [("crosses-sheet", {"id": key, "away": key == "a"}) for key in "ab"]
    found = converted(agent("a"), agent("b"), *sheets)
    assert [found["agent", key].get("away", False) for key in "ab"] == [True, False]
    assert found["crosses-sheet", "a"] == {"id": "a"}


def test_whoever_left_has_an_account_and_keeps_one_that_was_kept():
    kept = ("crosses-departure", {"id": "b", "lost": ["your mission"]})
    found = converted(agent("a", "left"), agent("b", "left"), agent("c"), kept)
    assert found["crosses-departure", "a"]["lost"] and ("crosses-departure", "c") not in found
    assert found["crosses-departure", "b"] == kept[1]


@pytest.mark.parametrize(("toml", "fee"), [("", 3000), ("mafia_fee = 4500", 4500)])
def test_a_wager_gains_its_deadline_and_the_mafias_fee(toml, fee):
    today = {"id": "b", "by_mafia": True, "fee": 9000, "due": "2030-01-01T00:00:00Z"}
    found = converted(
        ("crosses-settings", {"id": "s", "wager_hours": 12}),
        ("house-tables", {"id": "t", "toml": toml}),
        ("crosses-wager", {"id": "a", "by_mafia": True, "prompt_id": ""}),
        ("crosses-wager", today),
    )
    wager = found["crosses-wager", "a"]  # with no journal, it was sealed at the epoch
    assert datetime.fromisoformat(wager["due"]).timestamp() == timedelta(hours=12).total_seconds()
    assert (wager["fee"], found["crosses-wager", "b"]) == (fee, today)


def test_a_request_whose_report_is_gone_goes_too():
    def request(key):
        choice = {"label": "Approve", "call": {"name": "crosses.rule-cross", "args": [key, 2]}}
        return "prompt", {"id": key, "who": ["gm"], "choices": [choice]}

    found = converted(request("a"), request("b"), ("crosses-report", {"id": "a"}))
    assert found["prompt", "a"]["about"] == "crosses-report/a" and ("prompt", "b") not in found

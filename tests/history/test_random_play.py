"""Properties over random play in every ruleset. SPYMASTER_SEEDS and _MOVES make it longer."""

import json
import os

import pytest

from bot.demo.script import scene
from bot.history.verify import verify
from bot.rules.kernel.entities import KINDS
from bot.rules.registry import RULESETS
from tests import exports, stored
from tests.random_play import RandomPlay

SEEDS = range(int(os.environ.get("SPYMASTER_SEEDS", 1)))
MOVES = int(os.environ.get("SPYMASTER_MOVES", 39))
HOME = {"guild_id", "table_id", "gms", "channel_id", "time_paused"}
ASKED_AFRESH = {"reopened", "due"}  # a question that is open again has a new message and time


def without(state, names):
    """What the bot has noted of rooms and notifications is no part of play."""
    return {
        key: {k: v for k, v in body.items() if k not in names}
        for key, body in state.items()
        if not KINDS[key[0]].HOUSEKEEPING
    }


def steps_taken(stage):
    return sum(
        dice != "[]" or any(not KINDS[kind].HOUSEKEEPING for kind, *_ in json.loads(changes))
        for changes, dice in stored.rows(stage, "SELECT changes, dice FROM journal")
    )


async def export(gm):
    await gm.do("campaign export")
    return await stored.downloads(gm)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_undo_restores_the_state_and_import_changes_nothing(stage, ruleset, seed):
    await scene(ruleset).opening(stage)
    (campaign,) = stage.bot.directory
    play, undone = RandomPlay(stage, ruleset, seed), 0
    for _ in range(MOVES):
        before, taken, clock = (
            stored.entities(stage, campaign.id),
            steps_taken(stage),
            stage.env.now(),
        )
        await play.move()
        played = stored.entities(stage, campaign.id)
        if (steps := steps_taken(stage) - taken) and (not undone or play.random.random() < 0.4):
            await stage.gm.do("gm undo", steps=steps)
            assert "Undid" in await stage.gm.press("Confirm")
            undone += 1
            # A deadline that has passed meanwhile comes back with a period of grace.
            after = stored.entities(stage, campaign.id)
            assert without(after, ASKED_AFRESH) == without(before, ASKED_AFRESH)
            for key in (key for key in before if key[0] == "timer"):
                was_gone = key not in played or stage.env.now() != clock
                assert after[key]["due"] == before[key]["due"] or was_gone
    assert undone

    (first,) = await export(stage.gm)
    abroad = stage.env.create_guild("Abroad")
    abroad.create_text_channel("table")
    for person in list(stage.people.values()):
        abroad.add_member(person.user)
    new_gm = stage.person("new-gm", abroad, manage_guild=True)
    assert "is imported" in await new_gm.do("campaign import", file=first)
    (copy,) = stage.bot.directory.in_guild(abroad.id)
    original = without(stored.entities(stage, campaign.id), HOME)
    assert without(stored.entities(stage, copy.id), HOME) == original
    (second,) = await export(new_gm)
    there, here = (exports.unpack([data]) for _, data in (first, second))
    kept = len(there.journal)
    assert here.journal[:kept] == there.journal
    added = [entry.name for entry in here.journal[kept:] if entry.name != "Delivery"]
    assert added == ["/campaign import"]
    assert here.files == there.files
    notices = [[sent.letter.notice for sent in each.letters] for each in (there, here)]
    assert notices[1][: len(notices[0])] == notices[0]
    assert verify(here).problems == []


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_play_goes_on_after_someone_is_forgotten(stage, ruleset, seed):
    await scene(ruleset).opening(stage)
    play = RandomPlay(stage, ruleset, seed)
    for _ in range(MOVES // 3):
        await play.move()
    await stage.gm.do("campaign forget", agent="Heron")
    assert "erased" in await stage.gm.press("Confirm")
    taken = steps_taken(stage)
    for _ in range(MOVES // 3):
        await play.move()
    await stage.wait(hours=49)
    assert steps_taken(stage) > taken

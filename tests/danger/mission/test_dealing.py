"""Dealt briefings, the length of play, and the first roll."""

from itertools import product
from statistics import median

import pytest

from bot.rules.danger import buttons, deck, missions
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import LONGEST_NARRATION, Mission, Parts
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.sheet import LONGEST_SIGNATURE, SCORES
from bot.rules.danger.tables import LONGEST_BRIEFING, DangerTables
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.danger.evenings import NAMES, Evening
from tests.danger.playing import board, card
from tests.danger.table import Table

DECK = Deck.shipped()


def press(table, who, notice, label):
    return table.act(who, next(e for e in notice.controls if e.label == label).call.run)


def test_eight_missions_running_share_no_paragraph():
    table, paragraphs = Table(), []
    for _ in range(8):
        table.abort()
        press(table, GM, table.act(GM, buttons.DEAL.call.run), "An hour")
        paragraphs += table.get(Mission).briefing.split("\n\n")
    recent = table.get(deck.Discards).recent
    assert len(set(paragraphs)) == 24
    assert all(
        len({getattr(e, kind) for e in recent}) == 7 for kind in ("place", "villain", "plot")
    )


def test_every_line_of_the_deck_can_be_told_in_any_mission():
    general = [*DECK.agents.ways_in, *DECK.agents.bonds, *DECK.bond_twists.lines]
    general += [line for s in SCORES for line in (*DECK.twists[s], *DECK.agents.moves[s])]
    for place, villain, plot in zip(DECK.places, DECK.villains, DECK.plots, strict=True):
        parts = Parts(seed="", place=place, villain=villain, plot=plot, wrinkle="")
        where, who, what = DECK.places[place], DECK.villains[villain], DECK.plots[plot]
        own = [where.twists, where.moves, who.twists, what.twists]
        lines = [line for each, score in product(own, SCORES) for line in each[score]]
        lines += [*where.ways_in, what.brief, what.success, what.failure]
        for line, known in product([*general, *lines], (parts, None)):
            told = deck.worded(line, known, "Heron")
            assert "{" not in told and not told[0].islower() and len(told) < LONGEST_NARRATION
    ways_in = [*DECK.agents.ways_in, *(e for place in DECK.places.values() for e in place.ways_in)]
    assert max(len(each.split()) for each in ways_in) < DangerTables.shipped().insertion_words
    assert max(len(e) for s in SCORES for e in DECK.agents.signatures[s]) <= LONGEST_SIGNATURE
    assert max(len(deck.deal(str(seed)).text) for seed in range(200)) <= LONGEST_BRIEFING


def test_a_dealt_mission_is_posted_as_it_was_read_and_only_once():
    table = Harness(RULESET, "Heron")
    with pytest.raises(Refusal, match="GM"):
        table.act("Heron", buttons.DEAL.call.run)
    preview = table.act(GM, buttons.DEAL.call.run)
    assert not any(preview.title in notice.title for notice in table.public())
    press(table, GM, preview, "An evening")
    assert (table.get(Mission).title, table.get(Mission).goal) == (preview.title, 15)
    with pytest.raises(Refusal, match="under way"):
        press(table, GM, preview, "An hour")


@pytest.mark.parametrize(
    ("answers", "goal"),
    [({}, 15), ({"length": "An hour"}, 8), ({"length": "An hour", "goal": "11"}, 11)],
)
def test_a_briefing_asks_how_long_and_a_typed_goal_wins(answers, goal):
    table = Harness(RULESET, "Heron")
    table.fill(GM, table.act(GM, missions.brief), briefing="Go.", **answers)
    assert table.get(Mission).goal == goal


def test_live_with_defaults_is_one_evening():
    minutes = [Evening(seed, gm="me").play().seconds / 60 for seed in range(5)]
    assert 75 < median(minutes) < 180 and max(minutes) < 240


def test_ready_agents_are_legal_and_unlike_and_wait_for_a_gms_briefing():
    table = Harness(RULESET, *NAMES)
    for name in NAMES:
        table.press(name, "Lead with Gadgets")
    sheets = [table.sheet(name) for name in NAMES]
    assert {(s.action, s.gadgets, s.style, s.insertion) for s in sheets} == {(3, 4, 3, "")}
    assert len({sheet.signature(score) for sheet in sheets for score in SCORES}) == 18


async def test_from_join_to_a_roll_in_four_presses(stage):
    await stage.campaign("danger")
    await stage.gm.press("Deal a mission")
    await stage.gm.press("An evening")
    ann = stage.person("ann")
    await ann.press("Join")
    await ann.fill(codename="Heron")
    await ann.press("I agree")
    await ann.press("Lead with Style")
    assert "**Heron** opens with Style" in card(stage) and "🎲" in card(stage)
    assert "**0 of 15**" in board(stage)
    assert "already in" in await ann.press("Lead with Style", ann.find("Your mail arrives"))

    await ann.press("Keep the dice")
    ben = await stage.join("Owl")
    assert "[Challenge]" in await ben.press("Lead with Action")
    assert "Newest: " in await ben.do("casebook")
    assert "**0 of 15**" in await ben.press("Missions")

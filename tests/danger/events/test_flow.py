"""Few presses for a usual event, and no surprise in a deadly one."""

from functools import partial

import pytest

from bot.demo.person import text_of
from bot.rules.danger import agents, buttons, missions, opening, overrule, turns
from bot.rules.danger.models import Beat, Draft, PastMission
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.scoreboard import teams
from bot.rules.danger.signatures import points_needed
from bot.rules.danger.tables import DangerSettings
from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.state import ONLY
from tests.danger.playing import board, card, form, mission, public
from tests.danger.table import PLAYERS, Table, narration_of


@pytest.mark.parametrize(
    ("keep", "standing", "interactions"),
    # Each event: a press and its form, perhaps Keep, and three passes. The GM passes on 34.
    [("no", False, 40 * 6 + 34), ("yes", False, 40 * 5 + 34), ("yes", True, 40 * 2 + 5)],
)
def test_the_count_for_forty_unchallenged_events(keep, standing, interactions):
    table = Table()
    for number in range(40):
        table.event(PLAYERS[number % 4], number % 6 + 1, **({"keep": keep} if number < 4 else {}))
        for who in (*PLAYERS, GM):
            if table.chain and table.chain.spending:
                table.press(PLAYERS[number % 4], "Keep the dice")
            if table.waiting(who):
                table.press(who, "Always pass" if standing else "Pass")
    assert sum(beat.kind == "event" for beat in table.all(Beat)) == 40
    assert table.interactions == interactions


def test_keeping_at_once_is_remembered_and_never_keeps_a_complication():
    table = Table()
    table.event("Heron", 2, keep="yes")
    assert not table.chain.spending
    table.load_dice(1, 3)
    table.press("Owl", "Challenge", score="style", text="No.", keep="yes")
    assert not table.chain.spending
    table.load_dice(4, 4, 1)
    table.press("Heron", "Challenge", score="style", text="Yes.")
    assert table.chain.spending
    table.press("Heron", "Keep the dice")
    table.act("Heron", lambda game: opening.bond(game, "Q", "rival", "We meet."))
    assert not table.chain.spending
    table.act(GM, overrule.settle)
    table.event("Heron", 2, keep="no")
    assert table.chain.spending


def test_a_standing_pass_gives_way_to_a_challenge_and_can_be_ended():
    table = Table()
    for who in ("Owl", "Wren", GM):
        table.act(who, partial(turns.always_pass, always=True))
    table.event("Heron", 2, keep="yes")
    assert [who for who in (*PLAYERS, GM) if table.waiting(who)] == ["Kestrel"]
    shown = table.act("Owl", buttons.CHALLENGE.call.run)
    table.press("Kestrel", "Pass")
    table.load_dice(1, 2)
    table.fill("Owl", shown, score="style", text="After all.", keep="yes")
    table.act("Wren", buttons.ASK_ME.call.run)
    assert [who for who in (*PLAYERS, GM) if table.waiting(who)] == ["Heron", "Kestrel", "Wren"]
    assert ("Always passing", "Owl and the GM") in table.act(GM, RULESET.desk)


def test_a_pass_that_is_not_awaited_says_why():
    table = Table()
    table.event("Heron", 6, keep="yes")
    table.press("Owl", "Pass")
    table.press("Wren", "Always pass")
    said = {"Owl": "have passed", "Wren": "have passed", "Heron": "own roll", GM: "GM has none"}
    for who, reason in said.items():
        with pytest.raises(Refusal, match=reason):
            table.press(who, "Pass")


def test_the_clock_waits_for_each_spend_form_once():
    table = Table()
    table.add(DangerSettings(id=ONLY, opening_dice=2))
    table.event("Heron", 4, 4)
    for label, dice in (("Add a die", [1]), ("Remove a die", [])):
        table.wait(seconds=59)
        shown = table.open_form("Heron", label)
        table.wait(seconds=119)
        table.load_dice(*dice)
        with pytest.raises(Refusal, match="not your roll"):
            table.fill("Owl", shown)
        table.fill("Heron", shown)
        with pytest.raises(Refusal, match="nothing was done"):
            table.fill("Heron", shown)
    assert table.chain.last.dice == [4, 1]
    table.open_form("Heron", "Add a die")
    table.wait(seconds=100)
    shown = table.open_form("Heron", "Add a die")
    table.wait(seconds=21)
    with pytest.raises(Refusal, match="paid nothing"):
        table.fill("Heron", shown)
    assert table.sheet("Heron").action == 2 and not table.chain.writing


@pytest.mark.parametrize(
    ("die", "left", "warning"),
    [
        (6, 1, "You pay your last score point, and 2 dice fail 13.9% of the time."),
        (2, 0, "All your scores are at zero, and 2 dice fail 13.9% of the time."),
        (6, 2, ""),
        (2, 1, ""),
    ],
)
def test_a_challenge_that_can_kill_warns_first(die, left, warning):
    table = Table()
    table.edit("Owl", action=left, gadgets=0, style=0)
    table.event("Heron", die, keep="yes")
    asked = narration_of(table.act("Owl", buttons.CHALLENGE.call.run))
    assert ("kills you" in asked.label) == bool(warning)
    assert asked.hint == (warning or "Add a twist.")


def test_a_bond_that_can_kill_warns_even_when_typed_whole():
    table = Table()
    table.add(DangerSettings(id=ONLY, opening_dice=2))
    table.edit("Owl", action=0, gadgets=0, style=0)
    shown = table.act("Owl", lambda game: opening.bond(game, "Q", "rival", "We meet."))
    assert "kills you" in narration_of(shown).label and table.chain is None


def test_the_fullest_forms_have_five_questions():
    table = Table(inserted=False)
    assert len(table.act("Owl", opening.bond).questions) == 5
    table.event("Heron", 6, insertion="By air.", keep="yes")
    assert len(table.act("Owl", buttons.CHALLENGE.call.run).questions) == 5


def test_a_late_challenge_keeps_all_its_1500_characters():
    table = Table()
    table.event("Heron", 2, keep="yes")
    shown = table.act("Owl", buttons.CHALLENGE.call.run)
    table.act(GM, overrule.settle)
    table.fill("Owl", shown, score="style", text="x" * 1500)
    assert "x" * 1500 in table.all(Draft)[0].texts["text"]
    with pytest.raises(Refusal, match=r"1,?500"):
        table.event("Heron", text="x" * 1501)


@pytest.mark.parametrize(("goal", "needed"), [(1, 1), (15, 3), (16, 4), (50, 10), (200, 10)])
def test_signatures_unlock_at_a_fifth_of_a_lower_goal(goal, needed):
    table = Table(goal=goal)
    assert table.act(GM, points_needed) == needed
    assert any(f"unlock at {needed} point" in notice.text for notice in table.public())


def test_a_briefing_can_name_its_own_figure_for_signatures():
    table = Table(goal=15)
    table.edit("Heron", mission_points=3)
    table.fill(GM, table.act(GM, missions.brief), signatures="4")
    table.act(GM, lambda game: missions.brief(game, "Thaw", None, None))
    with pytest.raises(Refusal, match="need 4 mission points"):
        table.event("Heron", score="signature:action")
    table.fill(GM, table.act(GM, missions.brief), signatures="")
    table.event("Heron", 2, score="signature:action")
    assert table.chain.last.signature


def test_a_rebuild_starts_from_the_sheet_and_unchanged_words_keep_their_author():
    table = Table(inserted=False)
    before = table.sheet("Heron").model_copy(deep=True)
    table.fill("Heron", table.act("Heron", agents.create), style="Winks")
    after = table.sheet("Heron")
    assert (after.agency, after.maximum) == (before.agency, before.maximum)
    assert after.signatures.action == before.signatures.action and entries_in(after.agency)
    assert "Winks" in after.signatures.style


def test_agencies_total_their_agents_however_they_are_spelled():
    assert Table().act(GM, teams) == []
    table = Table("The Circus", "K", "the circus", "K")
    for who, points in zip(PLAYERS, (1, 3, 2, 4), strict=True):
        table.edit(who, mission_points=points)
    assert [team.points for team in table.act(GM, teams)] == [7, 3]
    table.abort()
    assert [team.points for team in table.all(PastMission)[0].teams] == [7, 3]
    assert "Agencies" in dict(next(n for n in table.public() if "aborted:" in n.title).fields)


async def test_one_form_and_one_pass_play_a_long_event_through_discord(stage):
    heron, kestrel, owl = await mission(stage, "Heron", "Kestrel", "Owl")
    story = "I run. " * 213 + "I arrive."
    assert "You always pass" in await owl.do("danger pass")
    owl.pings()
    stage.load_dice(6)
    await heron.press("New event")
    assert form(heron)["text"]["max_length"] == len(story) == 1500
    await heron.fill(score=["action"], text=story, keep=["yes"])
    assert story in card(stage) and "Waiting for Kestrel." in card(stage)
    assert "You have passed" in await owl.press("Pass")
    await kestrel.press("Pass")
    assert "Agencies: The Circus **1**" in board(stage)
    assert owl.pings() == [] and "you always pass" in await owl.do("play")
    await kestrel.do("danger event", score="style", text="Again.", keep=True)
    assert "Any challenge?" in card(stage)


async def test_where_everyone_always_passes_an_event_is_above_what_it_causes(stage):
    heron, kestrel = await mission(stage, "Heron", "Kestrel", goal=1)
    for person in (heron, kestrel, stage.gm):
        await person.do("danger pass")
    stage.load_dice(6, 2)
    await heron.do("danger event", score="style", text="I bow.", keep=True)
    await heron.press("Final event")
    await heron.fill(score=["style"], text="Mine.")
    titles = [text_of(message).partition("\n")[0] for message in public(stage)][-4:]
    assert titles == [
        "Event 1: Heron",
        "Overdrive: Heron wins",
        "The final event: Heron",
        "Mission complete: Ice",
    ]


def test_the_cards_title_names_whoever_must_move():
    table = Table()

    def title():
        return next(n.title for n in table.public()[::-1] if n.card == table.chain.card)

    table.event("Heron", 2, keep="yes")
    assert title() == "Event 1: Kestrel, Owl, Wren and 1 more · any challenge?"
    table.load_dice(6, 1)
    table.press("Owl", "Challenge", score="style", text="No.")
    assert title() == "Event 1: Owl · keep the dice?"
    table.press("Owl", "Keep the dice")
    table.press("Heron", "Pass")
    assert title() == "Event 1: Kestrel and Wren · any challenge?"

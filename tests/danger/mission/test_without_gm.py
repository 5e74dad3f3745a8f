"""The bot as the GM, for a table and for one."""

import pytest

from bot.rules.danger import buttons, deck, opening
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Beat, Mission
from bot.rules.danger.ruleset import RULESET
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, Campaign
from bot.rules.kernel.errors import Refusal
from tests.danger.evenings import Evening

DARES, DECLINES = 1, 100


def under_way():
    """Heron has kept a 2, and Kestrel may challenge it."""
    table = Evening(0, 2, length="An hour")
    for name in ("Heron", "Kestrel"):
        table.act(name, buttons.LEADS[0].call.run)
    table.add(table.chain.model_copy(update={"links": [dice_set(table.chain.last, 2)]}))
    table.press("Heron", "Keep the dice")
    return table


def dice_set(link, *dice):
    return link.model_copy(update={"dice": list(dice)})


def edit(table, who, **fields):
    table.add(table.sheet(who).model_copy(update=fields))
    table.act(None, table.rules.after_edit)


def test_it_challenges_after_the_players_with_a_twist_of_this_mission_and_scores_its_sixes():
    table = under_way()
    assert len(table.chain.links) == 1 and not table.waiting(GM)
    table.load_dice(DARES, 1, 1, 6, 6)
    table.press("Kestrel", "Pass")
    parts, twist = table.mission.parts, table.chain.last
    own = Deck.shipped().places[parts.place].twists["action"][0]
    assert (twist.who, twist.text) == (GM, deck.worded(own, parts, "Heron"))
    table.wait(seconds=61)
    assert table.mission.gm_points == 2


def test_it_cannot_pay_to_challenge_a_six():
    table = under_way()
    table.add(table.chain.model_copy(update={"links": [dice_set(table.chain.last, 6)]}))
    table.load_dice(DARES)
    table.press("Kestrel", "Pass")
    assert table.chain is None and table.sheet("Heron").mission_points == 1


def test_it_challenges_a_bond_with_another_type():
    table = under_way()
    table.load_dice(DECLINES, 3)
    table.press("Kestrel", "Pass")
    table.act("Heron", lambda game: opening.bond(game, "Q", "rival", "We meet."))
    table.press("Heron", "Keep the dice")
    table.load_dice(DARES, 1, 1, 2, 5)
    table.wait(seconds=122)
    assert [(bond.type, bond.points) for bond in table.sheet("Heron").bonds] == [("lover", 5)]


def test_in_a_silence_it_moves_once_and_then_waits():
    table = under_way()
    table.load_dice(DECLINES)
    table.wait(days=3)
    assert [beat.who for beat in table.all(Beat) if beat.kind == "event"][1:] == [GM]
    table.act("Heron", buttons.TROUBLE.call.run)
    assert table.chain.links[0].who == GM
    with pytest.raises(Refusal, match="One at a time"):
        table.act("Heron", buttons.TROUBLE.call.run)


@pytest.mark.parametrize(("dies", "phase"), [(False, "completed"), (True, "aborted")])
def test_a_silent_winner_holds_up_no_ending(dies, phase):
    table = under_way()
    table.load_dice(DECLINES)
    table.press("Kestrel", "Pass")
    edit(table, "Heron", mission_points=20)
    if dies:
        table.add(table.agent("Heron").model_copy(update={"status": "dead"}))
    table.wait(hours=1)
    assert (table.mission.phase, table.get(Campaign).status) == (phase, "ended")


def test_another_mission_keeps_the_campaign_going():
    table = Evening(1, 2, length="Half an hour").play()
    preview = table.press("Heron", "Deal a mission")
    table.act("Heron", preview.controls[0].call.run)
    table.wait(hours=1)
    assert (table.mission.number, table.get(Campaign).status) == (2, "running")


@pytest.mark.parametrize(("gm", "players"), [("solo", 1), ("bot", 2)])
def test_seeded_games_reach_both_endings_and_never_stall(gm, players):
    endings = set()
    for seed in range(24):
        table = Evening(seed, players, gm, "Half an hour").play()
        table.wait(hours=1)
        assert table.get(Campaign).status == "ended"
        endings.add(table.mission.phase)
    assert endings == {"completed", "aborted"}


def test_no_line_comes_twice_until_all_of_its_kind_are_told():
    table = under_way()
    table.load_dice(*[1, 1] * 12)
    assert len({table.act(None, lambda game: deck.twist(game, "Heron")) for _ in range(12)}) == 12


def test_a_shared_seed_gives_the_same_briefing_and_other_dice():
    tables = [Harness(RULESET, seed=seed, gm="solo") for seed in (1, 2)]
    for table in tables:
        table.start_solo("An hour", "abc")
    assert tables[0].get(Mission).briefing == tables[1].get(Mission).briefing != ""


async def test_a_newcomer_plays_alone_to_the_end_without_typing(stage):
    ann = stage.person("ann")
    await ann.do("solo", ruleset="danger")
    await ann.press("Half an hour")
    stage.load_dice(1, 1, 1, 1, 1, 1, 3, DARES, 1, 1, 2, 4)
    await ann.press("Lead with Style")
    await ann.press("Keep the dice")
    assert "**The enemy** challenges" in ann.reads(ann.dms)
    assert "the gm" not in ann.reads(ann.dms).lower()
    stage.load_dice(1, 6, 6, 6, 6)
    await ann.press("Challenge")
    await ann.fill(score=["action"])
    await ann.press("Add a die")
    await ann.fill()
    await ann.press("Keep the dice")
    await ann.press("Final event")
    await ann.fill(score=["style"], keep=["yes"])
    seen = ann.reads()
    assert "Mission complete" in seen and "[Play again]" in seen and "<#" not in seen
    assert not [each for each in ann.messages(stage.table) if not each.flags.ephemeral]


async def test_a_table_with_no_gm_loses_and_gets_its_debrief(stage):
    fay = stage.person("fay", manage_guild=True)
    await fay.do("campaign create", name="X", ruleset="danger", gm="bot")
    await fay.press("Half an hour")
    await fay.do("campaign join", codename="Fox")
    await fay.press("I agree")
    stage.load_dice(1, 1, 1, 1, 1, 1, 3, DARES, 1, 1, 6, 6)
    await fay.press("Lead with Action")
    await fay.press("Keep the dice")
    await fay.press("Pass")
    stage.load_dice(1, 3, DARES, 1, 1, 6, 6)
    await fay.press("New event")
    await fay.fill(score=["style"], keep=["yes"])
    await fay.press("Pass")
    await stage.wait(seconds=1)
    assert "The mission fails" in fay.reads(stage.table) and "One more?" in fay.reads(stage.table)
    await stage.wait(minutes=11)
    assert fay.find("declassified").attachments

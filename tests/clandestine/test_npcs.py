"""Characters whose dice can play, and NPCs who answer for themselves."""

from fractions import Fraction

import pytest

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.captivity import ransom, release
from bot.rules.clandestine.ministry import rulings
from bot.rules.clandestine.models import Attempt, Captivity, Protection, Transcript
from bot.rules.clandestine.npcs import ready, tempers
from bot.rules.clandestine.npcs.cast import Cast
from bot.rules.clandestine.protections import guards
from bot.rules.clandestine.rolls import odds
from bot.rules.clandestine.rolls.dice import ForumDice
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.features.people import roster
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.clandestine.cast import ALERT, BLIND, SHARP


def town(role, seed=0):
    """Heron is a Cutthroat, and Quarry an NPC."""
    table = Harness(RULESET, "Heron", "Owl", seed=seed)
    table.act("Heron", ready.choose.of("Cutthroat").run)
    table.press(GM, "Approve")
    table.act(GM, lambda game: roster.create_npc(game, "Quarry", False, role))
    return table


def attack(table, kind, *dice):
    table.act(GM, lambda game: rulings.issue(game, kind, "Owl", "Quarry", "Heron"))
    plan = launch.Plan(kind, "Quarry", None, "*strikes*", [], [table.agent("Heron").user_id])
    table.load_dice(*dice)
    table.act("Heron", lambda game: launch.attempt(game, plan))
    table.wait()


def outcome(table):
    return table.all(Transcript)[-1].outcome


def guard(table):
    table.act(GM, lambda game: roster.create_npc(game, "Wall", False, "bodyguard"))
    table.act("Quarry", lambda game: guards.arrange(game, "Wall"))
    table.wait()


def test_a_newcomers_strike_can_kill_a_newcomer_and_each_assassins_most_mortals():
    house, cast = odds.House.of(None, "aa"), Cast.shipped()
    usual = ForumDice.read(Harness(RULESET, "Heron").sheet("Heron").dice)
    for dice in (str(usual), *(each.dice for each in cast.characters.values() if each.assassin)):
        chance = odds.chances(house, "aa", ForumDice.read(dice).sides, usual).overcome
        assert Fraction(1, 3) < chance < Fraction(2, 3)


def test_a_ready_character_takes_one_approval_and_is_never_played_for():
    sheet = town("mortal").sheet("Heron")
    assert (sheet.dice, sheet.licensed, sheet.gold, sheet.temper) == ("2d90", True, 100, "")


@pytest.mark.parametrize(
    ("role", "dice", "told"),
    [
        ("Mark", ALERT, "Quarry runs"),
        ("Mark", (*BLIND, 45, 45), "Quarry is dead"),
        ("Duellist", (*ALERT, 2), "Quarry fights"),
        ("Duellist", (*ALERT, 1), "Quarry waits to dodge"),
        ("Elder", (*BLIND, 45, 45), "Quarry fights"),
    ],
)
def test_an_npc_answers_by_its_temper(role, dice, told):
    table = town(role)
    attack(table, "aa", *dice)
    assert any(told in each.text for each in table.public()) and not table.waiting("Quarry")


def test_a_bodyguard_takes_the_job_and_fights_while_the_ward_escapes():
    table = town("Mark")
    guard(table)
    attack(table, "ka", *SHARP)
    table.press("Heron", "Automatic")
    assert "Quarry is long gone" in outcome(table)


def test_a_mark_guards_nobody():
    table = town("Mark")
    table.act("Owl", lambda game: guards.arrange(game, "Quarry"))
    table.wait()
    assert not table.all(Protection)


@pytest.mark.parametrize(("demand", "paid"), [(800, 800), (801, 0)])
def test_a_captive_pays_what_it_can_or_offers_its_purse(demand, paid):
    table = town("Mark")
    attack(table, "ka", *BLIND, 45, 45)
    table.act("Heron", lambda game: ransom.negotiate(game, "Pay.", demand))
    table.wait()
    assert table.sheet("Heron").gold == 100 + paid
    if not paid:
        table.press("Heron", "Accept 800 gp")
    assert not table.all(Captivity)
    assert table.act("Heron", release.status).text == "You hold nobody, and nobody holds you."


def test_the_minister_can_take_the_wheel_and_hand_it_back():
    table = town("Mark")
    with pytest.raises(Refusal, match="GM"):
        table.act("Heron", tempers.take_the_wheel)
    table.act("Quarry", tempers.take_the_wheel)
    attack(table, "aa", *ALERT)
    assert table.waiting("Quarry")
    table.act("Quarry", lambda game: tempers.set_temper(game, "timid"))
    table.wait()
    assert "got away" in outcome(table)


def test_seeded_attempts_on_npcs_end_every_way_without_the_minister():
    endings = set()
    for seed in range(120):
        table = town(["Mark", "Duellist", "Elder"][seed % 3], seed)
        if seed % 5 == 0:
            guard(table)
        attack(table, ["aa", "ka"][seed % 2])
        if table.all(Attempt):
            table.press("Heron", "Automatic")
        assert not table.all(Attempt) and not table.waiting(GM)
        ways = ("Quarry is dead", "Heron is dead", "got away", "taken captive", "goes free")
        endings |= {each for each in ways if each in outcome(table)}
    assert endings == {*ways}


async def test_a_newcomer_practises_on_a_mark_and_the_minister_is_not_called(stage):
    (heron,) = await stage.campaign("clandestine", "Heron")
    gm = stage.gm
    assert "answer for themselves" in await gm.do("gm npc", codename="Quarry", role="Mark")
    assert "[Apply for a licence]" in await heron.do("aa attempt", target="Quarry")
    await heron.press("Ready characters")
    await heron.press("Play the Cutthroat")
    await gm.press("Approve")
    await stage.wait(minutes=6)
    gm.pings()
    assert "nothing has happened" in await heron.do("aa attempt", target="Quarry")
    stage.load_dice(*ALERT)
    await heron.press("Mock war")
    mirror = await stage.mirror()
    assert "Quarry got away" in heron.reads(stage.table) and gm.pings() == []
    assert "It is timid" in mirror and "It is timid" not in heron.reads()
    assert "Illegal attempt" not in mirror
    assert f"Heron: <@{heron.id}>" in await heron.do("campaign agents")


async def test_the_casebook_keeps_who_came_and_who_paid_from_all_but_the_target(cast):
    await cast.capture()
    await cast.heron.do("ka reveal")
    await cast.heron.press("Reveal")
    await cast.kestrel.do("casebook")
    clues = await cast.kestrel.press("Clues")
    assert "Heron came for Kestrel" in clues and "Owl hired Heron" in clues
    assert "Missions: None yet" in await cast.kestrel.do("casebook")
    assert "Missions: KA contract on Kestrel" in await cast.owl.do("casebook")
    assert "Heron: name your price for Kestrel" in await cast.heron.do("play")


async def test_an_enhancer_is_readied_from_the_sheet(cast):
    for name in ("Keen blade", "Enchanted blade"):
        await cast.gm.do("minister enhancer", name=name, give_to="Heron")
    await cast.heron.do("sheet")
    await cast.heron.press("Enhancers")
    assert "+5 sides (**ready**)" in await cast.heron.press("Ready")
    assert "Enchanted blade (**ready**)" in await cast.heron.press("Back")

"""What each side of a wager, a cross or a tap may learn, and what the dice may give."""

from datetime import timedelta

import pytest

from bot.api import GM, writing
from bot.rules.crosses.agents import builder
from bot.rules.crosses.cases import beginning
from bot.rules.crosses.cases.loaded import Progress
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import gear
from bot.rules.crosses.missions import offers
from bot.rules.crosses.models import Wager
from bot.rules.crosses.sheet import PAIRS, SpySheet
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import attacks
from bot.rules.kernel.timers import Timer
from tests.crosses.playing import gm_set
from tests.crosses.test_open_moves import ITEMS, suggested


def do(table, who, move, *given, **named):
    return table.act(who, lambda game: move(game, *given, **named))


def told(table, who):
    """By the latest action."""
    agent = table.agent(who)
    return [out.notice for out in table.last.outgoing if out.agent and out.agent.id == agent.id]


def test_the_mafia_can_play_a_nine(table):
    gm_set(table, "Heron", "mafia_connection", "yes")
    gm_set(table, "Heron", "cash", "3000")
    do(table, GM, tally.adjust, "Owl", "Heron", 5)
    table.load_dice(10)
    do(table, "Heron", attacks.hire_mafia, "Owl")
    assert [wager.number for wager in table.all(Wager)] == [9]


@pytest.mark.parametrize("is_slow", [True, False])
def test_only_a_slow_attackers_number_shows(table, is_slow):
    gm_set(table, "Heron", "mind_pair", "2")
    gm_set(table, "Heron", "too_slow", "yes" if is_slow else "no")
    do(table, "Heron", attacks.attack, "confuse", "Owl", 7)
    assert ("7" in table.waiting("Owl")[0].notice.text) == is_slow


def test_a_stand_in_who_answers_early_gets_no_reminder(table):
    table.add(SpySheet(id=table.npc("Viper").id, approved=True))
    table.load_dice(5, 1_000_000)
    for codename, reminded in (("Viper", False), ("Owl", True)):
        do(table, "Heron", attacks.attack, "confuse", codename, 9)
        assert bool(table.get(Timer, f"{table.waiting(codename)[0].id}:remind")) == reminded


def test_suggestions_tell_nothing_of_pockets_or_missions(table):
    gm_set(table, "Owl", "computer", "1")
    do(table, GM, offers.assign, "Owl", "Who?", "$1")
    table.press("Owl", "Accept")
    assert suggested(table, "Heron", "spy attack", "item", kind="theft") == ITEMS
    assert len(suggested(table, "Heron", "spy steal", "agent")) == 3


def test_whoever_is_robbed_does_not_learn_by_whom(table):
    gm_set(table, "Owl", "computer", "1")
    do(table, "Heron", attacks.attack, "theft", "Owl", 9, "computer")
    table.press("Owl", "0")
    assert table.sheet("Heron").items.computer == 1
    assert "Computer" in str(told(table, "Owl")) and "Heron" not in str(table.seen_by("Owl"))


@pytest.mark.parametrize("bad_cover", [True, False])
def test_a_hack_shows_the_government_only_behind_a_bad_cover(bad_cover):
    sheet = SpySheet(government="Russian", disadvantages={"bad_cover": bad_cover})
    assert ("Russian" in str(files.personal_file(sheet))) == bad_cover


def test_the_xs_come_when_the_dice_say(table):
    table.load_dice(77)
    do(table, GM, tally.adjust, "Owl", "Heron", 2)
    assert [timer.due - table.now for timer in table.all(Timer)] == [timedelta(seconds=77)]


def test_the_starters_npcs_have_pairs_of_their_own(table):
    table.act(GM, beginning.load_starter)
    cast = table.get(Progress).cast.values()
    assert len({table.get(SpySheet, each).pair(kind) for each in cast for kind in PAIRS}) > 2


def test_any_pair_can_be_drawn(table):
    sheet = SpySheet()
    table.load_dice(1, 2, 4, 5)
    do(table, GM, builder.draw_pairs, sheet)
    assert [sheet.pair(kind)[0] for kind in PAIRS] == [0, 1, 3, 4]


def test_a_dead_tap_hears_nothing_and_stays_on_its_owners_sheet(table):
    def page():
        return table.act("Heron", lambda game: game.rules.show_sheet(game, game.me))

    def is_overheard(to):
        do(table, "Owl", writing.send, [to], "At noon.")
        return bool(told(table, "Heron"))

    gm_set(table, "Heron", "free_wire_tap", "1")
    do(table, "Heron", gear.use, "free wire tap", "Owl")
    before, friend = page(), table.agent("Sam & Max").id
    assert is_overheard(friend) and not is_overheard(GM)
    do(table, GM, taps.cut, "Heron", "Owl")
    assert page() == before and not is_overheard(friend)

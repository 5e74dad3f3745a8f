"""One declaration gives a move its checks, its reading, its form and its place in the list."""

from datetime import timedelta
from typing import Annotated, Literal

import pytest

from bot.api import (
    GM,
    PRIVATE,
    Arg,
    Form,
    Harness,
    Notice,
    Other,
    Refusal,
    Ruleset,
    Settings,
    Sheet,
    Span,
    Tables,
    events,
    move,
    moves,
    on,
    roster,
    unsigned,
)
from bot.rules.kernel.authors import confided_in, entries_in
from bot.rules.registry import RULESETS


class HouseRules(Settings):
    KIND = "parlour-settings"


class Parlour(Ruleset):
    key, title, colour, command, player_help, gm_help = "parlour", "Parlour", 0, "/parlour", "", ""
    sheet, settings, tables = Sheet, HouseRules, Tables

    def first_step(self, game, agent):
        return Notice()

    show_sheet = first_step


got = []


def has_company(game):
    if len(game.roster()) < 2:
        raise Refusal("Nobody is there.")


@move("parlour bet", by="agent", needs=has_company, label="Bet", rank=1, private=True)
def bet(
    game,
    against: Other,
    stake: Annotated[int, Arg.between(1, 5)],
    suit: Literal["hearts", "spades"] = "hearts",
    within: Span | None = None,
    why: Annotated[str, Arg.confided(20, one_line=True)] = "",
):
    """Lay a bet

    against: Whom
    stake (Chips): How many
    suit: Which
    within: How long
    why: For the GM
    """
    got.append((against.codename, stake, suit, within, why))
    game.tell(against, Notice(controls=[toast.button("Toast"), bet.button("Raise", stake=5)]))


@move("parlour.toast", paused=True, shows=lambda game: {"words": game.campaign.name})
def toast(game, words: Annotated[str, Arg.line(20)]):
    """Propose a toast

    words: What to
    """
    game.campaign.name = words


@move("parlour deal", by="gm")
def deal(game):
    """Deal the cards, face down"""


@on(events.NpcMade)
def _greet(game, made):
    got.append(made.npc.codename)


@pytest.fixture
def table():
    got.clear()
    return Harness(Parlour(), "Heron", "Owl", signs=True)


def open_to(table, who):
    found = table.act(who, moves.open_to)
    return [each.name for each in found if each.rule.__module__ == __name__]


def test_arguments_are_read_as_people_type_them(table):
    table.act("Heron", lambda g: bet(g, " owl ", "３", "Spades", "an hour", "a\n hunch "))
    ((*read, why),) = got
    assert read == ["Owl", 3, "spades", timedelta(hours=1)]
    assert unsigned(why) == "a hunch" and confided_in(why)
    assert PRIVATE in table.last.topics


@pytest.mark.parametrize(
    "typed",
    [
        ("Wren", 1),
        ("Owl", 0),
        ("Owl", 6),
        ("Owl", "1.5"),
        ("Owl", 1, "cups"),
        ("Owl",),
        (" ", 1),
        ("Owl", 1, None, "soon"),
        ("Owl", 1, None, None, "x" * 21),
    ],
)
def test_a_bad_argument_never_reaches_the_rule(table, typed):
    with pytest.raises(Refusal):
        table.act("Heron", lambda game: bet(game, *typed))
    assert got == []


def test_the_list_has_what_each_may_do_and_the_rest_is_refused(table):
    assert open_to(table, "Heron") == ["parlour bet", "parlour.toast"]
    assert open_to(table, GM) == ["parlour deal", "parlour.toast"]
    for who, action in (("Heron", deal), (GM, lambda game: bet(game, "Owl", 1))):
        with pytest.raises(Refusal):
            table.act(who, action)
    table.act("Owl", roster.leave)
    assert open_to(table, "Heron") == ["parlour.toast"]


def test_a_games_moves_and_listeners_stay_out_of_other_games(table):
    other = Harness(RULESETS["danger"], "Heron", "Owl")
    other.npc("Rook")
    table.npc("Wren")
    assert got == ["Wren"] and open_to(other, "Heron") == []
    with pytest.raises(Refusal):
        other.act("Heron", bet.button(against="Owl", stake=1).call.run)


def test_a_button_asks_for_what_it_does_not_fix(table):
    table.npc("Rook", hidden=True)
    form = table.act("Heron", bet.button().call.run)
    assert isinstance(form, Form)
    assert [(q.label, [o.value for o in q.options]) for q in form.questions] == [
        ("Against", ["Owl"]),
        ("Chips", []),
    ]
    table.fill("Heron", form, against="Owl", stake="2")
    table.press("Owl", "Raise", against="Heron")
    assert [each[:2] for each in got[1:]] == [("Owl", 2), ("Heron", 5)]


def test_words_that_a_form_showed_keep_their_author(table):
    def toasted(who, **answers):
        table.fill(who, table.act(who, toast.of().run), **answers)
        return entries_in(table.last.campaign.name)

    first = toasted("Heron", words="To absent friends")
    assert first and toasted("Owl") == first != toasted("Owl", words="To the future")


def test_every_move_explains_itself():
    for each in moves.MOVES.values():
        unexplained = [p.name for p in each.parameters if p.required and not p.hint]
        assert not each.is_command or (each.description and not unexplained), each.name
        keys = {p.key for p in each.parameters}
        assert {*each._hints, *(k.lstrip("~") for k in each.asks or ())} <= {*keys, "acting_as"}

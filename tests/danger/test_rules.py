"""The rulebook's cases, by their outcomes."""

from functools import partial

import pytest

from bot.rules.danger import buttons, missions, opening, overrule, scoreboard, terms, turns
from bot.rules.danger.models import Mission
from bot.rules.danger.sheet import Bond
from bot.rules.danger.tables import DangerSettings
from bot.rules.features.people import roster
from bot.rules.kernel import moves
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.state import ONLY
from tests.danger.table import Table

SPENT = {"action": 0, "gadgets": 0, "style": 0}


@pytest.fixture
def table():
    return Table()


def points(table):
    found = table.act(GM, scoreboard.standings)
    return {table.act(GM, lambda g, who=who: g.name_of(who)): n for who, n in found.items() if n}


def bond(table, who, target, kind, die):
    table.load_dice(die)
    table.act(who, lambda game: opening.bond(game, target, kind, "We meet."))
    table.press(who, "Keep the dice")


def bonds_of(table, who):
    return [(unsigned(each.type), each.points) for each in table.sheet(who).bonds]


def open_moves(table, who):
    names = (each.name for each in table.act(who, moves.open_to))
    return {name[7:] for name in names if name.startswith("danger")} - {"score", "bonds"}


def test_6_2_2_is_a_complication_and_the_event_before_it_stands(table):
    table.event("Heron", 3, keep="yes")
    table.challenge(GM, 6, 1)
    table.challenge("Kestrel", 6, 2, 2, pay="gadgets")
    table.press("Kestrel", "Keep the dice")
    assert table.chain is None and points(table) == {"the GM": 1}
    assert table.scores("Kestrel") == (4, 2, 3)


def test_spending_saves_a_complication_and_a_score_stays_within_its_maximum(table):
    table.add(DangerSettings(id=ONLY, opening_dice=2))
    table.event("Heron", 4, 4)
    table.spend("Heron", "Remove a die", pay="style")
    assert table.chain.last.dice == [4]
    assert [each.call.args for each in table.waiting("Heron")[0].choices[1:]] == [
        ("add",),
        ("reroll",),
    ]
    with pytest.raises(Refusal):
        table.spend("Heron", "Reroll a die", die="5")
    table.spend("Heron", "Reroll a die", 6, pay="style")
    assert table.chain.last.dice == [6]
    table.settle()
    assert (table.scores("Heron"), points(table)) == ((4, 3, 1), {"Heron": 1})


def test_a_zero_score_makes_only_a_free_challenge(table):
    table.edit("Heron", style=0)
    with pytest.raises(Refusal, match="at zero"):
        table.event("Heron", score="style")
    table.event("Kestrel", 6, keep="yes")
    with pytest.raises(Refusal, match="at zero"):
        table.challenge("Heron", pay="action")
    table.settle()
    table.event("Kestrel", 1)
    table.challenge("Heron", 6, 6)
    table.settle()
    assert (table.scores("Heron"), points(table)["Heron"]) == ((4, 3, 1), 2)


def test_buying_back_loses_points_but_not_signatures(table):
    def buy(who, score):
        table.act(who, partial(scoreboard.buy, score=score))

    table.edit("Heron", action=1, mission_points=9)
    with pytest.raises(Refusal, match="you have 9"):
        table.event("Heron", score="signature:action")
    table.edit("Heron", mission_points=10)
    for who, reason in (("Heron", "maximum of 3"), (GM, "cannot spend")):
        with pytest.raises(Refusal, match=reason):
            buy(who, "style")
    buy("Heron", "action")
    table.event("Kestrel", 2, keep="yes")
    with pytest.raises(Refusal, match="during an event"):
        buy("Heron", "action")
    table.challenge("Heron", 6, 6, button=buttons.SIGNATURE, score="signature:style", keep="yes")
    assert table.chain is None  # nobody else has a Signature
    with pytest.raises(Refusal, match="already used"):
        table.event("Heron", score="signature:style")
    buy("Heron", "action")
    with pytest.raises(Refusal, match="you have 2"):
        buy("Heron", "action")
    assert table.scores("Heron") == (3, 3, 3)


def test_a_signature_ignores_matches_and_yields_only_to_another(table):
    table.add(DangerSettings(id=ONLY, opening_dice=2))
    for who in ("Heron", "Owl"):
        table.edit(who, mission_points=10)
    table.event("Heron", 3, 3, score="signature:action", keep="yes")
    assert [who for who in ("Kestrel", "Owl", GM) if table.waiting(who)] == ["Owl"]
    with pytest.raises(Refusal, match="Only a Signature"):
        table.challenge("Owl", score="style")


def test_the_gm_loses_a_tie_and_tied_agents_roll_off():
    table = Table(goal=6)
    for who in ("Heron", "Kestrel"):
        table.edit(who, mission_points=2)
    table.load_dice(4, 4, 1, 5)
    table.act(GM, partial(overrule.set_points, points=2))
    assert table.get(Mission).winner == table.agent("Kestrel").id
    table.act("Kestrel", roster.leave)
    assert table.get(Mission).winner == table.agent("Heron").id
    table.act(GM, partial(missions.brief, goal=10))
    assert (table.get(Mission).phase, table.get(Mission).winner) == ("active", "")


def test_the_winner_challenges_for_free_and_is_never_challenged_for_free(table):
    table.act(GM, partial(overrule.name_winner, agent="Heron"))
    table.event("Owl", 6, keep="yes")
    table.challenge("Heron", 1, 2, keep="yes")
    table.challenge("Owl", 1, 2, 3)
    assert (table.scores("Heron"), table.scores("Owl")) == ((4, 3, 3), (4, 3, 2))


@pytest.mark.parametrize(("dice", "held"), [((5, 5), ("rival", 5)), ((6, 1), ("lover", 6))])
def test_a_bond_is_worth_the_last_rolls_highest_die_and_earns_nothing(table, dice, held):
    bond(table, "Heron", "Dr. Null", "rival", 3)
    with pytest.raises(Refusal, match="other than"):
        table.challenge("Owl", type=" RIVAL ")
    table.challenge("Owl", *dice, type="lover")
    table.settle()
    assert (bonds_of(table, "Heron"), bonds_of(table, "Owl"), points(table)) == ([held], [], {})


def test_no_new_bond_at_ten_points(table):
    table.edit("Heron", bonds=[Bond(target="Q", type="friend", points=10)])
    with pytest.raises(Refusal, match="10 Bond points"):
        table.act("Heron", opening.bond)
    table.edit("Heron", bonds=[Bond(target="Q", type="friend", points=9)])
    bond(table, "Heron", "Di", "friend", 6)
    table.settle()
    assert table.sheet("Heron").bond_points == 15


@pytest.mark.parametrize("saves", [True, False])
def test_a_bond_point_can_save_a_life(table, saves):
    table.edit("Heron", **SPENT, bonds=[Bond(target="Q", type="debtor", points=2)])
    table.event(GM, 2)
    table.challenge("Heron", 5, 5)
    if saves:
        table.spend("Heron", "Remove a die", pay="bond-1")
    table.settle()
    assert (table.agent("Heron").in_play, table.sheet("Heron").bond_points) == (saves, 2 - saves)


def test_the_open_moves_follow_the_state_of_play():
    table = Table(inserted=False)
    table.join("Lark")
    rulings = {"overrule points", "overrule winner", "abort", "pass"}
    assert open_moves(table, "Lark") == {"create", "lead", "pass"}
    assert open_moves(table, "Heron") == {"insert", "lead", "event", "bond", "pass"}
    assert open_moves(table, GM) == {"event", *rulings}

    table.edit("Owl", **SPENT, mission_points=5, insertion="By air.")
    assert open_moves(table, "Owl") == {"bond", "buy", "pass"}
    table.event("Heron", 6, insertion="By air.", keep="yes")
    assert open_moves(table, "Owl") == open_moves(table, "Heron") == {"card", "recap", "pass"}
    assert "challenge" in open_moves(table, "Wren")
    on_the_roll = {"overrule settle", "overrule strike", "card", "recap"}
    assert open_moves(table, GM) == on_the_roll | rulings

    table.act(GM, turns.strike)
    table.act(GM, partial(overrule.name_winner, agent="Heron"))
    assert [who for who in ("Heron", "Owl") if "final" in open_moves(table, who)] == ["Heron"]
    table.act(GM, lambda game: roster.retire(game, game.find_agent("Owl"), "dead"))
    table.abort()
    assert open_moves(table, "Owl") == {"successor", "recap"}
    assert open_moves(table, GM) == {"mission", "briefed", "deal", "recap", "pass"}


def test_two_sixes_cost_one_point_to_challenge_and_two_points_left_are_not_deadly(table):
    table.edit("Owl", action=0, gadgets=0, style=2)
    table.event("Heron", 6)
    table.spend("Heron", "Add a die", 6)
    table.press("Heron", "Keep the dice")
    assert table.act(GM, lambda game: terms.price(game, table.chain, table.agent("Owl").id)) == 1
    table.challenge("Owl", 1, 1, 2)
    table.settle()
    assert table.scores("Owl") == (0, 0, 1) and table.agent("Owl").in_play


def test_the_sixes_of_an_agent_who_has_left_score_nothing(table):
    table.event("Heron", 6, keep="yes")
    table.act("Heron", roster.leave)
    table.settle()
    assert table.sheet("Heron").mission_points == 0


def test_a_roll_takes_thirty_spends_at_most(table):
    table.edit("Heron", action=40)
    table.event("Heron", 1)
    for _ in range(30):
        table.spend("Heron", "Reroll a die", 1)
    assert not table.chain.spending and table.sheet("Heron").action == 10

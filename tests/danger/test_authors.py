"""Whose words each stored text holds."""

from functools import partial

from bot.rules.danger import agents, insertions, missions, opening
from bot.rules.danger.models import Mission
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.tables import DangerTables
from bot.rules.harness import Harness
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.campaign import GM
from tests.danger.playing import SIGNATURES


def in_the_field(*codenames):
    table = Harness(RULESET, *codenames, signs=True)
    for who in codenames:
        table.fill(who, table.act(who, agents.create), agency="K", scores="433", **SIGNATURES)
        table.act(who, partial(insertions.insert, text="By air."))
    return table


def bind(table, who, target, kind):
    table.load_dice(3)
    table.act(who, partial(opening.bond, target=target, type=kind, outcome="We meet."))
    table.wait(minutes=3)


def test_a_briefing_changes_its_author_only_where_it_is_retyped():
    table = Harness(RULESET, signs=True)
    form = table.act(GM, lambda game: missions.brief(game, "cold fusion", None, None))
    table.fill(GM, form)
    assert table.get(Mission).briefing == DangerTables.shipped().missions["Cold Fusion"]
    table.fill(GM, table.act(GM, missions.brief), briefing="Steal the core.")
    typed_in = table.last.number
    table.fill(GM, table.act(GM, missions.brief), goal="20")
    table.act(GM, lambda game: missions.brief(game, None, None, 30))
    mission = table.get(Mission)
    assert (mission.title, entries_in(mission.briefing)) == ("Cold Fusion", {typed_in})


def test_one_npc_in_two_spellings_has_two_authors_and_one_box_in_the_picture():
    table = in_the_field("Heron", "Owl")
    bind(table, "Heron", "Dr. Null", "rival")
    bind(table, "Owl", "dr null", "pen pal")
    (herons,), (owls,) = table.sheet("Heron").bonds, table.sheet("Owl").bonds
    assert (unsigned(herons.target), unsigned(owls.target)) == ("Dr. Null", "dr null")
    assert entries_in(herons.target).isdisjoint(entries_in(owls.target))
    assert (entries_in(herons.type), entries_in(owls.type)) == (set(), entries_in(owls.target))
    assert [tie.target for tie in table.act(GM, RULESET.ties)] == [herons.target] * 2

"""Editing what an agent knows and hides."""

from bot.rules.crosses.agents import briefing
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.campaign import GM
from tests.crosses.playing import gm_set


def test_a_sensitive_entry_keeps_its_commas_and_is_edited_alone(table):
    def entries():
        return [unsigned(entry) for entry in table.sheet("Heron").sensitive]

    gm_set(table, "Heron", "sensitive", "Owes $5,000 to the Barber")
    assert entries() == ["Owes $5,000 to the Barber"]
    gm_set(table, "Heron", "sensitive", "+= Drinks")
    gm_set(table, "Heron", "sensitive.2", "Drinks, and talks")
    assert entries() == ["Owes $5,000 to the Barber", "Drinks, and talks"]
    first, second = map(entries_in, table.sheet("Heron").sensitive)
    assert len(first | second) == 2
    gm_set(table, "Heron", "sensitive.1", "none")
    assert entries() == ["Drinks, and talks"]


def test_a_briefing_left_as_it_was_keeps_its_author(table):
    def brief(**answers):
        table.fill(GM, table.act(GM, lambda game: briefing.brief(game, "Heron")), **answers)
        return table.sheet("Heron").knows, table.sheet("Heron").motive

    knows, motive = brief(knows="The code", motive="Revenge")
    same, changed = brief(motive="Money")
    assert same == knows
    assert entries_in(changed) - entries_in(motive)

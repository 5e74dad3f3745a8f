"""Whom the GM lets an agent kill."""

import pytest

from bot.rules.crosses.models import Wager
from bot.rules.crosses.wagers import attacks
from bot.rules.kernel.errors import Refusal
from tests.crosses.playing import QUEEN, gm_set


@pytest.mark.parametrize(
    "typed", ["owl, vex of the ash, queen, sam & max", f'OWL; "{QUEEN}" and Sam & Max, Owl']
)
def test_targets_are_read_as_codenames(table, typed):
    gm_set(table, "Heron", "targets", typed)
    assert table.sheet("Heron").targets == ["Owl", QUEEN, "Sam & Max"]
    gm_set(table, "Heron", "targets", f"-= {QUEEN}")
    assert table.sheet("Heron").targets == ["Owl", "Sam & Max"]


@pytest.mark.parametrize(
    ("field", "typed"), [("targets", "Nobody"), ("targets", "+= Owl, Owk"), ("targets.1", "Owk")]
)
def test_a_target_with_nobodys_name_is_refused(table, field, typed):
    gm_set(table, "Heron", "targets", "Owl")
    with pytest.raises(Refusal):
        gm_set(table, "Heron", field, typed)
    assert table.sheet("Heron").targets == ["Owl"]


def test_a_licence_follows_a_renamed_target(table):
    gm_set(table, "Heron", "targets", "Owl")
    gm_set(table, "Owl", "codename", "Wren")
    gm_set(table, QUEEN, "codename", "Owl")
    with pytest.raises(Refusal):
        table.act("Heron", lambda game: attacks.attack(game, "combat", "Owl", 9))
    table.act("Heron", lambda game: attacks.attack(game, "combat", "Wren", 9))
    assert [wager.defender for wager in table.all(Wager)] == [table.agent("Wren").id]

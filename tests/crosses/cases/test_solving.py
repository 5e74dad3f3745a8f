"""Whole solo games. `docs/proofs.md` has the figures for many more seeds."""

import pytest

from bot.rules.crosses.agents import discipline
from bot.rules.crosses.cases.generator import LEVELS
from tests.crosses.cases.players import Solo, play_at_random, solve, tally

pytestmark = pytest.mark.long


@pytest.mark.parametrize("level", LEVELS)
def test_a_reader_can_finish_every_case_and_chance_cannot(level):
    found, steps = tally(level, range(9000, 9012))
    assert found["finished"] == 12
    assert min(steps) >= 4
    assert found["random"] == 0
    assert found["won"] in {"easy": [11, 12], "fair": range(8, 13), "hard": range(3, 10)}[level]


def test_guessing_gets_one_wrong_answer_and_no_second():
    games = [play_at_random(Solo("easy", seed), only_answers=True) for seed in range(40)]
    assert sum(each.has_won for each in games) <= 4
    assert max(each.steps for each in games) <= 4


def test_waiting_loses_to_a_rival_or_to_the_clock():
    for level, title in (("hard", "got there first"), ("easy", "")):
        game = Solo(level, 1)
        while not game.is_over:
            game.press(next(each for each in game.screen().controls if each.label == "Wait"))
        assert not game.has_won
        assert title in game.ending.title
        assert game.steps <= 40


def test_a_case_outlives_all_of_its_sources():
    def massacre(game):
        for npc in [each for each in game.roster() if each.is_npc]:
            discipline.kill(game, npc, "")

    for seed in range(3):
        game = Solo("hard", seed)
        game.table.act(None, massacre)
        game.table.wait()
        assert solve(game).has_won

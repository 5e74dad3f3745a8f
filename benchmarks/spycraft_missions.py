"""Plays Spycraft's missions with no Discord: which endings they reach.

python -m benchmarks.spycraft_missions --games 200 --seed fresh
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence

from benchmarks.fair_fights import LEVELS, NAMES, seated
from bot.api import Harness, missions, prompts, tactics
from bot.rules.spycraft.operations.script import Operation, Script
from bot.rules.spycraft.tables import SpycraftTables

MISSIONS = SpycraftTables.shipped().missions
_MOST_STEPS = 2000


class Stalled(Exception):
    """Nobody has anything to press, and the mission is not over."""


def step(table: Harness, names: Sequence[str], chance: random.Random) -> bool:
    """One press by someone whom play waits for. They choose at random, and boost what fails."""
    for name in chance.sample(list(names), len(names)):
        if not table.agent(name).in_play:
            continue
        if table.act(name, tactics.play_for_me):
            return True
        for prompt in table.waiting(name):
            buttons = prompts.buttons(prompt)
            boosts = [each for each in buttons if each.label == "Boost"]
            table.act(name, chance.choice(boosts or buttons).call.run, agreed=True)
            return True
    return False


def play_out(table: Harness, names: Sequence[str], seed: str) -> missions.Report:
    """No clock runs, so only presses can move it on."""
    chance = random.Random(seed)
    for _ in range(_MOST_STEPS):
        table.wait()
        if table.get(Operation) is None:
            return table.all(missions.Report)[-1]
        if not step(table, names, chance):
            break
    raise Stalled(seed)


def ending_of(mission: Script, seed: str, size: int, level: int) -> str:
    table = seated("spycraft", seed, size, level)
    table.act(NAMES[0], lambda game: missions.begin(game, mission))
    report = play_out(table, NAMES[:size], seed)
    assert report.ending
    return report.ending.name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of each mission")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("--seed", default="fresh")
    asked = parser.parse_args()
    for mission in MISSIONS:
        teams = [(size, level) for size in asked.sizes for level in LEVELS["spycraft"]]
        games = range(asked.games)
        found = Counter(
            ending_of(mission, f"{asked.seed}{n}", *teams[n % len(teams)]) for n in games
        )
        print(mission.name, {each.name: found[each.name] for each in mission.endings})


if __name__ == "__main__":
    main()

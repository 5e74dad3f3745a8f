"""Plays Spycraft's missions with no Discord: their endings, and how often a fight is won.

python -m benchmarks.spycraft_missions --games 200 --fights 100 --seed fresh
"""

import argparse
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Literal

from bot.api import Game, Harness, missions, prompts, tactics, tracker
from bot.rules.features.missions import staging
from bot.rules.spycraft.agents import ready
from bot.rules.spycraft.operations.script import Operation, Script
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.tables import SpycraftTables

MISSIONS = SpycraftTables.shipped().missions
NAMES = ("Heron", "Owl", "Wren", "Kite", "Lark", "Rook")
LEVELS = (1, 5)
_MOST_STEPS = 2000


class Stalled(Exception):
    """Nobody has anything to press, and the mission is not over."""


def seated(seed: str, size: int, level: int, gm: Literal["bot", "solo"] = "bot") -> Harness:
    """Ready agents of classes drawn at random."""
    table = Harness(RULESET, *NAMES[:size], seed=seed, gm=gm)
    classes = random.Random(seed).sample(list(ready.shipped().agents), size)
    for name, agent_class in zip(NAMES, classes, strict=False):
        table.act(name, partial(ready.take, name=agent_class, level=level))
    return table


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
    table = seated(seed, size, level)
    table.act(NAMES[0], lambda game: missions.begin(game, mission))
    report = play_out(table, NAMES[:size], seed)
    assert report.ending
    return report.ending.name


def wins_fight(mission: Script, part: int, seed: str, size: int, level: int) -> bool:
    """That part alone, from a fresh start."""
    alone = mission.model_copy(update={"parts": [mission.parts[part]]})

    def fight(game: Game) -> None:
        operation = missions.begin(game, alone)
        prompts.close_about(game, operation)
        with game.seen_by(None, is_gm=True):
            staging.start_fight(game, operation)

    table, chance = seated(seed, size, level), random.Random(seed)
    table.act(NAMES[0], fight)
    for _ in range(_MOST_STEPS):
        table.wait()
        if not table.act(None, tracker.current):
            return any(each.title == "The team wins the fight" for each in table.public())
        if not step(table, NAMES[:size], chance):
            break
    raise Stalled(seed)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="of each mission")
    parser.add_argument("--fights", type=int, default=100, help="for each size and level")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1, 2, 3, 4])
    parser.add_argument("--seed", default="fresh")
    asked = parser.parse_args()
    for mission in MISSIONS if asked.games else ():
        teams = [(size, level) for size in asked.sizes for level in LEVELS]
        games = range(asked.games)
        found = Counter(
            ending_of(mission, f"{asked.seed}{n}", *teams[n % len(teams)]) for n in games
        )
        print(mission.name, {each.name: found[each.name] for each in mission.endings})
    fights = [(m, n) for m in MISSIONS for n, part in enumerate(m.parts) if part.won.text]
    for size in asked.sizes if asked.fights else ():
        for level in LEVELS:
            seeds = enumerate(f"{asked.seed}{size}{level}{n}" for n in range(asked.fights))
            wins = sum(wins_fight(*fights[n % len(fights)], seed, size, level) for n, seed in seeds)
            print(
                f"{size} of level {level}: won {wins / asked.fights:.0%} of {asked.fights} fights"
            )


if __name__ == "__main__":
    main()

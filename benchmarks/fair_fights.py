"""How often fresh ready agents win the missions' fights, with the bot on both sides.

python -m benchmarks.fair_fights spycraft --fights 100 --seed fresh
"""

import argparse
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from bot.api import Harness, missions, prompts
from bot.rules.features.missions import staging
from bot.rules.features.tactics import rating
from bot.rules.registry import RULESETS
from bot.rules.spycraft.agents import ready
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.tables import TopSecretTables

NAMES = ("Heron", "Owl", "Wren", "Kite", "Lark", "Rook")
LEVELS = {"topsecret": (0,), "spycraft": (1, 5)}


def seated(key: str, seed: str, size: int, level: int = 1) -> Harness:
    """Ready agents, drawn at random, at a table with no GM."""
    table = Harness(RULESETS[key], *NAMES[:size], seed=seed, gm="bot")
    picks: Sequence[Any] = (
        [partial(creation.become, ready=each) for each in TopSecretTables.shipped().agents]
        if key == "topsecret"
        else [partial(ready.take, name=each, level=level) for each in ready.shipped().agents]
    )
    for name, pick in zip(NAMES, Random(seed).sample(picks, size), strict=False):
        table.act(name, pick)
    return table


def wins(key: str, seed: str, size: int, level: int, number: int) -> bool:
    """The parts that have a fight take turns, by `number`."""
    game = seated(key, seed, size, level).act(None, rating.copies)(seed)
    shelf = [each for kind in ("scene", "mission") for each in missions.shelf(game, kind)]
    fights = [(each, part) for each in shelf for part in each.parts if part.won.text]
    mission, part = fights[number % len(fights)]
    operation = missions.begin(game, mission.model_copy(update={"parts": [part]}))
    prompts.close_about(game, operation)
    with game.seen_by(None, is_gm=True):
        staging.start_fight(game, operation)
    return game.play_out().winner == "team"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=LEVELS)
    parser.add_argument("--fights", type=int, default=100, help="for each size and level")
    parser.add_argument("--sizes", type=int, nargs="+", default=range(1, len(NAMES) + 1))
    parser.add_argument("--seed", default="fresh")
    asked = parser.parse_args()
    for size in asked.sizes:
        for level in LEVELS[asked.game]:
            won = sum(
                wins(asked.game, f"{asked.seed}:{size}:{level}:{n}", size, level, n)
                for n in range(asked.fights)
            )
            team = f"{size} of level {level}" if level else f"{size} agents"
            print(f"{team}: won {won} of {asked.fights}", flush=True)


if __name__ == "__main__":
    main()

"""The NPCs' tactics: how long a round of 25 takes, and how often four new agents win.

`python -m benchmarks.tactics [fights [seed]]` prints the wins.
"""

import sys
from collections import Counter
from functools import partial
from random import Random
from time import process_time

from benchmarks.pictures import full_map
from bot.api import Encounter, Game, Harness, board, encounters, tactics
from bot.rules.features.fights.fight import running
from bot.rules.features.tactics import choices, senses
from bot.rules.kernel.campaign import Agent
from bot.rules.spycraft.agents import ready
from bot.rules.spycraft.ruleset import RULESET
from bot.rules.spycraft.tables import SpycraftTables

TEAM = ("Heron", "Kestrel", "Owl", "Wren")
_ROLES = {"Guard": 9, "Trooper": 6, "Thug": 5, "Boss": 1}
_CACHES = (senses.look, choices._way_from, choices._shelters, choices._patrol)


def new_team(classes: list[str]) -> Harness:
    """With no classes, they keep the plain sheet that they joined with."""
    table = Harness(RULESET, *TEAM, gm="bot")
    for name, agent_class in zip(TEAM, classes, strict=False):
        table.act(name, partial(_take, agent_class))
    return table


def _take(agent_class: str, game: Game) -> None:
    ready.give(game, game.me, agent_class, 1)


def first_fight_wins(fights: int, seed: str, *, with_classes: bool) -> int:
    """Each with four classes drawn afresh."""
    random, first, wins = Random(seed), SpycraftTables.shipped().encounters[0], 0
    for number in range(fights):
        table = new_team(random.sample(list(ready.shipped().agents), 4) if with_classes else [])
        rate = partial(tactics.rate, encounter=first, trials=1, seed=f"{seed}:{number}")
        wins += table.act(None, rate)().wins
    return wins


def measure() -> float:
    """Seconds for all 25 to look and choose on a 30 by 30 map, with nothing cached.

    It is the slowest of the first three rounds.
    """
    grid, table = full_map().grid, new_team(list(ready.shipped().agents))
    floor = iter(Random(0).sample(grid.having("."), 25))
    cast = [
        encounters.Squad(name=role, role=role, number=n, at=[str(next(floor)) for _ in range(n)])
        for role, n in _ROLES.items()
    ]
    plan = board.Plan(name="Depot", layout=list(grid.painted(list(floor), "@").rows))
    table.act(
        None, partial(encounters.begin, encounter=Encounter(name="Depot", cast=cast, map=plan))
    )
    times = []
    for round_ in (1, 2, 3):
        times.append(min(table.act(None, _decide_for_all) for _ in range(3)))
        while table.act(None, running).round == round_:
            table.run_clock()
            for name in TEAM:
                table.act(name, tactics.play_for_me)
    return max(times)


def _decide_for_all(game: Game) -> float:
    for cache in _CACHES:
        cache.cache_clear()
    started, fight = process_time(), running(game)
    for place in fight.combatants:
        agent = game.need(Agent, place.agent_id)
        choices.decide(senses.Scene(game, fight, enemies=agent.is_npc).view(agent), Counter())
    return process_time() - started


if __name__ == "__main__":
    fights, seed = int([*sys.argv, "200"][1]), "".join(sys.argv[2:3])
    for label, with_classes in (("Ready agents", True), ("Plain agents", False)):
        print(f"{label}: {first_fight_wins(fights, seed, with_classes=with_classes)} of {fights}")

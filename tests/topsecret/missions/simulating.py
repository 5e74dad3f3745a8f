"""Whole missions with no GM, on the rules alone. `python -m` this module prints the figures."""

import sys
from collections import Counter
from functools import partial
from random import Random

from bot.api import Dice, Harness, missions, prompts, tactics, tracker
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.missions import dealing
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import TopSecretTables

TABLES = TopSecretTables.shipped()
READY = [*(scene.whole for scene in TABLES.scenes), *TABLES.missions]
NAMES = ("Heron", "Kestrel", "Owl", "Wren", "Swift", "Rook")
MOST_STEPS = 600


class Table(Harness):
    """A team of ready agents, drawn by the seed."""

    def __init__(self, mission, size, seed, gm="bot"):
        super().__init__(RULESET, *NAMES[:size], seed=seed, gm=gm)
        self.names, self.luck = NAMES[:size], Random(seed)
        self.presses = 0
        for name, ready in zip(self.names, self.luck.sample(TABLES.agents, size), strict=False):
            self.act(name, partial(creation.become, ready=ready))
        self.act(None, partial(missions.begin, mission=mission))

    @property
    def ending(self):
        return next((report.ending for report in self.all(missions.Report)), None)

    @property
    def choice(self):
        return next((e for n in self.names for e in self.waiting(n) if e.role == "choice"), None)

    def step(self):
        """Anyone tries any approach, and fights as the bot would for them. Nobody waits."""
        self.wait()
        living = [name for name in self.names if self.agent(name).in_play]
        if prompt := self.choice:
            able = [name for name in living if self.agent(name).id in prompt.who]
            who, button = self.luck.choice(able), self.luck.choice(prompts.buttons(prompt))
            self.act(who, button.call.run, agreed=True)
        elif not any(self.act(name, tactics.play_for_me) for name in self.awaited(living)):
            assert self.ending, "nothing waits for anyone, and it has not ended"
        self.presses += 1

    def awaited(self, names):
        acting = fight.acting if (fight := self.get(tracker.Fight)) else ()
        return (name for name in names if self.waiting(name) or self.agent(name).id in acting)

    def play_out(self):
        while not self.ending:
            assert self.presses < MOST_STEPS, "it goes round in circles"
            self.step()
        return self.ending.name


def dealt(seed, kind):
    return dealing.deal(TABLES, Dice(str(seed), 0).roll, kind)


def endings(first_seed, most, name=""):
    """Each is played, by teams of one to six in turn, until it has reached all of its endings."""
    for mission in [*READY, dealt(first_seed, "scene"), dealt(first_seed, "mission")]:
        if name not in mission.name:
            continue
        reached, steps = Counter(), 0
        while len(reached) < len(mission.endings) and (n := reached.total()) < most:
            table = Table(mission, n % 6 + 1, f"{mission.name}:{first_seed + n}")
            reached[table.play_out()] += 1
            steps += table.presses
        found = f"{len(reached)} of {len(mission.endings)} endings in {reached.total()} plays"
        print(f"{mission.name}: {found}, of {steps / reached.total():.0f} steps: {dict(reached)}")


if __name__ == "__main__":
    endings(*map(int, sys.argv[1:3]), *sys.argv[3:])

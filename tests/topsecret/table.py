"""Top Secret on the rules alone.

Heron is The Ghost: Reflex d10, Pulse d6, COMBAT d8, a d8 pistol. Kestrel is The Hammer: Reflex d8,
Pulse d10, COMBAT d10, a d10 carbine and a d8 baton. A Guard has a d6 for all of those.
"""

import re
from functools import partial

from bot.rules.features.fights import effect_moves, tracker
from bot.rules.features.gm import overrule
from bot.rules.features.maps import editing, moving
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.state import ONLY
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import attacks, fight, firefight, ranges, stance, turns
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.rolls import tasks, tension
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import TopSecretSettings


class Table(Harness):
    def __init__(self, seed=0):
        super().__init__(RULESET, "Heron", "Kestrel", seed=seed)
        for codename, ready in (("Heron", "The Ghost"), ("Kestrel", "The Hammer")):
            self.act(codename, partial(creation.pick_ready, name=ready))

    def gm(self, rule, *given, **named):
        return self.act(GM, lambda game: rule(game, *given, **named))

    def make(self, kind, number=1, *, hidden=False, group=False):
        self.gm(npcs.create, kind, None, number, hidden, group=group)

    def start(self, agents=None, *, far=False):
        return self.gm(fight.start, agents, range="far" if far else "close")

    def scene(self, name, kind="scene", *, heal=True):
        self.gm(
            {"scene": scenes.start_scene, "mission": scenes.start_mission}[kind], name, heal=heal
        )

    def set(self, who, **fields):
        for field, value in fields.items():
            self.gm(overrule.set_field, who, field, str(value))

    def effect(self, *given):
        return self.gm(effect_moves.apply, *given)

    def lay(self, layout, **places):
        self.gm(editing.new, "Yard", layout.split(), secret=False)
        for who, at in places.items():
            self.gm(editing.place, who, at)

    def attack(self, who, target, *dice, **order):
        """The reply, and all that it made the table read."""
        self.load_dice(*dice)
        before = len(self.public())
        reply = self.act(who, lambda game: attacks.attack(game, target, **order))
        assert not self._loaded or self.waiting(target), "dice were left over"
        return "\n".join(each.text for each in (reply, *self.public()[before:]))

    def do(self, who, action, target=None):
        return self.act(who, lambda game: turns.act(game, action, target=target))

    def move(self, who, to):
        return self.act(who, lambda game: moving.go(game, to))

    def end_turn(self, *people):
        for who in people:
            self.act(who, firefight.TRACKER.end_turn)

    def points(self, who):
        return self.act(who, lambda game: stance.points_left(game, game.me))

    def range(self, who, target):
        return self.gm(lambda g: ranges.between(g, g.find_agent(who), g.find_agent(target)))

    def names(self, ids):
        return self.gm(lambda game: [game.name_of(each) for each in ids])

    @property
    def fighters(self):
        return self.names([each.agent_id for each in self.get(tracker.Fight).combatants])

    @property
    def acting(self):
        return self.names(self.get(tracker.Fight).acting)

    def cards(self, audience):
        """The last look of each."""
        said = (out.notice for out in self.said if out.audience == audience)
        return list({each.card: each for each in said if each.card}.values())

    def roll(self, who, *dice, **options):
        """Nerve + TECH, with exactly these dice. Returns the total and what it needed."""
        self.load_dice(*dice)
        self.act(who, lambda game: tasks.roll(game, "Nerve", "TECH", **options))
        assert len(self.last.dice.thrown) == len(dice)
        return tuple(map(int, re.findall(r"(\d+) against (\d+)", self.logged())[-1]))

    def configure(self, **settings):
        self.add(TopSecretSettings(id=ONLY, **settings))

    @property
    def tension(self):
        return self.gm(tension.level)

    def logged(self):
        return "\n".join(out.notice.text for out in self.said if out.audience == "log")

    def read(self):
        return "\n".join(f"{each.title}\n{each.text}" for each in self.public())

"""Both games with fights, on the rules alone, for the NPCs who play by themselves."""

from functools import partial

from bot.api import Encounter, board, encounters, tactics
from bot.rules.features.fights.tracker import Fight
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import Agent
from bot.rules.spycraft.ruleset import RULESET as SPYCRAFT
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.ruleset import RULESET as TOPSECRET

GAMES = {"topsecret": TOPSECRET, "spycraft": SPYCRAFT}


class Arena(Harness):
    def __init__(self, key, *names, gm="bot", seed=0):
        self.names = names or ("Heron", "Owl")
        super().__init__(GAMES[key], *self.names, gm=gm, seed=seed)
        for name, ready in zip(self.names, ("The Ghost", "The Hammer") * 3, strict=False):
            if key == "topsecret":
                (card,) = (e for e in TOPSECRET.tables.shipped().agents if e.name == ready)
                self.act(name, partial(creation.become, ready=card))  # picking would start a scene

    def begin(self, layout, *cast, fog=""):
        """Each of the cast is the fields of a squad. The role is Guard, unless it gives one."""
        squads = [encounters.Squad(**{"name": "Guard", "role": "Guard", **each}) for each in cast]
        plan = layout and board.Plan(name="Yard", layout=layout.split(), unrevealed=fog)
        self.start(Encounter(name="Yard", cast=squads, map=plan or None))

    def start(self, encounter, **options):
        self.act(None, lambda game: encounters.begin(game, encounter, **options))

    @property
    def fight(self):
        return self.get(Fight)

    @property
    def acting(self):
        return [self.get(Agent, each).codename for each in self.fight.acting]

    def at(self, name):
        return str(self.act(None, lambda game: board.square_of(game, self.agent(name))))

    def put(self, name, square):
        self.act(None, lambda game: board.put(game, self.agent(name), board.squares.read(square)))

    def change(self, name, **figures):
        self.add(self.sheet(name).model_copy(update=figures, deep=True))

    def toughen(self):
        for name in self.names:
            is_topsecret = self.rules is TOPSECRET
            self.change(name, **({"hp": 99, "fortune": 0} if is_topsecret else {"vitality": 999}))

    def stand_by(self, rounds=1):
        """The players only end their turns, until that many rounds are over."""
        last = self.fight.round + rounds
        while self.fight and self.fight.round < last:
            if players := [name for name in self.acting if name in self.names]:
                self.press(players[0], "End turn")
            else:
                self.run_clock()

    def play_out(self):
        """Until nothing waits for a player. No time passes, so no deadline can help."""
        self.wait()
        while any(self.act(name, tactics.play_for_me) for name in self.names):
            self.wait()

    def told(self, audience="channel"):
        said = (out.notice for out in self.said if out.audience == audience)
        return "\n".join(f"{n.title} {n.text} {list(n.fields) or ''}" for n in said)

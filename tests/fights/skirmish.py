"""A toy game on the shared tracker and map, so that no real game's rules are in the way."""

from bot.rules.features.fights import effects, tracker
from bot.rules.features.fights.effects import Condition
from bot.rules.features.grid import board, layouts
from bot.rules.features.maps import editing, moving, views
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.ruleset import Ruleset, Settings, Sheet


class ToySheet(Sheet):
    KIND = "toy-sheet"
    health: int = 5


class ToySettings(Settings):
    KIND = "toy-settings"


class Toy(tracker.Tracker):
    def line(self, game, agent):
        return ""

    def is_down(self, game, agent):
        return game.one(ToySheet, agent.id).health <= 0

    def conditions(self, game):
        return [
            Condition(name="Low wall", defense=2, family="cover", own=True),
            Condition(name="Bunker", defense=6, family="cover"),
            Condition(name="Rattled", attack=-2, checks=-2),
        ]


class ToyRules(Ruleset):
    key, title, sheet, settings = "skirmish", "Skirmish", ToySheet, ToySettings

    def first_step(self, game, agent):
        return Notice()

    show_sheet = first_step

    def npc_roles(self, game):
        return ["Guard"]

    def on_exit(self, game, agent):
        TOY.drop(game, agent)


TOY = Toy("skirmish")


class Skirmish(Harness):
    """Ann, Ben and Cy are players."""

    def __init__(self):
        super().__init__(ToyRules(), "Ann", "Ben", "Cy")

    def do(self, who, rule, *given, **named):
        return self.act(who, lambda game: rule(game, *given, **named))

    def start(self, *order):
        def begin(game):
            TOY.open(game)
            for place, name in enumerate(order):
                TOY.join(game, game.find_agent(name), 20 - place)
            TOY.begin(game)

        self.act(GM, begin)

    @property
    def fight(self):
        return self.get(tracker.Fight)

    def now_acting(self):
        names = self.act(GM, lambda game: [game.name_of(each) for each in self.fight.acting])
        return self.fight.round, *names

    def turns(self, number):
        """End this many, and say who acts after each."""
        return [self.act(GM, TOY.end_turn) and self.now_acting() for _ in range(number)]

    def terms(self, name, touch):
        return self.act(GM, lambda game: effects.modifiers(game, self.agent(name), touch))

    def lay(self, layout, **tokens):
        self.do(GM, editing.new, "Yard", layouts.read(layout), secret=False)
        for name, square in tokens.items():
            self.do(GM, editing.place, name, square)

    def at(self, name):
        return str(self.do(GM, board.square_of, self.agent(name)))

    def move(self, name, to):
        self.do(name, moving.go, to)
        return self.at(name)

    def view(self, name):
        return self.do(name, views.show)

    def said_in_public(self):
        return "\n".join(f"{notice.title} {notice.text}" for notice in self.public())

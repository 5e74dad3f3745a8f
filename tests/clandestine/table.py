"""The cast of `cast.py`, without Discord. Rook is a second assassin."""

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.attacks.launch import Plan
from bot.rules.clandestine.ministry import rulings
from bot.rules.clandestine.protections import guards
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.sheet import Character
from bot.rules.features.waiting import pace, play_screen
from bot.rules.harness import Harness
from bot.rules.kernel import moves, prompts
from bot.rules.kernel.campaign import GM, Agent
from tests.clandestine.cast import BLIND


class Table(Harness):
    def __init__(self, chosen_pace=None):
        super().__init__(RULESET, "Heron", "Kestrel", "Owl", "Rook")
        for name in ("Heron", "Rook"):
            self.add(
                Character(id=self.agent(name).id, dice="2d50", assassin=True, registration="R")
            )
        self.add(Character(id=self.agent("Kestrel").id, dice="2d90", supernatural=True))
        if chosen_pace:
            self.act(GM, lambda game: pace.apply(game, chosen_pace))
        self.said.clear()

    def issue(self, kind, *team):
        team = list(team or ["Heron"])
        self.act(GM, lambda game: rulings.issue(game, kind, "Owl", "Kestrel", *team))

    def edit(self, who, **fields):
        self.add(self.sheet(who).model_copy(update=fields))

    def close_in(self, *faces):
        """Heron and Rook together, up to the perception roll."""
        self.issue("aa", "Heron", "Rook")
        self.attempt("aa")
        self.press("Rook", "Join in")
        self.roll("Kestrel", "Roll perception", *faces)

    def attempt(self, kind, number=None, by="Heron"):
        everyone = [agent.user_id for agent in self.all(Agent)]
        plan = Plan(kind, "Kestrel", number, None, [], everyone, everyone)
        return self.act(by, lambda game: launch.attempt(game, plan))

    def roll(self, who, label, *faces):
        self.load_dice(*faces)
        return self.press(who, label)

    def ambush(self, kind, *faces):
        self.issue(kind)
        self.attempt(kind)
        self.roll("Kestrel", "Roll perception", *faces)

    def capture(self):
        self.ambush("ka", *BLIND)
        self.roll("Heron", "Subdue", 45, 45)

    def ask_guard(self):
        self.act("Kestrel", lambda game: guards.arrange(game, "Rook"))

    def play(self, who, **cause):
        return self.act(who, play_screen.show, **cause)

    def moves(self, who, **cause):
        def offered(game):
            if game.agent is None:
                return RULESET.gm_moves(game)
            hook = RULESET.moves if game.agent.in_play else RULESET.moves_when_dead
            return hook(game, game.agent)

        return self.act(who, offered, **cause)

    def open_moves(self, who):
        return {each.name for each in self.act(who, moves.open_to)}

    def time_left(self, who):
        """For the newest prompt that waits for them."""
        prompt = self.waiting(who)[0]
        return self.act(GM, lambda game: prompts.deadline_of(game, prompt).due - game.now)

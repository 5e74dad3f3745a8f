"""What a game tells the runner of missions about itself."""

from __future__ import annotations  # or each `Mission[A]` would make a class at the start

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, Generic

from bot.rules.features.fights import combatants, fight
from bot.rules.features.missions.operation import Draft, Operation
from bot.rules.features.missions.script import A, CastMember, Mission
from bot.rules.features.waiting import pace
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice, Question
from bot.rules.kernel.state import ONLY


class Hooks(ABC, Generic[A]):
    approach: type[A]
    mission: type[Mission[A]]
    operation: type[Operation[A]]
    draft: type[Draft[A]]
    kinds: Sequence[str] = ("mission",)  # with "scene" too, that is what one part is called
    gifts: Sequence[str] = ()  # the names that `gives` may use

    @abstractmethod
    def ready(self, game: Game, kind: str) -> Sequence[Mission[A]]:
        """Those of the tables."""

    def team(self, game: Game) -> list[Agent]:
        """The players' agents who are fit to act."""
        return [each for each in players(game) if fight.of(game).can_fight(game, each)]

    def patience(self, game: Game) -> timedelta:
        """How long a choice waits for the team."""
        return pace.patience(game).remind

    # Approaches

    @abstractmethod
    def attempt(self, game: Game, agent: Agent, approach: A, key: str) -> Notice | None:
        """Begin its roll, hack or chase, as `game.me`. Call `settle` with the key once it is known.

        Whatever it asks must have a default, and a way for the bot to settle it as the GM.
        """

    def call_for(self, game: Game, agent: Agent, approach: A, key: str) -> None:
        """The same, when a GM has named the agent."""
        with game.seen_by(agent):
            self.attempt(game, agent, approach, key)

    def is_waiting(self, game: Game, key: str) -> bool:
        """Whether that attempt has been called for, and is still to be made."""
        return False

    def fitness(self, game: Game, agent: Agent, approach: A) -> float:
        """Higher is better. It rests on what the whole team may know."""
        return 0

    def advice(self, game: Game, best: Agent, approach: A) -> str:
        """What the team reads beside the terms."""
        return f"best: {best.codename}" if self.team(game)[1:] else ""

    def make_ready(self, game: Game, agent: Agent, approach: A) -> None:
        """Someone who is not of the `team` has chosen it. Give them a sheet, if they lack one."""

    def extras(self, game: Game) -> Sequence[Button]:
        """Below the team's choices."""
        return ()

    def give(self, game: Game, agents: Sequence[Agent], name: str, amount: int) -> str:
        """One of `gifts`. Returns a line for the table."""
        return ""

    def questions(self, game: Game) -> Sequence[Question]:
        """Up to three, for the form that adds a check."""
        return ()

    def fields(self, game: Game, answers: Mapping[str, str]) -> Mapping[str, object]:
        """The approach's, from the answers to those."""
        return answers

    # The stage

    def on_begin(self, game: Game, operation: Operation[A]) -> str:
        """A mission begins, and the last is cleared away. Returns a line for its briefing."""
        return ""

    def footnote(self, game: Game) -> str:
        """Below each part's briefing."""
        return ""

    def cast(self, game: Game, member: CastMember) -> Agent:
        role = member.template if member.template in game.rules.npc_roles(game) else ""
        return combatants.bring_in(game, member.name, 1, role, hidden=member.hidden)[0]

    def billing(self, game: Game, npc: Agent) -> str:
        """Their line on the GM's card."""
        return f"**{npc.codename}**{' (hidden)' if npc.hidden else ''}"

    def start_fight(self, game: Game, operation: Operation[A], enemies: Sequence[Agent]) -> Notice:
        """If the mission is narrated, its map is out, and the NPCs will play by themselves."""
        tracker = fight.of(game)
        tracker.open(game, default=operation.scene.name)
        tracker.enter(game, [*self.team(game), *enemies])
        tracker.begin(game)
        return Notice("The tracker is at the table.")

    def come_round(self, game: Game, agent: Agent) -> None:
        """A narrated fight was lost, and the story goes on. Put them back on their feet."""

    def call_off(self, game: Game) -> None:
        """A part is over, and its fight is about to end: call off whatever waits."""

    def after_part(self, game: Game) -> None:
        """Its fight, its cast and its map have gone."""

    def on_end(self, game: Game, operation: Operation[A]) -> None:
        """The mission is over, and its ending is about to be told."""

    def after_ending(self, game: Game, operation: Operation[A]) -> Sequence[Button]:
        """Where the bot runs the game: what the ending offers next."""
        return ()


DIRECTORS: dict[str, Hooks[Any]] = {}


def of(game: Game) -> Hooks[Any]:
    if game.rules.key not in DIRECTORS:
        raise Refusal(f"{game.rules.title} has no such missions. See `/help`.")
    return DIRECTORS[game.rules.key]


def current(game: Game) -> Operation[Any] | None:
    hooks = DIRECTORS.get(game.rules.key)
    return game.get(hooks.operation, ONLY) if hooks else None


def at_card(game: Game, card: str) -> Operation[Any] | None:
    """The mission, if it is still in the part that had this card."""
    operation = current(game)
    return operation if operation and operation.card == card else None


def players(game: Game) -> list[Agent]:
    """Those who may choose for the team. They may have no sheet yet."""
    agents = game.all(Agent, lambda agent: agent.in_play and not agent.is_npc)
    return [each for each in agents if not fight.of(game).is_down(game, each)]


def press(game: Game, name: str, *carried: str | int) -> Call:
    """A control of the GM's card. Each game has them under its own key."""
    return Call(f"{game.rules.key}.{name}", carried)

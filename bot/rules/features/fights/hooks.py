"""What a game tells the tracker and the map about itself."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.rules.features.fights import cards, effects
from bot.rules.features.fights.effects import TOUCHES, Condition, Touch
from bot.rules.features.fights.fight import running
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Menu, Notice
from bot.rules.kernel.text import count

if TYPE_CHECKING:
    from bot.rules.features.fights.encounters import Encounter
    from bot.rules.features.grid.board import Plan
    from bot.rules.features.grid.sight import Bearing


@dataclass(frozen=True)
class Stride:
    """A way to move, such as a run."""

    label: str
    squares: int


class Hooks(ABC):
    ties_act_together = False  # otherwise by tiebreak, then by who joined first
    doors_cost_extra = False  # a walk pays `pay_for_door` for each, and not a second square
    touches: Collection[Touch] = TOUCHES  # what an effect can modify in this game
    rolled: Collection[Touch] = ("attack", "checks", "saves")  # what "every roll" means

    # The cards

    @abstractmethod
    def line(self, game: Game, agent: Agent) -> str:
        """What follows the name on the public card. For an NPC it must hold no figures."""

    def gm_line(self, game: Game, agent: Agent) -> str:
        """The same on the card in the GM channel, with nothing held back."""
        return self.line(game, agent)

    def heading(self, game: Game) -> str:
        """A short public text above the order."""
        return ""

    def controls(self, game: Game) -> Sequence[Button | Menu]:
        """The game's own, on both cards, before End turn. They check who pressed."""
        return ()

    # The order

    def initiative(self, game: Game, agent: Agent) -> tuple[int, int]:
        """For `enter`: their initiative, and what breaks a tie."""
        return game.dice.roll(20), 0

    def on_join(self, game: Game, agent: Agent) -> None:
        """They are on the tracker now. A refusal keeps them out."""

    def on_round(self, game: Game) -> None:
        """A round is beginning."""

    def on_turn(self, game: Game, agent: Agent) -> None:
        """This agent's turn has begun. It is not called again for one that was put off."""

    def after_turn(self, game: Game) -> None:
        """Everyone whose turn it was has ended it, or dropped out."""

    def is_held(self, game: Game) -> bool:
        """Whether the next turn must wait for something. Call `carry_on` once it is settled."""
        return False

    def on_end(self, game: Game) -> None:
        """The fight is over, and `current` no longer finds it."""

    def settle_old(self, game: Game) -> None:
        """An encounter is about to start: settle or call off the attacks that still wait."""

    def is_down(self, game: Game, agent: Agent) -> bool:
        """Alive, but plainly beaten. They stand in nobody's way."""
        return False

    def can_fight(self, game: Game, agent: Agent) -> bool:
        """Whether an encounter takes this player's agent in."""
        return not self.is_down(game, agent)

    def is_green(self, game: Game, agent: Agent) -> bool:
        """Whether this player still has the weak sheet that everyone joins with."""
        return False

    def is_enemy(self, game: Game, agent: Agent) -> bool:
        """When no enemy is left standing, the GM is offered the end."""
        return agent.is_npc

    # What is ready to use

    def conditions(self, game: Game) -> Sequence[Condition]:
        """The effects that `/fight effect` offers."""
        return ()

    def states(self, game: Game, agent: Agent) -> Sequence[str]:
        """Conditions that the game keeps itself, by name, which a GM's `/fight clear` can end."""
        return ()

    def end_state(self, game: Game, agent: Agent, name: str) -> None:
        """End one of their `states`."""

    def after_effect(self, game: Game, agent: Agent) -> None:
        """`/fight effect` has put one on them."""

    def encounters(self, game: Game) -> Sequence[Encounter]:
        return ()

    def maps(self, game: Game) -> Sequence[Plan]:
        """Those that `/map use` offers, beside the encounters' and the GM's own."""
        return ()

    # The map

    def strides(self, game: Game, agent: Agent, walked: int) -> Sequence[Stride]:
        """How far they can still go in their turn, the usual way first. It may refuse."""
        return [Stride("Move", 6 - walked)]

    def pay_for_move(self, game: Game, agent: Agent, walked: int, squares: int) -> str:
        """They go this many squares more in their turn. Charge them, and say what it cost."""
        return ""

    def pay_for_door(self, game: Game, agent: Agent, walked: int) -> str:
        """They open or close one in their turn. It counts as a square walked."""
        return self.pay_for_move(game, agent, walked, 1)

    def can_walk(self, game: Game, agent: Agent, squares: int, doors: int) -> bool:
        """Where `doors_cost_extra`: whether they can pay for these squares and closed doors."""
        return True

    def leave_position(self, game: Game, agent: Agent) -> None:
        """The GM has put their token elsewhere, so the cover that they had is gone."""
        effects.take(game, agent, "cover")

    def after_move(self, game: Game, reply: Notice) -> Notice:
        """The reply to a move in a fight, with what they can do next."""
        return replace(reply, controls=cards.turn_controls(game, running(game)))

    def range_words(self, game: Game, bearing: Bearing) -> str:
        """A distance, as this game puts it."""
        return count(bearing.squares, "square")

"""What a game tells the tactics: what someone can do, and which of its moves does it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.rules.features.fights.temperaments import Temperament
from bot.rules.features.grid.squares import Square
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.prompts import Prompt

_TACTICIANS: dict[str, "Tactician"] = {}


@dataclass(frozen=True)
class Means:
    """What someone knows of themselves, as their turn stands. Distances are in squares."""

    health: float = 1  # the share that is left
    reach: int = 0  # at which their gun is still good; 0 with none
    stride: int = 0  # that they can go and still attack
    dash: int = 0  # that they can go with the whole turn
    blast: int = 0  # how far their grenade hurts; 0 with none


@dataclass(frozen=True)
class Deed:
    """An ordinary move, which is run with `game.me` as its doer."""

    what: str  # such as "reloads"
    why: str
    move: Callable[[Game], object]


@dataclass(frozen=True)
class Blow:
    """Someone's attacks in one turn."""

    attacker: Agent
    targets: Sequence[Agent]  # the first, and the others should that one fall
    hand_to_hand: bool
    temperament: Temperament
    volleys: int = 0  # of autofire, if the game and their gun have it


class Tactician:
    """A game subclasses it and makes one instance. Each method may use only what `me` knows."""

    def __init__(self, ruleset_key: str) -> None:
        _TACTICIANS[ruleset_key] = self

    def means(self, game: Game, me: Agent) -> Means:
        return Means()

    def can_act(self, game: Game, me: Agent) -> bool:
        """They are standing, but may be stunned or busy elsewhere."""
        return True

    def looks_hurt(self, game: Game, agent: Agent) -> bool:
        """To anyone's eye."""
        return False

    def is_close(self, game: Game, me: Agent, other: Agent) -> bool:
        """With no map."""
        return True

    def preparations(self, game: Game, me: Agent) -> Sequence[Deed]:
        """What comes before all else, such as standing up or reloading."""
        return ()

    def manoeuvres(self, game: Game, blow: Blow) -> Sequence[Deed]:
        """With no map: how the attacker closes in or takes cover first."""
        return ()

    def attack(self, game: Game, blows: Sequence[Blow]) -> None:
        """All who share the turn attack in one step, with `game.me` as the first of them."""
        raise Refusal("This game's NPCs do not attack by themselves.")

    def throw(self, game: Game, targets: Sequence[Agent], at: Square | None) -> object:
        raise Refusal("This game has no grenades.")

    def precautions(self, game: Game, me: Agent) -> Sequence[Deed]:
        """What they do with the rest of their turn."""
        return ()

    def give_up(self, game: Game, me: Agent) -> None:
        """They have left the fight, with their hands up."""

    def concerns(self, prompt: Prompt) -> bool:
        """Whether it is a question of a fight, a chase or a hack."""
        return False

    def choose(self, game: Game, prompt: Prompt) -> str:
        """The label that `game.me`, a player, presses. Empty if it is no matter of tactics."""
        return ""


def needed(game: Game) -> Tactician:
    if game.rules.key not in _TACTICIANS:
        raise Refusal(f"The NPCs of {game.rules.title} do not fight by themselves.")
    return _TACTICIANS[game.rules.key]


def of(game: Game) -> Tactician:
    """In a game that has none, the NPCs let their turns go by."""
    return _TACTICIANS.get(game.rules.key, _IDLE)


_IDLE = Tactician("")

"""Effects: named modifiers on an agent, which the games add to their rolls."""

from collections.abc import Collection, Iterable, Iterator
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import Field

from bot.rules.features.fights.fight import Fight, Lapse, current, of
from bot.rules.kernel.authors import words
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import count, plain

__all__ = ["Touch", "described", "has", "modifiers", "placed", "put", "strongest", "take"]
Touch: TypeAlias = Literal["attack", "defense", "checks", "saves", "damage", "armor"]
TOUCHES: tuple[Touch, ...] = get_args(Touch)
LONGEST_NAME = 40
LARGEST_MODIFIER = 99
MOST_EFFECTS = 12  # on one agent
Modifier: TypeAlias = Annotated[int, Field(ge=-LARGEST_MODIFIER, le=LARGEST_MODIFIER)]
Tag: TypeAlias = Annotated[str, Field(pattern=r"^[A-Za-z]{1,16}$")]


class Condition(Model):
    """A ready effect, as a game's tables list it."""

    name: Annotated[str, words(LONGEST_NAME, 1)]
    attack: Modifier = 0
    defense: Modifier = 0
    checks: Modifier = 0
    saves: Modifier = 0
    damage: Modifier = 0  # that they deal
    armor: Modifier = 0  # taken off the damage that they suffer
    # Where a modifier is only for some rolls: the game's tags, of which a roll must have one.
    only: dict[Touch, Annotated[list[Tag], Field(max_length=8)]] = Field(default_factory=dict)
    family: str = Field(default="", max_length=LONGEST_NAME)  # whose members do not add up
    lasting: bool = False  # it outlasts a fight
    own: bool = False  # a player may put it on their agent
    about: str = Field(default="", max_length=80)  # what it does beside its figures

    def on(self, touch: Touch) -> int:
        modifier: int = getattr(self, touch)
        return modifier

    def applies(self, touch: Touch, tags: Collection[str]) -> bool:
        wanted = self.only.get(touch)
        return not wanted or any(tag.lower() in tags for tag in wanted)

    @property
    def kind(self) -> str:
        return fold(self.family or self.name)

    @property
    def figures(self) -> str:
        def one(touch: Touch) -> str:
            words = (f"{self.on(touch):+}", "/".join(self.only.get(touch, ())), touch)
            return " ".join(filter(None, words)).replace("-", "−")

        return ", ".join(one(touch) for touch in TOUCHES if self.on(touch))


class Effect(Condition):
    lapse: Lapse = Field(default_factory=Lapse)


class Affected(Entity):
    """Under the agent's id."""

    KIND = "effects"
    TOPIC = "combat"
    effects: list[Effect] = Field(default_factory=list)


def ready(game: Game, name: str) -> Condition | None:
    return next((e for e in of(game).conditions(game) if fold(e.name) == fold(name)), None)


def put(game: Game, agent: Agent, condition: Condition, rounds: int | None = None) -> None:
    """It replaces one of its name or family. The caller redraws the tracker."""
    fight, affected = current(game), game.one(Affected, agent.id)
    effect = Effect.model_validate(
        {**dict(condition), "lapse": (fight or Fight()).lapse_in(rounds)}
    )
    effect.lasting |= fight is None
    affected.effects = [*(each for each in affected.effects if each.kind != effect.kind), effect]


def take(game: Game, agent: Agent, name: str = "") -> list[Effect]:
    """Those of that name or family, or with no name all. Returns what was taken."""
    affected, key = game.one(Affected, agent.id), fold(name)
    taken = [each for each in affected.effects if key in ("", each.kind, fold(each.name))]
    affected.effects = [each for each in affected.effects if each not in taken]
    return taken


def placed(game: Game, agent: Agent) -> list[Effect]:
    """Those that were put on them, without those that follow from their sheet."""
    affected = game.get(Affected, agent.id)
    return affected.effects if affected else []


def has(game: Game, agent: Agent, name: str) -> bool:
    return any(fold(each.name) == fold(name) for each in placed(game, agent))


def modifiers(
    game: Game,
    agent: Agent,
    touch: Touch,
    also: Iterable[Condition] = (),
    tags: Collection[str] = (),
) -> list[tuple[str, int]]:
    """The terms of a roll, each with a name fit to show. Of a family, the strongest counts.

    `also` is what holds for this roll alone, such as cover from one side. `tags` say, in lower
    case, what kind of roll it is.
    """
    everything = [*placed(game, agent), *also]
    return [(plain(name), amount) for name, amount in strongest(everything, touch, tags)]


def strongest(
    conditions: Iterable[Condition], touch: Touch, tags: Collection[str] = ()
) -> list[tuple[str, int]]:
    """Of each family, by its name as it was typed."""
    fitting = (each for each in conditions if each.on(touch) and each.applies(touch, tags))
    weakest_first = sorted(fitting, key=lambda each: abs(each.on(touch)))
    return list({each.kind: (each.name, each.on(touch)) for each in weakest_first}.values())


def described(game: Game, agent: Agent, *, figures: bool = True) -> str:
    fight = current(game) or Fight()

    def one(effect: Effect) -> str:
        left = fight.rounds_left(effect.lapse)
        notes = [effect.figures, count(left, "round") if left else ""] if figures else []
        details = "; ".join(filter(None, notes))
        return f"*{plain(effect.name)}*" + (f" ({details})" if details else "")

    return ", ".join(map(one, placed(game, agent)))


def lapses(game: Game) -> Iterator[Lapse]:
    return (effect.lapse for affected in game.all(Affected) for effect in affected.effects)


def expire(game: Game, fight: Fight) -> Iterator[tuple[Agent, Effect]]:
    """Take away those whose time has come."""
    for affected in game.all(Affected):
        for effect in [each for each in affected.effects if fight.has_lapsed(each.lapse)]:
            affected.effects.remove(effect)
            yield game.need(Agent, affected.id), effect


def end_with_the_fight(game: Game) -> None:
    for affected in game.all(Affected):
        affected.effects = [e for e in affected.effects if e.lasting and e.lapse.round is None]
        if not affected.effects:
            game.remove(affected)

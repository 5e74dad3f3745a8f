"""Effects: the ready ones, and what any of them does to a roll or to damage."""

from collections.abc import Collection

from bot.api import Agent, Condition, Game, effects, fold
from bot.rules.topsecret.models import Modifier
from bot.rules.topsecret.tables import TopSecretTables

IMPAIRED = Condition(name="Impaired", about="Every roll keeps the lower of two attribute dice")
SUBDUED = Condition(name="Subdued", about="Alive, and out of the fight", lasting=True)
COVER = "cover"  # the family


def ready(game: Game) -> list[Condition]:
    tables = TopSecretTables.of(game)
    protections = [
        Condition(
            name=key.replace("_", " ").capitalize(),
            family=COVER if COVER in key else "",
            about=f"A d{sides} against shots{', until they move' if COVER in key else ''}",
        )
        for key, sides in tables.defence
    ]
    return [*protections, IMPAIRED, SUBDUED, *tables.effects]


def names(game: Game, agent: Agent) -> list[str]:
    """In lower case, those that work by their name. One with figures does only what they say."""
    return [each.name.lower() for each in effects.placed(game, agent) if not each.figures]


def is_impaired(game: Game, agent: Agent) -> bool:
    return IMPAIRED.name.lower() in names(game, agent)


def is_subdued(game: Game, agent: Agent) -> bool:
    return effects.has(game, agent, SUBDUED.name)


def modifiers(
    game: Game, agent: Agent, touch: effects.Touch, tags: Collection[str] = ()
) -> list[Modifier]:
    """A roll's tags are its attribute, its tradecraft and, in an attack, melee or ranged."""
    terms = effects.modifiers(game, agent, touch, tags=[fold(tag) for tag in tags])
    return [Modifier(label=name, amount=amount) for name, amount in terms]


def refresh(game: Game, agent: Agent) -> None:
    """For a new scene. Armor and the Administrator's own effects stay."""
    for name in (IMPAIRED.name, SUBDUED.name, COVER):
        effects.take(game, agent, name)

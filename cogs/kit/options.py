"""Options with autocomplete. Suggestions come from a rule, run as the person who asks."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.rules.features.mail import addressees
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import shorten
from cogs.kit import finding
from cogs.kit.answering import Interaction
from cogs.kit.play import act

# Given the game and the options typed so far: values, or (label, value) pairs.
Source: TypeAlias = Callable[[Game, app_commands.Namespace], Iterable[str | tuple[str, str]]]
_MOST_CHOICES = 25


class Suggest(app_commands.Transformer[Any]):
    """Use as `Transform[str, Suggest(source)]`. People can still submit any text."""

    def __init__(
        self,
        source: Source,
        *,
        outside: Callable[[], Iterable[str | tuple[str, str]]] = tuple,
        several: bool = False,
        longest: int = 100,
    ) -> None:
        self._source = source
        self._outside = outside  # for someone in no campaign, or whom the source refuses
        self.several = several
        self._longest = longest

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: discord.Interaction[Any], value: Any, /) -> Any:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str, /
    ) -> list[app_commands.Choice[int | float | str]]:
        offered = list(self._outside())
        if listing := finding.sole_campaign(interaction):
            with suppress(Refusal):
                namespace = interaction.namespace
                offered = await act(
                    interaction, lambda g: list(self._source(g, namespace)), listing
                )
        done, comma, begun = str(value).rpartition(",") if self.several else ("", "", str(value))
        prefix = f"{done.strip()}, " if comma else ""
        both = ((each, each) if isinstance(each, str) else each for each in offered)
        pairs = [(unsigned(name), unsigned(choice)) for name, choice in both]
        matching = [pair for pair in pairs if fold(begun) in fold(pair[0])]
        matching.sort(key=lambda pair: not fold(pair[0]).startswith(fold(begun)))
        return [
            app_commands.Choice(name=shorten(prefix + name, 100), value=prefix + choice)
            for name, choice in matching[:_MOST_CHOICES]
            if 0 < len(prefix + choice) <= 100
        ]


def others(game: Game, _typed: app_commands.Namespace) -> list[str]:
    return [agent.codename for agent in game.listed() if agent is not game.agent]


def _everyone_for_gm(game: Game, _typed: app_commands.Namespace) -> list[str]:
    game.require_gm()
    agents = game.all(Agent, lambda agent: agent.status != "left")
    return [agent.codename for agent in sorted(agents, key=lambda agent: not agent.is_npc)]


def _to_act_as(game: Game, typed: app_commands.Namespace) -> list[str]:
    if game.plays_several:
        return [agent.codename for agent in game.own if agent.in_play]
    return _everyone_for_gm(game, typed)


def _agents_and_groups(game: Game, _typed: app_commands.Namespace) -> list[str]:
    return [each for each in addressees.suggestions(game)[::-1] if each != addressees.TABLE]


Codename: TypeAlias = app_commands.Transform[str, Suggest(others)]
AnyAgent: TypeAlias = app_commands.Transform[str, Suggest(_everyone_for_gm)]
# An option of this type named `acting_as` makes that agent `game.me`: any for a GM, or one's own.
ActingAs: TypeAlias = app_commands.Transform[str | None, Suggest(_to_act_as)]
AnyAgents: TypeAlias = app_commands.Transform[
    str, Suggest(_agents_and_groups, several=True, longest=1000)
]

"""Options with autocomplete. Suggestions come from a rule, run as the person who asks."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeAlias

import discord
from discord import app_commands

from bot.rules.kernel.arguments import Suggestions, everyone, labelled, others, playable
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import MOST_OPTIONS, Filled
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import shorten
from cogs.kit import finding
from cogs.kit.acting import Interaction, act

# Given the game and the options typed so far: values, or (label, value) pairs.
Source: TypeAlias = Callable[[Game, app_commands.Namespace], Suggestions]


class Suggest(app_commands.Transformer[Any]):
    """Use as `Transform[str, Suggest(source)]`. People can still submit any text."""

    def __init__(
        self,
        source: Source,
        *,
        outside: Callable[[], Suggestions] = tuple,
        several: bool = False,
        longest: int = 100,
    ) -> None:
        self.source = source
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
                so_far = interaction.namespace
                filled = Filled({key: [str(value)] for key, value in so_far})
                offered = await act(
                    interaction, lambda g: list(self.source(g, so_far)), listing, filled=filled
                )
        done, comma, begun = str(value).rpartition(",") if self.several else ("", "", str(value))
        prefix = f"{done.strip()}, " if comma else ""
        pairs = [(unsigned(name), choice) for choice, name in labelled(offered)]
        matching = [pair for pair in pairs if fold(begun) in fold(pair[0])]
        matching.sort(key=lambda pair: not fold(pair[0]).startswith(fold(begun)))
        return [
            app_commands.Choice(name=shorten(prefix + name, 100), value=prefix + choice)
            for name, choice in matching[:MOST_OPTIONS]
            if len(prefix + choice) <= 100
        ]


Codename: TypeAlias = app_commands.Transform[str, Suggest(lambda game, _: others(game))]
AnyAgent: TypeAlias = app_commands.Transform[str, Suggest(lambda game, _: everyone(game))]
# An option of this type named `acting_as` makes that agent `game.me`: any for a GM, or one's own.
ActingAs: TypeAlias = app_commands.Transform[str | None, Suggest(lambda game, _: playable(game))]

"""`/topsecret`: the game's moves, and its odds, which need no campaign and draw a chart."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar, TypeAlias

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import Cog, Game, GroupCog, Interaction, Notice, Slow, Suggest, act, answer, chart
from bot.api import finding
from bot.rules.topsecret.rolls import attempts, odds
from bot.rules.topsecret.rolls.dice import DICE, HIGHEST_TENSION, LUCKY


def _dice_or(own: Callable[[Game], Iterable[str | tuple[str, str]]]) -> Suggest:
    return Suggest(lambda game, _: [*DICE, *own(game)], outside=lambda: DICE)


AttributeDie: TypeAlias = Transform[str, _dice_or(attempts.attributes)]
TradecraftDie: TypeAlias = Transform[str, _dice_or(attempts.tradecrafts)]
AssetDie: TypeAlias = Transform[str, _dice_or(attempts.third_dice)]


class TopSecret(GroupCog, group_name="topsecret", group_description="Play Top Secret"):
    ruleset = "topsecret"
    subgroups: ClassVar[dict[str, str]] = {"fight": "The combat tracker"}

    @app_commands.command(name="odds")
    async def show_odds(
        self,
        interaction: Interaction,
        attribute: AttributeDie,
        tradecraft: TradecraftDie,
        asset: AssetDie,
        tension: Range[int, LUCKY, HIGHEST_TENSION] | None = None,
    ) -> None:
        """Work out the exact odds of a task: plain, impaired and with Fortune

        Args:
            attribute: A die such as d8, or one of your attributes
            tradecraft: A die such as d8, or one of your tradecrafts
            asset: A die such as d6, one of your assets, easy, difficult or none
            tension: The number to reach; the table's own if left out
        """
        typed = attribute, tradecraft, asset, tension
        await answer(interaction, _work_out(interaction, lambda game: odds.query(game, *typed)))


async def _work_out(interaction: Interaction, read: Callable[[Game | None], odds.Query]) -> Slow:
    listing = finding.sole_campaign(interaction)
    if listing and interaction.user.id in listing.members:
        return Slow(partial(_with_chart, await act(interaction, read, listing)))
    return Slow(partial(_with_chart, read(None)))


def _with_chart(query: odds.Query) -> Notice:
    picture = chart.chances("odds.png", "Tension", odds.TRACK, query.over_the_track(), query.target)
    title = f"{query.title} against {query.target}"
    return Notice(query.answer(), title, files=[picture], picture=picture.name)


COGS: list[type[Cog]] = [TopSecret]

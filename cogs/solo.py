"""`/solo`: a game for one, in their DMs."""

from dataclasses import replace
from functools import partial
from typing import Any

from discord import app_commands
from discord.app_commands import Choice, Range

from bot.app import Spymaster
from bot.engine import sent
from bot.engine.directory import Listing
from bot.history.erasing import forgetting, removal
from bot.post.render import Address
from bot.rules.features.gm import without_gm
from bot.rules.features.people import privacy
from bot.rules.features.waiting import play_screen
from bot.rules.kernel.campaign import SOLO_TABLE, Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import echo
from bot.rules.registry import RULESETS
from cogs.kit import typed
from cogs.kit.acting import Interaction, act, cause_of
from cogs.kit.answering import answer
from cogs.kit.base import Cog
from cogs.kit.play import handler

MOST_ON_A_HOST = 2000
LONGEST_SEED = 24
_NOTICE = (
    "-# Starting one stores your Discord ID and all that you do in it, on the machine of whoever "
    "hosts me. No other player or GM can read it. `/campaign forget` erases it."
)


class Solo(Cog):
    async def cog_load(self) -> None:
        options = self.solo._params  # discord.py has no public way to set choices at start-up
        offered = [Choice[Any](name=RULESETS.titles[key], value=key) for key in _games(self.bot)]
        self.solo._params = {**options, "ruleset": replace(options["ruleset"], choices=offered)}

    @app_commands.command()
    async def solo(
        self,
        interaction: Interaction,
        ruleset: str | None = None,
        seed: Range[str, 1, 100] | None = None,
    ) -> None:
        """Play by yourself, here and now, with the bot as GM

        Args:
            ruleset: Which game; Crosses if left out
            seed: One that a friend has shared, to play the same story
        """
        await answer(interaction, _offer(interaction, ruleset or "", seed or ""))


def _games(bot: Spymaster) -> list[str]:
    return sorted(filter(RULESETS.has_solo, bot.games), key="crosses".__ne__)


def _theirs(interaction: Interaction, key: str) -> list[Listing]:
    user_id = interaction.user.id
    found = (each for each in interaction.client.directory if each.solo and each.ruleset == key)
    return [each for each in found if user_id in each.everyone]


async def _offer(interaction: Interaction, key: str, typed_seed: str) -> Reply:
    games, seed = _games(interaction.client), fold(typed_seed)
    if (key := key or next(iter(games), "")) not in games:
        raise Refusal("That game has no solo play here.")
    if typed_seed and not (seed.isascii() and 0 < len(seed) <= LONGEST_SEED):
        raise Refusal(f"{echo(typed_seed)} is no seed. One has 1 to {LONGEST_SEED} of a-z and 0-9.")
    rules, user_id = RULESETS[key], interaction.user.id
    if seed and not rules.takes_seed:
        raise Refusal(f"{rules.title} takes no seed: everyone plays the same story. Leave it out.")
    running = next((e for e in _theirs(interaction, key) if e.live and user_id in e.players), None)
    lines = [rules.pitch, "", *(f"**{name}**: {text}" for name, text in rules.solo_starts.items())]
    controls = [
        Button(name, _start.of(key, n, seed, running.id if running else ""), "primary")
        for n, name in enumerate(rules.solo_starts)
    ]
    if seed:
        lines, controls = [rules.pitch], [replace(controls[0], label="Play that seed")]
    if running:
        lines.append("\n**You have one under way.** Starting another deletes it.")
        controls = [replace(each, style="danger") for each in controls]
        controls.insert(0, Button("Carry on", _carry_on.of(running.id), "success"))
    others = [Button(RULESETS.titles[e], play_screen.SOLO.of(e)) for e in games if e != key]
    text = "\n".join([*lines, "", _NOTICE]).strip()
    return Notice(
        text, f"{rules.title}, for one", (), [*controls, *others, privacy.BUTTON], in_place=True
    )


@handler(play_screen.SOLO)
async def _offer_pressed(interaction: Interaction, _: Address, key: str = "") -> None:
    await answer(interaction, _offer(interaction, key, ""))


@handler("solo.on")
async def _carry_on(interaction: Interaction, _: Address, campaign_id: str) -> None:
    listing = interaction.client.directory.get(campaign_id)

    async def show() -> Reply:
        if listing is None:
            raise Refusal("That game is gone. `/solo` starts another.")
        screen = await act(interaction, play_screen.show, listing)
        await _focus(interaction, listing)
        return screen

    await answer(interaction, show(), listing)


@handler("solo.go")
async def _start(
    interaction: Interaction, _: Address, key: str, position: int, seed: str, replaces: str
) -> None:
    await answer(interaction, _begin(interaction, key, position, seed, replaces))


async def _begin(
    interaction: Interaction, key: str, position: int, seed: str, replaces: str
) -> Reply:
    bot = interaction.client
    choices = RULESETS[key].solo_starts if key in _games(bot) else ()
    if not (choice := dict(enumerate(choices)).get(position)):
        raise Refusal("That is no longer on offer. See `/solo`.")
    rules = RULESETS[key]
    async with bot.engine.lock(f"solo:{interaction.user.id}"):
        old = _theirs(interaction, key)
        if any(each.live and each.players and each.id != replaces for each in old):
            return await _offer(interaction, key, seed)  # as after a second press
        for each in old or _to_make_room(bot):
            await removal.delete_campaign(bot.engine, each.id)
            strangers = set(each.everyone) - {interaction.user.id}
            await forgetting.drop_strangers(bot.engine, bot.people, list(strangers))
        campaign = Campaign(
            name=f"Solo {rules.title}",
            ruleset=key,
            package=rules.package,
            guild_id=0,
            table_id=SOLO_TABLE,
            gms=[],
            run_by_bot=True,
            solo=True,
        )
        cause = replace(cause_of(interaction), guest=True, channel_id=SOLO_TABLE, parent_id=None)
        begin = partial(without_gm.begin_solo, choice=choice, seed=seed)
        reply = await bot.engine.found(campaign, cause, begin)
        (listing,) = _theirs(interaction, key)
    await _focus(interaction, listing)
    await bot.bring_into_play(key)
    interaction.extras[typed.FOUNDED] = listing
    return reply


def _to_make_room(bot: Spymaster) -> list[Listing]:
    """On a full host, the oldest that has ended goes."""
    kept = [each for each in bot.directory if each.solo]
    if len(kept) < MOST_ON_A_HOST:
        return []
    over = [each for each in kept if not (each.live and each.players)]
    if not over:
        raise Refusal(f"I have {MOST_ON_A_HOST:,} solo games under way, my most. Please try later.")
    return sorted(over, key=lambda each: list(each.players.values()))[:1]


async def _focus(interaction: Interaction, listing: Listing) -> None:
    bot = interaction.client
    newest = await sent.newest_id(bot.database)
    await bot.people.update(interaction.user.id, focus=listing.id, focus_since=newest)

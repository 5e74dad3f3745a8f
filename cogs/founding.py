"""Giving a campaign its table and its GM channel, whether it is new or imported."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord

from bot.engine.directory import Listing
from bot.engine.letters import random_id, to_gms, to_user
from bot.history import archive, transfer
from bot.history.erasing import removal
from bot.history.jobs import Job
from bot.post import gm_channel, members
from bot.post.render import Address
from bot.rules.features.gm import importing, lifecycle, without_gm
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Notice, Reply
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, series
from bot.rules.registry import RULESETS
from cogs.kit import finding, long_work, typed
from cogs.kit.acting import Interaction, act, cause_of, slowly
from cogs.kit.answering import answer
from cogs.kit.play import handler

Table: TypeAlias = discord.TextChannel | discord.Thread
MOST_IN_A_SERVER = 50  # campaigns, ended ones too


async def create(interaction: Interaction, typed_name: str, ruleset: str, by_bot: bool) -> Reply:
    bot, name = interaction.client, lifecycle.campaign_name(typed_name)
    _require_manager(interaction)
    _check_intents(interaction, ruleset)
    rules, cause = RULESETS[ruleset], replace(cause_of(interaction), guest=True)

    def campaign(table: Table) -> Campaign:
        return Campaign(
            name=name,
            ruleset=ruleset,
            package=rules.package,
            guild_id=table.guild.id,
            table_id=table.id,
            gms=[] if by_bot else [interaction.user.id],
            run_by_bot=by_bot,
        )

    if not by_bot:
        async with _rooms(interaction, name) as (table, private):
            begin = partial(lifecycle.begin, gm_channel_id=private.id)
            reply = await bot.engine.found(campaign(table), cause, begin)
    elif rules.plays_without_gm:
        async with bot.claiming_a_table:
            table = _table_for_another(interaction)
            reply = await bot.engine.found(campaign(table), cause, without_gm.begin)
    else:
        alone = " Or try it by yourself with `/solo`." if rules.solo_starts else ""
        raise Refusal(f"{rules.title} needs a person as its GM, so leave `gm` out.{alone}")
    await bot.bring_into_play(ruleset)
    interaction.extras[typed.FOUNDED] = finding.campaign_here(interaction)
    return reply


async def import_campaign(interaction: Interaction) -> Reply:
    bot, user_id = interaction.client, interaction.user.id
    _require_manager(interaction)
    table = _table_for_another(interaction)
    holder = f"import:{user_id}"
    data = (await typed.filled(interaction)).files[0].data or b""
    part = await slowly(partial(archive.part_of, data))
    if part and (missing := await transfer.hold_part(bot.database, holder, data, part)):
        wanted = series([*map(str, missing[:10]), *(["the rest"] if missing[10:] else [])])
        return Notice(f"I have that part. Run this again with part {wanted}.")
    parts = transfer.held_parts(bot.database, holder, part) if part else [data]
    job = Job(transfer.IMPORTING, random_id(), user_id)
    await bot.database.commit([job.beginning])
    try:
        arriving = transfer.Arrival(job.campaign_id)
        await arriving.take_in(bot.database, parts, long_work.progress_of(interaction))
        reply = await _settle(interaction, table, arriving, job)
    except Exception:
        if not bot.directory.get(job.campaign_id):
            await removal.discard(bot.engine, job)
        raise
    await transfer.release_parts(bot.database, holder)
    bot.indexer.notice(job.campaign_id)
    return reply


async def _settle(
    interaction: Interaction, table: Table, arriving: transfer.Arrival, job: Job
) -> Reply:
    bot, user_id, state = interaction.client, interaction.user.id, arriving.state
    players = transfer.players_of(state)
    if user_id in players:
        raise Refusal("You play in that campaign, so someone else must import it.")
    await members.load(bot, table.guild, players)
    home = transfer.Home(job.campaign_id, table.id, set(filter(table.guild.get_member, players)))
    campaign = state.live[Campaign.KIND][ONLY]
    name = lifecycle.campaign_name(campaign.name)
    if campaign.ruleset not in bot.games:
        raise Refusal(f"The bot's host must first add `{campaign.ruleset}` to SPYMASTER_GAMES.")
    _check_intents(interaction, campaign.ruleset)
    copies = await transfer.copies_of(bot.engine, arriving.heading.seals[0])
    original = next((each for each in copies if each.status == "running"), None)
    past = arriving.past(home.present)
    past = replace(past, writes=[*past.writes, job.ending])
    async with _rooms(interaction, name) as (_, private):
        settle_in = partial(
            importing.settle_in,
            guild_id=table.guild.id,
            table_id=table.id,
            gm_id=user_id,
            gm_channel_id=private.id,
            present=home.present,
            exported_at=arriving.heading.exported_at,
            rooms=arriving.rooms,
            original=original.id if original else "",
        )
        # The importer is no GM of it until this action has run.
        cause = replace(cause_of(interaction), user_id=None)
        reply = await bot.engine.adopt(home.campaign_id, past, cause, settle_in)
    await bot.bring_into_play(campaign.ruleset)
    bot.outbox.notify([to_gms(home.campaign_id), *map(to_user, home.present)])
    if original and bot.directory[home.campaign_id].live:
        await bot.engine.act(
            original.id, Cause("Copied", topic=Campaign.TOPIC), importing.warn_of_copy
        )
    return reply


def free_table(interaction: Interaction, moving: Listing | None = None) -> Table:
    """A campaign that is `moving` may go to a thread of its own table."""
    guild, channel = interaction.guild, interaction.channel
    if guild and not isinstance(channel, discord.Thread):
        channel = guild.get_channel(interaction.channel_id or 0)
    if not (guild and isinstance(channel, Table)):
        raise Refusal("Run this in the text channel, thread or forum post that is to be the table.")
    here = finding.campaign_here(interaction)
    if here and not (here is moving and here.table_id == typed.parent_id(interaction)):
        remedy = (
            "end that first"
            if here.gms or here.run_by_bot
            else "take that over with `/campaign takeover`"
        )
        raise Refusal(f"This channel belongs to {plain(here.name)}. Use another, or {remedy}.")
    if not channel.permissions_for(guild.me) >= gm_channel.posting_in(channel):
        raise Refusal(
            "In this channel I need to view it, read its history, send messages, embed links "
            "and attach files."
        )
    return channel


def _table_for_another(interaction: Interaction) -> Table:
    table = free_table(interaction)
    if len(interaction.client.directory.in_guild(table.guild.id)) >= MOST_IN_A_SERVER:
        raise Refusal(
            f"A server keeps {MOST_IN_A_SERVER} campaigns at most. `/campaign delete` removes one "
            "that has ended, and `/campaign season` plays on in it."
        )
    return table


def _check_intents(interaction: Interaction, ruleset: str) -> None:
    rules = RULESETS[ruleset]
    if rules.reads_rooms and not interaction.client.intents.message_content:
        raise Refusal(
            f"{rules.title} counts what is said in rooms, which I may not read. Ask my host to "
            "turn on the Message Content Intent in Discord's developer portal, and to restart me."
        )


def _require_manager(interaction: Interaction) -> None:
    if interaction.guild and not interaction.permissions.manage_guild:
        raise Refusal("Starting a campaign takes the Manage Server permission.")


@asynccontextmanager
async def _rooms(
    interaction: Interaction, name: str
) -> AsyncIterator[tuple[Table, discord.TextChannel]]:
    """The table and a new GM channel."""
    async with interaction.client.claiming_a_table:
        table = _table_for_another(interaction)
        async with new_gm_channel(interaction, table.guild, name, table.category) as private:
            yield table, private


@asynccontextmanager
async def new_gm_channel(
    interaction: Interaction,
    guild: discord.Guild,
    name: str,
    category: discord.CategoryChannel | None = None,
) -> AsyncIterator[discord.TextChannel]:
    """For this person. It goes again if what it was made for fails."""
    try:
        private = await gm_channel.create(guild, name, [interaction.user.id], category)
    except discord.HTTPException as error:
        problem = f"I could not create the GM channel. {gm_channel.explained(error)}"
        raise Refusal(problem) from error
    try:
        yield private
    except Exception:
        with suppress(discord.HTTPException):
            await private.delete()
        raise


@handler(importing.PAUSE_ORIGINAL)
async def _pause_original(interaction: Interaction, address: Address, original_id: str) -> None:
    original = interaction.client.directory.get(original_id or address.campaign_id)

    async def pause() -> Reply:
        if original is None:
            raise Refusal("The original no longer exists.")
        if interaction.user.id not in original.gms:
            raise Refusal("Only the original's GM can pause it. They have this button too.")
        return await act(interaction, lifecycle.pause, original)

    await answer(interaction, pause())

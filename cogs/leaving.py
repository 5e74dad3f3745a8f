"""`/campaign forget` and `/campaign delete`."""

from contextlib import suppress

import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.history import erase
from bot.history.jobs import Job, Progress
from bot.rules.features import delivery, door
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.text import plain, series
from cogs.kit import long_work
from cogs.kit.answering import Interaction
from cogs.kit.play import act, in_its_campaign

FORGETTING = "/campaign forget"
_STILL_ON_DISK = (
    "It is gone from play, but **not yet from the disk**: another program is reading my database. "
    "I will finish as soon as that stops."
)


async def offer_to_forget(
    interaction: Interaction, codename: str | None, listing: Listing
) -> Reply:
    def offer(game: Game) -> Notice:
        if codename:
            game.require_gm("erase someone else")
        agent_id = game.find_agent(codename, anyone=True).id if codename else ""
        user_id, _ = _whom(game, agent_id)
        return Notice(
            f"This erases what <@{user_id}> wrote, their files and their Discord ID: from my "
            "store, from the GM channel and from my messages to others. Their agents stay, "
            "as NPCs, under their codenames. Exports, backups and downloads are out of my reach. "
            "It cannot be undone.",
            title=f"Be forgotten in {plain(listing.name)}?",
            controls=[Button("Confirm", _forget.of(agent_id), "danger")],
        )

    return await act(interaction, offer, listing, guest=True)


@in_its_campaign("forget")
async def _forget(interaction: Interaction, listing: Listing, agent_id: str) -> Reply:
    bot = interaction.client
    user_id, agents = await act(interaction, lambda g: _whom(g, agent_id), listing, guest=True)
    job = Job(FORGETTING, listing.id, user_id, " ".join(agent.id for agent in agents))
    await bot.database.commit([job.beginning])
    is_off_the_disk = await erase_them(bot, job, long_work.progress_of(interaction))
    done = "It is erased." if is_off_the_disk else _STILL_ON_DISK
    return Notice(
        f"{done} Messages already posted are being rewritten. If Discord will not let me change "
        "one, I delete it or tell the GM where it is.",
        in_place=True,
    )


async def erase_them(bot: Spymaster, job: Job, progress: Progress | None = None) -> bool:
    """It can be run again from the start. Returns whether their text has left the disk."""
    user_id, leaves = job.user_id, Cause("Forgot a person", topic="final")
    await bot.engine.act(job.campaign_id, leaves, lambda game: door.withdraw(game, user_id))
    await erase.forget(bot.engine, job.campaign_id, user_id, progress)
    if not any(user_id in (*e.members, *e.former_players, *e.former_gms) for e in bot.directory):
        await bot.people.erase(user_id)

    def tell_gms(game: Game) -> None:
        agents = [game.need(Agent, agent_id) for agent_id in job.agents.split()]
        whose = (
            f"The player of {series(a.codename for a in agents)}"
            if agents
            else "Someone with no agent"
        )
        text = f"{whose} has been forgotten. Any agent of theirs is now your NPC."
        if any(agent.barred for agent in agents):
            text += (
                " **You had removed them. I no longer know who they are, so they can join again.**"
            )
        for agent in agents:
            agent.barred = False
        game.tell_gms(Notice(text))
        delivery.show_requests_again(game)

    await bot.engine.act(job.campaign_id, leaves, tell_gms, [job.ending])
    is_off_the_disk = await bot.shred()
    bot.indexer.notice(job.campaign_id)  # only now, since a reader would keep the old pages alive
    return is_off_the_disk


def _whom(game: Game, agent_id: str) -> tuple[int, list[Agent]]:
    if agent_id:
        game.require_gm("erase someone else")
    user_id = game.need(Agent, agent_id).user_id if agent_id else game.cause.user_id
    if user_id in game.campaign.gms:
        raise Refusal("A GM first steps down with `/gm dismiss`, or uses `/campaign delete`.")
    agents = game.all(Agent, lambda agent: agent.user_id == user_id)
    is_known = agents or user_id in game.campaign.former_gms or door.visitor_of(game, user_id)
    if user_id is None or not is_known:
        raise Refusal("I keep nothing of that person's in this campaign.")
    return user_id, [agent.model_copy() for agent in agents]


def offer_to_delete(game: Game) -> Notice:
    game.require_gm("delete it")
    if game.campaign.status != "ended":
        raise Refusal("End the campaign first with `/campaign end`, which reveals its dice.")
    return Notice(
        "All that I store for it goes, and so does its GM channel. It cannot be undone: "
        "`/campaign export` keeps a copy.",
        title=f"Delete {plain(game.campaign.name)}?",
        controls=[Button("Confirm", _delete.of(), "danger")],
    )


@in_its_campaign("delete")
async def _delete(interaction: Interaction, listing: Listing) -> Reply:
    bot = interaction.client
    await act(interaction, offer_to_delete, listing)
    await erase.delete_campaign(bot.engine, listing.id)
    for user_id in (*listing.members, *listing.former_players):
        if not bot.directory.of_user(user_id):
            await bot.people.erase(user_id)
    channel = bot.get_channel(listing.mirror.channel_id)
    if isinstance(channel, discord.TextChannel) and not bot.directory.in_channel(channel.id):
        with suppress(discord.HTTPException):
            await channel.delete(reason="Spymaster: its campaign was deleted")
            channel = None
    remains = " I could not delete its GM channel: please do." if channel else ""
    remains += "" if await bot.shred() else f" {_STILL_ON_DISK}"
    return Notice(f"{plain(listing.name)} is deleted.{remains}", in_place=True)

"""`/campaign forget` and `/campaign delete`."""

from contextlib import suppress
from functools import partial

import discord

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.history import transfer
from bot.history.erasing import forgetting, removal
from bot.history.jobs import Job, Progress
from bot.rules.features.safety import reports
from bot.rules.kernel.campaign import Agent, Visitor
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.text import plain, series
from bot.store import backup
from cogs.kit import finding, long_work
from cogs.kit.acting import Interaction, act
from cogs.kit.play import in_its_campaign

_STILL_ON_DISK = (
    "It is gone from play, but **not yet from the disk**: another program is reading my database. "
    "I will finish as soon as that stops."
)
_MOST_EARLIER_PLAYERS = 5


async def offer_to_forget(
    interaction: Interaction, codename: str | None, person: int | None, listing: Listing
) -> Reply:
    """The person who asks, unless a GM names a person or an agent."""
    named = [person or interaction.user.id]
    if codename and not person:
        named = await act(interaction, partial(_players_of, codename), listing, guest=True)
    user_id, *earlier = named
    await act(interaction, partial(_check, user_id), listing, guest=True)
    bot = interaction.client
    chosen = await forgetting.codenames_of(bot.database, listing.id, user_id)
    names = series(chosen.of_agents.values())
    why_kept = await act(interaction, partial(_why_kept, user_id, chosen), listing, guest=True)
    keeps_names = bool(why_kept)
    lines = [
        f"This erases what <@{user_id}> wrote, their files and their Discord ID: from my store, "
        "from the GM channel and from my messages to others. Their agents stay, as NPCs. It "
        "cannot be undone."
    ]
    if await act(interaction, partial(_is_barred, user_id), listing, guest=True):
        lines.append("The GM removed them, so I keep a keyed hash of the ID, to keep them out.")
    controls = [Button("Confirm", _forget.of(user_id, keeps_names), "danger")]
    if keeps_names:
        lines.append(f"The codename {names} stays, since {why_kept}.")
        controls.append(Button("Erase the codename too", _forget.of(user_id, False), "danger"))
    elif names:
        lines.append(f"The codename {names} is replaced everywhere.")
        controls.append(Button("Erase all but the codename", _forget.of(user_id, True), "danger"))
    if copies := (await _copies(interaction, listing, user_id))[0]:
        also = series(plain(finding.label(bot, each)) for each in copies)
        lines.append(f"It also erases them from this campaign's other copy: {also}.")
    for number, other in enumerate(earlier[:_MOST_EARLIER_PLAYERS], 1):
        lines.append(f"Earlier player {number} of that agent: <@{other}>.")
        controls.append(Button(f"Earlier player {number} instead", _offer_for.of(other)))
    title = f"Be forgotten in {plain(listing.name)}?"
    return Notice("\n\n".join(lines), title, controls=controls, in_place=True)


@in_its_campaign("forget.offer")
async def _offer_for(interaction: Interaction, listing: Listing, user_id: int = 0) -> Reply:
    return await offer_to_forget(interaction, None, user_id, listing)


@in_its_campaign("forget")
async def _forget(
    interaction: Interaction, listing: Listing, user_id: int = 0, keeps_names: bool = False
) -> Reply:
    bot = interaction.client
    await act(interaction, partial(_check, user_id), listing, guest=True)
    copies, beyond_reach = await _copies(interaction, listing, user_id)
    begin = partial(forgetting.begin, bot.engine, user_id=user_id, keeps_names=keeps_names)
    begun = [await begin(each.id) for each in (listing, *copies)]
    progress = long_work.progress_of(interaction)
    is_off_the_disk = all([await erase_them(bot, job, progress) for job in begun])
    done = "It is erased." if is_off_the_disk else _STILL_ON_DISK
    unreached = ["exports and downloads", *beyond_reach]
    return Notice(
        f"{done} Messages already posted are being changed or taken down. If Discord will not let "
        f"me, I tell the GM where one is.\n\nI cannot reach {series(unreached, 'or')}. My last "
        f"{backup.KEPT} daily backups run out by themselves, and I erase again if one is restored.",
        in_place=True,
    )


async def erase_them(bot: Spymaster, job: Job, progress: Progress | None = None) -> bool:
    """Returns whether their text has left the disk."""
    await forgetting.carry_out(bot.engine, bot.people, job, progress)
    is_off_the_disk = await bot.shred()
    bot.indexer.notice(job.campaign_id)  # only now, since a reader would keep the old pages alive
    return is_off_the_disk


async def _copies(
    interaction: Interaction, listing: Listing, user_id: int
) -> tuple[list[Listing], list[str]]:
    """The other copies in which this asker may erase that person, and what is out of reach."""
    bot, asker = interaction.client, interaction.user.id
    first, *_ = await bot.engine.seals(listing.id)
    held = await transfer.copies_of(bot.engine, first)
    others = [each for each in held if each.id != listing.id and user_id in each.everyone]
    # Anyone can make an export that passes for a copy, so a GM reaches only their own.
    allowed = [
        each
        for each in others
        if each.is_installed and user_id not in each.gms and asker in (user_id, *each.gms)
    ]
    beyond = ["another GM's copy of this campaign"] if len(allowed) < len(others) else []
    if all([await transfer.was_imported(bot.database, each.id) for each in held]):
        beyond.append("the messages that were posted before this campaign was imported")
    return allowed, beyond


def _players_of(codename: str, game: Game) -> list[int]:
    """Its player, and then those who were replaced, latest first."""
    game.require_gm("erase someone else")
    agent = game.find_agent(codename, anyone=True)
    replaced = game.all(Visitor, lambda each: agent.id in each.played)[::-1]
    found = dict.fromkeys([agent.user_id, *(each.user_id for each in replaced)])
    if not any(found):
        raise Refusal(f"I keep nothing of a player of {agent.codename}.")
    return list(filter(None, found))


def _why_kept(user_id: int, chosen: forgetting.Chosen, game: Game) -> str:
    """A new codename can give someone away too."""
    agents = game.all(Agent, lambda agent: agent.id in chosen.of_agents)
    if any(agent.user_id not in (None, user_id) for agent in agents):
        return "someone else now plays under it"
    if game.rules.anonymous and agents[1:]:
        return "names that change together would show who shared a player"
    return ""


def _is_barred(user_id: int, game: Game) -> bool:
    return bool(game.all(Agent, lambda agent: agent.barred and agent.user_id == user_id))


def _check(user_id: int, game: Game) -> None:
    if user_id != game.cause.user_id:
        game.require_gm("erase someone else")
    if user_id in game.campaign.gms:
        raise Refusal("A GM first steps down with `/gm dismiss`, or uses `/campaign delete`.")
    known = {each.user_id for each in game.all(Agent)} | {e.user_id for e in game.all(Visitor)}
    if user_id not in (*known, *game.campaign.former_gms):
        raise Refusal("I keep nothing of that person's in this campaign.")


def offer_to_delete(game: Game) -> Notice:
    game.require_lead("delete it")
    if game.campaign.status != "ended":
        raise Refusal("End the campaign first with `/campaign end`, which reveals its dice.")
    reports.check_deletable(game)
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
    await removal.delete_campaign(bot.engine, listing.id)
    await forgetting.drop_strangers(bot.engine, bot.people, listing.everyone)
    channel = bot.get_channel(listing.mirror.channel_id)
    if isinstance(channel, discord.TextChannel) and not bot.directory.in_channel(channel.id):
        with suppress(discord.HTTPException):
            await channel.delete(reason="Spymaster: its campaign was deleted")
            channel = None
    remains = " I could not delete its GM channel: please do." if channel else ""
    remains += "" if await bot.shred() else f" {_STILL_ON_DISK}"
    return Notice(f"{plain(listing.name)} is deleted.{remains}", in_place=True)

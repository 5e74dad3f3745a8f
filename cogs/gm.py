"""`/gm`: the GM's tools."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.engine.directory import Listing
from bot.engine.letters import to_gms
from bot.history import search
from bot.post import gm_channel, members
from bot.post.gm_channel import Unfit
from bot.rules.features.gm import succession
from bot.rules.features.mail import delivery
from bot.rules.features.people import notes, templates
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice, Reply
from cogs import checkup, log, story, undo
from cogs.kit.acting import Interaction, act
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, AnyAgent, Suggest
from cogs.kit.play import in_campaign, in_its_campaign

Topic = Transform[str | None, Suggest(lambda game, _: search.topics(game.rules))]
Role = Transform[str | None, Suggest(lambda game, _: templates.names(game))]


class GameMaster(GroupCog, group_name="gm", group_description="The GM's tools"):
    @app_commands.command()
    async def undo(self, interaction: Interaction, steps: Range[int, 1, 50] = 1) -> None:
        """GM: take back what last happened; you see what it means before it is done

        Args:
            steps: How many steps to go back
        """
        await in_campaign(interaction, partial(undo.latest, interaction, steps))

    @app_commands.command()
    async def see(self, interaction: Interaction, agent: AnyAgent) -> None:
        """GM: see the campaign as one player does

        Args:
            agent: Their codename
        """
        await in_campaign(interaction, partial(log.see_as, interaction, agent))

    @app_commands.command()
    async def log(
        self,
        interaction: Interaction,
        agent: ActingAs = None,
        kind: Topic = None,
        date: Range[str, 1, 40] | None = None,
        text: Range[str, 1, 200] | None = None,
    ) -> None:
        """GM: search everything that has happened

        Args:
            agent: Only what involves this agent
            kind: Such as mail or dice
            date: One day, in your time zone: 4 March, 2026-03-04 or yesterday
            text: Words to look for
        """
        await in_campaign(interaction, partial(log.find, interaction, agent, kind, date, text))

    @app_commands.command()
    async def npc(
        self,
        interaction: Interaction,
        codename: Range[str, 1, 100],
        hidden: bool = False,
        role: Role = None,
        note: Range[str, 1, notes.LONGEST] | None = None,
        portrait: discord.Attachment | None = None,
    ) -> None:
        """GM: create an agent whom you speak and act as

        Args:
            codename: The NPC's name
            hidden: Keep the name off the players' lists
            role: Their kind of sheet, where your game has ready ones
            note: Your private note on them
            portrait: A picture, for /say
        """
        create = partial(story.create_npc, interaction, codename, hidden, role or "", note or "")
        await in_campaign(interaction, create)

    @app_commands.command(name="story")
    async def story_file(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        """GM: save your handouts, NPCs and prepared play as one file, or load such a file

        Args:
            file: The story to load; leave it out to save yours
        """
        await in_campaign(interaction, partial(story.save_or_load, interaction))

    @app_commands.command()
    async def substitute(
        self, interaction: Interaction, agent: AnyAgent, person: discord.User
    ) -> None:
        """GM: offer an agent, with their history, to a new player

        Args:
            agent: Who changes hands
            person: A member of the server who does not play in the campaign
        """
        await in_campaign(interaction, partial(story.offer_agent, interaction, agent, person))

    @app_commands.command()
    async def appoint(self, interaction: Interaction, person: discord.User) -> None:
        """GM: add a co-GM, who sees and can do all that you can

        Args:
            person: A member of the server who does not play in the campaign
        """
        await _change_gms(interaction, person, succession.appoint)

    @app_commands.command()
    async def dismiss(self, interaction: Interaction, person: discord.User) -> None:
        """GM: remove a co-GM, or step down yourself

        Args:
            person: The GM who goes
        """
        await _change_gms(interaction, person, succession.dismiss_gm)

    @app_commands.command(name="checkup")
    async def check_up(self, interaction: Interaction) -> None:
        """GM: try all that I need of this server, and say how to mend what fails"""
        await in_campaign(interaction, partial(checkup.start, interaction))

    @app_commands.command()
    async def mirror(self, interaction: Interaction) -> None:
        """GM: check the GM channel, repair it, or take its copies by DM"""

        async def status(listing: Listing) -> Reply:
            await act(interaction, Game.require_gm, listing)
            return await _mirror_status(self.bot, listing)

        await in_campaign(interaction, status)


async def _mirror_status(bot: discord.Client, listing: Listing) -> Notice:
    controls = [Button("Repair", delivery.REPAIR)]
    if listing.mirror.by_dm_to:
        text = f"The copies go to <@{listing.mirror.by_dm_to}> by DM. **Repair** goes back."
        return Notice(text, controls=controls)
    try:
        channel = await gm_channel.fit_channel(bot, listing)
    except Unfit as unfit:
        return delivery.mirror_notice(unfit.problem or "The server is away.", unfit.readers)
    accepted = "".join(
        f" You accepted <@{each}> as a reader." for each in listing.mirror.accepted_readers
    )
    controls.append(Button("Mirror by DM", delivery.mirror_by_dm.of()))
    return Notice(
        f"The copies go to {channel.mention}.{accepted}\n\n{delivery.BY_DM}", controls=controls
    )


async def _change_gms(
    interaction: Interaction, person: discord.User, change: Callable[[Game, int], Notice]
) -> None:
    bot = interaction.client

    async def work(listing: Listing) -> Reply:
        await act(interaction, Game.require_gm, listing)
        guild = bot.get_guild(listing.guild_id)
        member = await members.find(bot, listing.guild_id, person.id)
        if person.id not in listing.gms and (member is None or member.bot):
            raise Refusal("A GM must be a person in the campaign's server.")
        reply = await act(interaction, lambda game: change(game, person.id), listing)
        try:
            if guild and member:
                await gm_channel.set_access(guild, bot.directory[listing.id], member)
        except discord.HTTPException:
            problem = "I could not change who sees the GM channel. Give me Manage Roles, then:"
            return Notice(f"{reply.text}\n{problem}", controls=[Button("Repair", delivery.REPAIR)])
        return reply

    await in_campaign(interaction, work)


@in_its_campaign(delivery.REPAIR)
async def _repair(interaction: Interaction, listing: Listing) -> Reply:
    bot = interaction.client
    guild = bot.get_guild(listing.guild_id)
    if guild is None:
        raise Refusal("I am no longer in that campaign's server. Invite me back, then try again.")
    await act(interaction, Game.require_gm, listing)
    try:
        channel = await gm_channel.repair(guild, listing)
    except discord.HTTPException as error:
        raise Refusal(f"I could not repair it. {gm_channel.explained(error)}") from error
    await act(interaction, lambda game: delivery.use_channel(game, channel.id), listing)
    bot.outbox.retry([to_gms(listing.id)])
    await members.load(bot, guild, listing.everyone)
    if readers := gm_channel.outside_readers(channel, bot.directory[listing.id]):
        problem = f"I reset {channel.mention}, but no setting keeps out an owner or Administrator."
        return delivery.mirror_notice(problem, readers)
    return Notice(f"{channel.mention} is private, and the waiting copies are on their way.")

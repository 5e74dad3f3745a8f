"""`/aa`, `/ka` and `/minister`: the commands that need Discord itself. The rest are moves."""

from functools import partial
from typing import ClassVar, Literal, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import ActingAs, GroupCog, Interaction, Listing, Reply, Spymaster, Suggest, act, answer
from bot.api import arguments, finding, in_campaign, members, play, run_rule, search, slowly, typed
from bot.rules.clandestine.attacks import launch, transcripts
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.ministry import registry
from bot.rules.clandestine.models import Tag, Transcript
from bot.rules.clandestine.protections import presence
from bot.rules.clandestine.protections.rooms import forum_here
from bot.rules.clandestine.protections.rooms import tag as tag_room
from bot.rules.clandestine.rolls import enhancers, odds
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.stalking_logs import stakeouts, uploads
from bot.rules.clandestine.tables import ClandestineTables, Kind
from cogs.clandestine import history

Someone: TypeAlias = Transform[str | None, Suggest(lambda game, _: arguments.others(game))]
Assassin: TypeAlias = Transform[str | None, Suggest(lambda game, _: hiring.for_hire(game))]
AaNumber: TypeAlias = Transform[str | None, Suggest(lambda game, _: launch.numbers(game, "aa"))]
KaNumber: TypeAlias = Transform[str | None, Suggest(lambda game, _: launch.numbers(game, "ka"))]
_ENHANCERS = Suggest(
    lambda game, _: enhancers.known(game), outside=lambda: ClandestineTables.shipped().enhancers
)
AnyEnhancer: TypeAlias = Transform[str | None, _ENHANCERS]
Statement: TypeAlias = Range[str, 1, 1000]
Page: TypeAlias = Range[int, 1, 9999]
Words: TypeAlias = Range[str, 1, 100]


class _Attempts(GroupCog):
    """What `/aa` and `/ka` both have."""

    ruleset = RULESET.key
    kind: ClassVar[Kind]
    descriptions: ClassVar[dict[str, str]] = {}  # of those commands, where a group has its own

    def __init__(self, bot: Spymaster) -> None:
        super().__init__(bot)
        for command in self.walk_app_commands():
            command.description = self.descriptions.get(command.name, command.description)

    @app_commands.command(name="odds")
    async def show_odds(
        self,
        interaction: Interaction,
        sides: Range[int, 20, 100],
        target: Words,
        enhancer: AnyEnhancer = None,
        target_enhancer: AnyEnhancer = None,
    ) -> None:
        """Work out the chances that a strike kills, is noticed and is dodged

        Args:
            sides: The sides of the assassin's dice, such as 50
            target: The target's forum dice, such as 2d90, or their codename
            enhancer: The assassin's enhancer
            target_enhancer: The target's enhancer
        """
        asked = self.kind, sides, target, enhancer, target_enhancer

        async def work() -> Reply:
            listing = finding.sole_campaign(interaction)
            if listing and interaction.user.id in listing.members:
                return await act(interaction, lambda game: odds.show(game, *asked), listing)
            return odds.show(None, *asked)  # by the shipped tables

        await answer(interaction, work())

    @app_commands.command(name="transcripts")
    @app_commands.rename(words="search")
    async def find_transcripts(
        self, interaction: Interaction, words: Words = "", page: Page = 1
    ) -> None:
        """List, search and download the transcripts of your attempts, matches and captivities

        Args:
            words: Words, names or a contract number that it must hold
            page: For older ones
        """

        async def work(listing: Listing) -> Reply:
            readers = await act(interaction, transcripts.readers, listing)
            ids, total = await search.find_books(
                self.bot.engine, listing.id, Transcript, words, readers, page, transcripts.PAGE
            )
            show = partial(
                transcripts.listed, ids=ids, total=total, page=page, searched=bool(words)
            )
            return await run_rule(interaction, show, listing)

        await in_campaign(interaction, work)

    async def _attempt(
        self,
        interaction: Interaction,
        target: str | None,
        number: str | None,
        statement: str | None,
        partners: list[str],
    ) -> None:
        async def work(listing: Listing) -> Reply:
            room = interaction.channel
            players = await history.admitted(room, listing.players)
            since, forum_id = await act(
                interaction, lambda game: (presence.counts_from(game), forum_here(game)), listing
            )
            speakers = await history.posters(self.bot, room, since, forum_id) if since else None
            plan = launch.Plan(self.kind, target, number, statement, partners, players, speakers)
            return await run_rule(interaction, partial(launch.attempt, plan=plan), listing)

        await in_campaign(interaction, work)


class Assassination(_Attempts, group_name="aa", group_description="Play Clandestine Arts"):
    kind = "aa"

    @app_commands.command(name="registry")
    async def show_registry(
        self, interaction: Interaction, search: Words | None = None, page: Page = 1
    ) -> None:
        """See everyone's dice, the licensed assassins, who is on duty, and the rooms

        Args:
            search: Part of a name, or a word such as assassin, supernatural, duty or 2d50
            page: Where to start
        """

        async def work(listing: Listing) -> Reply:
            member = await members.find(self.bot, listing.guild_id, interaction.user.id)
            guild = self.bot.get_guild(listing.guild_id)
            threads = [each for each in guild.threads if not each.is_private()] if guild else []
            rooms = [*guild.channels, *threads] if guild else []
            visible = {r.id for r in rooms if member and r.permissions_for(member).view_channel}
            return await run_rule(
                interaction, lambda game: registry.show(game, visible, search or "", page), listing
            )

        await in_campaign(interaction, work)

    @app_commands.command()
    async def log(
        self,
        interaction: Interaction,
        target: Someone = None,
        action: Literal["start", "stop", "status", "upload"] | None = None,
        file: discord.Attachment | None = None,
        day: Words | None = None,
        own_name: Words = "",
        target_name: Words = "",
        acting_as: ActingAs = None,
    ) -> None:
        """Secretly log a target in this room, upload a saved log, or see what is missing

        Args:
            target: Whom you stalk. With no other option, this starts a log here
            action: What to do with the log
            file: An export (TXT, CSV, JSON), text copied from Discord, or lines of "Name: text"
            day: When the file was logged, such as 2026-03-14 or yesterday
            own_name: Your name in the file, if it is not your codename or Discord name
            target_name: The target's name in the file, likewise
            acting_as: Another character of yours or, for the GM, anyone
        """
        if file is None:
            return await play(interaction, lambda game: stakeouts.command(game, action, target))

        async def work(listing: Listing) -> Reply:
            given = target, day, own_name, target_name, await self._screen_names(listing)
            brief = await act(interaction, lambda game: uploads.brief(game, *given), listing)
            (saved,) = await typed.download([file])
            counted = await slowly(partial(uploads.count_file, saved.data or b"", brief))
            return await run_rule(interaction, partial(uploads.offer, counted=counted), listing)

        await in_campaign(interaction, work)

    @app_commands.command()
    async def attempt(
        self,
        interaction: Interaction,
        target: Someone = None,
        contract: AaNumber = None,
        statement: Statement | None = None,
        partner: Assassin = None,
        second_partner: Assassin = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Attempt an assassination in this room

        Args:
            target: Who is to die
            contract: Its number, or MW for a mock war
            statement: How you strike. Without it, I ask when the moment comes
            partner: In a mock war: a second assassin
            second_partner: In a mock war: a third
            acting_as: Another character of yours or, for the GM, anyone
        """
        partners = list(filter(None, (partner, second_partner)))
        await self._attempt(interaction, target, contract, statement, partners)

    async def _screen_names(self, listing: Listing) -> dict[int, list[str]]:
        guild = self.bot.get_guild(listing.guild_id)
        if guild is None:
            return {}
        await members.load(self.bot, guild, listing.players)
        found = filter(None, map(guild.get_member, listing.players))
        return {e.id: [name for name in (e.name, e.global_name, e.nick) if name] for e in found}


class Kidnapping(_Attempts, group_name="ka", group_description="Kidnappings in Clandestine Arts"):
    kind = "ka"
    descriptions: ClassVar[dict[str, str]] = {
        "odds": "Work out the chances of subduing a target, and of being noticed",
        "transcripts": "The same list as /aa transcripts",
    }

    @app_commands.command()
    async def attempt(
        self,
        interaction: Interaction,
        target: Someone = None,
        contract: KaNumber = None,
        statement: Statement | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Attempt a kidnapping in this room

        Args:
            target: Who is to be taken
            contract: Its number, if you have several
            statement: How you subdue them. Without it, I ask when the moment comes
            acting_as: Another character of yours or, for the GM, anyone
        """
        await self._attempt(interaction, target, contract, statement, [])


class Minister(GroupCog, group_name="minister", group_description="GM: rule on Clandestine Arts"):
    ruleset = RULESET.key

    @app_commands.command()
    async def room(
        self,
        interaction: Interaction,
        tag: Tag,
        channel: discord.TextChannel | discord.Thread | discord.ForumChannel | None = None,
    ) -> None:
        """GM: say which attempts a channel allows

        Args:
            tag: A member room allows AAs and KAs, a private room only AAs
            channel: The channel, thread or whole forum, if not this one
        """
        is_forum = isinstance(channel, discord.ForumChannel)
        room_id = channel.id if channel else None
        await play(interaction, lambda game: tag_room(game, room_id, tag, is_forum))

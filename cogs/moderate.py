"""`/moderate`, and the alert that tells a server's moderators of a report."""

from dataclasses import replace
from functools import partial

from discord import app_commands

from bot.engine import letters
from bot.engine.destinations import Destination
from bot.engine.directory import Listing
from bot.engine.letters import Letter
from bot.post import moderators
from bot.post.render import Address
from bot.rules.features.safety import moderation
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause
from bot.rules.kernel.notices import Button, Notice, Option, Reply, menus
from cogs import takeover
from cogs.kit import finding, typed
from cogs.kit.acting import Interaction, act
from cogs.kit.answering import answer, refused
from cogs.kit.base import Cog
from cogs.kit.play import handler, in_its_campaign

_ALERT = Cause("Alerted the moderators")
_ONLY_MODERATORS = (
    "That is for a server's moderators, in that server: those who can time out, kick or ban its "
    "members, or manage it. To report abuse, use `/safety report`."
)


class Moderate(Cog):
    @app_commands.command()
    async def moderate(self, interaction: Interaction) -> None:
        """Moderators: read reports, mute or remove a sender, or pause a campaign"""
        await _show_report(interaction, Address("", "", _show_report.of(0)), 0)

    @Cog.listener()
    async def on_ready(self) -> None:
        for listing in self.bot.directory:
            if listing.unraised and listing.is_installed:
                await self.on_report(listing.id)

    @Cog.listener()
    async def on_report(self, campaign_id: str) -> None:
        """It says nothing of the report, since whoever that is about may read the channel."""
        bot = self.bot
        listing = bot.directory.get(campaign_id)
        if not (listing and (guild := bot.get_guild(listing.guild_id))):
            return
        async with bot.engine.lock(f"reports:{guild.id}"):
            new, concerned = await bot.engine.act(campaign_id, _ALERT, moderation.unraised)
            if not new:
                return
            to = Destination.channel(await moderators.room(guild) or listing.table_id)
            notice = Notice("A report waits for this server's moderators. `/moderate` shows it.")
            pings = await moderators.to_mention(guild, concerned)
            alert = list(letters.writes(Letter("", to, notice, bot.engine.clock(), pings=pings), 0))
            await bot.engine.act(campaign_id, _ALERT, partial(moderation.note_raised, new), alert)
            bot.outbox.notify([to])


def _moderated(interaction: Interaction) -> list[Listing]:
    """By the permissions that Discord sent with this very command or press."""
    if not (interaction.guild_id and moderators.moderates(interaction.permissions)):
        raise Refusal(_ONLY_MODERATORS)
    found = interaction.client.directory.in_guild(interaction.guild_id)
    return [each for each in found if each.is_installed and not each.solo]


@handler("moderate.report")
async def _show_report(interaction: Interaction, _address: Address, position: int) -> None:
    try:
        listings = _moderated(interaction)
    except Refusal as refusal:
        await answer(interaction, refused(refusal))
        return
    waiting = [
        (listing, report_id)
        for listing in listings
        if listing.reported
        for report_id in await act(interaction, moderation.waiting, listing, guest=True)
    ]
    if not waiting:
        await answer(interaction, _campaigns(interaction, "No report waits for you."))
        return
    position %= len(waiting)
    listing, report_id = waiting[position]

    async def work() -> Reply:
        read = partial(moderation.read, report_id=report_id)
        notice = await act(interaction, read, listing, guest=True)
        more = [Button("Next report", _show_report.of(position + 1))] if waiting[1:] else []
        return replace(
            notice,
            title=f"{notice.title} ({position + 1} of {len(waiting)})",
            controls=[*notice.controls, *more, Button("Campaigns", _show_campaigns.of())],
        )

    await answer(interaction, work(), listing)


@handler("moderate.campaigns")
async def _show_campaigns(interaction: Interaction, _address: Address) -> None:
    await answer(interaction, _campaigns(interaction, "Campaigns"))


async def _campaigns(interaction: Interaction, title: str) -> Reply:
    listings = sorted(_moderated(interaction), key=lambda each: not each.live)
    options = [Option(each.id, finding.label(interaction.client, each)) for each in listings]
    text = "Choose a campaign to pause it, or to lift a mute. Its GM is told of all that you do."
    controls = menus("Campaign", _chosen.of(), options)
    return Notice(text if options else "This server has no campaign.", title, controls=controls)


@handler("moderate.chosen")
async def _chosen(interaction: Interaction, _address: Address, _menu: int) -> None:
    chosen = next(iter(typed.values(interaction).get("", ())), "")
    listing = interaction.client.directory.get(chosen)
    gone = Refusal("That campaign no longer exists.")
    work = _do(interaction, listing, "campaign", "") if listing else refused(gone)
    await answer(
        interaction, work, listing if listing and listing.guild_id == interaction.guild_id else None
    )


@in_its_campaign(moderation.DO)
async def _do(interaction: Interaction, listing: Listing, deed: str, key: str) -> Reply:
    if (
        not any(each.id == listing.id for each in _moderated(interaction))
        or deed not in moderation.DEEDS
    ):
        raise Refusal(_ONLY_MODERATORS)
    rule = moderation.DEEDS[deed]
    reply = await act(interaction, lambda game: rule(game, key), listing, guest=True)
    if interaction.client.directory[listing.id].gms != listing.gms:
        await takeover.let_in(interaction.client, listing.id)
    return reply

"""After a campaign's end: its cards lose their buttons, and the bot publishes its own debrief."""

from bot.engine import letters, sent
from bot.history.jobs import Progress
from bot.rules.features.gm.debrief import Debrief
from bot.rules.kernel.game import Cause, Game
from cogs import debrief
from cogs.kit.base import Cog

_CAUSE = Cause("The end", topic="final")


class Closing(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        for listing in self.bot.directory:
            if listing.closing and listing.is_installed:
                await self.on_campaign_end(listing.id)

    @Cog.listener()
    async def on_campaign_end(self, campaign_id: str) -> None:
        bot = self.bot
        async with bot.engine.alone(campaign_id):
            listing = bot.directory.get(campaign_id)
            if not (listing and listing.closing):
                return
            edits = await sent.without_buttons(bot.database, campaign_id)
            is_owed = await bot.engine.act(campaign_id, _CAUSE, _owes_a_debrief)
            entry = bot.engine.entries(campaign_id)
            await bot.database.commit([letters.write(each, entry, void=True) for each in edits])
            bot.outbox.notify({each.destination for each in edits})
            if is_owed:
                await debrief.publish(bot, listing, Progress(), _CAUSE)
            await bot.engine.act(campaign_id, _CAUSE, _close)


def _owes_a_debrief(game: Game) -> bool:
    campaign = game.campaign
    return campaign.run_by_bot and not (campaign.solo or game.one(Debrief).editions)


def _close(game: Game) -> None:
    game.campaign.closing = False

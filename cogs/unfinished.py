"""Long work that the last process did not finish."""

from bot.engine.letters import Letter, to_user
from bot.history.erasing import removal
from bot.history.erasing.forgetting import FORGETTING
from bot.history.jobs import Job
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import plain
from cogs import leaving
from cogs.kit.base import Cog


class Unfinished(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        while self.bot.unfinished:
            await self._take_up(self.bot.unfinished.pop(0))

    async def _take_up(self, job: Job) -> None:
        listing = self.bot.directory.get(job.campaign_id)
        if job.command == FORGETTING and listing:
            if listing.is_installed:
                await leaving.erase_them(self.bot, job)
        elif job.command in (removal.DELETING, FORGETTING):
            await removal.discard(self.bot.engine, job)
        else:
            where = f" for {plain(listing.name)}" if listing else ""
            text = f"I was restarted in the middle of `{job.command}`{where}. Please run it again."
            letter = Letter("", to_user(job.user_id), Notice(text), self.bot.engine.clock())
            await self.bot.outbox.send(letter, [job.ending] if listing else [])
            if not listing:  # an import, whose rows are nobody's
                await removal.discard(self.bot.engine, job)

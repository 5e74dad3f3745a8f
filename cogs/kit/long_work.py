"""Work that may outlast the three seconds, and even the process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.engine.directory import Listing
from bot.history.jobs import Job, Progress
from bot.store.errors import StoreError
from cogs.kit import typed
from cogs.kit.acting import Interaction


def progress_of(interaction: Interaction) -> Progress:
    """It is shown to them while they wait."""
    interaction.extras[typed.PROGRESS] = progress = Progress()
    return progress


@asynccontextmanager
async def reading(
    interaction: Interaction, listing: Listing, command: str
) -> AsyncIterator[Progress]:
    """If the process stops before all of the answer is up, the next one says to run it again."""
    bot, job = interaction.client, Job(command, listing.id, interaction.user.id)
    progress = progress_of(interaction)
    with suppress(StoreError):  # a full disk must not keep anyone from their export
        await bot.database.commit([job.beginning])
        interaction.extras[typed.JOB] = job  # `answer` ends it
    async with bot.engine.alone(listing.id):
        yield progress

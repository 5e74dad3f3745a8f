"""Work that may outlast the three seconds, and even the process."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.engine.directory import Listing
from bot.history.jobs import Job, Progress
from bot.store.database import StoreError
from cogs.kit import typed
from cogs.kit.answering import Interaction


def progress_of(interaction: Interaction) -> Progress:
    """It is shown to them while they wait."""
    interaction.extras[typed.PROGRESS] = progress = Progress()
    return progress


@asynccontextmanager
async def reading(
    interaction: Interaction, listing: Listing, command: str
) -> AsyncIterator[Progress]:
    """If the process stops first, the next one tells them to run the command again."""
    bot, job = interaction.client, Job(command, listing.id, interaction.user.id)
    progress, is_cut_short = progress_of(interaction), True
    with suppress(StoreError):  # a full disk must not keep anyone from their export
        await bot.database.commit([job.beginning])
    try:
        async with bot.engine.alone(listing.id):
            yield progress
        is_cut_short = False
    except Exception:
        is_cut_short = False
        raise
    finally:
        if not is_cut_short:
            with suppress(StoreError):
                await bot.database.commit([job.ending])

"""`/aa transcripts` and `/ka transcripts`."""

from functools import partial

from bot.engine.directory import Listing
from bot.history import search
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Transcript
from bot.rules.kernel.notices import Reply
from cogs.kit.answering import Interaction
from cogs.kit.play import act, in_campaign, run_rule


async def find(interaction: Interaction, words: str | None, page: int) -> None:
    async def work(listing: Listing) -> Reply:
        readers = await act(interaction, transcripts.readers, listing)
        engine, size = interaction.client.engine, transcripts.PAGE
        ids, total = await search.find_books(
            engine, listing.id, Transcript, words or "", readers, page, size
        )
        listed = partial(transcripts.listed, ids=ids, total=total, page=page, searched=bool(words))
        return await run_rule(interaction, listed, listing)

    await in_campaign(interaction, work)

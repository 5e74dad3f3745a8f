"""`/aa transcripts` and `/ka transcripts`."""

from functools import partial

from bot.api import Interaction, Listing, Reply, act, in_campaign, run_rule, search
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Transcript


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

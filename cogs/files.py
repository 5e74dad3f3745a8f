"""A campaign's downloads: its tables, its export and a player's own view."""

import re
from collections.abc import Collection, Iterable, Iterator, Sized
from dataclasses import replace
from functools import partial

from bot.app import Spymaster
from bot.engine import audiences
from bot.engine.directory import Listing
from bot.history import jobs, steps, transfer, volumes
from bot.history.jobs import Progress
from bot.history.timeline import Dossier, OwnView
from bot.rules.features.gm import house_tables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice, Reply
from bot.rules.kernel.text import series
from bot.store.scratch import Spool
from cogs.kit import long_work, typed
from cogs.kit.acting import Interaction, act, slowly
from cogs.kit.answering import InParts
from cogs.kit.play import in_campaign


def file_name(listing: Listing, ending: str) -> str:
    words = re.findall(r"[a-z0-9]+", listing.name.lower())
    return "-".join([*(words or ["campaign"]), ending])


async def tables(interaction: Interaction, listing: Listing) -> Reply:
    current = await act(interaction, house_tables.download, listing)
    for file in (await typed.filled(interaction)).files:
        shape = listing.rules.tables
        text = await slowly(partial(house_tables.checked, shape, file.data or b""))
        return await act(interaction, partial(house_tables.upload, text=text), listing)
    return current


async def export(interaction: Interaction) -> None:
    async def work(listing: Listing) -> Reply:
        whole = await act(interaction, lambda game: game.is_gm, listing)
        if listing.live and not whole:
            raise Refusal(
                "During play only the GM can export. `/campaign dossier` downloads your own view, "
                "and after the end this gives you every roll to check."
            )
        async with long_work.reading(interaction, listing, "/campaign export") as progress:
            packed = await transfer.pack(interaction.client.engine, listing, progress, whole=whole)
        text = "`spymaster verify` checks its rolls."
        if whole:
            text = f"It holds every secret. `/campaign import` continues it in any server. {text}"
        parts = (File.of("zip", data) for data in packed)
        found = named(listing, "export" if whole else "dice", parts, len(packed))
        return InParts(text, "Export", number=len(packed), next=found.__next__)

    await in_campaign(interaction, work)


async def own_view(interaction: Interaction, form: str, listing: Listing) -> Reply:
    def own_agents(game: Game) -> tuple[str, list[str]]:
        if game.agent is None:
            raise Refusal("This is a player's own view. As the GM, use `/gm see` or `/gm log`.")
        living = [each for each in game.own if each.in_play] or [game.agent]
        return series(each.codename for each in living), [each.id for each in game.own]

    bot, (names, agent_ids) = interaction.client, await act(interaction, own_agents, listing)
    async with long_work.reading(interaction, listing, "/campaign dossier") as progress:
        view = await own_dossier(bot, listing, interaction.user.id, names, progress, agent_ids)
        bound = await bind(bot, listing, view, progress, as_text=form == "text")
    return with_files(Notice("All that you have seen and done."), listing, "dossier", bound)


async def own_dossier(
    bot: Spymaster,
    listing: Listing,
    user_id: int,
    codename: str,
    progress: Progress,
    agent_ids: Collection[str] = (),
) -> Dossier:
    rooms = await audiences.of_unrecorded(bot.database, listing, bot.engine.survey)
    table = await bot.engine.survey(listing, listing.table_id)
    at_table = table and audiences.includes(audiences.readers_of(table), user_id)

    def read() -> OwnView:
        with bot.database.snapshot() as snapshot:
            past = steps.with_progress(snapshot, listing.id, progress)
            return OwnView(past, user_id, listing.table_id if at_table else 0, rooms, agent_ids)

    view, channels = await jobs.in_thread(read, progress), channel_names(bot, listing)
    return Dossier(listing.name, f"As {codename} saw it", "Eyes only", view, channels=channels)


def channel_names(bot: Spymaster, listing: Listing) -> dict[int, str]:
    return {listing.table_id: str(bot.get_channel(listing.table_id) or "table")}


async def bind(
    bot: Spymaster, listing: Listing, page: Dossier, progress: Progress, *, as_text: bool = False
) -> Spool[File]:
    length = len(page.items) if isinstance(page.items, Sized) else 0
    page = replace(page, items=progress.through("Writing", page.items, length))
    work = partial(volumes.bind, bot.database, listing.id, page, as_text=as_text)
    return await jobs.in_thread(work, progress)


def with_files(notice: Notice, listing: Listing, name: str, bound: Spool[File]) -> InParts:
    found = named(listing, name, bound, len(bound))
    return InParts(**vars(notice), number=len(bound), next=found.__next__)


def named(listing: Listing, name: str, parts: Iterable[File], total: int) -> Iterator[File]:
    """They come named by their extensions."""
    for number, part in enumerate(parts, 1):
        stem = f"{name}-part-{number}-of-{total}" if total > 1 else name
        yield replace(part, name=file_name(listing, f"{stem}.{part.name}"))

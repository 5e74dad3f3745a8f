"""A campaign's downloads: its tables, its export and a player's own view."""

import re
from dataclasses import replace
from functools import partial

from bot.app import Spymaster
from bot.engine import audiences
from bot.engine.directory import Listing
from bot.history import archive, steps, timeline, transfer
from bot.history.timeline import Dossier
from bot.rules.features import house_tables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice, Reply
from cogs.kit import typed
from cogs.kit.answering import Interaction, slowly
from cogs.kit.play import act, in_campaign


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
        build = await transfer.export(interaction.client.engine, listing, whole=whole)
        parts = await slowly(lambda: archive.pack(build()))
        ending = "export" if whole else "dice"
        names = [f"{ending}-part-{n}-of-{len(parts)}" for n in range(1, len(parts) + 1)]
        files = [
            File.of(file_name(listing, f"{name if len(parts) > 1 else ending}.zip"), part)
            for name, part in zip(names, parts, strict=True)
        ]
        text = "`spymaster verify` checks its rolls."
        if whole:
            text = f"It holds every secret. `/campaign import` continues it in any server. {text}"
        return Notice(text, "Export", files=files)

    await in_campaign(interaction, work)


async def own_view(interaction: Interaction, form: str, listing: Listing) -> Reply:
    def own_agent(game: Game) -> tuple[str, str]:
        if game.agent is None:
            raise Refusal("This is a player's own view. As the GM, use `/gm see` or `/gm log`.")
        return game.agent.codename, game.agent.id

    agent = await act(interaction, own_agent, listing)
    view = await view_of(interaction.client, listing, interaction.user.id, *agent)
    return Notice(
        "All that you have seen and done.", files=[await rendered(listing, view, form, "dossier")]
    )


async def view_of(
    bot: Spymaster, listing: Listing, user_id: int, codename: str, agent_id: str = ""
) -> Dossier:
    past = await steps.oldest_first(bot.database, listing.id)
    rooms = await audiences.of_unrecorded(bot.database, listing, bot.engine.survey)
    table = await bot.engine.survey(listing, listing.table_id)
    at_table = table and audiences.includes(audiences.readers_of(table), user_id)
    table_id = listing.table_id if at_table else 0
    items = await slowly(partial(timeline.own_view, past, user_id, table_id, rooms, agent_id))
    view = Dossier(listing.name, f"As {codename} saw it", "Eyes only", items)
    return await illustrated(bot, listing, view)


async def illustrated(bot: Spymaster, listing: Listing, page: Dossier) -> Dossier:
    """With as many of its attached pictures as fit, and the names of its channels."""
    room, attachments = timeline.PICTURE_BYTES, {}
    for digest in timeline.picture_digests(page.items):
        data = await bot.engine.read_file(listing.id, File("", digest))
        if 0 < len(data) <= room:
            attachments[digest], room = data, room - len(data)
    table = bot.get_channel(listing.table_id)
    return replace(
        page, attachments=attachments, channels={listing.table_id: str(table or "table")}
    )


async def rendered(listing: Listing, page: Dossier, form: str, name: str) -> File:
    render, extension = (timeline.as_text, "txt") if form == "text" else (timeline.as_html, "html")
    data = await slowly(lambda: render(page).encode())
    if len(data) > typed.LARGEST_FILE:
        raise Refusal(
            "That comes to over 10 MiB, more than Discord takes. Ask for less, or for text."
        )
    return File.of(file_name(listing, f"{name}.{extension}"), data)

"""Release 1's way to make a page in one piece."""

from dataclasses import replace

from bot.app import Spymaster
from bot.engine.directory import Listing
from bot.history import jobs, volumes
from bot.history.timeline import Dossier
from bot.retired.history import picture_digests
from bot.rules.kernel.notices import File
from cogs import files


async def view_of(bot: Spymaster, listing: Listing, user_id: int, codename: str) -> Dossier:
    view = await files.own_dossier(bot, listing, user_id, codename, jobs.Progress())
    return await illustrated(bot, listing, replace(view, items=list(view.items)))


async def illustrated(bot: Spymaster, listing: Listing, page: Dossier) -> Dossier:
    digests = picture_digests(list(page.items))
    attached = {key: await bot.engine.read_file(listing.id, File("", key)) for key in digests}
    return replace(page, attachments=attached, channels=files.channel_names(bot, listing))


async def rendered(listing: Listing, page: Dossier, form: str, name: str) -> File:
    render, extension = (volumes.as_text, "txt") if form == "text" else (volumes.as_html, "html")
    data = await jobs.in_thread(lambda: render(page).encode())
    return File.of(files.file_name(listing, f"{name}.{extension}"), data)

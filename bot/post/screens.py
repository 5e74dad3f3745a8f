"""A screen's pages, and its look in Components V2.

A screen keeps all that it needs in its own buttons. **Refresh** holds the call that draws it, and
the mark at the end of its id says which page shows, and with a stamp, what that page said.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, TypeAlias
from zlib import crc32

from discord import MediaGalleryItem, ui

from bot.engine.pages import LONGEST_PLAIN, size, split
from bot.post import render
from bot.post.render import Address, Marked
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.copies import replace
from bot.rules.kernel.notices import Button, Menu, Notice

MOST_BUTTONS = 10
REFRESH, TURN, BACK = "012"  # begins a mark
LONGEST_TEXT = 4000
_ROOM = 3000  # characters; the title, a receipt and tappable commands take the rest
_MOST_ENTRIES, _MOST_MENUS, _IN_A_ROW = 14, 2, 5
Control: TypeAlias = Button | Menu


@dataclass
class _Page:
    text: str = ""
    fields: list[tuple[str, str]] = field(default_factory=list)
    controls: list[Control] = field(default_factory=list)

    def takes(self, controls: Sequence[Control], room: int) -> bool:
        together = [*self.controls, *controls]
        menus = sum(isinstance(each, Menu) for each in together)
        return len(together) - menus <= room and menus <= _MOST_MENUS


def page(screen: Notice, number: int, back: Address | None) -> Notice:
    """One page, with the buttons that lead to the others."""
    assert screen.screen
    found = _pages(screen, MOST_BUTTONS - 1 - bool(back))
    if found[1:]:
        found = _pages(screen, MOST_BUTTONS - 3)
    number = min(number, len(found) - 1)
    shown = replace(screen, **vars(found[number]))
    shown = replace(shown, files=(), picture="") if number else shown

    def turning(label: str, mark: str) -> Marked:
        assert screen.screen
        return Marked(label, screen.screen, acting_as=screen.acting_as, mark=mark)

    ways: list[Control] = [turning("More", f"{TURN}{number + 1:x}")] if found[number + 1 :] else []
    if number:
        ways.append(turning("Back", f"{TURN}{number - 1:x}"))
    elif back:
        ways.append(Marked("Back", back.call, acting_as=back.acting_as, mark=BACK))
    ways.append(turning("Refresh", f"{REFRESH}{stamp(shown)}{number:x}"))
    return replace(shown, controls=[*shown.controls, *ways])


def stamp(shown: Notice) -> str:
    """Ids are left out, since clients can read it and must learn nothing from it."""
    own = (each for each in shown.controls if not isinstance(each, Marked))
    labels = [(e.label, *(o.label for o in getattr(e, "options", ())), e.call.seen) for e in own]
    said = [shown.title, shown.text, *(part for each in (*shown.fields, *labels) for part in each)]
    return f"{crc32(unsigned(chr(0).join(said)).encode()) % 16**5:05x}"


def _pages(screen: Notice, room: int) -> list[_Page]:
    longest = LONGEST_PLAIN - 300 if screen.plain else _ROOM
    controls = list({(e.call, e.acting_as): e for e in screen.controls[::-1]}.values())[::-1]
    pages = [_Page(text) for text in split(screen.text, longest)]
    loose = [each for each in controls if each.beside == screen.title != ""]
    while loose and pages[0].takes(loose[:1], room):
        pages[0].controls.append(loose.pop(0))
    for name, text in screen.fields:
        own = [each for each in controls if each.beside == name and name not in ("", screen.title)]
        for piece in split(text, longest - len(name)):
            last = pages[-1]
            is_full = size(Notice(last.text, "", [*last.fields, (name, piece)])) > longest
            if is_full or len(last.fields) == _MOST_ENTRIES or not last.takes(own[:room], room):
                pages.append(_Page())
            pages[-1].fields.append((name, piece))
            while own and pages[-1].takes(own[:1], room):
                pages[-1].controls.append(own.pop(0))
        loose += own
    names = {screen.title, *(name for name, _ in screen.fields)} - {""}
    for each in (*loose, *(each for each in controls if each.beside not in names)):
        free = next((p for p in pages[each.lower :] if p.takes([each], room)), None)
        pages += [] if free else [_Page()]
        (free or pages[-1]).controls.append(replace(each, beside=""))
    return pages


def layout(
    shown: Notice, campaign_id: str, colour: int, heading: str, footer: str
) -> ui.LayoutView | None:
    """None if it is more than one message can hold."""
    parts: list[Any] = []
    lead = "\n".join(
        filter(
            None, (heading and f"-# {heading}", shown.title and f"### {shown.title}", shown.text)
        )
    )
    entries = [(shown.title, lead), *((name, _entry(name, text)) for name, text in shown.fields)]
    waiting, follows_a_line = list(shown.controls), False
    for position, (name, text) in enumerate(entries):
        own = [each for each in waiting if name and each.beside == name]
        waiting = [each for each in waiting if each not in own]
        text = unsigned(text)
        is_a_line = bool(position) and "\n" not in text and not own
        if len(own) == 1 and isinstance(own[0], Button) and text:
            parts.append(ui.Section(text, accessory=render.control(own.pop(), campaign_id)))
        elif is_a_line and follows_a_line:  # short entries make one list, and others stand apart
            parts[-1].content += f"\n{text}"
        elif text:
            parts.append(ui.TextDisplay(text))
        parts += _rows(own, campaign_id)
        follows_a_line = is_a_line
    parts += _attached(shown)
    # A rule above the buttons that belong to no entry, or they would seem to be the last one's.
    parts += [ui.Separator()] if waiting and parts else []
    for _, controls in groupby(waiting, lambda each: isinstance(each, Marked)):
        parts += _rows(list(controls), campaign_id)
    parts += [ui.TextDisplay(f"-# {footer}")] if footer else []
    view = ui.LayoutView(timeout=None)
    try:
        view.add_item(ui.Container(*parts, accent_colour=colour))
    except ValueError:  # too many components
        return None
    view.stop()
    return view if view.content_length() <= LONGEST_TEXT else None


def _entry(name: str, text: str) -> str:
    seen = unsigned(text)
    is_line = "\n" not in seen and len(seen) <= 60 and not seen.startswith((">", "-#", "•", "```"))
    return f"**{name}**{': ' if is_line else chr(10)}{text}" if seen else f"**{name}**"


def _rows(controls: Sequence[Control], campaign_id: str) -> list[Any]:
    rows: list[Any] = []
    for is_menu, run in groupby(controls, lambda each: isinstance(each, Menu)):
        made, length = (
            [render.control(each, campaign_id) for each in run],
            1 if is_menu else _IN_A_ROW,
        )
        rows += [ui.ActionRow(*made[at : at + length]) for at in range(0, len(made), length)]
    return rows


def _attached(shown: Notice) -> Iterator[Any]:
    for file in shown.files:
        link = f"attachment://{unsigned(file.name)}"
        if file.name == shown.picture:
            yield ui.MediaGallery(MediaGalleryItem(link, description=render.described(file)))
        else:
            yield ui.File(link)

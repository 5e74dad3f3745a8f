"""Cutting a notice of any length into messages that Discord accepts."""

from collections.abc import Iterator

from bot.rules.kernel.authors import cut, unsigned
from bot.rules.kernel.copies import replace
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import FENCE, QUOTE, left_open, shorten

LONGEST_TEXT = 4096
LONGEST_FIELD = 1024
LONGEST_TITLE = 256
MOST_FIELDS = 25
MOST_FILES = 10
LARGEST_UPLOAD = 24 * 2**20  # of a request's 25 MiB
MOST_CHARACTERS = 6000
LONGEST_PLAIN = 1400  # of a text message's 2,000; its title, heading and footer take the rest
_ROOM_TO_CLOSE = 8
ROOM = 5400  # of an embed's 6,000 characters; the heading and footer take the rest


def size(notice: Notice) -> int:
    return len(unsigned("".join([notice.title, notice.text, *map("".join, notice.fields)])))


def split(text: str, limit: int) -> list[str]:
    """Cut between lines, else between words.

    A quotation stays one in every piece, and a spoiler or a code block is closed and opened again.
    """
    pieces = []
    while len(shown := unsigned(text)) > limit:
        room = limit - _ROOM_TO_CLOSE if left_open(shown[:limit], shown) else limit
        line_end = shown.rfind("\n", _ROOM_TO_CLOSE, room + 1)
        length = line_end if line_end > 0 else shown.rfind(" ", room // 2, room) + 1 or room
        opened = left_open(shown[:length], shown)
        piece, text = cut(text, length)
        pieces.append(piece + "".join(reversed(opened)))
        if line_end > 0:
            text = cut(text, 1)[1]
        elif shown[:length].rpartition("\n")[2].startswith(QUOTE):
            text = QUOTE + text
        prefix, text = cut(text, len(QUOTE)) if unsigned(text).startswith(QUOTE) else ("", text)
        reopened = "".join(opened) + (f"\n{unsigned(prefix)}" if FENCE in opened else "")
        text = prefix + reopened + text
    return [*pieces, text]


def pages(notice: Notice) -> list[Notice]:
    """The controls come last, under all there is to read."""
    if notice.plain:
        return _plain_pages(notice)
    title = shorten(notice.title, LONGEST_TITLE - 12)
    if len(notice.text) <= LONGEST_TEXT and not (notice.fields or notice.files or notice.card):
        return [replace(notice, title=title, picture="", in_place=False)]
    more = f"{title} (continued)".strip()
    first, *rest = split(notice.text, LONGEST_TEXT)
    found = [Notice(first, title), *(Notice(text, more) for text in rest)]
    for name, text in _fields(notice):
        last = found[-1]
        if len(last.fields) == MOST_FIELDS or size(last) + len(unsigned(name + text)) > ROOM:
            found.append(Notice(title=more, fields=[(name, text)]))
        else:
            found[-1] = replace(last, fields=[*last.fields, (name, text)])
    for file in notice.files:
        together = [*found[-1].files, file]
        if len(together) > MOST_FILES or sum(len(f.data or b"") for f in together) > LARGEST_UPLOAD:
            found.append(Notice(title=more))
        picture = notice.picture if file.name == notice.picture else found[-1].picture
        found[-1] = replace(found[-1], files=[*found[-1].files, file], picture=picture)
    found[-1] = replace(found[-1], controls=notice.controls)
    found = [replace(page, cover=notice.cover, speaker=notice.speaker) for page in found]
    return [
        replace(page, card=f"{notice.card}#{number}") if notice.card else page
        for number, page in enumerate(found)
    ]


def flattened(notice: Notice) -> str:
    """Its text and fields as one text."""
    fields = (
        f"**{name}**\n{text}" if unsigned(text).startswith(">") else f"**{name}**: {text}"
        for name, text in notice.fields
    )
    return "\n".join(filter(None, (notice.text, *fields)))


def _plain_pages(notice: Notice) -> list[Notice]:
    """A card keeps the pages that it has for everyone, since later edits must find them."""
    embedded = replace(notice, plain=False)
    if notice.card or notice.speaker or size(notice) <= LONGEST_PLAIN:
        return [replace(page, plain=True) for page in pages(embedded)]
    *texts, last = split(flattened(notice), LONGEST_PLAIN)
    more = f"{notice.title} (continued)".strip()
    parts = [Notice(text, more if number else notice.title) for number, text in enumerate(texts)]
    parts.append(replace(embedded, text=last, title=more if texts else notice.title, fields=()))
    return [replace(page, plain=True) for part in parts for page in pages(part)]


def _fields(notice: Notice) -> Iterator[tuple[str, str]]:
    for name, text in notice.fields:
        for number, piece in enumerate(split(text.strip() or "—", LONGEST_FIELD)):
            yield "…" if number else shorten(name, LONGEST_TITLE), piece

"""A dossier as self-contained pages or texts, each small enough for Discord and for a phone."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache, partial
from importlib.resources import files
from itertools import groupby
from typing import Any

from markupsafe import Markup

from bot.history.steps import text_of
from bot.history.timeline import REDACTION, Dossier, Item, image_type
from bot.pictures import uploads
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.store import statements
from bot.store.database import Database
from bot.store.scratch import Spool

VOLUME_BYTES = 4 * 2**20
_LIGHT_PICTURE = 300_000  # bytes; a heavier one is shrunk


@dataclass(frozen=True)
class _Piece:
    chapter: str
    data: bytes
    entries: set[int]  # whose words and files it shows
    is_folded: bool = False


def as_html(dossier: Dossier) -> str:
    """All in one, however long."""
    pages = _Pages(dossier, lambda digest: dossier.attachments.get(digest, b""))
    return pages.bound(list(pages.pieces()), 0).decode()


def as_text(dossier: Dossier) -> str:
    return _bound_text(dossier, list(_text_pieces(dossier)), 0).decode()


def bind(database: Database, campaign_id: str, dossier: Dossier, *, as_text: bool) -> Spool[File]:
    """For a worker thread."""

    def read_file(digest: str) -> bytes:
        with database.snapshot() as snapshot:
            found = snapshot.rows(statements.FILE, campaign_id=campaign_id, digest=digest)
            return b"".join(row.data for row in found)

    if as_text:
        found = _volumes(_text_pieces(dossier), partial(_bound_text, dossier), "txt")
    else:
        pages = _Pages(dossier, read_file)
        found = _volumes(pages.pieces(), pages.bound, "html")
    bound: Spool[File] = Spool()
    for volume in found:
        bound.append(volume)
    return bound


def _volumes(
    pieces: Iterable[_Piece], join: Callable[[Sequence[_Piece], int], bytes], extension: str
) -> Iterator[File]:
    """Each is named by its extension. One that is alone has no number."""

    def bound(number: int) -> File:
        file = File.of(extension, join(held, number))
        return replace(file, entries=tuple(sorted(set().union(*(e.entries for e in held)))))

    held: list[_Piece] = []
    done = size = 0
    for piece in pieces:
        length = len(piece.data)
        if held and size + length > VOLUME_BYTES:
            done += 1
            yield bound(done)
            held, size = [], 0
        held.append(piece)
        size += length
    yield bound(done and done + 1)


class _Pages:
    def __init__(self, dossier: Dossier, read_file: Callable[[str], bytes]) -> None:
        self._dossier, self._read_file = dossier, read_file
        self._shown: set[str] = set()  # pictures
        self._classes = {agent.id: f"agent-{n}" for n, agent in enumerate(dossier.cast, 1)}
        self._parts: Any = _template("timeline.html").make_module(
            {"markdown": self._markdown, "picture": self._picture, "png": _as_link}
        )

    def pieces(self) -> Iterator[_Piece]:
        for item in self._dossier.items:
            classes = " ".join(filter(None, map(self._classes.get, item.agents)))
            data = self._parts.article(item, classes).encode()
            yield _Piece(item.chapter or _week(item.at), data, _quoted(item), item.is_folded)
        for paper in self._dossier.papers:
            quoted = entries_in("".join([paper.title, *map("".join, paper.versions)]))
            yield _Piece("Handouts", self._parts.handout(paper).encode(), quoted)

    def bound(self, pieces: Sequence[_Piece], number: int) -> bytes:
        """Joined as bytes: one emoji would make a text of the whole page four times as large."""
        chapters = [(unsigned(t), list(own)) for t, own in groupby(pieces, lambda e: e.chapter)]
        script = (files("bot.history") / "search.js").read_text(encoding="utf-8")
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        parts, titles = self._parts, [title for title, _ in chapters]
        page = [parts.head(self._dossier, number, titles, digest).encode()]
        for position, (title, own) in enumerate(chapters, 1):
            folded = [piece.data for piece in own if piece.is_folded]
            page += [
                parts.chapter(position, title).encode(),
                *(e.data for e in own if not e.is_folded),
            ]
            page += [parts.fold(len(folded)).encode(), *folded, b"</details>"] if folded else []
            page.append(b"</div>")
        return b"".join([*page, parts.foot(self._dossier, number, Markup(script)).encode()])

    def _markdown(self, text: str) -> Markup:
        # In Discord a quotation ends with its line. In Markdown it would swallow the next.
        spaced = re.sub(r"(?m)^(>.*)\n(?!>)", r"\1\n\n", _spelled_out(text, self._dossier))
        return _rendered(spaced)

    def _picture(self, file: File) -> str:
        """Its link, the first time that it is attached."""
        kind = image_type(file.name)
        if not kind or file.digest in self._shown:
            return ""
        self._shown.add(file.digest)
        data = self._read_file(file.digest)
        if len(data) <= _LIGHT_PICTURE:
            return _as_link(data, kind) if data else ""
        try:
            return _as_link(uploads.shrunk(File("", "", data)), "webp")
        except Refusal:
            return ""


def _text_pieces(dossier: Dossier) -> Iterator[_Piece]:
    for item in dossier.items:
        for letter in item.letters:
            text = re.sub(r"\\(\W|_)|\*\*", r"\1", _spelled_out(text_of(letter.notice), dossier))
            heading = f"[{item.at:%Y-%m-%d %H:%M} UTC] {letter.heading}".rstrip()
            yield _Piece("", f"{heading}\n{text}".encode(), _quoted(item))


def _bound_text(dossier: Dossier, pieces: Sequence[_Piece], number: int) -> bytes:
    title = f"{dossier.title}\n{dossier.subtitle}" + (f", part {number}" if number else "")
    return b"\n\n".join([title.encode(), *(piece.data for piece in pieces)]) + b"\n"


def _quoted(item: Item) -> set[int]:
    notices = [letter.notice for letter in item.letters]
    in_files = {entry for notice in notices for file in notice.files for entry in file.entries}
    return in_files | entries_in("".join([item.chapter, *map(text_of, notices)]))


def _week(at: datetime) -> str:
    monday = at - timedelta(days=at.weekday())
    return f"The week of {monday.day} {monday:%B %Y}"


def _spelled_out(text: str, dossier: Dossier) -> str:
    """What Discord's client would fill in. Accounts stay blacked out."""
    text = unsigned(text)
    if "<" not in text:
        return text
    text = re.sub(r" ?\(<t:\d+:R>\)", "", re.sub(r"<@[!&]?\d+>", REDACTION, text))
    text = re.sub(
        r"<#(\d{1,20})>", lambda m: f"#{dossier.channels.get(int(m[1]), REDACTION)}", text
    )
    return re.sub(
        r"<t:(\d{1,10})(:\w)?>",
        lambda m: f"{datetime.fromtimestamp(int(m[1]), UTC):%d %b %Y %H:%M} UTC",
        text,
    )


def _as_link(data: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


@lru_cache(maxsize=512)
def _rendered(text: str) -> Markup:
    return Markup(_markdown().render(text))


# Both libraries are loaded on first use, since most runs of the bot make no page.


@cache
def _markdown() -> Any:
    """People's text goes through this, so HTML, links and remote images stay off."""
    from markdown_it import MarkdownIt

    return MarkdownIt("zero", {"breaks": True}).enable(
        ["blockquote", "emphasis", "strikethrough", "backticks", "escape", "newline", "fence"]
    )


@cache
def _template(name: str) -> Any:
    import jinja2

    options: dict[str, Any] = {"autoescape": True, "trim_blocks": True, "lstrip_blocks": True}
    source = (files("bot.history") / name).read_text(encoding="utf-8")
    return jinja2.Environment(**options).from_string(source)

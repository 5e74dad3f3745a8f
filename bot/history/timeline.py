"""A campaign as one self-contained page: the debrief, or one player's own view."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup

from bot.engine import audiences
from bot.engine.destinations import Destination, Kind
from bot.engine.letters import Letter
from bot.history.steps import Step, text_of
from bot.rules.kernel.authors import entries_in, unsigned
from bot.rules.kernel.campaign import PRIVATE, Agent, Room
from bot.rules.kernel.notices import Notice

PICTURE_BYTES = 5 * 2**20  # in all, so that the page stays within Discord's upload limit
_IMAGE_TYPES = {"png": "png", "jpg": "jpeg", "jpeg": "jpeg", "gif": "gif", "webp": "webp"}
REDACTION = "██████"
# People's text goes through this, so HTML, links and remote images stay off.
_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["blockquote", "emphasis", "strikethrough", "backticks", "escape", "newline", "fence"]
)


@dataclass(frozen=True)
class Item:
    at: datetime
    letters: list[Letter]
    agents: Sequence[str] = ()
    topics: Sequence[str] = ()
    is_lie: bool = False


@dataclass(frozen=True)
class Paper:
    """A handout: its way, and the captioned texts of its original and its forgeries."""

    title: str
    way: str
    versions: Sequence[tuple[str, str]]
    picture: bytes | None


@dataclass(frozen=True)
class Dossier:
    title: str
    subtitle: str
    stamp: str
    items: list[Item]
    cast: Sequence[Agent] = ()
    channels: Mapping[int, str] = field(default_factory=dict)
    figures: Sequence[tuple[str, bytes]] = ()  # a caption and a PNG
    attachments: Mapping[str, bytes] = field(default_factory=dict)  # by digest
    papers: Sequence[Paper] = ()


def own_view(
    steps: Sequence[Step],
    user_id: int,
    table_id: int,
    rooms: Mapping[int, Room] | None = None,
    agent_id: str = "",
) -> list[Item]:
    """What one player was sent, what they could read in a room, and what they did.

    `table_id` is a table whose past they can read today. `rooms` are those of unrecorded letters.
    A substitute also gets what their agent did before, except in private or by the GM's hand.
    """

    def was_theirs_to_read(letter: Letter) -> bool:
        if letter.to.kind is not Kind.CHANNEL:
            return letter.to == Destination.user(user_id)
        room = (rooms or {}).get(letter.to.id, Room(readers=[]))
        readers = audiences.readers_of(room) if letter.readers is None else letter.readers
        return letter.to.id == table_id or audiences.includes(readers, user_id)

    items = []
    for step in steps:
        told = (each for each in step.letters if each.kind != Kind.GMS)
        stored = (each.letter for each in told if each.row.state != "withdrawn")
        seen = [letter for letter in stored if letter.tells and was_theirs_to_read(letter)]
        is_inherited = step.row.agent_id == agent_id and not {"gm", PRIVATE} & {*step.topics}
        if (step.row.user_id == user_id or is_inherited) and step.row.detail:
            deed = Notice(step.row.detail, step.row.name)
            seen.insert(0, Letter("", "", deed, step.at, heading="You"))
        # One item for each letter, or the page would show which came from one action.
        items += [Item(letter.at, [letter]) for letter in seen]
    return with_final_cards(items)


def picture_digests(items: Sequence[Item]) -> list[str]:
    attached = (file for item in items for letter in item.letters for file in letter.notice.files)
    return list(dict.fromkeys(file.digest for file in attached if _image_type(file.name)))


def entries_quoted(dossier: Dossier) -> tuple[int, ...]:
    """Whose words and files it shows, for as long as it is stored as a file."""
    notices = [letter.notice for item in dossier.items for letter in item.letters]
    in_files = (entry for notice in notices for file in notice.files for entry in file.entries)
    in_papers = ("".join(version) for paper in dossier.papers for version in paper.versions)
    return tuple(sorted({*in_files, *entries_in("".join([*map(text_of, notices), *in_papers]))}))


def as_html(dossier: Dossier) -> str:
    def markdown(text: str) -> Markup:
        # In Discord a quotation ends with its line. In Markdown it would swallow the next.
        spaced = re.sub(r"(?m)^(>.*)\n(?!>)", r"\1\n\n", _spelled_out(text, dossier))
        return Markup(_MARKDOWN.render(spaced))

    def image(name: str, data: bytes) -> str:
        return f"data:image/{_image_type(name)};base64,{base64.b64encode(data).decode()}"

    return _template().render(
        d=dossier, markdown=markdown, image=image, unshown=dict(dossier.attachments)
    )


def as_text(dossier: Dossier) -> str:
    parts = [f"{dossier.title}\n{dossier.subtitle}"]
    for item in dossier.items:
        for letter in item.letters:
            text = re.sub(r"\\(\W|_)|\*\*", r"\1", _spelled_out(text_of(letter.notice), dossier))
            parts.append(f"[{item.at:%Y-%m-%d %H:%M} UTC] {letter.heading}".rstrip() + f"\n{text}")
    return "\n\n".join(parts) + "\n"


def with_final_cards(items: list[Item]) -> list[Item]:
    """A live card appears once, where it last changed."""
    last = {
        (x.destination, x.notice.card or x.reference): x for item in items for x in item.letters
    }

    def stands(letter: Letter) -> bool:
        return not letter.card or last[letter.destination, letter.card] is letter

    kept = (replace(item, letters=list(filter(stands, item.letters))) for item in items)
    return [item for item in kept if item.letters]


def _spelled_out(text: str, dossier: Dossier) -> str:
    """What Discord's client would fill in. Accounts stay blacked out."""
    text = re.sub(r" ?\(<t:\d+:R>\)", "", re.sub(r"<@[!&]?\d+>", REDACTION, unsigned(text)))
    text = re.sub(
        r"<#(\d{1,20})>", lambda m: f"#{dossier.channels.get(int(m[1]), REDACTION)}", text
    )
    return re.sub(
        r"<t:(\d{1,10})(:\w)?>",
        lambda m: f"{datetime.fromtimestamp(int(m[1]), UTC):%d %b %Y %H:%M} UTC",
        text,
    )


def _image_type(name: str) -> str:
    return _IMAGE_TYPES.get(name.rpartition(".")[2].lower(), "")


@cache
def _template() -> jinja2.Template:
    source = (files("bot.history") / "timeline.html").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(
        source
    )

"""What the rules can show a person, described without Discord."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.calls import Call
from bot.rules.kernel.copies import replace
from bot.rules.kernel.reading import whole_number

Style: TypeAlias = Literal["primary", "secondary", "success", "danger"]
MOST_OPTIONS = 25  # in a menu or a question, and buttons in a message
NOBODY = "none"  # as `acting_as`: the control stays the GM's own, even in an agent's message
SPOILER = "SPOILER_"  # Discord covers a file whose name starts so
_PICTURE = re.compile(r"[\w.-]+\.(png|jpe?g|gif|webp)", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class File:
    name: str
    digest: str
    # The bytes are stored once, apart from whatever mentions the file.
    data: Annotated[bytes | None, Field(exclude=True)] = field(
        default=None, repr=False, compare=False
    )
    entries: tuple[int, ...] = ()  # of the journal: where it was uploaded, or its words typed
    is_signed_text: bool = False  # its bytes hold signed passages, which can go one by one
    description: str = ""  # of a picture, for a screen reader
    uncleaned: bool = False  # it is of a kind whose maker's details cannot be taken out

    @classmethod
    def of(cls, name: str, data: bytes) -> Self:
        return cls(name, hashlib.sha256(data).hexdigest(), data)

    @classmethod
    def of_text(cls, name: str, text: str) -> Self:
        """A text that the bot writes, and that may quote people."""
        entries = tuple(sorted(entries_in(text)))
        return replace(cls.of(name, text.encode()), entries=entries, is_signed_text=bool(entries))


@dataclass(frozen=True)
class Button:
    label: str
    call: Call
    style: Style = "secondary"
    acting_as: str = ""  # the agent for whom a GM presses it
    beside: str = ""  # on a screen: the name of its field, or the title
    lower: bool = False  # on a screen: it waits behind **More**


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    """A drop-down. Its call finds the choice in `game.filled.picks()`."""

    label: str
    call: Call
    options: Sequence[Option]
    least: int = 1
    most: int = 1
    acting_as: str = ""
    beside: str = ""  # as a button's
    lower: bool = False


@dataclass(frozen=True)
class Notice:
    """One message. Any length will do: what does not fit runs on in the next."""

    text: str = ""
    title: str = ""
    fields: Sequence[tuple[str, str]] = ()
    controls: Sequence[Button | Menu] = ()  # five rows: five buttons or one menu to a row
    files: Sequence[File] = ()
    picture: str = ""  # the name of the file to show inside the message
    card: str = ""  # a later notice with the same card and audience edits this one
    in_place: bool = False  # as a reply, it replaces the private screen that was pressed
    plain: bool = False  # as text, for those who see no embeds
    cover: str = ""  # for the lock screen, in place of a title that holds a secret
    speaker: str = ""  # the character whose words it quotes, with their portrait as its picture
    confidential: bool = False  # for the GM alone, though the rest of its step is declassified
    screen: Call | None = None  # as a reply it stays true, since this call draws it again
    acting_as: str = ""  # for whom that call runs
    uses_up: str = ""  # as a reply: the call whose button leaves the message that was pressed


@dataclass(frozen=True)
class Item:
    """One entry of a screen, with its buttons beside it."""

    name: str
    text: str = ""
    controls: Sequence[Button | Menu] = ()


@dataclass(frozen=True)
class Question:
    """One entry of a form: a line of text, unless it is long, has options or takes files."""

    key: str
    label: str
    hint: str = ""
    default: str = ""
    required: bool = True
    long: bool = False
    limit: int = 4000
    options: Sequence[Option] = ()
    most: int = 1  # options or files
    upload: bool = False


@dataclass(frozen=True)
class Form:
    """Up to five questions. Its call finds the answers in `game.filled`."""

    title: str
    questions: Sequence[Question]
    call: Call
    acting_as: str = ""
    text: str = ""  # above the questions, in place of one of the five
    quotes: bool = False  # below that text stands the message whose button opened it


@dataclass(frozen=True)
class Filled:
    """What came with a form or a menu, and the files attached to a command."""

    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    files: Sequence[File] = ()

    def picks(self, key: str = "") -> list[str]:
        return list(self.values.get(key, ()))

    def text(self, key: str = "") -> str:
        return "".join(self.picks(key)[:1]).strip()

    def number(self, key: str, what: str, default: int = 0) -> int:
        return whole_number(self.text(key), what) if self.text(key) else default


@dataclass(frozen=True)
class Slow:
    """A reply that takes a while to work out. It runs in a thread, on copies, never on the game."""

    work: Callable[[], Notice]


def screen(
    again: Call,
    title: str,
    text: str = "",
    items: Iterable[Item] = (),
    controls: Iterable[Button | Menu] = (),
    *,
    first: Iterable[Button | Menu] = (),
) -> Notice:
    """A private answer that is redrawn after every press. `again` only looks, and returns it.

    Its title is the next thing to do, and `first` the buttons for that. Any length will do: what
    does not fit, ten buttons at most, waits behind **More**.
    """
    fields, placed, seen = [], [replace(each, beside=title) for each in first], Counter([title])
    for item in items:
        seen[item.name] += 1
        name = f"{item.name} ({seen[item.name]})" if seen[item.name] > 1 else item.name
        fields.append((name, item.text))
        placed += [replace(each, beside=name) for each in item.controls]
    return Notice(text, title, fields, [*placed, *controls], screen=again)


def menus(label: str, call: Call, options: Sequence[Option]) -> list[Menu]:
    """Up to four, for a long list. Each call gets a number, since no two ids may be the same."""
    pieces = [options[at : at + MOST_OPTIONS] for at in range(0, len(options), MOST_OPTIONS)]
    return [
        Menu(f"{label} ({number + 1})" if number else label, call.of(*call.args, number), piece)
        for number, piece in enumerate(pieces[:4])
    ]


def picture_among(files: Sequence[File]) -> str:
    """The first that Discord can show inside a message. It does not cover a spoiler there."""
    names = (file.name for file in files if not file.name.startswith(SPOILER))
    return next(filter(_PICTURE.fullmatch, names), "")


def for_agent(notice: Notice, agent_id: str) -> Notice:
    """The notice with its controls acting for that agent when a GM uses them."""
    controls = [replace(each, acting_as=each.acting_as or agent_id) for each in notice.controls]
    return replace(notice, controls=controls, acting_as=notice.acting_as or agent_id)


Reply: TypeAlias = Notice | Form | Slow | None

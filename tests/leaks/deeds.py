"""What a person can do and what they are shown, as values to replay and compare."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from bot.demo.person import entries_of

GUILD, TABLE, GM_CHANNEL = 1, 2, 3
GM = 10**17  # people have long ids, which no figure of a game can equal
CELLAR, BACKROOM, ANNEX = 4, 5, 6  # a private channel, a private thread, and a second table


@dataclass(frozen=True)
class Shown:
    """A message, a form or a list of suggestions, in the shape that Discord would get it."""

    to: int  # a person, the table or the GM channel
    embed: dict = field(default_factory=dict)
    rows: list = field(default_factory=list)
    files: tuple = ()
    form: dict | None = None
    choices: tuple | None = None
    card: str = ""  # a later one with the same card edits it
    ephemeral: bool = False
    line: str = ""  # for the lock screen
    pings: tuple = ()
    silent: bool = True
    layout: list | None = None  # in Components V2, of which `embed` and `rows` are a reading
    id: tuple = ()  # of an answer
    at: datetime | None = None  # when a letter went out, which Discord shows

    @property
    def kind(self):
        return "forms" if self.form else "messages" if self.choices is None else "suggestion lists"

    @cached_property
    def controls(self):
        return [control for row in self.rows for control in row["components"]]

    @property
    def markdown(self):
        """The parts in which Discord draws markup."""
        fields = [each[key] for each in self.embed.get("fields", ()) for key in ("name", "value")]
        return [self.embed.get("title", ""), self.embed.get("description", ""), *fields]

    @cached_property
    def text(self):
        return "\n".join(filter(None, self.markdown))

    @cached_property
    def whole(self):
        """All that a client can read, the ids of controls included."""
        rest = {k: v for k, v in self.embed.items() if k not in ("title", "description", "fields")}
        parts = (rest, self.rows, self.files, self.form, self.choices, self.card, self.line)
        parts += (self.pings, not self.silent, self.at and str(self.at))
        return f"{self.text}\n{[part for part in parts if part]}"


@dataclass(frozen=True)
class Command:
    user: int
    name: str
    options: dict
    in_dm: bool = False
    room: int = 0  # the table, unless it is given


@dataclass(frozen=True)
class Autocomplete:
    user: int
    name: str
    options: dict
    option: str
    typed: str = ""


@dataclass(frozen=True)
class Press:
    user: int
    custom_id: str
    on: Shown = field(repr=False)
    values: tuple = ()


@dataclass(frozen=True)
class Submit:
    user: int
    form: dict = field(repr=False)
    options: dict
    on: Shown | None = field(default=None, repr=False)  # whose control opened it


@dataclass(frozen=True)
class Say:
    user: int
    text: str


@dataclass(frozen=True)
class Wait:
    span: timedelta
    user = None


@dataclass(frozen=True)
class Mishap:
    """What befalls the private rooms, or the campaign around them."""

    what: str  # one of MISHAPS, or "debrief"
    user = None


MISHAPS = ("delete", "archive", "fail a send", "move the table", "import")


@dataclass
class Outcome:
    shown: list = field(default_factory=list)
    refusal: str = ""
    changed: bool = False

    @property
    def modal(self):
        return next((each.form for each in self.shown if each.form), None)

    @property
    def choices(self):
        return [value for each in self.shown for _, value in each.choices or ()]


entries = entries_of

"""The export format: a zip of `campaign.json` and the attachments, in parts if it is large."""

import hashlib
import json
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO, TextIOWrapper
from itertools import groupby
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, Field, ValidationError

from bot.engine.letters import Letter
from bot.history.json_stream import JsonStream
from bot.rules.kernel.chance import Seal, Throw
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import File
from bot.rules.kernel.text import plain
from bot.store.scratch import close_with

VERSION = 3  # `bot.store.upgrades` converts older ones
MIB = 2**20
PART_BYTES = 10 * MIB - 64 * 1024  # Discord's upload limit, less the wrapping
MOST_PARTS = 10_000
# What an import may unpack to, for each of its parts.
LARGEST_FILES = 1024 * MIB
LARGEST_RECORD = 1024 * MIB
_LARGEST_FILE = 25 * MIB
T = TypeVar("T")
_RECORD, _PART, _PIECE = "campaign.json", "part.json", "piece"
NOT_AN_EXPORT = "That is not a Spymaster export, or it is damaged. Use the file as I sent it."
Count = Annotated[int, Field(ge=0, lt=2**53)]


class Entry(Model):
    """A journal entry. A player's export has only its number and its dice."""

    number: Count
    dice: list[Throw]
    next_position: Count
    at: float = Field(default=0, ge=0, lt=2**37)
    user_id: int | None = Field(default=None, gt=0, lt=2**63)
    agent_id: str | None = None
    name: str = ""
    detail: str = ""
    changes: list[tuple[str, str, str | None, str | None]] = Field(default_factory=list)
    consulted: list[tuple[str, str]] = Field(default_factory=list)
    agents: list[str] = Field(default_factory=list)
    topics: list[str] = Field(default_factory=list)
    words: list[str] = Field(default_factory=list)
    files: list[str] = Field(default_factory=list)
    undone: bool = False


class Sent(Model):
    entry: Count
    state: Literal["waiting", "sent", "refused", "withdrawn"]
    void: bool
    letter: Letter


class Heading(Model):
    format: Literal["spymaster"] = "spymaster"
    version: int = VERSION
    exported_at: AwareDatetime
    dice_thrown: Count
    seals: list[Seal] = Field(min_length=1)


class Record(Heading):
    """The shape of `campaign.json`. Only a short campaign's fits in memory."""

    journal: list[Entry] = Field(min_length=1)
    entities: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)  # by kind
    letters: list[Sent] = Field(default_factory=list)


class Part(Model):
    export: str = Field(pattern="^[0-9a-f]{64}$")  # the SHA-256 of the whole
    number: int = Field(ge=1, le=MOST_PARTS)
    of: int = Field(ge=1, le=MOST_PARTS)


class Stored(NamedTuple):
    kind: str
    body: str  # an entity's JSON


class Version(NamedTuple):
    number: int


Content: TypeAlias = Version | Entry | Stored | Sent | File | Heading


class Packed:
    """An export in a temporary file. It gives the files for Discord, one at a time."""

    def __init__(
        self,
        heading: Heading,
        journal: Iterable[str],
        entities: Iterable[Stored],
        letters: Iterable[str],
        files: Iterable[tuple[str, bytes]],
    ) -> None:
        """Entries and letters come as JSON, and entities with each kind together."""
        self._whole = TemporaryFile()  # noqa: SIM115
        close_with(self, self._whole.close)
        with ZipFile(self._whole, "w", ZIP_DEFLATED) as zipped:
            member = zipped.open(_RECORD, "w", force_zip64=True)
            with TextIOWrapper(member, "utf-8", newline="") as record:
                record.writelines(_record(heading, journal, entities, letters))
            for digest, data in files:
                zipped.writestr(f"files/{digest}", data)
        self._size = self._whole.tell()

    def __len__(self) -> int:
        return -(-self._size // PART_BYTES)

    def __iter__(self) -> Iterator[bytes]:
        self._whole.seek(0)
        digest = hashlib.file_digest(self._whole, "sha256").hexdigest()
        self._whole.seek(0)
        for number in range(1, len(self) + 1):
            part, piece = (
                Part(export=digest, number=number, of=len(self)),
                self._whole.read(PART_BYTES),
            )
            yield _wrapped(part, piece) if part.of > 1 else piece


def part_of(data: bytes) -> Part | None:
    """Which part this file is, if the export has several."""
    with _opened(BytesIO(data)) as zipped:
        return (
            Part.model_validate_json(_read(zipped, _PART, 1024))
            if _PART in zipped.namelist()
            else None
        )


def missing_parts(files: Iterable[bytes]) -> list[int]:
    parts = list(map(part_of, files))
    if parts == [None]:
        return []
    if None in parts or len({part.export for part in parts if part}) > 1:
        raise Refusal("Those files belong to different exports.")
    have = {part.number for part in parts if part}
    return [n for n in range(1, max(part.of for part in parts if part) + 1) if n not in have]


def contents(files: Iterable[bytes], note: Callable[[float], object] = float) -> Iterator[Content]:
    """All that these parts hold: its version first, its heading last.

    `note` hears what share has been read.
    """
    with TemporaryFile() as whole:
        parts = _join(files, whole)
        with _opened(whole) as zipped:
            members = {name.rpartition("/")[2]: name for name in zipped.namelist()}
            attached = [e for e in zipped.infolist() if "files/" in e.filename and not e.is_dir()]
            if sum(info.file_size for info in attached) > LARGEST_FILES * parts:
                raise Refusal(f"A part's files may come to {LARGEST_FILES // MIB} MiB at most.")
            size = _size(zipped, members[_RECORD], LARGEST_RECORD * parts)
            heading: dict[str, Any] = {}
            with zipped.open(members[_RECORD]) as member:
                for content in _listed(JsonStream(TextIOWrapper(member, "utf-8-sig")), heading):
                    note(member.tell() / size)
                    yield content
            for info in attached:
                key = info.filename.rpartition("/")[2]
                yield File("", key, _read(zipped, info.filename, _LARGEST_FILE))
            yield Heading.model_validate(heading)


def dice_of(files: Iterable[bytes]) -> Record:
    """With nothing in its journal but the dice."""
    journal: list[Any] = []
    for each in contents(files):
        if isinstance(each, Entry):
            journal.append(_Dice(each.number, each.dice, each.next_position))
        elif isinstance(each, Heading) and journal:
            return Record.model_construct(**dict(each), journal=journal)
    raise Refusal(NOT_AN_EXPORT)


class _Dice(NamedTuple):
    number: int
    dice: list[Throw]
    next_position: int


def _record(
    heading: Heading, journal: Iterable[str], entities: Iterable[Stored], letters: Iterable[str]
) -> Iterator[str]:
    def array(name: str, values: Iterable[str]) -> Iterator[str]:
        yield f"\n{json.dumps(name)}:["
        for number, value in enumerate(values):
            yield f"{',' if number else ''}\n{value}"
        yield "]"

    yield heading.model_dump_json().removesuffix("}") + ","
    yield from array("journal", journal)
    yield ',\n"entities":{'
    for number, (kind, found) in enumerate(groupby(entities, lambda each: each.kind)):
        yield "," if number else ""
        yield from array(kind, (each.body for each in found))
    yield "},"
    yield from array("letters", letters)
    yield "}\n"


def _listed(stream: JsonStream, heading: dict[str, Any]) -> Iterator[Content]:
    for key in stream.keys():  # noqa: SIM118
        if key == "journal":
            yield from map(Entry.model_validate_json, stream.elements())
        elif key == "letters":
            yield from map(Sent.model_validate_json, stream.elements())
        elif key == "entities":
            for kind in stream.keys():  # noqa: SIM118
                yield from (Stored(kind, body) for body in stream.elements())
        elif key in Heading.model_fields:
            heading[key] = value = json.loads(stream.value())
            if key == "version" and isinstance(value, int) and value > VERSION:
                raise Refusal("That export comes from a newer Spymaster. Upgrade this one first.")
            if key == "version":
                yield Version(value)
        else:
            raise Refusal(NOT_AN_EXPORT)
    if not {"format", "version"} <= heading.keys():
        raise Refusal(NOT_AN_EXPORT)


def _join(files: Iterable[bytes], whole: IO[bytes]) -> int:
    """They come in their order. Returns how many there are."""
    number = 0
    for number, data in enumerate(files, 1):
        if (part := part_of(data)) is None:
            whole.write(data)
            continue
        if part.number != number:
            raise Refusal(f"The export is incomplete: part {number} is missing.")
        with _opened(BytesIO(data)) as zipped:
            whole.write(_read(zipped, _PIECE, PART_BYTES))
    return number


def in_order(files: Sequence[T], read: Callable[[T], bytes]) -> Iterator[bytes]:
    """Parts that come in any order, some perhaps twice."""
    if missing := missing_parts(map(read, files)):
        raise Refusal(f"The export is incomplete: part {missing[0]} is missing.")
    numbered = {part.number if (part := part_of(read(each))) else 1: each for each in files}
    return (read(numbered[number]) for number in sorted(numbered))


def _wrapped(part: Part, piece: bytes) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as zipped:
        zipped.writestr(_PART, part.model_dump_json())
        zipped.writestr(_PIECE, piece)
    return buffer.getvalue()


def _size(zipped: ZipFile, name: str, limit: int) -> int:
    """Reading never gives more than a member declares."""
    size = zipped.getinfo(name).file_size
    if size > limit:
        raise Refusal(f"That export unpacks to more than I take ({limit:,} bytes for one file).")
    return size


def _read(zipped: ZipFile, name: str, limit: int) -> bytes:
    size = _size(zipped, name, limit)
    with zipped.open(name) as member:
        return member.read(size)


@contextmanager
def _opened(source: IO[bytes]) -> Iterator[ZipFile]:
    try:
        with ZipFile(source) as zipped:
            yield zipped
    except ValidationError as error:
        problem = error.errors()[0]
        where = plain(".".join(map(str, problem["loc"]))[:100])
        raise Refusal(f"{NOT_AN_EXPORT} ({where}: {plain(problem['msg'])})") from error
    except (BadZipFile, KeyError, ValueError, EOFError, RuntimeError, OSError, zlib.error) as error:
        raise Refusal(NOT_AN_EXPORT) from error

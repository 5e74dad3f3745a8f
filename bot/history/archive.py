"""The export format: a zip of `campaign.json` and the attachments, in parts if it is large."""

import hashlib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any, Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from bot.engine.letters import Letter
from bot.rules.kernel.chance import Seal, Throw
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import plain

VERSION = 2  # 1 has no marks of authors in its texts, and no readers on its letters
MIB = 2**20
PART_BYTES = 10 * MIB - 64 * 1024  # Discord's upload limit, less the wrapping
MOST_PARTS = 30
LARGEST_FILES = 256 * MIB
LARGEST_RECORD = 192 * MIB
_RECORD, _PART, _PIECE = "campaign.json", "part.json", "piece"
_NOT_AN_EXPORT = "That is not a Spymaster export, or it is damaged. Use the file as I sent it."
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


class Record(Model):
    format: Literal["spymaster"] = "spymaster"
    version: int = VERSION
    exported_at: AwareDatetime
    dice_thrown: Count
    seals: list[Seal] = Field(min_length=1)
    journal: list[Entry] = Field(min_length=1)
    entities: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)  # by kind
    letters: list[Sent] = Field(default_factory=list)


class Part(Model):
    export: str = Field(pattern="^[0-9a-f]{64}$")  # the SHA-256 of the whole
    number: int = Field(ge=1, le=MOST_PARTS)
    of: int = Field(ge=1, le=MOST_PARTS)


class _Stamp(BaseModel):
    format: Literal["spymaster"]
    version: int


@dataclass(frozen=True)
class Archive:
    record: Record
    files: Mapping[str, bytes]  # by digest


def pack(archive: Archive) -> list[bytes]:
    record = archive.record.model_dump_json(indent=1).encode()
    if len(record) > LARGEST_RECORD:
        raise Refusal("The campaign is too large to export. Ask the bot's host for a backup.")
    whole = _zipped({_RECORD: record, **{f"files/{d}": data for d, data in archive.files.items()}})
    if len(whole) <= PART_BYTES:
        return [whole]
    digest, starts = hashlib.sha256(whole).hexdigest(), range(0, len(whole), PART_BYTES)
    parts = (
        Part(export=digest, number=number, of=len(starts)) for number in range(1, len(starts) + 1)
    )
    return [
        _zipped({_PART: part.model_dump_json().encode(), _PIECE: whole[start : start + PART_BYTES]})
        for part, start in zip(parts, starts, strict=True)
    ]


def part_of(data: bytes) -> Part | None:
    """Which part this file is, if the export has several."""
    with _opened(data) as zipped:
        return (
            Part.model_validate_json(_read(zipped, _PART, 1024))
            if _PART in zipped.namelist()
            else None
        )


def missing_parts(files: Sequence[bytes]) -> list[int]:
    parts = list(map(part_of, files))
    if parts == [None]:
        return []
    if None in parts or len({part.export for part in parts if part}) > 1:
        raise Refusal("Those files belong to different exports.")
    have = {part.number for part in parts if part}
    return [n for n in range(1, max(part.of for part in parts if part) + 1) if n not in have]


def unpack(files: Sequence[bytes]) -> Archive:
    if missing := missing_parts(files):
        raise Refusal(f"The export is incomplete: part {missing[0]} is missing.")
    with _opened(_joined(files)) as zipped:
        members = {name.rpartition("/")[2]: name for name in zipped.namelist()}
        text = _read(zipped, members[_RECORD], LARGEST_RECORD)
        if _Stamp.model_validate_json(text).version > VERSION:
            raise Refusal("That export comes from a newer Spymaster. Upgrade this one first.")
        attached = [
            info for info in zipped.infolist() if "files/" in info.filename and not info.is_dir()
        ]
        if sum(info.file_size for info in attached) > LARGEST_FILES:
            raise Refusal(f"An export's files may come to {LARGEST_FILES // MIB} MiB at most.")
        blobs = (_read(zipped, info.filename, LARGEST_FILES) for info in attached)
        return Archive(
            Record.model_validate_json(text), {hashlib.sha256(b).hexdigest(): b for b in blobs}
        )


def _joined(files: Sequence[bytes]) -> bytes:
    pieces = {}
    for data in files:
        if (part := part_of(data)) is None:
            return data
        with _opened(data) as zipped:
            pieces[part.number] = _read(zipped, _PIECE, PART_BYTES)
    return b"".join(pieces[number] for number in sorted(pieces))


def _zipped(members: Mapping[str, bytes]) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as zipped:
        for name, data in members.items():
            zipped.writestr(name, data)
    return buffer.getvalue()


def _read(zipped: ZipFile, name: str, limit: int) -> bytes:
    size = zipped.getinfo(name).file_size
    if size > limit:
        raise Refusal(f"That export unpacks to more than I take ({limit:,} bytes for one file).")
    with zipped.open(name) as member:
        return member.read(size)  # never more than it declares


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(BytesIO(data)) as zipped:
            yield zipped
    except ValidationError as error:
        problem = error.errors()[0]
        where = plain(".".join(map(str, problem["loc"]))[:100])
        raise Refusal(f"{_NOT_AN_EXPORT} ({where}: {plain(problem['msg'])})") from error
    except (BadZipFile, KeyError, ValueError, EOFError, RuntimeError, OSError, zlib.error) as error:
        raise Refusal(_NOT_AN_EXPORT) from error

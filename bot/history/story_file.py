"""A story as a file: JSON, with its pictures and other files in Base64."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Literal

from pydantic import Base64Bytes, Field, ValidationError

from bot.history import stored_json
from bot.rules.features import fields, story
from bot.rules.features.story import Story
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.reading import utf8_text
from bot.rules.kernel.text import plain

VERSION = 1
LARGEST = 10 * 2**20  # what Discord lets a bot upload
_NOT_A_STORY = "That is not a story that `/gm story` saved, or it is damaged."


class StoryFile(Model):
    format: Literal["spymaster-story"]
    version: int
    story: dict[str, Any]
    files: dict[str, Base64Bytes] = Field(default_factory=dict)  # by SHA-256


def values_of(saved: Story) -> tuple[dict[str, Any], list[str]]:
    """Without the marks of its authors, and the digests of its files."""
    digests = []

    def bare(file: Any) -> Any:
        digests.append(file["digest"])
        return {key: unsigned(file[key]) for key in ("name", "digest", "description")}

    return stored_json.walk(saved.model_dump(mode="json"), unsigned, bare), digests


def pack(values: dict[str, Any], files: Mapping[str, bytes]) -> bytes:
    whole = StoryFile.model_construct(
        format="spymaster-story", version=VERSION, story=values, files=dict(files)
    )
    data = whole.model_dump_json(indent=1).encode()
    if len(data) > LARGEST:
        raise Refusal("The story's files come to over 7 MiB. Use smaller pictures, or fewer.")
    return data


def unpack(data: bytes) -> StoryFile:
    try:
        found = StoryFile.model_validate_json(utf8_text(data))
    except ValidationError as error:
        raise Refusal(f"{_NOT_A_STORY} {plain(error.errors()[0]['msg'])}.") from error
    if found.version > VERSION:
        raise Refusal("That story comes from a newer Spymaster. Upgrade this one first.")
    found.files = {hashlib.sha256(each).hexdigest(): each for each in found.files.values()}
    return found


def load(game: Game, found: StoryFile) -> Notice:
    """Its words and files count as those of the GM who loads it."""
    game.require_gm("load a story")

    def kept(file: Any) -> Any:
        if str(file["digest"]) not in found.files:
            raise Refusal(f"{_NOT_A_STORY} It lacks one of its files.")
        name, description = (
            unsigned(str(file.get(key, "")))[:200] for key in ("name", "description")
        )
        data = found.files[file["digest"]]
        return asdict(
            game.keep(File(name or "file", file["digest"], data, description=description))
        )

    values = stored_json.walk(found.story, unsigned, kept)
    try:
        return story.load(game, Story.model_validate(fields.signable(values, game.sign)))
    except ValidationError as error:
        problem = error.errors()[0]
        where = plain(".".join(map(str, problem["loc"]))[:100])
        raise Refusal(f"{_NOT_A_STORY} ({where}: {plain(problem['msg'])})") from error

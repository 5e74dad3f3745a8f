"""A story as a file: JSON, with its pictures and other files in Base64."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, Literal

from pydantic import Base64Bytes, Field, ValidationError

from bot import cleaning
from bot.rules.features.gm import fields, story
from bot.rules.features.gm.story import Story
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.entities import Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.reading import utf8_text
from bot.rules.kernel.text import plain
from bot.store import stored_json

VERSION = 1
LARGEST = 10 * 2**20  # what Discord lets a bot upload
_NOT_A_STORY = "That is not a story that `/gm story` saved, or it is damaged."


class StoryFile(Model):
    format: Literal["spymaster-story"]
    version: int
    story: dict[str, Any]
    files: dict[str, Base64Bytes] = Field(default_factory=dict)  # by their `digest`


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
    return found


def cleaned_files(found: StoryFile) -> dict[str, File]:
    """By the keys under which the story mentions them."""
    named: dict[str, File] = {}

    def note(file: Any) -> None:
        key = str(file["digest"])
        if key not in found.files:
            raise Refusal(f"{_NOT_A_STORY} It lacks one of its files.")
        named[key] = File.of(str(file["name"]), found.files[key])

    stored_json.walk(found.story, str, note)
    return {key: cleaning.received(file) for key, file in named.items()}


def load(game: Game, found: StoryFile, files: Mapping[str, File]) -> Notice:
    """Its words and files count as those of the GM who loads it."""
    game.require_gm("load a story")

    def kept(file: Any) -> Any:
        name, description = (
            unsigned(str(file.get(key, "")))[:200] for key in ("name", "description")
        )
        own = replace(files[str(file["digest"])], name=name or "file", description=description)
        return asdict(game.keep(own))

    values = stored_json.walk(found.story, unsigned, kept)
    try:
        return story.load(game, Story.model_validate(fields.signable(values, game.sign)))
    except ValidationError as error:
        problem = error.errors()[0]
        where = plain(".".join(map(str, problem["loc"]))[:100])
        raise Refusal(f"{_NOT_A_STORY} ({where}: {plain(problem['msg'])})") from error

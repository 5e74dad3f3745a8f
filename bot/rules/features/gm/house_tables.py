"""A GM's own version of a ruleset's tables: handing it out, checking it and taking it in."""

import re
import tomllib
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from bot.rules.kernel.calls import button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Notice
from bot.rules.kernel.reading import utf8_text
from bot.rules.kernel.ruleset import HouseTables, Tables, shipped_text
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain

LARGEST = 256 * 1024
MOST_DOTS = 20  # in a line's keys; the parser's memory grows with the square of their number
_PROSE = re.compile(
    r"#[^\n]*"  # a comment
    r'|"""(?>\\.|.)*?(?:"{3,5}|\Z)|"(?:\\.|[^"\n])*+"?'  # strings with escapes
    r"|'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?",  # and without
    re.DOTALL,
)
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")  # around text that was copied from a chat
_HARD_SPACE = re.compile(rf"({_PROSE.pattern})|\xa0", re.DOTALL)  # outside prose
_UNCHANGED = "Nothing has changed."
# A file cut off after any line can be completed by one of these.
_ENDINGS = ("", "]", '"""', "]]", "]}", "]}]", '"""}]', "'''")


def download(game: Game) -> Notice:
    game.require_gm("read the tables, which may hold the plot")
    shape = game.rules.tables
    house, name = game.get(HouseTables, ONLY), shape.FILE
    return Notice(
        "Edit this in any text editor, then attach it to `/campaign tables`. "
        "It applies to this campaign alone.",
        title="Your house tables" if house else f"The tables of {game.rules.title}",
        files=[
            File.of(name, (house.toml if house else shipped_text(name, shape.PACKAGE)).encode())
        ],
        controls=[Button("Back to the shipped tables", _reset.of(), "danger")] if house else [],
    )


def checked(shape: type[Tables], data: bytes) -> str:
    """The file's text, if it holds valid tables. A refusal names the line."""
    if len(data) > LARGEST:
        raise Refusal(f"A tables file can be {LARGEST // 1024} KiB at most. {_UNCHANGED}")
    text = _HARD_SPACE.sub(lambda found: found[1] or " ", _FENCE.sub("", utf8_text(data)))
    if not text.strip():
        raise Refusal(f"That file has no text in it. {_UNCHANGED}")
    without_prose = _PROSE.sub(lambda found: "\n" * found[0].count("\n"), text)
    for number, row in enumerate(without_prose.split("\n"), 1):
        if row.count(".") > MOST_DOTS:
            raise Refusal(f"Line {number}: keys nest {MOST_DOTS} deep at most. {_UNCHANGED}")
    try:
        shape.read(text)
    except ValidationError as error:
        problem = error.errors()[0]
        message = problem["msg"].removeprefix("Value error, ").rstrip(".")
        where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in problem["loc"])
        line = _line_of(text, problem["loc"], message)
        raise Refusal(
            f"Line {line}: {plain(where or 'the tables')}: {plain(message)}. {_UNCHANGED}"
        ) from error
    except (ValueError, RecursionError) as error:  # a number of 4,300 digits is no TOMLDecodeError
        hint = " Curly quotes must be straight ones." if "= “" in text else ""
        raise Refusal(f"That is not valid TOML: {plain(str(error))}.{hint} {_UNCHANGED}") from error
    return text


def upload(game: Game, text: str) -> Notice:
    game.require_gm("change the tables")
    game.one(HouseTables).toml = text
    return _applied(game, "This campaign now plays by your tables.")


@button("tables.reset")
def _reset(game: Game) -> Notice:
    game.require_gm("change the tables")
    game.remove(game.need(HouseTables, ONLY))
    return _applied(game, "This campaign plays by the shipped tables again.")


def _applied(game: Game, text: str) -> Notice:
    game.rules.after_edit(game)
    return Notice(text)


def _line_of(text: str, path: Sequence[str | int], message: str) -> int:
    """TOML parsers forget lines, so look for the shortest start of the file that has the value."""
    lines = text.split("\n")
    depth = _depth(tomllib.loads(text), path)
    if depth == 0:  # a rule about the whole file: find a name that its message gives
        for name in sorted(re.findall(r"[\w-]{3,}", message), key=text.count):
            if match := re.search(rf'"{name}"|\b{name}(?= *=|\])', text):
                return text.count("\n", 0, match.start()) + 1
        return 1

    def reaches(length: int) -> bool:
        for ending in _ENDINGS:
            try:
                return _depth(tomllib.loads("\n".join([*lines[:length], ending])), path) == depth
            except tomllib.TOMLDecodeError:
                continue
        return True

    return bisect_left(range(len(lines) + 1), True, key=reaches)


def _depth(value: Any, path: Sequence[str | int]) -> int:
    for depth, key in enumerate(path):
        try:
            value = value[key]
        except (LookupError, TypeError):
            return depth
    return len(path)

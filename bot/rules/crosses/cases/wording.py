"""Texts with several ways of saying a thing, and the data files that hold them."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias

from bot.api import shipped_text

Choose: TypeAlias = Callable[[Sequence[str]], str]
_EITHER = re.compile(r"\[([^][]*)\]")
_SENTENCE = re.compile(r"(^|[.!?] |\n)([a-z])")


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(shipped_text(f"cases/{name}.toml"))


def say(choose: Choose, ways: str | Sequence[str], known: Mapping[str, object]) -> str:
    """One of these, with one side of each `[this|that]`, and each `{name}` filled in."""
    text = ways if isinstance(ways, str) else choose(ways)
    while _EITHER.search(text):
        text = _EITHER.sub(lambda found: choose(found[1].split("|")), text)
    return _SENTENCE.sub(lambda found: found[1] + found[2].upper(), text.format_map(known))

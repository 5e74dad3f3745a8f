"""Whether a text names an agent, or holds a word of a database entry."""

import re
import tomllib
from itertools import pairwise

from bot.api import fold, shipped_text
from bot.rules.crosses.intelligence import scripts
from bot.rules.crosses.intelligence.scripts import Script, script_of

_LONGEST_GAP = 3  # of spaces and punctuation between two letters
_SHORTEST_WORD = 3
_SHORTER: dict[Script, int] = {"han": 1, "hangul": 1, "devanagari": 2, "katakana": 2, "hiragana": 2}
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("fe", "ves"), ("f", "ves"))
_LISTS = tomllib.loads(shipped_text("crosses_small_words.toml"))
_ENGLISH, _ALSO_ENGLISH = set(_LISTS["english"].split()), set(_LISTS["also_english"].split())
_SMALL = {*_ENGLISH, *scripts.spaced(" ".join(_LISTS["others"].values())).split()}


def mentions(text: str, name: str) -> bool:
    """As a word of its own, however it is cased or punctuated: "OWL's" names Owl, "bowl" not."""
    return _holds(scripts.spaced(text), name)


class Query:
    """A search, read once for all the entries."""

    def __init__(self, typed: str) -> None:
        self._text = scripts.spaced(typed)
        self._words = set(filter(_tells, scripts.words(typed)))

    def asks_for(self, keyword: str) -> bool:
        """In the singular or the plural."""
        return any(_holds(self._text, form) for form in _forms(fold(keyword)))

    def words_of(self, title: str) -> int:
        """How many of the title's telling words it holds."""
        return sum(map(self._has, _telling_words(title)))

    def _has(self, word: str) -> bool:
        script = script_of(word[0])
        if script not in (*scripts.UNSPACED, "hangul"):
            return self.asks_for(word)
        alike = (each for each in self._words if script_of(each[0]) == script)
        return any(_overlap(script, word, each) for each in alike)


def _holds(spaced: str, name: str) -> bool:
    letters = fold(name)
    if not letters or letters not in spaced.replace(" ", ""):
        return False
    gap = max([_LONGEST_GAP, *map(len, re.findall(" +", scripts.spaced(name)))])
    pattern = f" {{0,{gap}}}".join(map(re.escape, letters))
    places = re.finditer(f"(?=({pattern}))", spaced)
    return any(scripts.is_whole(spaced, *found.span(1)) for found in places)


def _telling_words(title: str) -> set[str]:
    words = scripts.words(title)
    is_english = not _ENGLISH.isdisjoint(words)
    small = set() if is_english else _ALSO_ENGLISH.difference(words[-1:])
    return set(filter(_tells, words)) - small


def _tells(word: str) -> bool:
    script = script_of(word[0])
    stem = scripts.korean_stem(word) if script == "hangul" and word[2:] else word
    return len(word) >= _SHORTER.get(script, _SHORTEST_WORD) and _SMALL.isdisjoint((word, stem))


def _overlap(script: Script, one: str, other: str) -> bool:
    """These scripts run words together, so either may be a part of the other."""
    if one == other:
        return True
    if script == "han":  # most words have two characters
        shared = {*map("".join, pairwise(one))} & {*map("".join, pairwise(other))}
        return bool(shared - _SMALL)
    short, long = sorted((one, other), key=len)
    if script == "hangul":
        stem = scripts.korean_stem(long)
        parts = (part for part in (short, scripts.korean_stem(short)) if part[1:])
        return short == stem or any(stem.startswith(e) or stem.endswith(e) for e in parts)
    return len(short) >= _SHORTEST_WORD and short in long


def _forms(word: str) -> set[str]:
    endings = (*_PLURALS, *((plural, singular) for singular, plural in _PLURALS))
    others = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
    if len(word) < _SHORTEST_WORD:
        return {word}
    return {word, *filter(_tells, filter(None, others))}

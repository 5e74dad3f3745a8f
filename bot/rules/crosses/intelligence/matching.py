"""Whether a text names an agent or holds an entry's word, in each way of writing."""

import re
import tomllib
import unicodedata
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal, TypeAlias

from bot.api import fold, shipped_text, tidy

Script: TypeAlias = Literal[
    "", "alphabet", "devanagari", "abjad", "hangul", "han", "hiragana", "katakana", "thai", "other"
]
UNSPACED: set[Script] = {"han", "hiragana", "katakana", "thai"}
_BY_NAME: dict[str, Script] = {
    "DEVANAGARI": "devanagari",
    "ARABIC": "abjad",
    "HEBREW": "abjad",
    "HANGUL": "hangul",
    "CJK": "han",
    "IDEOGRAPHIC": "han",
    "HIRAGANA": "hiragana",
    "KATAKANA": "katakana",
    **dict.fromkeys(("THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN"), "thai"),
    "COMBINING": "alphabet",
}
# Articles and prepositions that Arabic and Hebrew join to the next word.
_JOINED = re.compile("[وف]?(?:[بكل]?(?:ال)?|لل)|ו?ש?[בכלמ]?ה?")
_JAPANESE_PARTICLE = "(?:から|まで|[のはがをにへとでも])"
_KOREAN_PARTICLE = re.compile("(?<=.)(?:에서|에게|으로|부터|까지|[의은는이가을를에와과로도])$")
_LONGEST_GAP = 3  # of spaces and punctuation between two letters
_SHORTEST_WORD = 3
_SHORTER: dict[Script, int] = {"han": 1, "hangul": 1, "devanagari": 2, "katakana": 2, "hiragana": 2}
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("fe", "ves"), ("f", "ves"))
_LISTS = tomllib.loads(shipped_text("crosses_small_words.toml"))
_ENGLISH, _ALSO_ENGLISH = set(_LISTS["english"].split()), set(_LISTS["also_english"].split())


@lru_cache(maxsize=4096)
def script_of(char: str) -> Script:
    """Empty for what is no part of a word."""
    if not char or unicodedata.category(char)[0] not in "LMN":
        return ""
    if char.isdigit() or char.upper() != char.lower():
        return "alphabet"
    return _BY_NAME.get(re.split("[ -]", unicodedata.name(char, ""))[0], "other")


def spaced(text: str) -> str:
    """In lower case, with a space for each mark of punctuation."""
    return "".join(char if script_of(char) else " " for char in tidy(text).casefold())


def is_whole(text: str, start: int, end: int) -> bool:
    """Whether that part of a spaced text is a word, but for what its script may join to one."""
    first, last = script_of(text[start]), script_of(text[end - 1])
    if last in ("alphabet", "devanagari") and script_of(text[end : end + 1]) == last:
        return False
    if first in UNSPACED or script_of(text[start - 1 : start]) != first:
        return True
    return bool(_JOINED.fullmatch(text[text.rfind(" ", 0, start) + 1 : start]))


def words(text: str) -> list[str]:
    """Where there are no spaces, a word ends at a change of script or at a particle."""
    found: list[str] = []
    before: Script = ""
    for script, chars in groupby(re.sub("[的之]", " ", spaced(text)), script_of):
        run = "".join(chars)
        if script == "hiragana":
            found += _hiragana_words(run, follows_a_word=bool(before))
        elif script:
            found.append(run)
        before = script
    return found


def korean_stem(word: str) -> str:
    return _KOREAN_PARTICLE.sub("", word)


def _hiragana_words(run: str, *, follows_a_word: bool) -> list[str]:
    """After a word in another script, what comes before the first particle is its ending."""
    if follows_a_word:
        run = "".join(re.split(_JAPANESE_PARTICLE, run, maxsplit=1)[1:])
    parts = re.split("(?<=..)[のはを]", run)
    return [re.sub(f"(?<=...){_JAPANESE_PARTICLE}$", "", part) for part in parts if part]


_SMALL = {*_ENGLISH, *spaced(" ".join(_LISTS["others"].values())).split()}


def mentions(text: str, name: str) -> bool:
    """As a word of its own, however it is cased or punctuated: "OWL's" names Owl, "bowl" not."""
    return _holds(spaced(text), name)


class Query:
    """A search, read once for all the entries."""

    def __init__(self, typed: str) -> None:
        self._text = spaced(typed)
        self._words = set(filter(_tells, words(typed)))

    def asks_for(self, keyword: str) -> bool:
        """In the singular or the plural."""
        return any(_holds(self._text, form) for form in _forms(fold(keyword)))

    def words_of(self, title: str) -> int:
        """How many of the title's telling words it holds."""
        return sum(map(self._has, telling_words(title)))

    def _has(self, word: str) -> bool:
        script = script_of(word[0])
        if script not in (*UNSPACED, "hangul"):
            return self.asks_for(word)
        alike = (each for each in self._words if script_of(each[0]) == script)
        return any(_overlap(script, word, each) for each in alike)


def _holds(text: str, name: str) -> bool:
    letters = fold(name)
    if not letters or letters not in text.replace(" ", ""):
        return False
    gap = max([_LONGEST_GAP, *map(len, re.findall(" +", spaced(name)))])
    pattern = f" {{0,{gap}}}".join(map(re.escape, letters))
    places = re.finditer(f"(?=({pattern}))", text)
    return any(is_whole(text, *found.span(1)) for found in places)


@lru_cache(maxsize=2048)
def telling_words(title: str) -> frozenset[str]:
    found = words(title)
    is_english = not _ENGLISH.isdisjoint(found)
    small = set() if is_english else _ALSO_ENGLISH.difference(found[-1:])
    return frozenset(filter(_tells, found)) - small


def _tells(word: str) -> bool:
    script = script_of(word[0])
    stem = korean_stem(word) if script == "hangul" and word[2:] else word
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
        stem = korean_stem(long)
        parts = (part for part in (short, korean_stem(short)) if part[1:])
        return short == stem or any(stem.startswith(e) or stem.endswith(e) for e in parts)
    return len(short) >= _SHORTEST_WORD and short in long


@lru_cache(maxsize=4096)
def _forms(word: str) -> frozenset[str]:
    endings = (*_PLURALS, *((plural, singular) for singular, plural in _PLURALS))
    others = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
    if len(word) < _SHORTEST_WORD:
        return frozenset([word])
    return frozenset([word, *filter(_tells, filter(None, others))])

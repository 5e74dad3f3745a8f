"""Where one word ends and the next begins, in each way of writing."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import Literal, TypeAlias

from bot.api import tidy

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

"""Whether a text names an agent, or holds a word of a database entry."""

import re

from bot.rules.kernel.reading import fold, tidy

_LONGEST_GAP = 3  # of spaces and punctuation between two letters
_SHORTEST_WORD = 3
_PLURALS = (("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("fe", "ves"), ("f", "ves"))
_SMALL_WORDS = re.compile(
    "the|and|for|are|was|were|not|but|its|his|her|our|their|has|had|have|off|out|with|from|into"
    "|over|about|this|that|who|what|when|where|why|how"
)


def mentions(text: str, name: str) -> bool:
    """As a word of its own, however it is cased or punctuated: "OWL's" names Owl, "bowl" not."""
    letters = fold(name)
    if not letters:
        return False
    # Scripts without letter case often have no spaces between words either.
    spaced = letters != letters.upper() or letters.isdigit()
    before, after = (r"(?<![^\W_])", r"(?![^\W_])") if spaced else ("", "")
    gap = max([_LONGEST_GAP, *map(len, re.findall(r"[\W_]+", tidy(name)))])
    pattern = before + rf"[\W_]{{0,{gap}}}".join(map(re.escape, letters)) + after
    return bool(re.search(pattern, tidy(text).casefold()))


def asks_for(query: str, keyword: str) -> bool:
    """In the singular or the plural."""
    return any(form in fold(query) and mentions(query, form) for form in _forms(fold(keyword)))


def telling_words(title: str) -> set[str]:
    words = re.findall(r"[^\W_]+", tidy(title).casefold())
    long_enough = (word for word in words if len(word) >= _SHORTEST_WORD)
    return {word for word in long_enough if not _SMALL_WORDS.fullmatch(word)}


def _forms(word: str) -> set[str]:
    endings = (*_PLURALS, *((plural, singular) for singular, plural in _PLURALS))
    others = (word.removesuffix(old) + new for old, new in endings if word.endswith(old))
    if len(word) < _SHORTEST_WORD:
        return {word}
    return {word, *(form for form in others if len(form) >= _SHORTEST_WORD)}

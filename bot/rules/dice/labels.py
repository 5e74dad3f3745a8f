"""Telling the dice from the words around them, without losing a term."""

import re

# A label starts at the first word that is no operator and follows a finished expression.
_OPERATOR = r"(?:[kpd][hl]|r[roa]|m[ia]|df|xd|ie)(?![^\W\d_])|(?:irg?|rg|km|tl|ds) ?\d"
_WORD = rf"(?!{_OPERATOR})(?:[^\W\d_]{{2}}|[ai] [^\W\d_])"
_LABEL = re.compile(
    rf"(?<=[\w)\]%!]) (?![^\[]*\])(?=#|{_WORD}|\({_WORD}"
    rf"|\(?\d+(?:st|nd|rd|th)\b|\(\d+ {_WORD}[^()]*\)|[^\x00-\x7f]|\")",
    re.IGNORECASE,
)
_LEADING = re.compile(rf"\(({_WORD}[^()]*)\) ?(?=[\d(d])", re.IGNORECASE)
_DIE = r"\d* ?d ?(?:\d+|%|f\b)"
# "- 2 guards" reads as a dash, and "AK-47" as a hyphen.
_FURTHER_TERM = re.compile(
    rf"(?:\+| -) ?(?={_DIE})|(?:\+ ?| -)(?=\d+\b)| - (?=\d+(?:$| ?[-+]))", re.IGNORECASE
)
_NEXT_ROLL = re.compile(rf" ?; ?(?=\(?(?:\d+ ?[x# ] ?)?{_DIE}|\({_WORD})", re.IGNORECASE)
_LIKE_A_TERM = re.compile(r"\b\d*d\d|(?:^| )[-+] ?\d+\b|^[a-z]{1,3}\d+\b", re.IGNORECASE)


def rolls(text: str) -> list[str]:
    """Semicolons part rolls, except in a label that `#` begins."""
    if ";" not in text:
        return [text]
    dice, sign, label = text.partition(" #")
    *others, last = _NEXT_ROLL.split(dice)
    return [*others, last + sign + label]


def split(text: str) -> tuple[str, str]:
    """The expression and its label. Words may stand between terms: "1d8 fire + 1d6"."""
    expression, words = "", []
    if leading := _LEADING.match(text):
        words, text = [leading[1]], text[leading.end() :]
    while found := _LABEL.search(text):
        expression, rest = expression + text[: found.start()], text[found.end() :]
        term = None if rest.startswith("#") else _FURTHER_TERM.search(rest)
        label = (rest[: term.start()] if term else rest).removeprefix("#").strip()
        words.append(label[1:-1] if re.fullmatch(r"\([^()]*\)", label) else label)
        text = " " + rest[term.start() :].strip() if term else ""
    return expression + text, ", ".join(words)


def unrolled(label: str) -> str:
    """What in a label looks as if it were meant to count."""
    found = _LIKE_A_TERM.search(label)
    return label[found.start() :].strip() if found else ""

"""A sheet's figures in dice notation: "1d20+dex", or just "stealth"."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.rules.dice.notation import LONGEST, parse
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy

# Where a term begins, outside a note in square brackets, and the words that stand there.
_TERM = re.compile(r"(^|[-+*/(,;<>=]) ?((?:[^\W\d]+ ?){1,4}+)(?![^\[]*\])")


@dataclass(frozen=True)
class Figures:
    by_name: Callable[[], Mapping[str, int | str]] = dict  # few rolls need them
    usual_die: str = ""

    def written_out(self, typed: str) -> str:
        """Only as many names are replaced as it takes to read it, so a label stays a label."""
        if _is_readable(typed) or len(typed) > LONGEST:
            return typed
        known = {fold(name): (name, value) for name, value in self.by_name().items()}
        text = tidy(typed).strip("`\"'.,; ")
        while (longer := self._with_next(text, known)) and len(longer) <= LONGEST:
            if _is_readable(text := longer):
                return text
        return typed  # its refusal then quotes no figure

    def _with_next(self, text: str, known: Mapping[str, tuple[str, int | str]]) -> str:
        for found in _TERM.finditer(text):
            sign, words = found[1], found[2].split()
            for length in range(len(words), 0, -1):
                spelt = " ".join(words[:length])
                if fold(spelt) in known:
                    name, value = known[fold(spelt)]
                    before, after = text[: found.start()], text[found.start(2) + len(spelt) :]
                    is_alone = sign in ("", ";") and not re.search(r"d ?\d", after.split(";")[0])
                    if is_alone and self.usual_die and isinstance(value, int):
                        before, sign = f"{before}{sign}{self.usual_die}", "+"
                    return f"{before}{_term(sign, value)}[{name}]{after}"
        return ""


def _term(sign: str, value: int | str) -> str:
    if isinstance(value, int) and value < 0 and sign in ("+", "-"):
        return f"{'-' if sign == '+' else '+'}{-value}"
    return f"{sign}{value}"


def _is_readable(text: str) -> bool:
    try:
        parse(text)
    except Refusal:
        return False
    return True

"""Release 1's erasing by search, which can hit a bystander's words. See `bot.history.eraser`.

Finding one person's words, files and Discord ID inside stored values, and taking them out.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from typing_extensions import deprecated

from bot.engine.rows import as_json
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import QUOTE, one_line, plain, quote

ERASED = "(erased)"
DISTINCT = 8  # characters; anything shorter could as well be someone else's words
# These hold ids and the names of things in the code, which no one wrote.
_STRUCTURE = {"id", "kind", "status", "style", "key", "card", "reference", "digest", "campaign_id"}


class Scrubber:
    @deprecated("Erase by author, with bot.history.erase.forget.")
    def __init__(
        self, user_id: int, words: Iterable[str], files: Collection[str], names: Collection[str]
    ) -> None:
        """`names` are folded words of the game, such as codenames, which anyone may have typed."""
        self._user_id = user_id
        self._files = files
        self._names = names
        self._lines_by_start: defaultdict[str, set[str]] = defaultdict(set)
        for line in self.spellings(words):
            if len(line) >= DISTINCT:
                self._lines_by_start[line[:DISTINCT]].add(line)

    def spellings(self, words: Iterable[str]) -> set[str]:
        """Each line of their words, in every form that the bot stores or shows."""
        found = set()
        for text in words:
            if fold(text) in self._names or text.strip().isdigit():
                continue
            for line in (one_line(text), *text.splitlines()):
                found |= {line.strip(), plain(line), quote(line).removeprefix(QUOTE)}
        return found - {""}

    def clean(self, value: Any, own: Collection[str] = ()) -> Any:
        """`own` are spellings known to be theirs in this value, however short."""
        if isinstance(value, str):
            return self._clean_text(value, own)
        if isinstance(value, list):
            return [self.clean(each, own) for each in value if not self._is_theirs(each)]
        if isinstance(value, dict):
            return {
                key: each if key in _STRUCTURE else self.clean(each, own)
                for key, each in value.items()
            }
        return None if value == self._user_id else value

    def _is_theirs(self, value: Any) -> bool:
        is_file = isinstance(value, dict) and value.get("digest") in self._files
        return is_file or value == self._user_id

    def _clean_text(self, text: str, own: Collection[str]) -> str:
        if text.startswith('{"'):  # a stored call may carry a whole model
            try:
                return as_json(self.clean(json.loads(text), own))
            except ValueError:
                pass
        if text in STEPS:  # a stored call's name, which may hold a word that they typed
            return text
        if one_line(text) in own:
            return ERASED
        text = re.sub(f"<@{self._user_id}>|{self._user_id}", ERASED, text)
        lines = [self._clean_line(line, own) for line in text.split("\n")]
        repeated = re.escape(f"\n{QUOTE}{ERASED}")
        return re.sub(f"({re.escape(QUOTE + ERASED)})({repeated})+", r"\1", "\n".join(lines))

    def _clean_line(self, line: str, own: Collection[str]) -> str:
        quoted = line.removeprefix(QUOTE).strip()
        if line.startswith(QUOTE) and quoted and any(quoted in whole for whole in own):
            return QUOTE + ERASED
        for short in (each for each in own if len(each) < DISTINCT and each in line):
            line = re.sub(rf"(^|: |\*\*|“){re.escape(short)}(?=$|: |\*\*|”)", rf"\1{ERASED}", line)
        pieces, position, kept_from = [], 0, 0
        while position <= len(line) - DISTINCT:
            if length := self._their_words_at(line, position):
                pieces += [line[kept_from:position], ERASED]
                kept_from = position = position + length
            else:
                position += 1
        return "".join(pieces) + line[kept_from:]

    def _their_words_at(self, line: str, position: int) -> int:
        """The length of a whole line of theirs that starts here, or of one cut short."""
        longest = 0
        for whole in self._lines_by_start.get(line[position : position + DISTINCT], ()):
            cut_short = line[position:].partition("…")[0]
            if line.startswith(whole, position):
                longest = max(longest, len(whole))
            elif whole.startswith(cut_short) and len(cut_short) >= 3 * DISTINCT:
                longest = max(longest, len(cut_short))
        return longest

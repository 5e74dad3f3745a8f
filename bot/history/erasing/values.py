"""Taking one person's words, files, codenames and Discord ID out of stored values."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from pydantic import ValidationError

from bot.engine.rows import as_json
from bot.rules.kernel.authors import PASSAGE, entries_in, unsigned
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.notices import File
from bot.rules.kernel.text import plain
from bot.store import stored_json


class Eraser:
    def __init__(
        self,
        user_id: int,
        entries: Collection[int],
        codenames: Mapping[str, str],
        read_file: Callable[[str], bytes],
        marker: str,
    ) -> None:
        """`entries` are theirs, and `codenames` gives each that they chose its replacement."""
        self.new_files: list[File] = []
        self._user_id, self._entries, self._marker = user_id, entries, marker
        self._read_file = read_file
        self._account = re.compile(rf"<@!?{user_id}>|(?<!\d){user_id}(?!\d)")
        spellings = {way(old): new for old, new in codenames.items() for way in (str, plain)}
        self._codenames = {old.casefold(): new for old, new in spellings.items()}
        either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
        whole = rf"(?<![0-9A-Za-zÀ-ӿ])(?:{either})(?![0-9A-Za-zÀ-ӿ])"
        # The bot spells a codename exactly. People type it in any case.
        self._printed, self._typed = re.compile(whole), re.compile(whole, re.IGNORECASE)
        self._anywhere = re.compile(either.replace("\\\\", "\\\\+"), re.IGNORECASE)

    def may_touch(self, stored: str) -> bool:
        """Whether JSON needs a closer look. Most does not."""
        if str(self._user_id) in stored or "digest" in stored or self._anywhere.search(stored):
            return True
        return self.quotes_them(stored)

    def quotes_them(self, stored: str) -> bool:
        return any(each in self._entries for each in entries_in(stored))

    def is_theirs(self, file: Any) -> bool:
        return any(entry in self._entries for entry in file.get("entries", ()))

    def text(self, text: str) -> str:
        pieces, position = [], 0
        for passage in PASSAGE.finditer(text):
            pieces.append(self._in_our_words(text[position : passage.start()]))
            if self.quotes_them(passage[0]):
                pieces.append(self._marker if passage[2] else "")
            else:
                pieces.append(self._typed.sub(self._new_name, passage[0]))
            position = passage.end()
        return "".join(pieces) + self._in_our_words(text[position:])

    def value(self, value: Any) -> Any:
        return self._without_account(stored_json.walk(value, self.text, self._file))

    def entity(self, kind: str, entity_id: str, body: str | None) -> str | None:
        """A field that must keep its value to load keeps it."""
        if body is None or entity_id == str(self._user_id):
            return None
        if not self.may_touch(body):
            return body
        values = json.loads(body)
        original = dict(values)
        for name, erased in self.value(original).items():
            if erased != values.get(name, erased):
                try:
                    KINDS[kind].model_validate({**values, name: erased})
                except ValidationError:
                    continue
                values[name] = erased
        return body if values == original else as_json(values)

    def _in_our_words(self, text: str) -> str:
        return self._printed.sub(self._new_name, self._account.sub(self._marker, text))

    def _new_name(self, found: re.Match[str]) -> str:
        return self._codenames.get(found[0].casefold(), self._marker)

    def _file(self, file: Any) -> Any:
        """A transcript quotes several people, so it is rewritten. Any other of theirs goes."""
        if not file.get("is_signed_text"):
            is_page = file["name"].endswith(".html") and self._codenames  # a published debrief
            names_them = self._printed.search(file.get("description", "") + file["name"])
            return None if self.is_theirs(file) or is_page or names_them else file
        old = self._read_file(file["digest"]).decode(errors="replace")
        name = self._in_our_words(unsigned(file["name"]))
        if (text := self.text(old)) == old:
            return {**file, "name": name}
        self.new_files.append(new := File.of_text(name, text))
        marks = {"entries": list(new.entries), "is_signed_text": new.is_signed_text}
        return {"name": new.name, "digest": new.digest, **marks}

    def _without_account(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._without_account(each) for each in value if each != self._user_id]
        if isinstance(value, dict):
            return {key: self._without_account(each) for key, each in value.items()}
        return None if value == self._user_id else value

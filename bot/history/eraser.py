"""Taking one person's words, files and Discord ID out of stored values."""

import json
import re
from collections.abc import Collection
from typing import Any

from pydantic import ValidationError

from bot.engine.rows import as_json
from bot.history import stored_json
from bot.rules.kernel.authors import ERASED, PASSAGE, entries_in, unsigned
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.notices import File
from bot.store.scratch import Shelf


class Eraser:
    def __init__(
        self,
        user_id: int,
        entries: Collection[int],
        traced: Collection[int],
        texts: Shelf[str, str],
    ) -> None:
        """`entries` are theirs. The marks of `traced` entries were lent, and are taken off again.

        `texts` are the text files that the bot wrote, by digest.
        """
        self.new_files: list[File] = []
        self._user_id = user_id
        self._account = re.compile(rf"<@!?{user_id}>|(?<!\d){user_id}(?!\d)")
        self._entries, self._traced, self._texts = entries, traced, texts

    def may_touch(self, stored: str) -> bool:
        """Whether JSON needs a closer look. Most does not."""
        if str(self._user_id) in stored or "digest" in stored:
            return True
        return any(each in self._entries or each in self._traced for each in entries_in(stored))

    def text(self, text: str) -> str:
        pieces, position = [], 0
        for passage in PASSAGE.finditer(text):
            (entry,) = entries_in(passage[0])
            pieces.append(self._account.sub(ERASED, text[position : passage.start()]))
            if entry in self._entries:
                pieces.append(ERASED if passage[2] else "")
            else:
                pieces.append(passage[2] if entry in self._traced else passage[0])
            position = passage.end()
        return "".join(pieces) + self._account.sub(ERASED, text[position:])

    def value(self, value: Any) -> Any:
        return self._without_account(stored_json.walk(value, self.text, self._file))

    def entity(self, kind: str, entity_id: str, body: str | None, signed: str | None) -> str | None:
        """`signed` is the body as traced. A field that must keep its value to load keeps it."""
        if body is None or signed is None or entity_id == str(self._user_id):
            return None
        if not self.may_touch(signed):
            return body
        values = json.loads(body)
        original = dict(values)
        for name, erased in self.value(json.loads(signed)).items():
            if erased != values.get(name, erased):
                try:
                    KINDS[kind].model_validate({**values, name: erased})
                except ValidationError:
                    continue
                values[name] = erased
        return body if values == original else as_json(values)

    def _file(self, file: Any) -> Any:
        entries = file.get("entries", ())
        if not any(entry in self._entries for entry in entries):
            lent = entries and all(entry in self._traced for entry in entries)
            return {key: file[key] for key in ("name", "digest")} if lent else file
        text = self._texts.get(file["digest"]) if file.get("is_signed_text") else None
        if text is None:
            return None
        new = File.of_text(unsigned(file["name"]), self.text(text))
        if new.digest == file["digest"]:
            return {key: file[key] for key in ("name", "digest")}
        self.new_files.append(new)
        if not new.entries:
            return {"name": new.name, "digest": new.digest}
        return {
            "name": new.name,
            "digest": new.digest,
            "entries": list(new.entries),
            "is_signed_text": new.is_signed_text,
        }

    def _without_account(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._without_account(each) for each in value if each != self._user_id]
        if isinstance(value, dict):
            return {key: self._without_account(each) for key, each in value.items()}
        return None if value == self._user_id else value

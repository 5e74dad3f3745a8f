"""Reading a JSON text that is too long for memory, one inner value at a time."""

import json
import re
from collections.abc import Iterator
from typing import IO

LONGEST_VALUE = 16 * 2**20  # characters
_CHUNK = 2**18
_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class JsonStream:
    """Whatever is not JSON raises ValueError."""

    def __init__(self, source: IO[str]) -> None:
        self._source, self._text, self._at = source, "", 0

    def keys(self) -> Iterator[str]:
        """Of the object that comes next. Read each one's value before going on."""
        for _ in self._between("{", "}"):
            key = json.loads(self.value())
            self._expect(":")
            yield str(key)

    def elements(self) -> Iterator[str]:
        """Of the array that comes next, each as its JSON text."""
        return (self.value() for _ in self._between("[", "]"))

    def value(self) -> str:
        self._peek()
        while True:
            try:
                _, end = _DECODER.raw_decode(self._text, self._at)
            except ValueError:
                end = len(self._text)
            if end < len(self._text):  # or a number might go on in the next chunk
                start, self._at = self._at, end
                return self._text[start:end]
            if len(self._text) - self._at > LONGEST_VALUE or not self._read():
                raise ValueError("a value is damaged, or too long")

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._expect(opening)
        if self._peek() != closing:
            yield
        while self._peek() != closing:
            self._expect(",")
            yield
        self._at += 1

    def _expect(self, sign: str) -> None:
        if self._peek() != sign:
            raise ValueError(f"{sign} is missing")
        self._at += 1

    def _peek(self) -> str:
        while True:
            spaces = _SPACE.match(self._text, self._at)
            self._at = spaces.end() if spaces else self._at
            if self._at < len(self._text) or not self._read():
                return self._text[self._at : self._at + 1]

    def _read(self) -> bool:
        more = self._source.read(max(_CHUNK, len(self._text) - self._at))
        self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

"""Choosing a cleaner by what a file holds, whatever it is called."""

from dataclasses import replace
from pathlib import PurePath

from bot.cleaning import documents, images
from bot.rules.kernel.notices import File

_TEXT = {".txt", ".md", ".csv", ".tsv", ".log", ".json", ".toml"}  # it holds only what shows
_CLEANABLE = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"}


def cleaned(data: bytes) -> bytes | None:
    """None for a kind that cannot be cleaned, and for a damaged file."""
    try:
        if data.startswith(b"PK\x03\x04"):
            return documents.office(data)
        if data.startswith(b"%PDF-"):
            return documents.pdf(data)
        return images.cleaned(data)
    except Exception:  # the libraries have no one error for a damaged file
        return None


def received(file: File) -> File:
    """Someone's upload, as it is stored and passed on."""
    data = cleaned(file.data or b"")
    if data is None:
        ending = PurePath(file.name).suffix.lower()
        is_misnamed_text = ending in _CLEANABLE and _is_a_line_of_text(file.data or b"")
        return replace(file, uncleaned=not (ending in _TEXT or is_misnamed_text))
    return replace(File.of(file.name, data), description=file.description)


def _is_a_line_of_text(data: bytes) -> bool:
    return data.isascii() and data.decode().isprintable()

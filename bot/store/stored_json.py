"""Visiting the texts and files in a stored value, whatever its shape."""

import json
from collections.abc import Callable
from typing import Any, TypeAlias, get_args

from pydantic_core import to_json

from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.notices import Style

OnText: TypeAlias = Callable[[str], str]
OnFile: TypeAlias = Callable[[Any], Any]  # returns None to drop the file
# These hold ids and the names of things in the code, which nobody wrote, unless it is signed.
_STRUCTURE = {"id", "kind", "status", "key", "card", "about", "role", "picture", "seen"}


def walk(value: Any, on_text: OnText, on_file: OnFile) -> Any:
    if isinstance(value, str):
        return _text(value, on_text, on_file)
    if isinstance(value, list):
        visited = ((each, walk(each, on_text, on_file)) for each in value)
        return [new for old, new in visited if new is not None or old is None]
    if not isinstance(value, dict):
        return value
    if value.keys() >= {"name", "digest"}:
        return on_file(value)
    if value.keys() >= {"name", "args"}:  # a call
        return {**value, "args": walk(value["args"], on_text, on_file)}
    return {
        # A field's name is an identifier. Any other key is somebody's word for something.
        key if key.isidentifier() and key.islower() else on_text(key): (
            each if _is_structure(key, each) else walk(each, on_text, on_file)
        )
        for key, each in value.items()
    }


def rewritten(body: str | None, on_text: OnText, on_file: OnFile) -> str | None:
    """The JSON after a visit. If nothing changed, it is the same to the byte."""
    if body is None:
        return None
    old = json.loads(body)
    new = walk(old, on_text, on_file)
    return body if new == old else to_json(new).decode()


def _is_structure(key: str, value: Any) -> bool:
    if key == "style":  # a button's, or the words of a Style Signature
        return value in get_args(Style)
    return key in _STRUCTURE and isinstance(value, str) and not entries_in(value)


def _text(text: str, on_text: OnText, on_file: OnFile) -> str:
    if text.startswith('{"'):  # a stored call may carry a whole model
        try:
            return rewritten(text, on_text, on_file) or ""
        except (ValueError, RecursionError):
            pass
    return on_text(text)

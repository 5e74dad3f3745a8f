"""A command typed whole, as the manual prints it. Discord's own client reads one the same way."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from bot.rules.kernel.errors import Refusal

Entry: TypeAlias = Mapping[str, Any]  # a command or an option, in the preview's catalogue
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def is_one(text: str) -> bool:
    return bool(re.match(r"\s*/[a-z]", text, re.IGNORECASE))


def read(text: str, commands: Sequence[Entry], people: Mapping[int, str]) -> dict[str, Any]:
    """What the preview's own picker would send for it."""
    words = text.strip()[1:].lower().split()
    command = next((e for e in commands if words[: len(e["path"])] == e["path"]), None)
    if command is None:
        raise Refusal(f"There is no /{' '.join(words[:2])} here. Type / to see what there is.")
    options = {each["name"]: each for each in command["options"]}
    rest = "".join(text.split(maxsplit=len(command["path"]))[len(command["path"]) :])
    names = "|".join(map(re.escape, options)) or "(?!)"
    unnamed, *named = re.split(rf"(?:^|\s)({names}):", rest, flags=re.IGNORECASE)
    given = dict(zip(map(str.lower, named[::2]), named[1::2], strict=True))
    left = [name for name in options if name not in given]
    needed = [name for name in left if options[name]["required"]]
    if unnamed.strip():
        if not (filled := needed or left[:1]):
            raise Refusal(f"/{command['invocation']} has no option for “{unnamed.strip()}”.")
        given |= zip(filled, unnamed.split(maxsplit=len(filled) - 1), strict=False)
    given = {name: value.strip() for name, value in given.items() if value.strip()}
    if missing := [
        name for name, each in options.items() if each["required"] and name not in given
    ]:
        raise Refusal(f"/{command['invocation']} also needs {missing[0]}: and its value.")
    return {
        "kind": "run_command",
        "command_id": command["commandId"],
        "path": command["path"],
        "schema_fingerprint": command["schemaFingerprint"],
        "options": {name: _value(options[name], value, people) for name, value in given.items()},
    }


def _value(option: Entry, typed: str, people: Mapping[int, str]) -> str | bool:
    known: dict[str, str | bool] = {}
    for each in option["choices"]:
        known |= dict.fromkeys(
            (str(each["value"]).lower(), each["name"].lower()), str(each["value"])
        )
    if option["type"] == "boolean":
        known |= _TRUTHS
    elif option["type"] == "user":
        known = {name: str(user_id) for user_id, name in people.items()}
    if known and typed.lower().removeprefix("@") not in known:
        raise Refusal(f"{option['name']}: is one of {', '.join(known)}.")
    return known[typed.lower().removeprefix("@")] if known else typed

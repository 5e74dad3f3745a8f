"""Every name that a release's manual offered still works, and takes the same arguments."""

import json
from functools import reduce
from importlib import import_module
from itertools import takewhile

import pytest

from bot import api
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.entities import KINDS
from bot.rules.registry import RULESETS, SHIPPED
from tests.releases import manifest, server


@pytest.fixture(params=sorted(server.HERE.glob("*/manifest.json")), ids=lambda p: p.parent.name)
def released(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def takes_the_same(old, new):
    """Whether every call that fitted the old parameters fits the new, and means the same."""
    if old is None:
        return True
    if new is None:
        return False
    was, now = ({each.strip("*="): each for each in found} for found in (old, new))
    in_order = [each.rstrip("=") for each in takewhile(lambda each: each[0] != "*", old)]
    return (
        [each.rstrip("=") for each in new[: len(in_order)]] == in_order
        and was.keys() <= now.keys()
        and all(now[name].endswith("=") for name in now if was.get(name, "=").endswith("="))
    )


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["game", "text=", "*loud="], True),
        (["game", "text=", "loud=", "more="], True),
        (["game", "text", "*loud="], False),
        (["game", "words=", "*loud="], False),
        (["game", "first=", "text=", "*loud="], False),
        (["game", "text="], False),
        (["game", "text=", "*loud=", "*needed"], False),
    ],
)
def test_the_comparison_of_parameters(new, fits):
    assert takes_the_same(["game", "text=", "*loud="], new) is fits


def test_the_names_of_the_api(released):
    broken = []
    for name, old in released.get("api", {}).items():  # release 1 had none
        try:
            new = manifest.parameters(reduce(getattr, name.split("."), api))
        except AttributeError:
            broken.append(f"{name} is gone")
        else:
            if not takes_the_same(old, new):
                broken.append(f"{name} took {old}, and takes {new}")
    assert broken == []


def test_the_hosts_settings(released):
    assert set(released.get("environment", ())) <= set(manifest.environment())


async def test_commands_and_options(released):
    commands = await manifest.commands()
    for name, old_options in released["commands"].items():
        options = commands[name]
        for key, old in old_options.items():
            new, where = options[key], f"/{name} {key}"
            assert new["type"] == old["type"], where
            assert not new["choices"] or {*new["choices"]} >= {*old["choices"]} != set(), where
            assert new["least"] is None or new["least"] <= old["least"], where
            assert new["most"] is None or new["most"] >= old["most"], where
        required = {key for key, option in options.items() if option["required"]}
        assert required <= {key for key, old in old_options.items() if old["required"]}, name


def test_flags(released):
    flags = manifest.flags()
    for command, old in released["flags"].items():
        assert set(old) <= set(flags[command]), command


def test_settings(released):
    for key, old in released["settings"].items():
        assert set(old) <= set(RULESETS[key].settings.model_fields), key


def test_every_stored_field_is_still_read_or_is_converted(released):
    shapes = [import_module(f"bot.store.upgrades.{each}").SHAPES for each in SHIPPED]
    held = {kind: set(fields) for each in shapes for kind, fields in each.held.items()}
    converted = {kind for each in shapes for kind in each.converters}
    for kind, old in released["kinds"].items():
        if kind not in converted:
            fields = KINDS[kind].model_fields
            assert set(old) - held.get(kind, set()) <= set(fields), kind
            assert {name for name in fields if fields[name].is_required()} <= set(old), kind


def test_stored_calls(released):
    """A prompt or a timer may hold any step. A button that no longer fits says so."""
    for name, old in released["calls"].items():
        if not old["pressable"]:
            assert takes_the_same(old["parameters"], manifest.parameters(STEPS[name])), name

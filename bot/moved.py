"""Keeps the import paths and names of every release working, from the table in `moved.toml`."""

import sys
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.resources import files
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

_TABLE = tomllib.loads((files("bot") / "moved.toml").read_text(encoding="utf-8"))
HOMES: dict[str, list[str]] = _TABLE["modules"]
RENAMED: defaultdict[str, dict[str, str]] = defaultdict(dict)
for _old, _new in _TABLE["names"].items():
    _module, _, _name = _old.partition(":")
    RENAMED[_module][_name] = _new
_answers_for: defaultdict[str, list[str]] = defaultdict(list)  # a module, and its old paths


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in HOMES and name not in RENAMED:
            return None
        found = PathFinder.find_spec(name, path)
        if found and found.loader:
            found.loader = _Loader(found.loader)
            return found
        return ModuleSpec(name, _Loader(None), is_package=not HOMES[name])


class _Loader(Loader):
    def __init__(self, real: Loader | None) -> None:
        self._real = real

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)  # tracebacks and resources ask for the source

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        if self._real:
            self._real.exec_module(module)
        elif HOMES[old]:  # the same object, so that patching one patches both
            module = sys.modules[old] = import_module(HOMES[old][0])
        _answers_for[module.__name__].append(old)
        vars(module)["__getattr__"] = partial(_look_up, module)
        for name, new in RENAMED.get(old, {}).items():
            owner, dot, member = name.partition(".")
            if dot:
                setattr(getattr(module, owner), member, resolve_name(new))


def _look_up(module: ModuleType, name: str) -> Any:
    is_submodule = "__path__" in vars(module) and find_spec(f"{module.__name__}.{name}")
    if not (name.startswith("__") or is_submodule):
        for old in _answers_for[module.__name__]:
            if new := RENAMED.get(old, {}).get(name):
                return resolve_name(new)
            for home in map(import_module, HOMES.get(old, ())):
                if name in vars(home):
                    return vars(home)[name]
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def install() -> None:
    sys.meta_path.insert(0, _Finder())

"""Loads what play will need once the bot is up, so that neither the start nor a press waits."""

import logging
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import import_module

from bot.pictures import canvas
from bot.rules.dice import notation
from bot.rules.kernel import zones
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.ruleset import Tables
from bot.rules.registry import RULESETS

log = logging.getLogger(__name__)
_WORKER = ThreadPoolExecutor(max_workers=1)


def begin(games: Iterable[str]) -> list[Future[None]]:
    """Nothing need wait for it: whatever comes first loads what it needs."""
    return [_begin(key) for key in games]


@cache
def _begin(key: str) -> Future[None]:
    return _WORKER.submit(_warm, key)


def _warm(key: str) -> None:
    try:
        RULESETS[key].warm_up()
        for tables in Tables.__subclasses__():
            if tables is RULESETS[key].tables or tables.__module__.startswith("bot."):
                tables.shipped()
        for kind in [*KINDS.values()]:
            if kind.__module__.startswith("bot."):  # a plug-in's were built when it was checked
                kind.model_rebuild()
        notation.parse("1d6")
        zones.suggestions()
        import_module("bot.pictures.maps")
        canvas.font(canvas.SMALL)
    except Exception:
        log.exception("The data of %s cannot be loaded", key)

import gc
import logging
import os
import random
import re
import secrets
import shutil

import pytest
from hypothesis import settings
from playwright.async_api import async_playwright

from bot.demo.stage import Stage
from bot.rules.registry import RULESETS
from cogs.registry import cogs_for
from tests import quicker_simcord

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")
gc.set_threshold(50_000, 20, 100)  # collecting less often shortens the run
quicker_simcord.install()
cogs_for(RULESETS)  # tests read every game's moves and calls; test_start.py plays without this

_SLOW_FIXTURES = {"stage", "old", "host", "browser", "sandboxes", "launcher"}
_QUICK_PLAY = re.compile(r"tests/(play/test_(first_game|mail|characters)|.*/test_(page|guide))\.py")
_SLOW_FILES = re.compile("hosting/|demo/|test_plugins|play/test_erasing|danger/test_random_play")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The usual run has every rule, and a first game of each kind through Discord."""
    for item in items:
        is_slow = _SLOW_FIXTURES & {*item.fixturenames} or _SLOW_FILES.search(item.nodeid)
        if is_slow and not _QUICK_PLAY.match(item.nodeid):
            item.add_marker("long")
    # The slowest come first, so that no core is left idle at the end.
    items.sort(key=lambda e: ("phone" not in e.fixturenames, not e.get_closest_marker("long")))


@pytest.fixture
def luck(request, monkeypatch):
    """Makes a test's dice and ids the same in every run. SPYMASTER_LUCK gives it others."""
    seed = request.node.name + os.environ.get("SPYMASTER_LUCK", "")
    dice, ids = random.Random(f"dice {seed}"), random.Random(f"ids {seed}")
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: dice.randbytes(size).hex())
    monkeypatch.setattr(secrets, "token_bytes", ids.randbytes)


@pytest.fixture
async def stage(request, tmp_path, luck):
    games = "all" if request.node.get_closest_marker("every_game") else ""
    async with Stage.open(tmp_path / "spymaster.db", games) as opened:
        yield opened
        assert not opened.dice.waiting, "loaded dice were left unrolled"


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The bot answers politely when a rule crashes, so only its log shows the crash."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if "expect_errors" not in request.fixturenames:
        assert not errors, logging.Formatter().format(errors[0])


@pytest.fixture
def expect_errors():
    """Ask for this in a test that makes the bot log an error on purpose."""


@pytest.fixture
async def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH")
    async with async_playwright() as playwright:
        quiet = [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-software-rasterizer",
        ]
        chromium = await playwright.chromium.launch(executable_path=path, args=quiet)
        yield chromium
        await chromium.close()

import pytest

from bot.api import tactics
from bot.rules.kernel.events import LISTENERS
from tests.fights.arena import GAMES
from tests.fights.skirmish import Skirmish


@pytest.fixture
def table():
    return Skirmish()


@pytest.fixture(params=GAMES)
def key(request):
    return request.param


@pytest.fixture
def endings(monkeypatch):
    heard = []

    def listen(_game, ended):
        heard.append(ended)

    listen.__module__ = "bot.rules.features.listener"  # so that every game owns it
    monkeypatch.setitem(LISTENERS, tactics.Ended, [listen])
    return heard

import sys
from contextlib import closing

import pytest

from tests.loss.host import Host, Launcher


@pytest.fixture(scope="session")
def launcher(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("needs Linux, to fork the bot and limit its files")
    with closing(Launcher(tmp_path_factory.mktemp("launcher"))) as opened:
        yield opened


@pytest.fixture
async def host(launcher, tmp_path, request):
    """The bot, running. An indirect parameter names the faults to plant in it."""
    async with Host.open(launcher, tmp_path, getattr(request, "param", ())) as opened:
        yield opened

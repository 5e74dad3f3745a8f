import sys

import pytest

from tests.loss.host import Host


@pytest.fixture
async def host(tmp_path, request):
    """The bot, running. An indirect parameter names the faults to plant in it."""
    if sys.platform != "linux":
        pytest.skip("needs Linux, to fork the bot and limit its files")
    async with Host.open(tmp_path, getattr(request, "param", ())) as opened:
        yield opened

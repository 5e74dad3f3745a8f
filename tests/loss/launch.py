"""The `spymaster` command, with the stand-in as the only place that it can reach.

`python -m tests.loss.launch PORT run` runs it once. With no arguments it imports the bot once,
since imports would take most of a test's time, and then forks a `spymaster run` for every other
line of input. The line after kills it.
"""

import asyncio
import json
import os
import selectors
import signal
import sys

import discord
import yarl

from bot import subcommands  # noqa: F401  # once, for every child
from bot.cli import main
from bot.rules.registry import RULESETS
from cogs.registry import cogs_for
from tests.loss import clock
from tests.loss.plants import PLANTS


def keep_to(port):
    def refuse_others(event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
            address = arguments if event == "socket.getaddrinfo" else arguments[1]
            if tuple(address[:2]) != ("127.0.0.1", port):
                raise RuntimeError(f"{address} is not the stand-in")

    sys.addaudithook(refuse_others)
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"  # webhooks share this class
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")


def use_fast_clock():
    select = selectors.DefaultSelector.select
    selectors.DefaultSelector.select = lambda self, wait=None: select(
        self, wait and wait / clock.SPEED
    )
    asyncio.BaseEventLoop.time = lambda _loop: clock.seconds()
    discord.utils.utcnow = clock.now


def again_and_again():
    """Prints each child's id, then how it ended. The last one dies when the input closes."""
    cogs_for(RULESETS)
    while order := sys.stdin.readline():
        child = os.fork()
        if not child:
            return run_as_child(*json.loads(order))
        print(child, flush=True)
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    return 0


def run_as_child(port, database, plants):
    keep_to(port)
    use_fast_clock()
    for name in plants:
        PLANTS[name]()
    os.environ["DATABASE_PATH"] = database
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return main(["run"])


def run_once(port, *arguments):
    keep_to(int(port))
    return main(arguments)


if __name__ == "__main__":
    sys.exit(run_once(*sys.argv[1:]) if sys.argv[1:] else again_and_again())

"""The `spymaster` command, with the stand-in as the only place that it can reach.

`python -m tests.loss.launch PORT run` runs it once. With `again [PLANT]` in place of a command it
imports the bot once and forks a `spymaster run` for every other line of input, which the next line
kills: imports would otherwise take most of a test's time.
"""

import asyncio
import os
import selectors
import signal
import sys

import discord
import yarl

from tests.loss import clock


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


def again_and_again(main):
    """Prints each child's id, then how it ended. The last one dies when the input closes."""
    while sys.stdin.readline():
        child = os.fork()
        if not child:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            return main(["run"])
        print(child, flush=True)
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    return 0


def launch(port, command, *arguments):
    keep_to(int(port))
    from bot.cli import main
    from tests.loss.plants import PLANTS

    if command != "again":
        return main([command, *arguments])
    use_fast_clock()
    for name in arguments:
        PLANTS[name]()
    return again_and_again(main)


if __name__ == "__main__":
    sys.exit(launch(*sys.argv[1:]))

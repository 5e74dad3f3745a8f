"""The `spymaster` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.util import find_spec

import discord

from bot import hosting
from bot.config import Config, HostingError
from bot.rules.registry import RULESETS
from bot.store.database import StoreError


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # Never DEBUG: at that level discord.py logs what people write.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    try:
        status: int = asyncio.run(options.command(options))
    except (HostingError, StoreError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spymaster", description="A Discord bot for spy campaigns."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    commands.add_parser("run", help="connect to Discord and play").set_defaults(command=_run)
    doctor = commands.add_parser("doctor", help="check the database, the token and the intents")
    doctor.set_defaults(command=_doctor)
    demo = commands.add_parser("demo", help="practise offline, with no token")
    demo.add_argument("--print", action="store_true", help="print a scripted game and stop")
    demo.add_argument("--ruleset", choices=RULESETS, help="which game (--print plays them all)")
    demo.add_argument("--port", type=int, default=0, help="for the page; by default a free one")
    demo.set_defaults(command=_demo)
    return parser


async def _run(_options: argparse.Namespace) -> int:
    await hosting.run(Config.load())
    return 0


async def _doctor(_options: argparse.Namespace) -> int:
    return 0 if await hosting.doctor(Config.load()) else 1


async def _demo(options: argparse.Namespace) -> int:
    if find_spec("simcord") is None:
        raise HostingError('The demo needs the demo extra: run pip install ".[demo]" in a clone.')
    logging.getLogger("discord.state").setLevel(logging.ERROR)  # simcord's import sets it off
    from bot.demo import script, switchboard

    if options.print:
        for ruleset in [options.ruleset] if options.ruleset else RULESETS:
            print(await script.transcript(ruleset), end="\n\n")
        return 0
    try:
        await switchboard.Switchboard(options.ruleset or "crosses").serve(options.port)
    except (OSError, OverflowError) as error:
        raise HostingError(f"The demo cannot listen on port {options.port}: {error}.") from error
    return 0

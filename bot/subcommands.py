"""What `spymaster` can be asked to do: run, doctor, backup, restore, verify and demo."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path

import discord

from bot import hosting
from bot.config import Config, HostingError
from bot.history import archive
from bot.history.verify import verify
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import count
from bot.rules.registry import RULESETS
from bot.store.errors import StoreError


def run(arguments: Sequence[str] | None) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, TextIOWrapper):  # not every console has dice and arrows
        sys.stdout.reconfigure(errors="replace")
    # Never DEBUG: at that level discord.py logs what people write.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice
    try:
        status: int = asyncio.run(options.command(options))
    except (HostingError, StoreError, Refusal) as error:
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
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("target", nargs="?", type=Path, help="a new file, or a folder")
    backup.add_argument("--keep", type=int, help="delete all but this many of the folder's backups")
    backup.set_defaults(command=_backup)
    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("source", type=Path)
    restore.set_defaults(command=_restore)
    check = commands.add_parser("verify", help="recompute every roll of an export")
    check.add_argument("export", nargs="+", type=Path, help="the file, or all of its parts")
    check.add_argument("--seed", action="append", default=[], help="one revealed since the export")
    check.set_defaults(command=_verify)
    demo = commands.add_parser("demo", help="practise offline, with no token")
    demo.add_argument("--print", action="store_true", help="print a scripted game and stop")
    demo.add_argument("--ruleset", choices=RULESETS, help="a game's tour, in place of a solo game")
    demo.add_argument("--port", type=int, default=0, help="for the page; by default a free one")
    demo.set_defaults(command=_demo)
    return parser


async def _run(_options: argparse.Namespace) -> int:
    await hosting.run(Config.load())
    return 0


async def _doctor(_options: argparse.Namespace) -> int:
    return 0 if await hosting.doctor(Config.load()) else 1


async def _backup(options: argparse.Namespace) -> int:
    hosting.back_up(Config.load(), options.target, options.keep)
    return 0


async def _restore(options: argparse.Namespace) -> int:
    hosting.restore(Config.load(), options.source)
    return 0


async def _verify(options: argparse.Namespace) -> int:
    try:
        record = archive.dice_of(archive.in_order(options.export, Path.read_bytes))
    except OSError as error:
        raise HostingError(f"{error.filename} cannot be read: {error.strerror}.") from error
    verdict = verify(record, [fold(seed) for seed in options.seed])
    for seal in record.seals:
        print(f"Compare this with the hash that the campaign published: {seal.fingerprint}")
    for problem in verdict.problems:
        print(f"PROBLEM  {problem}")
    if verdict.unchecked:
        print(f"{count(verdict.unchecked, 'roll')} cannot be checked until the seed is revealed.")
    print(f"Checked {count(verdict.checked, 'roll')}: {count(len(verdict.problems), 'problem')}.")
    return 1 if verdict.problems else 2 if verdict.unchecked else 0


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
        await switchboard.Switchboard(options.ruleset).serve(options.port)
    except (OSError, OverflowError) as error:
        raise HostingError(f"The demo cannot listen on port {options.port}: {error}.") from error
    return 0

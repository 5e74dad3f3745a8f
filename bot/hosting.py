"""Running the bot for real, and checking that it could run."""

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord
from filelock import FileLock, Timeout

from bot.app import INTENTS, PERMISSIONS, Spymaster
from bot.client import create_bot
from bot.config import Config, HostingError
from bot.engine.engine import Engine
from bot.history import index
from bot.history.jobs import Progress
from bot.post.wakeups import backing_off
from bot.rules import registry
from bot.rules.kernel.chance import fair_draw
from bot.store import backup
from bot.store.database import Database
from bot.store.errors import StoreError

_PROGRESS_SECONDS = 2
_PORTAL = "on the Bot page of Discord's developer portal"
_BACKUPS = f"spymaster-{backup.ANY_TIME}.db"  # those that `spymaster backup` named itself
_NETWORK_FAULTS = (aiohttp.ClientError, OSError, discord.DiscordServerError)


async def run(config: Config) -> None:
    token = config.require_token()
    with _sole_owner(config.database):
        await make_ready(config.database, config.backups)
        async with create_bot(
            config.database, games=config.games, backups=config.backups, contact=config.contact
        ) as bot:
            settle_memory()
            serving = asyncio.create_task(_serve(bot, token))
            for signal_number in (signal.SIGTERM, signal.SIGINT):
                with suppress(NotImplementedError):  # Windows has only Ctrl+C
                    asyncio.get_running_loop().add_signal_handler(signal_number, serving.cancel)
            with suppress(asyncio.CancelledError):
                await serving
    print("Spymaster has stopped.")


def settle_memory() -> None:
    """The collector need not look at the code again, which held the event loop for 100 ms."""
    gc.collect()
    gc.freeze()


async def make_ready(path: Path, backups: Path | None = None) -> set[str]:
    """Upgrade, check and index the file, and say which games it holds. It is safe to stop."""
    database = Database(path, backups)
    try:
        database.backups.check_not_lost()
        if await database.is_outdated():
            print("Upgrading the database, after a backup. It is safe to stop this.", flush=True)
            await database.upgrade_apart()
        await database.open()
        await database.check()
        engine = Engine(database, discord.utils.utcnow, fair_draw)
        await engine.load()
        behind = await index.far_behind(database)
        for number, campaign_id in enumerate(behind, 1):
            await _show_indexing(engine, campaign_id, f"Campaign {number} of {len(behind)}")
        return {each.ruleset for each in engine.directory if each.is_installed}
    finally:
        await database.close()


async def doctor(config: Config) -> bool:
    """Make the checks that `run` makes, without playing, and print a line for each."""

    played: list[str] = []

    async def database() -> str:
        with _sole_owner(config.database):
            games = await make_ready(config.database, config.backups)
        played.extend(() if config.games else games)
        return f"The database {config.database} is sound."

    async def account() -> str:
        token = config.require_token()
        async with discord.Client(intents=INTENTS) as client:
            with _explained():
                await client.login(token)
            _check_intents(client, [*registry.chosen(config.games), *played])
            if client.application and client.application.bot_public:
                print(
                    f"WARNING  Anyone can add the bot to a server: turn off Public Bot {_PORTAL}."
                )
            return f"The token is {client.user}'s, and its intents are on. {_invite(client)}"

    return all([await _report(database), await _report(account)])


def back_up(config: Config, target: Path | None, keep: int | None = None) -> None:
    """With `keep`, the folder's older backups go once the new one is whole."""
    target = target or Path()
    if keep is not None and not (keep > 0 and target.is_dir()):
        raise HostingError("--keep takes a number from 1 up, and a folder that exists.")
    if target.is_dir():
        target /= f"spymaster-{_time_label()}.db"
    earlier = sorted(target.parent.glob(_BACKUPS), reverse=True)
    if keep:
        backup.Backups(config.database, config.backups).check_not_lost(earlier)
    backup.copy(config.database, target)
    print(f"Backed up to {target}. It holds every secret: keep it private.")
    if keep:
        for old in earlier[keep - 1 :]:
            if not old.samefile(config.database):
                old.unlink()


def restore(config: Config, source: Path) -> None:
    with _sole_owner(config.database):
        old = backup.restore(source, config.database, _time_label())
    print(f"Restored {config.database}." + (f" What it replaced is now {old}." if old else ""))


def _time_label() -> str:
    return f"{discord.utils.utcnow():{backup.TIME_LABEL}}"


async def _report(check: Callable[[], Awaitable[str]]) -> bool:
    try:
        print(f"ok       {await check()}")
    except (HostingError, StoreError) as error:
        print(f"PROBLEM  {error}")
        return False
    return True


async def _serve(bot: Spymaster, token: str) -> None:
    with _explained():
        await _when_reachable(lambda: _log_in(bot, token))
        bot.wanted.message_content = _check_intents(bot, bot.in_play)  # before it connects
        print(f"Spymaster is running as {bot.user}. {_invite(bot)}", flush=True)
        await _when_reachable(lambda: _connect(bot))


async def _when_reachable(attempt: Callable[[], Awaitable[None]]) -> None:
    """A computer may start the bot before its network is up."""
    for tries, seconds in enumerate(backing_off()):
        try:
            return await attempt()
        except aiohttp.ClientConnectorCertificateError:
            raise
        except _NETWORK_FAULTS:
            if not tries:
                print("Discord cannot be reached yet. I will keep trying.", flush=True)
        await asyncio.sleep(seconds)


async def _log_in(bot: discord.Client, token: str) -> None:
    try:
        await bot.login(token)
    except _NETWORK_FAULTS:
        await bot.http.close()  # each login opens a session, and closing it closes its connector
        bot.http.connector = discord.utils.MISSING
        raise


async def _connect(bot: discord.Client) -> None:
    try:
        await bot.connect()
    except AttributeError as error:  # as discord.py 2.7 ends a first attempt that fails
        if bot.ws:
            raise
        raise ConnectionError from error


def _invite(client: discord.Client) -> str:
    assert client.application_id is not None
    link = discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)
    return f"Invite it with {link}"


def _check_intents(client: discord.Client, games: Iterable[str]) -> bool:
    """Returns whether it may read rooms, which only some games need."""
    assert client.application is not None
    flags = client.application.flags
    may_read = flags.gateway_message_content or flags.gateway_message_content_limited
    must_read = any(registry.RULESETS[key].reads_rooms for key in games)
    switches = {
        "Server Members Intent": flags.gateway_guild_members or flags.gateway_guild_members_limited,
        "Message Content Intent": may_read or not must_read,
    }
    if off := [name for name, is_on in switches.items() if not is_on]:
        raise HostingError(f"Turn on the {' and the '.join(off)} {_PORTAL}.")
    return may_read


async def _show_indexing(engine: Engine, campaign_id: str, which: str) -> None:
    progress = Progress("Indexing for search")
    work = asyncio.create_task(index.catch_up(engine, campaign_id, progress))
    while not work.done():
        print(f"{which}. {progress}", flush=True)
        await asyncio.wait([work], timeout=_PROGRESS_SECONDS)
    await work


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise HostingError(f"Discord refused DISCORD_TOKEN: reset the token {_PORTAL}.") from error
    except discord.PrivilegedIntentsRequired as error:
        raise HostingError(
            f"Turn on the Server Members Intent and the Message Content Intent {_PORTAL}."
        ) from error
    except (discord.HTTPException, discord.ConnectionClosed) as error:
        raise HostingError(f"Discord would not let the bot start ({error}).") from error
    except aiohttp.ClientConnectorCertificateError as error:
        raise HostingError(
            "Python cannot check Discord's certificate, most likely for want of a certificate "
            "store: on macOS run Install Certificates.command in Python's folder, and on Linux "
            "install ca-certificates."
        ) from error
    except (aiohttp.ClientError, OSError) as error:
        raise HostingError("Discord cannot be reached: check this machine's network.") from error


@contextmanager
def _sole_owner(database: Path) -> Iterator[None]:
    """Campaigns are cached in memory, so two processes on one file would undo each other."""
    lock = FileLock(f"{database}.lock", blocking=False)
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout as error:
        raise HostingError(
            f"Another Spymaster is using {database}: stop that one first."
        ) from error
    except OSError as error:
        raise HostingError(f"The database {database} cannot be used: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()

import re
import sqlite3
import ssl
from contextlib import closing

import aiohttp
import discord
import pytest

from bot import hosting
from bot.config import Config
from bot.store.database import Database
from bot.store.errors import StoreError
from tests.loss.host import until

MAY_SEE_MEMBERS, MAY_READ_ROOMS = 1 << 15, 1 << 19


def one_sentence(result, words):
    status, output = result
    assert status == 1
    assert len(output.strip().splitlines()) == 1, output
    assert words in output


async def test_run_reads_dotenv_syncs_invites_owns_the_file_and_stops_on_sigterm(login):
    (login.folder / ".env").write_bytes(b'\xef\xbb\xbfDISCORD_TOKEN = "good.token" \r\n')
    process = await login.start("run", token=None)
    greeting = (await process.stdout.readline()).decode()
    assert "Invite it with" in greeting
    await login.discord.gateway.connected.wait()
    assert {"campaign", "mail", "gm", "roll", "solo"} <= set(login.discord.commands)
    assert "spy" not in login.discord.commands  # nobody plays Crosses yet
    granted = discord.Permissions(int(re.search(r"permissions=(\d+)", greeting)[1]))
    assert {name for name, on in granted if on} == {
        *("read_messages", "send_messages", "send_messages_in_threads", "read_message_history"),
        *("embed_links", "attach_files", "manage_channels", "manage_roles", "pin_messages"),
        "manage_webhooks",
    }
    one_sentence(await login.finish("run"), "Another Spymaster is using")

    process.terminate()
    output, _ = await process.communicate()
    assert (process.returncode, output.decode()) == (0, "Spymaster has stopped.\n")


@pytest.mark.parametrize(
    ("token", "words"), [(None, "is not set"), ("wrong", "refused DISCORD_TOKEN")]
)
async def test_a_missing_or_wrong_token(login, token, words):
    one_sentence(await login.finish("run", token=token), words)


@pytest.mark.parametrize(
    ("flags", "games", "missing"),
    [(MAY_READ_ROOMS, "", "Server Members"), (MAY_SEE_MEMBERS, "clandestine", "Message Content")],
)
async def test_an_intent_that_is_off(login, flags, games, missing):
    (login.folder / ".env").write_text(f"SPYMASTER_GAMES={games}")
    login.discord.flags = flags
    one_sentence(await login.finish("run"), f"Turn on the {missing} Intent")


async def test_a_host_without_clandestine_arts_need_not_read_rooms(login):
    (login.folder / ".env").write_text("SPYMASTER_GAMES=crosses")
    login.discord.flags = MAY_SEE_MEMBERS
    await login.start("run")
    assert await until(login.discord.gateway.connected.is_set)
    assert "spy" in login.discord.commands


async def test_an_intent_that_only_the_gateway_refuses(login):
    login.discord.gateway.close_code = 4014
    status, output = await login.finish("run")
    assert status == 1
    assert output.splitlines()[-1].startswith("Turn on the Server Members Intent")
    assert not re.search(r'File ".*", line \d+', output)


async def test_a_damaged_database_is_reported_and_left_alone(login):
    login.database.parent.mkdir()
    login.database.write_bytes(b"not a database" * 100)
    one_sentence(await login.finish("run"), "is damaged")
    assert login.database.read_bytes() == b"not a database" * 100


async def test_doctor_reports_each_check(login):
    login.discord.is_public = True
    status, output = await login.finish("doctor")
    assert (status, [line.split()[0] for line in output.splitlines()]) == (
        0,
        ["ok", "WARNING", "ok"],
    )
    assert "turn off Public Bot" in output
    assert login.discord.commands == []

    with closing(sqlite3.connect(login.database, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        status, output = await login.finish("doctor", token="wrong")
    locked, refused = output.splitlines()
    assert status == 1
    assert "locked by another program" in locked
    assert "refused DISCORD_TOKEN" in refused


async def test_doctor_names_a_missing_certificate_store(tmp_path, monkeypatch, capsys):
    async def login(*_):
        cause = ssl.SSLCertVerificationError("unable to get local issuer certificate")
        raise aiohttp.ClientConnectorCertificateError(None, cause)

    monkeypatch.setattr(discord.Client, "login", login)
    assert not await hosting.doctor(Config(token="good.token", database=tmp_path / "a.db"))
    assert "Install Certificates.command" in capsys.readouterr().out


async def test_a_database_from_a_newer_version_is_refused(tmp_path):
    database = Database(tmp_path / "a.db")
    await database.open()
    with closing(sqlite3.connect(database.path, isolation_level=None)) as raw:
        raw.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Spymaster"):
        await database.open()
    await database.close()


def test_the_environment_wins_over_dotenv_and_the_token_is_never_shown(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=from.file\nDATABASE_PATH=here.db\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", " Bot from.environment\n")
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    config = Config.load()
    assert (config.token, config.database) == ("from.environment", tmp_path / "here.db")
    assert "from.environment" not in repr(config)

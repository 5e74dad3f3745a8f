"""A game is loaded when it is first needed. Each case has a process of its own, which has none."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.script import scene
from bot.rules.registry import RULESETS, SHIPPED
from tests import stored

pytestmark = pytest.mark.long
PROGRAM = """
import asyncio, json, logging, sys
from pathlib import Path
from bot import cli, subcommands
from bot.demo.stage import Stage

def loaded(*names):
    return sorted(e for e in names if e in sys.modules or f"bot.rules.{{e}}" in sys.modules)

def games():
    return loaded("crosses", "danger", "clandestine", "topsecret", "spycraft")

async def main():
    async with Stage.open(Path(sys.argv[1])) as stage:
        ann = stage.person("ann", manage_guild=True)
        print(json.dumps({found}))

logging.basicConfig(level=logging.ERROR, format="LOGGED %(message)s")
asyncio.run(main())
"""


def in_a_new_process(database, found):
    ran = subprocess.run(
        [sys.executable, "-c", PROGRAM.format(found=found), database],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0 and "LOGGED" not in ran.stderr, ran.stderr
    return json.loads(ran.stdout)


def test_what_is_offered_before_loading_is_what_the_games_say():
    assert {key: RULESETS[key].title for key in SHIPPED if RULESETS[key].solo_starts} == SHIPPED


def test_every_game_is_offered_and_only_the_chosen_one_is_loaded(tmp_path):
    found = """[
        loaded("PIL", "lark", "babel", "icepool", "openpyxl", "pypdf", "chardet", "alembic"),
        [
            [choice.name for choice in command.get_parameter("ruleset").choices]
            for command in stage.bot.tree.walk_commands()
            if command.qualified_name in ("campaign create", "solo")
        ],
        await ann.do("help"),
        games(),
        await ann.do("campaign create", name="Cold Harbour", ruleset="danger"),
        await ann.do("danger odds", dice=3),
        games(),
    ]"""
    heavy, offered, told, before, _, odds, after = in_a_new_process(tmp_path / "new.db", found)
    assert set(heavy) <= {"PIL"}  # which simcord may load
    assert offered == [list(SHIPPED.values())] * 2
    assert all(title in told for title in SHIPPED.values())
    assert (before, after) == ([], ["danger"])
    assert "%" in odds


async def test_a_stored_campaign_has_its_game_loaded_at_the_start(stage):
    await stage.campaign("clandestine", "Heron")
    found = "[games(), stage.bot.get_cog('RoomListener') is not None]"
    async with stage.downtime():
        assert in_a_new_process(stage.database, found) == [["clandestine"], True]


async def test_an_export_of_a_game_that_is_not_loaded_is_imported(stage, tmp_path):
    await scene("crosses").opening(stage)
    await stage.gm.do("campaign export")
    ((name, data),) = await stored.downloads(stage.gm)
    (path := tmp_path / name).write_bytes(data)
    found = f"await ann.do('campaign import', file=('a.zip', Path({str(path)!r}).read_bytes()))"
    assert "is imported" in in_a_new_process(tmp_path / "abroad.db", found)

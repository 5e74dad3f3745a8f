"""Games as plug-ins: finding them, doing without one, and what their authors rely on."""

import ast
import os
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from importlib.util import find_spec
from inspect import ismodule
from pathlib import Path

import pytest
from discord import app_commands

from bot import api
from bot.demo.script import scene
from bot.rules import registry
from bot.rules.kernel.calls import STEPS
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.moves import MOVES
from tests import stored

ROOT = Path(__file__).parents[1]
WHAT_TO_INSTALL = "install the package `spymaster-crosses`"
GAME = """
from bot.api import Ruleset, Settings, Sheet, Tables

class Numbers(Tables):
    FILE, PACKAGE = "numbers.toml", __name__
    stake: int

class Whist(Ruleset):
    key, title, colour, command, player_help, gm_help = "whist", "Whist", 0, "/whist", "", ""
    sheet, settings, tables, cogs = Sheet, Settings, Numbers, __name__
    first_step = show_sheet = None

RULESET, COGS = Whist(), []
"""


def declare(folder, key, value):
    """What pip leaves behind for a package with that entry point."""
    info = folder / f"spymaster_{key}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: spymaster-{key}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[{registry.GROUP}]\n{key} = {value}\n")


@pytest.fixture
def games_with(tmp_path, monkeypatch):
    def load(source, key="whist"):
        (tmp_path / "whist").mkdir()
        (tmp_path / "whist" / "__init__.py").write_text(source)
        (tmp_path / "whist" / "numbers.toml").write_text("stake = 1")
        declare(tmp_path, key, "whist:RULESET")
        monkeypatch.syspath_prepend(tmp_path)
        return registry.Games(registry._plug_ins())

    yield load
    sys.modules.pop("whist", None)
    KINDS.pop("whist.bid", None)


def test_a_plug_in_is_found_after_the_shipped_games(games_with):
    games = games_with(GAME)
    assert list(games)[:5] == list(registry.SHIPPED)
    assert games["whist"].package == "spymaster-whist"


@pytest.mark.parametrize(
    ("spoiler", "reason"),
    [
        ("import a_missing_library", "a_missing_library"),
        ("def (", "SyntaxError"),
        ("RULESET = Whist", "must be a Ruleset"),
        ("Whist.key = 'bridge'", "whose key is whist"),
        ("del Whist.title, Whist.sheet", "lacks title and sheet"),
        ("Whist.cogs = 'whist.commands'", "module with its commands"),
        ("Whist.command = '/spy'", "another game has the command /spy"),
        ("class Bid(Sheet):\n    KIND = 'whist.bid'\n    by: Whist", "Unable to generate"),
        ("Numbers.FILE = 'lost.toml'", "lost.toml"),
    ],
)
def test_a_broken_plug_in_is_logged_and_left_out(
    games_with, caplog, expect_errors, spoiler, reason
):
    assert games_with(GAME + spoiler) == registry.RULESETS
    assert "The game whist (whist:RULESET) is left out" in caplog.text
    assert reason in caplog.text


def test_a_plug_in_cannot_take_the_key_of_a_shipped_game(games_with, caplog, expect_errors):
    assert games_with(GAME + "Whist.key = 'danger'", "danger") == registry.RULESETS
    assert "another game has its key" in caplog.text


@contextmanager
def without_crosses():
    """As if it were a plug-in that the host has removed: no rules, kinds, steps or commands."""
    with pytest.MonkeyPatch.context() as patch:
        titles = registry.RULESETS.titles
        patch.setattr(registry.RULESETS, "titles", {k: titles[k] for k in titles if k != "crosses"})
        for table, defined in (
            (KINDS, lambda kind: kind),
            (STEPS, lambda step: step.function),
            (MOVES, lambda move: move.rule),
        ):
            for name, each in list(table.items()):
                if defined(each).__module__.startswith("bot.rules.crosses."):
                    patch.delitem(table, name)
        yield


@pytest.fixture
async def under_way(stage, monkeypatch):
    """Kestrel has a wager to answer, with a reminder and a deadline."""
    monkeypatch.setattr(registry.RULESETS["crosses"], "package", "spymaster-crosses")
    await scene("crosses").opening(stage)
    await stage.mirror()
    return stage


def campaign_rows(stage):
    """All but the answer to a DM that was turned down."""
    tables = ("campaign", "entity", "journal", "file")
    letters = stored.rows(stage, "SELECT * FROM letter WHERE body NOT LIKE '%Not passed to%'")
    return [letters, *(stored.rows(stage, f"SELECT * FROM {table}") for table in tables)]


async def test_a_campaign_is_kept_while_its_game_is_missing(under_way):
    stage = under_way
    gm, ann, ben, cy = stage.people.values()
    before = campaign_rows(stage)
    with without_crosses():
        await stage.restart()
        await stage.wait(hours=24 * 8)
        stage.guild.remove_member(cy.member)
        await ann.user.send_dm("Is anyone there?")
        assert WHAT_TO_INSTALL in ann.news(ann.dms).split("\n\n")[-1]
        assert WHAT_TO_INSTALL in await ben.press("8")
        assert WHAT_TO_INSTALL in await ann.do("mail", to="GM", text="Hello?")
        for command in ("sheet", "help", "campaign leave", "campaign forget"):
            assert WHAT_TO_INSTALL in await ann.do(command), command
        for command in ("gm desk", "gm undo", "campaign end", "campaign tables", "campaign export"):
            assert WHAT_TO_INSTALL in await gm.do(command), command
        await stage.restart()
        assert campaign_rows(stage) == before

    await stage.restart()
    await ben.press("8")
    assert "tried to confuse you, and failed" in ben.reads(ben.dms)
    assert "**Owl** left the server" in await stage.mirror()


async def test_importing_a_missing_game_says_what_to_install(under_way):
    stage = under_way
    await stage.gm.do("campaign export")
    (export,) = await stored.downloads(stage.gm)
    abroad = stage.env.create_guild("Abroad")
    abroad.create_text_channel("table")
    new_gm, before = stage.person("new-gm", abroad, manage_guild=True), campaign_rows(stage)
    with without_crosses():
        await stage.restart()
        assert WHAT_TO_INSTALL in await new_gm.do("campaign import", file=export)
        assert campaign_rows(stage) == before

    await stage.restart()
    assert "is imported" in await new_gm.do("campaign import", file=export)


@pytest.mark.parametrize(
    "first",
    ["bot.api", "spymaster_heist.jobs", "spymaster_heist.cogs"],
    ids=["api", "rules", "cogs"],
)
def test_any_module_can_be_imported_first(tmp_path, first):
    declare(tmp_path, "heist", "spymaster_heist.ruleset:RULESET")
    program = f"""
import sys, {first}
assert {first.endswith("cogs")} == ("discord" in sys.modules)
from cogs.registry import cogs_for
assert "heist" in [getattr(cog, "ruleset", None) for cog in cogs_for([])]
"""
    path = os.pathsep.join(map(str, (ROOT, ROOT / "examples" / "heist" / "src", tmp_path)))
    ran = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    assert "left out" not in ran.stderr


def test_the_api_has_every_name_that_it_lists():
    assert [name for name in api.__all__ if not hasattr(api, name)] == []


def test_the_wheel_ships_its_types(tmp_path):
    offline = ["--no-build-isolation"] if find_spec("hatchling") else []
    build = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", *offline]
    subprocess.run([*build, "-w", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"bot/py.typed", "cogs/py.typed"} <= set(archive.namelist())


async def test_a_cogs_own_command_is_a_button_with_a_form_as_release_2_documented(stage):
    heard = []

    class Whist(api.GroupCog, group_name="whist", group_description="Play whist"):
        @app_commands.command()
        async def lead(
            self,
            interaction: api.Interaction,
            partner: api.Codename,
            tricks: app_commands.Range[int, 1, 13],
            acting_as: api.ActingAs = None,
        ):
            def rule(game):
                heard.append((game.me.codename, game.find_agent(partner).codename, tricks))
                return api.Notice(
                    controls=[api.command("Again", "whist lead", "partner", "tricks")]
                )

            await api.play(interaction, rule)

    heron, _ = await stage.campaign("danger", "Heron", "Owl")
    await stage.bot.add_cog(Whist(stage.bot))
    await stage.bot.tree.sync()
    await stage.gm.do("whist lead", partner="heron", tricks=2, acting_as="Owl")
    await heron.do("whist lead", partner="owl", tricks=3)
    for tricks in ("14", "13"):
        await heron.press("Again")
        await heron.fill(partner=["Owl"], tricks=tricks)
    assert heard == [("Owl", "Heron", 2), ("Heron", "Owl", 3), ("Heron", "Owl", 13)]


def test_the_games_use_only_what_the_apis_modules_export():
    modules = {name: each for name in api.__all__ if ismodule(each := getattr(api, name))}
    assert [name for name, each in modules.items() if not hasattr(each, "__all__")] == []
    private = set()
    for path in (
        p for folder in ("bot", "cogs", "examples") for p in (ROOT / folder).rglob("*.py")
    ):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        imports = (e for e in nodes if isinstance(e, ast.ImportFrom) and e.module == "bot.api")
        known = {each.name for found in imports for each in found.names} & modules.keys()
        for each in nodes:
            if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") in known:
                module = modules[each.value.id]
                if hasattr(module, each.attr) and each.attr not in module.__all__:
                    private.add(f"{each.value.id}.{each.attr}")
    assert private == set()

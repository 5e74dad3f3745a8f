"""Discord's limits on commands, which neither discord.py nor simcord checks in full."""

import re

import pytest

pytestmark = pytest.mark.every_game


def walk(node):
    yield node
    for option in node.get("options", ()):
        yield from walk(option)


def characters(command):
    return sum(
        len(node["name"] + node["description"])
        + sum(len(choice["name"] + str(choice["value"])) for choice in node.get("choices", ()))
        for node in walk(command)
    )


def depth(node):
    return max((1 + depth(o) for o in node.get("options", ()) if o["type"] in (1, 2)), default=0)


@pytest.fixture
def commands(stage):
    found = (command.to_dict(stage.bot.tree) for command in stage.bot.tree.get_commands())
    return [command for command in found if command["type"] == 1]


async def test_the_tree_is_within_discords_limits(commands):
    assert 0 < len(commands) <= 100
    for command in commands:
        assert characters(command) <= 8000, command["name"]
        assert depth(command) <= 2, command["name"]
        for node in walk(command):
            where = f"{command['name']} {node['name']}"
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]), where
            assert len(node.get("options", ())) <= 25, where
            assert len(node.get("choices", ())) <= 25, where
            assert node.get("max_length", 1) <= 6000, where
            # discord.py puts an ellipsis where a description is missing or too long.
            assert 1 <= len(node["description"]) <= 100, where
            assert not node["description"].endswith("…"), where


async def test_every_command_works_in_servers_and_in_dms(commands):
    assert {tuple(command["contexts"]) for command in commands} == {(0, 1)}

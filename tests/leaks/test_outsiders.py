"""Every command, autocomplete and control as each outsider, and holes planted for them to find."""

import pytest

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.registry import RULESETS
from cogs import mail
from tests.leaks.walk import Walk


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_outsiders_learn_nothing_and_change_nothing(stage, ruleset, monkeypatch):
    walk = Walk(stage, ruleset, monkeypatch)
    await walk.set_up()
    for command in walk.commands():
        for walker in walk.walkers():
            await walk.run(command, walker)
        for option in filter(lambda option: option.autocomplete, command.parameters):
            for walker in walk.walkers():
                await walk.complete(command, option, walker)
    for call, values in walk.controls():
        for walker in walk.walkers():
            await walk.press(call, values, walker)
    print(f"{ruleset}: {dict(walk.steps)}")
    assert not walk.faults, "\n".join(walk.faults)


async def test_missing_guards_are_found(stage, monkeypatch):
    walk = Walk(stage, "topsecret", monkeypatch)
    await walk.set_up()
    monkeypatch.setattr(Game, "require_gm", lambda *_: None)
    monkeypatch.setattr(mail, "others", lambda game, _: [a.codename for a in game.all(Agent)])
    commands = {each.qualified_name: each for each in stage.bot.tree.walk_commands()}
    dead = next(each for each in walk.walkers() if each.role == "dead agent")
    await walk.run(commands["campaign tables"], dead)
    await walk.run(commands["campaign pause"], dead)
    await walk.complete(commands["mail"], commands["mail"].get_parameter("to"), dead)
    found = "\n".join(walk.faults)
    assert "/campaign tables does not refuse the dead agent" in found
    assert "/campaign pause changes the campaign" in found
    assert "/mail to… shows Nightjar" in found

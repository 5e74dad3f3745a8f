"""Every command, autocomplete and control as each outsider, and holes planted for them to find."""

import pytest

from bot.post.render import Address
from bot.rules.features.mail import writing
from bot.rules.kernel.calls import STEPS, Call
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.registry import RULESETS
from cogs.kit.play import HANDLERS
from tests.leaks.deeds import GM, Press, Shown
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import rehearsal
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
    monkeypatch.setattr(writing, "others", lambda game: [a.codename for a in game.all(Agent)])
    commands = {each.qualified_name: each for each in stage.bot.tree.walk_commands()}
    dead = next(each for each in walk.walkers() if each.role == "dead agent")
    await walk.run(commands["campaign tables"], dead)
    await walk.run(commands["campaign pause"], dead)
    await walk.complete(commands["mail"], commands["mail"].get_parameter("to"), dead)
    found = "\n".join(walk.faults)
    assert "/campaign tables does not refuse the dead agent" in found
    assert "/campaign pause changes the campaign" in found
    assert "/mail to… shows Nightjar" in found


async def test_a_control_with_too_few_or_too_many_arguments_is_refused(sandboxes):
    played, sandbox = await rehearsal("danger"), await Sandbox.open()
    campaign_id, pressed = played.world.listing.id, 0
    for name in (*HANDLERS, *(name for name, step in STEPS.items() if step.pressable)):
        takes = (HANDLERS.get(name) or STEPS[name]).takes
        wrong = [args for args in ((), ("",) * 9) if not takes(args)]
        for args in wrong if name in HANDLERS else wrong[:1]:
            await sandbox.restore(played.moments[-1])
            address = Address(campaign_id, "", Call(name, args))
            outcome = await sandbox.perform(Press(GM, str(address), Shown(GM)))
            assert "too old to work" in outcome.shown[0].text, name
            pressed += name in HANDLERS
    assert pressed > len(HANDLERS)

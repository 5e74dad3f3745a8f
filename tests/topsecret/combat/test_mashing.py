"""Any control that was ever shown, pressed at any time: play goes on, and no card goes stale."""

from contextlib import suppress
from random import Random

import pytest

from bot.post import render
from bot.rules.features.fights import encounters, tracker
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import NOBODY, Form, Menu, Notice, for_agent
from bot.rules.kernel.prompts import Prompt
from bot.rules.topsecret.combat import wounds
from bot.rules.topsecret.models import Contest, Volley
from tests.topsecret.table import Table

STEPS = 80
RARE = ("End fight", "End the scene", "End the mission", "Next part", "Step back")


def answer(random, question):
    values = [each.value for each in question.options]
    return [random.choice(values)] if values else ["Duck"] * question.required


def use(table, random, who, control):
    """Returns the controls of the reply, after any form is filled in at random."""
    acting_as = control.acting_as.replace(NOBODY, "") if who == GM else ""
    picked = {"": random.choice(control.options).value} if isinstance(control, Menu) else {}
    reply = table.act(who, control.call.run, picked, acting_as=acting_as)
    acting_as = table.last.agent.id if who == GM and table.last.agent else ""
    if isinstance(reply, Form):
        answers = {each.key: answer(random, each) for each in reply.questions}
        reply = table.act(who, reply.call.run, answers, acting_as=acting_as)
    return for_agent(reply, acting_as).controls if isinstance(reply, Notice) else ()


def check(table):
    fight, waiting = table.get(tracker.Fight), table.all(Prompt)
    assert not fight or fight.acting or waiting
    assert waiting or (fight and fight.turn_open) or not table.gm(wounds.pending)
    assert {e.volley_id for e in table.all(Contest)} - {""} == {e.id for e in table.all(Volley)}
    live = [card for kind in ("channel", "gms", "agent") for card in table.cards(kind)]
    asked = {e.call.args[0] for c in live for e in c.controls if e.call.name == prompts.press.name}
    assert asked == {each.id for each in waiting}
    turns = [card for card in table.cards("agent") if card.title.startswith("Your turn")]
    assert len(turns) <= len(fight.acting if fight else [])
    assert not any(e.hidden and e.codename in table.read() for e in table.all(Agent))


@pytest.mark.parametrize("seed", range(3))
async def test_no_press_hangs_a_fight_or_leaves_dead_buttons(seed):
    table, random, replies = Table(seed), Random(seed), []
    table.set("Heron, Kestrel", hp=30, fortune=2)
    if seed % 3:
        table.gm(
            encounters.start, ("Blind Alley", "Bonded Warehouse")[seed % 2], with_map=seed % 3 == 1
        )
    else:
        table.scene("Night Train" if seed % 2 else "Dead Air")
    for _ in range(STEPS):
        shown = [
            control
            for out in table.said
            for control in for_agent(out.notice, out.agent.id if out.agent else "").controls
        ]
        opened = [each for prompt in table.all(Prompt) for each in prompts.buttons(prompt)]
        control = random.choice(
            random.choice([e for e in (shown, shown[-20:], replies, opened) if e])
        )
        if control.call.name in ("do", "roster.enlist") or (
            control.label in RARE and random.random() < 0.9
        ):
            continue
        for who in random.sample(["Heron", "Kestrel", GM], 3):
            with suppress(Refusal):
                replies = use(table, random, who, control)
                render.view(replies, "campaign")
                break
        check(table)

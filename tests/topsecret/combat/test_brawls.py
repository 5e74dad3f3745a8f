"""Random fights on the rules alone: whatever people do, play can go on."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.rules.features.fights import tracker
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.prompts import Prompt
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import attacks, fight, firefight, turns, wounds
from bot.rules.topsecret.missions import npcs
from bot.rules.topsecret.models import Stance
from bot.rules.topsecret.ruleset import RULESET


def brawl(seed):
    ready = ("The Ghost", "The Driver", "The Face")
    table = Harness(RULESET, *ready, seed=seed)
    for name in ready:
        table.act(name, partial(creation.pick_ready, name=name))
    for kind in ("Assassin", "Mastermind"):
        table.act(GM, lambda game, kind=kind: npcs.create(game, kind, "Mole", 1, hidden=True))
    table.npc("Porter")
    table.act(GM, lambda game: fight.start_with(game, game.roster(), ""))
    return table


def anything(random, game):
    """The GM does it, as whoever may."""
    choose, now = random.choice, tracker.running(game)
    someone = choose(game.roster()).codename
    if (open_prompts := game.all(Prompt)) and random.random() < 0.4:
        prompt = choose(open_prompts)
        game.agent = game.need(Agent, prompt.who[0])
        return prompts.answer(game, prompt.id, choose((0, 1)))
    game.agent = game.need(Agent, choose(now.acting or [choose(game.roster()).id]))
    order = choose((None, "Unarmed")), choose((True, False))
    deeds = [
        *[lambda: attacks.attack(game, someone, *order)] * 12,
        *[lambda: firefight.TRACKER.end_turn(game)] * 5,
        lambda: turns.act(game, choose(list(turns.ACTIONS))),
        lambda: wounds.inflict(game, someone, 2),
        lambda: fight.remove(game, someone),
        lambda: fight.add(game, someone),
        lambda: overrule.set_field(game, someone, choose(("reflex", "fortune", "hp")), "4"),
        lambda: overrule.set_field(game, someone, choose(("hp", "fortune")), "0"),
    ]
    return choose(deeds)()


def check_it_can_go_on(game):
    if now := tracker.current(game):
        assert now.acting or game.all(Prompt)
        assert all(game.need(Agent, each.agent_id).in_play for each in now.combatants)
        assert all(each.spent <= 10 for each in game.all(Stance))


def let_time_run_out(game):
    if tracker.current(game):
        fight.end(game)
    while prompt := game.first(Prompt):
        prompts.expire(game, prompt.id)
    assert not wounds.pending(game)


@pytest.mark.parametrize("seed", range(15))
def test_no_fight_hangs_or_names_a_hidden_npc(seed):
    table, random = brawl(seed), Random(seed)
    for _ in range(70):
        with suppress(Refusal):
            table.act(GM, partial(anything, random))
        table.act(GM, check_it_can_go_on)
    table.act(GM, let_time_run_out)
    public = "".join(notice.title + notice.text for notice in table.public())
    assert "damage" in public
    assert "Mole" not in public

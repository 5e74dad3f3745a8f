"""Random fights on the rules alone: whatever people do, play can go on."""

from datetime import UTC, datetime
from itertools import count
from random import Random

import pytest

from bot.rules.features import overrule, roster, tracker
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import Agent, Campaign
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import ONLY, State
from bot.rules.topsecret import attacks, creation, fight, npcs, stance, turns, wounds
from bot.rules.topsecret.ruleset import RULESET


class Brawl:
    def __init__(self, seed):
        campaign = Campaign(id=ONLY, name="c", ruleset="topsecret", guild_id=1, table_id=2, gms=[1])
        self.state = State([(Campaign.KIND, ONLY, campaign.model_dump_json())])
        self.dice, self.random, self.numbers = Dice(str(seed), 0), Random(seed), count(1)
        self.public = ""

    def play(self, action):
        game = Game(
            self.state,
            RULESET,
            Cause("test", user_id=1),
            number=next(self.numbers),
            real_now=datetime(2030, 1, 1, tzinfo=UTC),
            dice=self.dice,
            new_id=lambda: f"id{next(self.numbers)}",
        )
        try:
            action(game)
        except Refusal:
            game.roll_back()
            return False
        self.state.load((each.kind, each.id, each.after) for each in game.changes())
        said = (out.notice for out in game.outgoing if out.audience == "channel")
        self.public += "".join(notice.title + notice.text for notice in said)
        return True

    def set_up(self, game):
        for user_id, ready in enumerate(("The Ghost", "The Driver", "The Face"), 5):
            game.agent = game.add(Agent(codename=f"Player{user_id}", user_id=user_id))
            creation.pick_ready(game, ready)
        npcs.create(game, "Assassin", "Mole", 1, hidden=True)
        npcs.create(game, "Mastermind", "Mole", 1, hidden=True)
        roster.add_npc(game, "Porter")
        fight.start_with(game, game.roster(), "")

    def anything(self, game):
        choose, now = self.random.choice, tracker.running(game)
        someone = choose(game.roster()).codename
        if (open_prompts := game.all(Prompt)) and self.random.random() < 0.4:
            prompt = choose(open_prompts)
            game.agent = game.need(Agent, prompt.who[0])
            return prompts.answer(game, prompt.id, choose((0, 1)))
        game.agent = game.need(Agent, choose(now.acting or [choose(game.roster()).id]))
        order = attacks.Order(choose((None, "Unarmed")), choose((True, False)))
        deeds = [
            *[lambda: attacks.attack(game, someone, order)] * 12,
            *[lambda: fight.TRACKER.end_turn(game)] * 5,
            lambda: turns.act(game, choose(list(turns.ACTIONS))),
            lambda: wounds.inflict(game, someone, 2, None),
            lambda: fight.remove(game, someone),
            lambda: fight.add(game, someone, far=False),
            lambda: overrule.set_field(game, someone, choose(("reflex", "fortune", "hp")), "4"),
            lambda: overrule.set_field(game, someone, choose(("hp", "fortune")), "0"),
        ]
        return choose(deeds)()


def check_it_can_go_on(game):
    if now := tracker.current(game):
        assert now.acting or game.all(Prompt)
        assert all(game.need(Agent, each.agent_id).in_play for each in now.combatants)
        assert all(each.spent <= 10 for each in game.all(stance.Stance))


def let_time_run_out(game):
    if tracker.current(game):
        fight.end(game)
    while prompt := game.first(Prompt):
        prompts.expire(game, prompt.id)
    assert not wounds.anything_pending(game)


@pytest.mark.parametrize("seed", range(15))
def test_no_fight_hangs_or_names_a_hidden_npc(seed):
    brawl = Brawl(seed)
    assert brawl.play(brawl.set_up)
    for _ in range(70):
        brawl.play(brawl.anything)
        assert brawl.play(check_it_can_go_on)
    assert brawl.play(let_time_run_out)
    assert "damage" in brawl.public
    assert "Mole" not in brawl.public

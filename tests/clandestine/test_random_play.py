"""Whatever people press, and whoever dies meanwhile, play neither breaks nor hangs."""

import random
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count

import pytest

from bot.rules.clandestine import guards, hiring, justice, launch, minister, ransom, release
from bot.rules.clandestine.attempts import Attempt
from bot.rules.clandestine.captives import Captivity
from bot.rules.clandestine.launch import Plan
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.sheet import Character
from bot.rules.features import overrule
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.campaign import GM, Agent, Campaign
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import ONLY, State
from bot.rules.kernel.timers import Timer

MINISTER, TABLE = 99, 7
USERS = {"Heron": 1, "Kestrel": 2, "Owl": 3, "Wren": 4, "Rook": 5}


class World:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.state, self.numbers = State(), count(1)
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.state.fetched = {(kind, "") for kind in KINDS}
        self.seen = set()
        entities = [
            Campaign(
                id=ONLY, name="N", ruleset="clandestine", guild_id=1, table_id=TABLE, gms=[MINISTER]
            ),
            Agent(id="Secret", codename="Secret"),
        ]
        for name, user_id in USERS.items():
            dice = f"{self.chance.randint(1, 5)}d{self.chance.randint(20, 100)}"
            entities += [
                Agent(id=name, codename=name, user_id=user_id),
                Character(id=name, dice=dice, assassin=True, registration="R", supernatural=True),
            ]
        self.state.load((each.KIND, each.id, each.model_dump_json()) for each in entities)

    def all(self, kind):
        return list(self.state.live[kind.KIND].values())

    def act(self, user_id, action):
        number = next(self.numbers)
        game = Game(
            self.state,
            RULESET,
            Cause("Play", user_id=user_id, channel_id=TABLE),
            number=number,
            real_now=self.now,
            dice=Dice(str(self.chance.random()), 0),
            new_id=lambda: f"x{next(self.numbers)}z",
        )
        try:
            game.play(action)
        except Refusal:
            game.roll_back()
            raise
        self.state.load((change.kind, change.id, change.after) for change in game.changes())
        for out in game.outgoing:
            self.seen.add(out.notice.title.partition(":")[0].partition(" on ")[0])
            if out.audience == "channel" or out.notice.files:
                files = b"".join(file.data or b"" for file in out.notice.files)
                assert "Secret" not in f"{out.notice} {files}"

    def run_clock(self):
        """A refusal here would leave something waiting for ever."""
        if waiting := self.all(Timer):
            self.now = max(self.now, min(timer.due for timer in waiting))
            self.act(None, lambda game: timers.take_due(game).call.run(game))

    def press(self):
        if open_now := self.all(Prompt):
            prompt = self.chance.choice(open_now)
            position = self.chance.randrange(len(prompt.choices))
            user_id = {**USERS, GM: MINISTER}[self.chance.choice(prompt.who)]
            self.act(user_id, lambda game: prompts.answer(game, prompt.id, position))

    def meddle(self):
        one, two, three = self.chance.sample(list(USERS), 3)
        kind, team = self.chance.choice(["aa", "ka"]), [one, three][: self.chance.randint(1, 2)]
        plan = Plan(kind, two, None, self.chance.choice([None, "Boo"]), [], USERS.values())

        def hire_and_attempt():
            with suppress(Refusal):
                self.act(MINISTER, lambda game: minister.issue(game, kind, "Secret", two, team))
            self.act(USERS[one], lambda game: launch.attempt(game, plan))

        if self.chance.random() < 0.3:
            return hire_and_attempt()
        user_id, action = self.chance.choice(
            [
                (USERS[one], lambda game: guards.command(game, two)),
                (USERS[one], lambda game: hiring.offer(game, kind, two, [three], None)),
                (USERS[one], lambda game: ransom.negotiate(game, "Hi", None, two, three)),
                *[(USERS[one], release.ask_for_match)] * 3,
                *[(MINISTER, lambda game: justice.resurrect(game, one))] * 4,
                (MINISTER, lambda game: overrule.set_field(game, one, "alive", "no")),
                (MINISTER, lambda game: minister.lift(game, one)),
                (MINISTER, lambda game: justice.rule_on_licence(game, one, "restore")),
            ]
        )
        return self.act(user_id, action)


@pytest.mark.parametrize("seed", range(3))
def test_random_play(seed):
    world = World(seed)
    for _ in range(1000):
        if world.chance.random() < 0.1:
            world.run_clock()
        with suppress(Refusal):
            world.chance.choice([world.press, world.press, world.meddle])()
        alive = {agent.id for agent in world.all(Agent) if agent.in_play}
        open_now = {prompt.id for prompt in world.all(Prompt)}
        for attempt in world.all(Attempt):
            assert open_now & set(attempt.prompt_ids)
            assert alive >= set(attempt.engaged)
        for captivity in world.all(Captivity):
            assert alive >= set(captivity.talkers)
    assert world.seen >= {"AA", "KA", "Death match", "Transcript"}
    while world.all(Timer):
        world.run_clock()
    assert not world.all(Attempt)
    assert not world.all(Captivity)

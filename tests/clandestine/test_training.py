"""The solo training contract."""

from collections import Counter
from random import Random

import pytest

from bot.rules.clandestine.attacks import launch
from bot.rules.clandestine.models import Log
from bot.rules.clandestine.npcs.training import STARTS, Training
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.features.waiting import play_screen
from bot.rules.harness import Harness
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Form


class Trainee(Harness):
    def __init__(self, seed=0):
        super().__init__(RULESET, seed=seed, gm="solo", signs=True)
        self.name, self.random = self.start_solo(*STARTS), Random(seed)
        self.gives_up = seed % 2

    def go(self, *labels):
        for label in labels:
            self.press(self.name, label)
            self.wait()

    def stray(self):
        """Something that the lesson did not ask for."""
        target = self.random.choice(["Captain Sleet", "Alderman Tuck", "Big Agnes"])
        plan = launch.Plan("aa", target, self.random.choice(["MW", "AA-1", None]), None, [], ())
        self.act(self.name, lambda game: launch.attempt(game, plan))

    def press_anything(self):
        assert self.waiting(self.name), "nothing waits for the trainee"
        self.act(self.name, play_screen.show)
        if self.gives_up and "Move on" in [e.label for e in self.waiting(self.name)[0].choices]:
            return self.go("Move on")
        reply = self.act(
            self.name, self.random.choice(prompts.buttons(self.waiting(self.name)[0])).call.run
        )
        return isinstance(reply, Form) and self.fill(
            self.name, reply, **{reply.questions[0].key: "One.\nTwo.\n((three))"}
        )

    def play(self, strays=0.0):
        for presses in range(300):
            if self.get(Campaign).status == "ended":
                return presses
            try:
                self.stray() if self.random.random() < strays else self.press_anything()
            except Refusal:
                assert strays, "a lesson's own button was refused"
            self.wait()
        raise AssertionError("the training has stalled")

    @property
    def read(self):
        seen = self.seen_by(self.name)
        return "\n".join(f"{each.title} {each.text} {each.fields}" for each in seen)


@pytest.mark.parametrize("strays", [0, 0.15])
def test_whatever_is_pressed_it_reaches_each_verdict_and_never_stalls(strays):
    verdicts, deaths = Counter(), 0
    for seed in range(60):
        trainee = Trainee(seed)
        trainee.play(strays)
        verdicts[trainee.get(Training).fulfilled] += 1
        deaths += "wake on a slab" in trainee.read
        assert "<#" not in trainee.read and "Your training is over" in trainee.read
    assert verdicts.keys() == {0, 1, 2} and deaths


def test_the_log_counts_as_a_real_one_and_a_frivolous_reason_is_sent_back():
    trainee = Trainee()
    trainee.go("Step away", "Chat out of character", "See him out")
    assert "0 lines counted" in trainee.read and not trainee.all(Log)
    trainee.go("Make up for it")
    (log,) = trainee.all(Log)
    assert (log.target_lines, log.own_lines) == (5 + 5 + 5 + 2, 0 + 1 + 4 + 10)
    trainee.go("He jilted her")
    assert trainee.get(Training).lesson == "reason"
    assert "He jilted her" not in [each.label for each in trainee.waiting(trainee.name)[0].choices]
    trainee.go("He threatened her life")
    assert trainee.get(Training).lesson == "aa"


async def test_a_newcomer_learns_a_log_an_aa_and_a_ka_in_their_dms(stage):
    ann = stage.person("ann")
    ann.room = ann.dms
    assert "takes no seed" in await ann.do("solo", ruleset="clandestine", seed="owl")
    await ann.do("solo", ruleset="clandestine")
    await ann.press("Training contract")
    for label in ("Play the servant", "Draw him out", "Follow him", "He threatened her life"):
        await ann.press(label)
    assert "Lesson 2 of 3" in await ann.do("play")
    stage.load_dice(16, 3, 1, 60, 50, 5, 9)
    await ann.press("Make the attempt")
    await stage.wait(seconds=1)
    assert "Captain Sleet fails to dodge" in ann.reads() and "5 minutes" not in ann.reads()
    stage.load_dice(2, 3, 50, 50)
    await ann.press("Make the attempt")
    await stage.wait(seconds=1)
    await ann.press("Demand 5,000 gp")
    await stage.wait(seconds=1)
    await ann.press("Accept 800 gp")
    await stage.wait(seconds=1)
    assert "2 of 2 contracts fulfilled" in ann.reads() and "900 gp" in ann.reads()
    assert "AA contract on Captain Sleet" in await ann.do("casebook", search="Sleet")

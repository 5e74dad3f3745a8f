"""Whole missions, played by simple people. `python -m tests.danger.evenings` times them.

The clock is a model: 90 seconds to write a narration, 20 to read one and decide, 10 for a spend.
"""

import sys
from functools import partial
from random import Random
from statistics import quantiles

from bot.rules.danger import (
    buttons,
    challenges,
    dealing,
    missions,
    opening,
    overrule,
    spending,
    terms,
)
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Beat, Chain, Mission
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.sheet import SCORES
from bot.rules.features.waiting import pace
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.notices import Form

NAMES = ("Heron", "Kestrel", "Owl", "Wren", "Rook", "Swift")
WRITING, READING, SPENDING = 90, 20, 10
MOST_STEPS = 4000


class Evening(Harness):
    def __init__(self, seed, players=4, gm="bot", length=None):
        super().__init__(RULESET, *NAMES[: players * (gm != "solo")], seed=seed, gm=gm)
        self.random, self.has_gm = Random(seed), gm == "me"
        if gm == "solo":
            self.start_solo(length or "Half an hour")
            return
        lead = GM if self.has_gm else NAMES[0]
        self.act(lead, partial(pace.apply, pace="live"))
        if length:
            self.act(lead, dealing.set_length.of(length).run)
        elif self.has_gm:  # a ready mission, with the form as it comes
            self.fill(GM, self.act(GM, lambda game: missions.brief(game, "Cold Fusion")))

    @property
    def mission(self):
        return self.get(Mission) or Mission()

    @property
    def chain(self):
        return next(iter(self.all(Chain)), None)

    def play(self):
        self.seconds = 0
        for _ in range(MOST_STEPS):
            self.wait()
            if self.mission.over:
                rolls = [link for beat in self.all(Beat) for link in beat.links]
                written = sum(self.has_gm or link.who != GM for link in rolls)
                self.seconds += READING * len(rolls) + WRITING * written
                return self
            self.step()
        raise AssertionError("the mission has stalled")

    def step(self):
        latest = {agent.user_id: agent for agent in self.all(Agent)}
        for agent in latest.values():
            if not agent.in_play:
                form = self.act(agent.codename, buttons.SUCCESSOR.call.run)
                return self.fill(agent.codename, form, codename=f"{agent.codename}2")
            if not (self.sheet(agent.codename).insertion or self.chain):
                return self.act(agent.codename, self.random.choice(buttons.LEADS).call.run)
        names = [agent.codename for agent in latest.values()] + [GM] * self.has_gm
        if self.chain is None:
            return self.open(self.random.choice(names))
        who = self.random.choice([each for each in names if self.is_awaited(each)])
        return self.spend(who) if self.chain.spending else self.answer(who)

    def is_awaited(self, who):
        return any(each.about.startswith(Chain.KIND) for each in self.waiting(who))

    def open(self, who):
        winner = self.mission.winner
        if winner == GM:
            return self.fill(GM, self.act(GM, overrule.abort), text="It sinks.")
        if winner:
            return self.narrate(self.get(Agent, winner).codename, opening.final_event)
        sheet = None if who == GM else self.sheet(who)
        if sheet and sheet.bond_points < 3 and self.random.random() < 0.2:
            name = f"Q{len(sheet.bonds)}"
            return self.act(who, lambda game: opening.bond(game, name, "rival", "We meet."))
        if sheet is None or sheet.scores_left():
            return self.narrate(who, opening.event)
        return None if self.has_gm else self.act(who, buttons.TROUBLE.call.run)

    def answer(self, who):
        """Half of the free challenges with up to three dice are taken, and fewer of the rest."""
        is_free = not self.act(who, lambda game: terms.price(game, self.chain, game.actor_id))
        keen = (0.5 if is_free else 0.2) * (1 if self.chain.next_pool <= 3 else 0.3)
        if self.random.random() < keen and not self.chain.last.signature:
            return self.narrate(who, challenges.challenge)
        return self.press(who, "Pass")

    def spend(self, who):
        """They mend most complications, and sometimes fish for a six, but keep a point back."""
        link, sheet = self.chain.last, self.sheet(who)
        spare = sum(map(sheet.level, SCORES)) + sheet.bond_points - 1
        wish = 0.8 if not link.clean else 0 if link.sixes or self.chain.bond else 0.25
        if spare < 1 or self.random.random() >= wish:
            return self.press(who, "Keep the dice")
        self.seconds += SPENDING
        purses = [f"bond-{n}" for n, bond in enumerate(sheet.bonds, 1) if bond.points]
        return self.press(who, spending.LABELS["reroll"], pay=[*purses, *sheet.scores_left()][0])

    def narrate(self, who, move):
        form = self.act(who, move)
        assert isinstance(form, Form)
        answers = {"text": "Bang." * self.has_gm, "insertion": "By air.", "keep": "no"}
        answers["type"] = f"kind {self.random.random()}"[:20]
        for question in form.questions:
            if question.key in ("score", "pay"):
                answers[question.key] = self.random.choice(question.options).value
        return self.fill(who, form, **answers)


def report(first_seed, games):
    tables = [("me", 4, None), ("bot", 2, None), ("bot", 6, None)]
    tables += [("bot", 4, length) for length in list(Deck.shipped().lengths)[:3]]
    tables += [("solo", 1, length) for length in RULESET.solo_starts]
    for gm, players, length in tables:
        minutes, aborted = [], 0
        for seed in range(first_seed, first_seed + games):
            evening = Evening(seed, players, gm, length).play()
            minutes.append(evening.seconds / 60)
            aborted += evening.mission.phase == "aborted"
        low, *_, high = tenths = quantiles(minutes, n=10)
        print(
            f"gm:{gm}, {players} playing, {length or 'defaults'}: {tenths[4]:.0f} minutes "
            f"({low:.0f} to {high:.0f}), the GM wins {aborted} of {games}"
        )


if __name__ == "__main__":
    report(*map(int, sys.argv[1:]))

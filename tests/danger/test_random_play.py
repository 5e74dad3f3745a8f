"""People press whatever is offered, in any order, and the rules hold after every press."""

from collections import Counter
from functools import partial
from itertools import count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.pages import pages
from bot.rules.danger import agents, card, missions, recap
from bot.rules.danger.models import Beat, Chain, Link, Mission, Spend, remember
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.sheet import SCORES, Character, DangerSheet
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel import moves, prompts
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Form, Notice
from bot.rules.kernel.prompts import Prompt

PLAYERS = ("Heron", "Kestrel", "Owl")
WEIGHTS = {"Keep the dice": 30, "Pass": 8, "Challenge": 6, "Use a Signature": 6}
FROM_PLAY = {"event": 6, "bond": 1, "create": 1, "pass": 2, "buy": 2, "mission": 1, "successor": 1}
LONG = "*" + "\n" * 1498 + "*"  # the text that grows most when quoted


class RandomTable(Harness):
    def __init__(self, seed):
        super().__init__(RULESET, *PLAYERS, seed=seed, signs=True)
        self.random, self.codenames = Random(seed), (f"Agent {n}" for n in count(1))
        self.cards, self.bought = {}, 0
        self.attempt(GM, lambda game: missions.brief(game, "", "Go.", 25))
        for player in PLAYERS:
            self.attempt(player, agents.create)

    def attempt(self, who, action, answers=None):
        """A refusal is no fault, and a form is filled in at random."""
        try:
            reply = self.act(who, action, answers)
        except Refusal:
            assert not self.last.dice.thrown
            return None
        if isinstance(reply, Form):
            assert len(reply.questions) <= 5
            answers = {question.key: self.answer(question) for question in reply.questions}
            return self.attempt(who, reply.call.run, answers)
        return reply

    def read_messages(self):
        for out in self.said:
            assert len(pages(out.notice)) == 1
            if out.notice.card:
                self.cards[out.notice.card] = out.notice
        self.said.clear()

    def answer(self, question):
        if not question.required and self.random.random() < 0.5:
            return []
        if question.options:
            return [self.random.choice(question.options).value]
        choices = {
            "scores": ["4 3 3", "2 2 6"],
            "briefing": [LONG[:500]],
            "goal": ["25"],
            "signatures": ["5"],
            "codename": [next(self.codenames)],
            "type": ["rival", "lover", "spouse"],
            "target": ["Q", "M"],
            "insertion": ["By air."],
        }
        return [
            self.random.choice(
                choices.get(question.key, ["Bang.", LONG[: question.limit - 1] + "*"])
            )
        ]

    def step(self):
        self.read_messages()
        players = {agent.user_id: agent.codename for agent in self.all(Agent)}
        who = self.random.choice([GM, *players.values()])
        if self.random.random() < 0.04:
            self.run_clock()
            return
        live = [self.cards[p.notice.card or p.id] for p in self.all(Prompt)]
        controls = [control for notice in live for control in notice.controls]
        # Those who spend at every chance die too soon to reach the goal.
        calls = [c.call for c in controls for _ in range(WEIGHTS.get(c.label, 2))]
        carried = {"buy": [self.random.choice(SCORES)], "pass": [False]}
        for each in self.act(who, moves.open_to):
            name = each.name.removeprefix("danger")[1:]
            if name in FROM_PLAY and each.name.startswith("danger"):
                calls += [each.of(*carried.get(name, ()))] * FROM_PLAY[name]
        if calls:
            call = self.random.choice(calls)
            reply = self.attempt(who, call.run)
            self.bought += call.name == "danger.buy" and isinstance(reply, Notice)

    def check(self):
        (mission,), chains = self.all(Mission), self.all(Chain)
        beats = [beat for beat in self.all(Beat) if beat.id.startswith(f"{mission.number}:")]
        links = [link for each in [*beats, *chains] for link in each.links]
        scored = Counter()
        for beat in beats:
            clean = [link for link in beat.links if link.signature or is_clean(link.dice)]
            if clean and not beat.bond:
                scored[clean[-1].who] += clean[-1].dice.count(6)
        assert mission.gm_points == scored[GM]
        legacy = Counter()
        for sheet in sorted(self.all(DangerSheet), key=lambda sheet: sheet.order):
            agent = self.get(Agent, sheet.id)
            earned = legacy[agent.user_id] + scored[sheet.id]
            legacy[agent.user_id] = (earned - sheet.spent_points) // 2
            assert sheet.mission_points == (0 if sheet.replaced else earned - sheet.spent_points)
            assert sum(map(sheet.top, SCORES)) == 10
            assert all(0 <= sheet.level(score) <= sheet.top(score) for score in SCORES)
            assert all(0 <= bond.points <= 6 for bond in sheet.bonds)
            assert sheet.bond_points <= 9 + 6
            assert sheet.spent_points % 5 == 0
            signed = [link.score for link in links if link.who == sheet.id and link.signature]
            assert sorted(signed) == sorted(set(signed)) == sorted(sheet.used_signatures)
            assert not signed or earned >= 5  # a fifth of the goal
        for agent in self.all(Agent):
            if agent.status == "dead" and any(
                b.kind == "death" and b.who == agent.id for b in beats
            ):
                assert not self.get(DangerSheet, agent.id).scores_left()
        self.check_prompts()
        for chain in chains:
            assert all(link.dice for link in chain.links)
            assert all(link.signature or is_clean(link.dice) for link in chain.links[:-1])
            assert not any(link.spends for link in chain.links if link.who == GM)

    def check_prompts(self):
        """An open roll has one prompt to move it on, and a settled one has none."""
        chains = [prompts.key_of(chain) for chain in self.all(Chain)]
        assert len(chains) <= 1
        assert [p.about for p in self.all(Prompt) if p.about.startswith(Chain.KIND)] == chains


def is_clean(dice):
    others = [face for face in dice if face != 6]
    return len(others) == len(set(others))


def play(seed, steps):
    table = RandomTable(seed)
    for _ in range(steps):
        table.step()
        table.check()
    return table


@settings(max_examples=6)
@given(st.integers(0, 10**6))
def test_scores_and_points_stay_within_the_rules(seed):
    play(seed, 500)


def test_random_play_reaches_every_kind_of_moment():
    unreached = {"event", "bond", "death", "overdrive", "final", "signature", "purchase"}
    for seed in range(8):
        table = play(seed, 1500)
        for beat in table.all(Beat):
            unreached -= {beat.kind, *("signature" for link in beat.links if link.signature)}
        if table.bought:
            unreached.discard("purchase")
        if not unreached:
            break
    assert not unreached


def test_no_edit_by_the_gm_stops_play():
    table = RandomTable(7)
    values = ["0", "none", "99", "-1", "yes", "no", "style", "[{}]", '[{"points": 9}]', "x" * 40]
    for _ in range(400):
        table.step()
        name = table.random.choice(table.all(Agent)).codename
        field = table.random.choice(table.act(GM, overrule.field_names, {"agent": name}))
        value = table.random.choice(values)
        table.attempt(GM, partial(overrule.set_field, codename=name, field=field, value=value))
        table.act(GM, RULESET.desk)
        table.act(GM, RULESET.ties)
        table.check_prompts()


def test_the_longest_chain_and_a_long_mission_each_fit_one_message():
    table = RandomTable(1)
    who = table.agent("Heron").id
    spends = [Spend(deed="reroll", bond=Character(target="*" * 40), aside="`" * 150)] * 30
    links = [Link(who=who, text=LONG, score="style", dice=[6] * 20, spends=spends)] * 30
    chain = Chain(number=1, links=links, channel_id=1, card="card")
    assert len(pages(table.act(GM, lambda game: card.draw(game, chain, "x" * 600)))) == 1

    for _ in range(200):
        table.act(GM, partial(remember, beat=Beat(kind="event", who=who, links=links[:2])))
    table.act(GM, partial(remember, beat=Beat(kind="death", who=who)))
    (told,) = pages(table.act(GM, recap.show.of(None).run))
    assert "Heron dies" in told.text
    assert "of 201 moments" in told.text
    assert told.files[0].data.decode().count("Heron uses Style") == 200

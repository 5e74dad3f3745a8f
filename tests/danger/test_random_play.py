"""People press whatever is offered, in any order, and the rules hold after every press."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.pages import pages
from bot.rules.danger import board, buttons, card, creation, missions, recap
from bot.rules.danger.model import Beat, Chain, Link, Mission, PastMission, Spend, remember
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.sheet import SCORES, Character, DangerSheet
from bot.rules.features import overrule, roster
from bot.rules.kernel import timers
from bot.rules.kernel.campaign import GM, Agent, Campaign
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Filled, Form, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import ONLY, State

THE_GM, PLAYERS = 1, (2, 3, 4)
WEIGHTS = {"Keep the dice": 30, "Pass": 8, "Challenge": 6, "Use a Signature": 6}
LONG = "*\n" * 249 + "*"  # the text that grows most when quoted


class Table:
    """The rules without Discord or a store."""

    def __init__(self, seed):
        self.random, self.seed = Random(seed), str(seed)
        campaign = Campaign(id=ONLY, name="x", ruleset="danger", guild_id=1, table_id=1, gms=[1])
        self.state = State([(Campaign.KIND, ONLY, campaign.model_dump_json())])
        self.state.fetched |= {(Beat.KIND, ""), (PastMission.KIND, "")}
        self.now, self.numbers, self.position = datetime(2026, 1, 1, tzinfo=UTC), count(1), 0
        self.cards, self.bought = {}, 0

    def all(self, kind):
        return list(self.state.live[kind.KIND].values())

    def game(self, user=THE_GM, filled=None):
        return Game(
            self.state,
            RULESET,
            Cause("test", user_id=user, guest=True, filled=filled or Filled()),
            number=next(self.numbers),
            real_now=self.now,
            dice=Dice(self.seed, self.position),
            new_id=lambda: f"id{next(self.numbers)}",
        )

    def act(self, user, action, filled=None):
        game = self.game(user, filled)
        try:
            reply = game.play(action)
        except Refusal:
            assert not game.dice.thrown
            game.roll_back()
            return None
        self.position = game.dice.position
        self.state.load((change.kind, change.id, change.after) for change in game.changes())
        for out in game.outgoing:
            assert len(pages(out.notice)) == 1
            if out.notice.card:
                self.cards[out.notice.card] = out.notice
        if isinstance(reply, Form):
            assert len(reply.questions) <= 5
            answers = {question.key: self.answer(question) for question in reply.questions}
            return self.act(user, reply.call.run, Filled(answers))
        return reply

    def answer(self, question):
        if not question.required and self.random.random() < 0.5:
            return []
        if question.options:
            return [self.random.choice(question.options).value]
        choices = {
            "scores": ["4 3 3", "2 2 6"],
            "goal": ["25"],
            "codename": [f"Agent {next(self.numbers)}"],
            "type": ["rival", "lover", "spouse"],
            "target": ["Q", "M"],
            "insertion": ["By air."],
        }
        return [self.random.choice(choices.get(question.key, ["Bang.", LONG[: question.limit]]))]

    def step(self):
        user = self.random.choice([THE_GM, *PLAYERS])
        if self.random.random() < 0.04:
            self.now += timedelta(minutes=3)
            self.act(None, lambda game: (t := timers.take_due(game)) and t.call.run(game))
            return
        live = [self.cards[p.notice.card or p.id] for p in self.all(Prompt)]
        controls = [control for notice in live for control in notice.controls]
        # Those who spend at every chance die too soon to reach the goal.
        calls = [c.call for c in controls for _ in range(WEIGHTS.get(c.label, 2))]
        calls += [buttons.EVENT.call] * 6 + [buttons.BOND.call, buttons.BUILD.call]
        calls.append(board.buy.of(self.random.choice(SCORES)))
        if self.all(Mission)[0].over:
            calls = [buttons.BRIEF.call]
        call = self.random.choice(calls)
        reply = self.act(user, call.run)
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
            agent = self.state.live[Agent.KIND][sheet.id]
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
            assert not signed or earned >= 10
        for agent in self.all(Agent):
            if agent.status == "dead" and any(
                b.kind == "death" and b.who == agent.id for b in beats
            ):
                assert not self.state.live[DangerSheet.KIND][agent.id].scores_left()
        assert len(chains) <= 1
        for chain in chains:
            assert chain.prompt_id in self.state.live[Prompt.KIND], "nothing would move it on"
            assert all(link.dice for link in chain.links)
            assert all(link.signature or is_clean(link.dice) for link in chain.links[:-1])
            assert not any(link.spends for link in chain.links if link.who == GM)


def is_clean(dice):
    others = [face for face in dice if face != 6]
    return len(others) == len(set(others))


def seated(seed):
    table = Table(seed)
    table.act(THE_GM, lambda game: missions.brief(game, "", "Go.", 25))
    for user in PLAYERS:
        table.act(user, lambda game, user=user: roster.join(game, f"Player {user}"))
        table.act(user, creation.ask_sheet)
    return table


def play(seed, steps):
    table = seated(seed)
    for _ in range(steps):
        table.step()
        table.check()
    return table


@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_scores_and_points_stay_within_the_rules(seed):
    play(seed, 500)


def test_random_play_reaches_every_kind_of_moment():
    tables = [play(seed, 2000) for seed in range(2)]
    beats = [beat for table in tables for beat in table.all(Beat)]
    assert {beat.kind for beat in beats} >= {"event", "bond", "death", "overdrive", "final"}
    assert any(link.signature for beat in beats for link in beat.links)
    assert any(table.bought for table in tables)


def test_no_edit_by_the_gm_stops_play():
    table = seated(7)
    values = ["0", "none", "99", "-1", "yes", "no", "style", "[{}]", '[{"points": 9}]', "x" * 40]
    for _ in range(400):
        table.step()
        name = table.random.choice(table.all(Agent)).codename
        field = table.random.choice(table.act(THE_GM, lambda g, n=name: overrule.field_names(g, n)))
        value = table.random.choice(values)
        table.act(THE_GM, lambda g, edit=(name, field, value): overrule.set_field(g, *edit))
        table.act(THE_GM, lambda game: RULESET.desk(game) and RULESET.ties(game) and None)
        for chain in table.all(Chain):
            assert chain.prompt_id in table.state.live[Prompt.KIND]


def test_the_longest_chain_and_a_long_mission_each_fit_one_message():
    table = seated(1)
    game, who = table.game(), table.all(Agent)[0].id
    spends = [Spend(deed="reroll", bond=Character(target="*" * 40), aside="`" * 150)] * 30
    links = [Link(who=who, text=LONG, score="style", dice=[6] * 20, spends=spends)] * 30
    chain = Chain(number=1, links=links, channel_id=1, card="card")
    assert len(pages(card.draw(game, chain, "x" * 600))) == 1

    for _ in range(200):
        remember(game, Beat(kind="event", who=who, links=links[:2]))
    remember(game, Beat(kind="death", who=who))
    (told,) = pages(recap.show(game, None))
    assert "Player 2 dies" in told.text
    assert "of 201 moments" in told.text
    assert told.files[0].data.decode().count("Player 2 uses Style") == 200

"""The tracker on its own, under a toy game."""

from datetime import UTC, datetime
from itertools import count
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.pages import pages
from bot.rules.features import tracker
from bot.rules.kernel.campaign import Agent, Campaign
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.state import ONLY, State


class Toy(tracker.Tracker):
    def __init__(self):
        super().__init__("toy")
        self.held = False
        self.doomed_on_turn = set()
        self.doomed_after_turn = set()
        self.turns = []

    def line(self, game, agent):
        return "standing" * 30 if len(agent.codename) > 30 else "standing"

    def gm_line(self, game, agent):
        return "HP 77"

    def on_turn(self, game, agent):
        self.turns.append(agent.id)
        if agent.id in self.doomed_on_turn:
            self.drop(game, agent)

    def after_turn(self, game):
        for agent_id in sorted(self.doomed_after_turn):
            self.drop(game, game.need(Agent, agent_id))

    def is_held(self, game):
        return self.held


class Brawl:
    """Names that start with N are NPCs, and with H hidden ones."""

    def __init__(self, together=False, **initiatives):
        campaign = Campaign(id=ONLY, name="c", ruleset="toy", guild_id=1, table_id=2, gms=[1])
        ids = count()
        self.game = Game(
            State([(Campaign.KIND, ONLY, campaign.model_dump_json())]),
            SimpleNamespace(key="toy"),
            Cause("test", user_id=1),
            number=1,
            real_now=datetime(2030, 1, 1, tzinfo=UTC),
            dice=Dice("seed", 0),
            new_id=lambda: f"id{next(ids)}",
        )
        self.toy = Toy()
        self.toy.ties_act_together = together
        self.fight = self.toy.open(self.game)
        for name, initiative in initiatives.items():
            self.join(name, initiative)
        self.toy.begin(self.game)

    def join(self, name, initiative, tiebreak=0):
        user_id = None if name[0] in "NH" else 5
        agent = self.game.add(Agent(id=name, codename=name, user_id=user_id, hidden=name[0] == "H"))
        self.toy.join(self.game, agent, initiative, tiebreak)

    def drop(self, name):
        self.toy.drop(self.game, self.game.need(Agent, name))

    def end_turn(self, name=None, button=None):
        self.game.is_gm, self.game.agent = not name, name and self.game.need(Agent, name)
        (button or tracker.end_turn_button(self.fight)).call.run(self.game)
        return self.fight.round, self.fight.acting

    def sent(self, audience):
        return [out.notice for out in self.game.outgoing if out.audience == audience]


def test_ties_go_one_after_another_by_tiebreak_then_arrival():
    brawl = Brawl(A=9, B=5, C=5)
    brawl.join("D", 5, tiebreak=2)
    turns = [brawl.end_turn() for _ in range(4)]
    assert turns == [(1, ["D"]), (1, ["B"]), (1, ["C"]), (2, ["A"])]


def test_simultaneous_ties_wait_for_each_other():
    brawl = Brawl(together=True, A=8, B=8, C=6)
    assert brawl.fight.acting == ["A", "B"]
    assert brawl.end_turn("B") == (1, ["A"])
    assert brawl.end_turn("A") == (1, ["C"])


def test_the_gm_ends_the_npcs_part_of_a_tie_before_a_players():
    brawl = Brawl(together=True, A=8, Nia=8, C=6)
    assert brawl.end_turn() == (1, ["A"])
    assert brawl.end_turn() == (1, ["C"])


def test_nobody_ends_anothers_turn_and_a_double_press_ends_one():
    brawl = Brawl(A=8, B=6, C=4)
    with pytest.raises(Refusal, match="not B's turn"):
        brawl.end_turn("B")
    pressed = tracker.end_turn_button(brawl.fight)
    brawl.end_turn(button=pressed)
    with pytest.raises(Refusal, match="already ended"):
        brawl.end_turn(button=pressed)
    assert brawl.fight.acting == ["B"]


def test_a_newcomer_waits_a_round_only_if_their_place_has_gone_by():
    brawl = Brawl(together=True, A=8, B=4)
    brawl.join("Fast", 10)
    brawl.join("Same", 8)
    brawl.join("Slow", 6)
    assert brawl.fight.acting == ["A", "Same"]
    assert [brawl.end_turn() for _ in range(3)] == [(1, ["Slow"]), (1, ["B"]), (2, ["Fast"])]


def test_a_changed_initiative_gives_no_second_turn():
    brawl = Brawl(A=8, B=6)
    brawl.end_turn()
    brawl.join("A", 1)
    assert brawl.end_turn() == (2, ["B"])


def test_dropping_out_passes_the_turn_and_the_last_ends_the_fight():
    brawl = Brawl(A=8, B=6)
    brawl.drop("A")
    assert brawl.fight.acting == ["B"]
    brawl.drop("B")
    assert tracker.current(brawl.game) is None
    assert not any(card.controls for card in brawl.sent("channel") + brawl.sent("gms"))


def test_deaths_inside_hooks_skip_nobody():
    brawl = Brawl(A=9, B=8, C=7, D=6, E=5)
    brawl.toy.doomed_after_turn, brawl.toy.doomed_on_turn = {"B"}, {"C"}
    assert brawl.end_turn() == (1, ["D"])
    assert brawl.toy.turns == ["A", "C", "D"]


def test_a_hold_keeps_the_next_turn_back():
    brawl = Brawl(A=8, B=6)
    brawl.toy.held = True
    assert brawl.end_turn() == (1, [])
    brawl.toy.held = False
    brawl.toy.carry_on(brawl.game)
    assert brawl.fight.acting == ["B"]


def test_the_table_sees_no_npc_figure_and_no_hidden_name():
    brawl = Brawl(Hawk=41, Nia=32, A=23)
    public, secret = brawl.sent("channel")[-1].text, brawl.sent("gms")[-1].text
    assert "**Unknown 1** · standing" in public
    assert "**Nia** · standing" in public
    assert "**A** (23)" in public
    for hidden in ("Hawk", "41", "32", "77"):
        assert hidden in secret
        assert hidden not in public
    with pytest.raises(Refusal, match=r"Now acting: Unknown 1\.$"):
        brawl.end_turn("A")


def test_a_full_fight_fits_one_message_and_takes_no_more():
    brawl = Brawl(together=True, **{f"{n:032}": 5 for n in range(tracker.MOST_COMBATANTS)})
    assert len(pages(brawl.sent("channel")[-1])) == 1
    with pytest.raises(Refusal, match="25 combatants"):
        brawl.join("Late", 1)


@given(
    st.booleans(),
    st.lists(st.tuples(st.sampled_from("ABCD"), st.sampled_from(["end", "drop", 1, 2, 3]))),
)
def test_whatever_happens_someone_acts_and_one_card_is_live(together, deeds):
    brawl = Brawl(together, A=2, B=2, Nia=1)
    for name, deed in deeds:
        if deed == "end":
            brawl.end_turn()
        elif deed != "drop":
            brawl.join(name, deed)
        elif brawl.fight.place_of(name):
            brawl.drop(name)
        assert len(brawl.fight.acting) == 1 or (together and brawl.fight.acting)
        assert sum(bool(card.controls) for card in brawl.sent("channel")) == 1

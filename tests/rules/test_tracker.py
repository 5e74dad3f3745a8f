"""The tracker on its own, under a toy game."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.pages import pages
from bot.rules.features.fights import tracker
from bot.rules.harness import Harness
from bot.rules.kernel.authors import entries_in, signed
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal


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


class Brawl(Harness):
    """Names that start with N are NPCs, and with H hidden ones. Each is its agent's id too."""

    def __init__(self, together=False, **initiatives):
        super().__init__(
            SimpleNamespace(key="toy", owns=lambda each: ".kernel." in each.__module__), signs=True
        )
        self.toy = Toy()
        self.toy.ties_act_together = together
        self.act(GM, self.toy.open)
        for name, initiative in initiatives.items():
            self.enter(name, initiative)
        self.act(GM, self.toy.begin)

    @property
    def fight(self):
        return self.get(tracker.Fight)

    def enter(self, name, initiative, tiebreak=0):
        if not self.get(Agent, name):
            user_id = None if name[0] in "NH" else 100 + len(self.all(Agent))
            self.add(Agent(id=name, codename=name, user_id=user_id, hidden=name[0] == "H"))
        self.act(GM, lambda game: self.toy.join(game, self.agent(name), initiative, tiebreak))

    def drop(self, name):
        self.act(GM, lambda game: self.toy.drop(game, self.agent(name)))

    def end_turn(self, name=GM, button=None):
        self.act(name, (button or tracker.end_turn_button(self.fight)).call.run)
        return self.fight.round, self.fight.acting

    def cards(self, audience):
        """As each looks now."""
        sent = (out.notice for out in self.said if out.audience == audience)
        return list({notice.card: notice for notice in sent}.values())


def test_ties_go_one_after_another_by_tiebreak_then_arrival():
    brawl = Brawl(A=9, B=5, C=5)
    brawl.enter("D", 5, tiebreak=2)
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
    brawl.enter("Fast", 10)
    brawl.enter("Same", 8)
    brawl.enter("Slow", 6)
    assert brawl.fight.acting == ["A", "Same"]
    assert brawl.end_turn() == (1, ["Same"])
    assert [brawl.end_turn() for _ in range(3)] == [(1, ["Slow"]), (1, ["B"]), (2, ["Fast"])]


def test_a_changed_initiative_gives_no_second_turn():
    brawl = Brawl(A=8, B=6)
    brawl.end_turn()
    brawl.enter("A", 1)
    assert brawl.end_turn() == (2, ["B"])


def test_dropping_out_passes_the_turn_and_the_last_ends_the_fight():
    brawl = Brawl(A=8, B=6)
    brawl.drop("A")
    assert brawl.fight.acting == ["B"]
    brawl.drop("B")
    assert brawl.fight is None
    assert not any(card.controls for card in brawl.cards("channel") + brawl.cards("gms"))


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
    brawl.act(GM, brawl.toy.carry_on)
    assert brawl.fight.acting == ["B"]


def test_the_table_sees_no_npc_figure_and_no_hidden_name():
    brawl = Brawl(Hawk=41, Nia=32, A=23)
    public, secret = brawl.cards("channel")[-1].text, brawl.cards("gms")[-1].text
    assert "**Unknown 1** · standing" in public
    assert "**Nia** · standing" in public
    assert "**A** (23)" in public
    for hidden in ("Hawk", "41", "32", "77"):
        assert hidden in secret
        assert hidden not in public
    with pytest.raises(Refusal, match=r"Now acting: Unknown 1\.$"):
        brawl.end_turn("A")


def test_a_typed_name_is_the_gms_and_a_stored_one_keeps_its_author():
    brawl = Brawl(A=8)
    brawl.act(GM, brawl.toy.end)
    brawl.act(GM, lambda game: brawl.toy.open(game, "On the roof"))
    assert entries_in(brawl.cards("channel")[-1].title) == {brawl.last.number}
    brawl.act(GM, brawl.toy.end)
    brawl.act(GM, lambda game: brawl.toy.open(game, default=signed("In the cellar", 1)))
    assert entries_in(brawl.fight.name) == {1}


def test_a_full_fight_fits_one_message_and_takes_no_more():
    brawl = Brawl(together=True, **{f"{n:032}": 5 for n in range(tracker.MOST_COMBATANTS)})
    assert len(pages(brawl.cards("channel")[-1])) == 1
    with pytest.raises(Refusal, match="25 combatants"):
        brawl.enter("Late", 1)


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
            brawl.enter(name, deed)
        elif brawl.fight.place_of(name):
            brawl.drop(name)
        assert len(brawl.fight.acting) == 1 or (together and brawl.fight.acting)
        assert sum(bool(card.controls) for card in brawl.cards("channel")) == 1

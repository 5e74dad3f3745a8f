import pytest

from bot.rules.features.fights import effect_moves, order
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.fights.skirmish import TOY


def test_an_effect_touches_only_its_rolls_and_shows_on_the_tracker(table):
    table.start("Ann", "Ben")
    table.do(GM, effect_moves.apply, "ann, BEN", "Smoke", -3, "attack")
    table.do(GM, effect_moves.apply, "Ben", "rattled")
    assert table.terms("Ann", "attack") == [("Smoke", -3)]
    assert dict(table.terms("Ben", "attack")) == {"Smoke": -3, "Rattled": -2}
    assert table.terms("Ben", "defense") == []
    assert "*Smoke* (−3 attack)" in table.public()[-1].text


def test_an_effect_runs_out_at_the_point_of_the_order_where_it_began(table):
    table.start("Ann", "Ben", "Cy")
    table.turns(1)
    table.do(GM, effect_moves.apply, "Cy", "Rattled", rounds=1)
    assert table.turns(2) == [(1, "Cy"), (2, "Ann")]
    assert table.terms("Cy", "checks") == [("Rattled", -2)]
    assert table.turns(1) == [(2, "Ben")]
    assert table.terms("Cy", "checks") == []


def test_an_effect_keeps_its_length_when_the_one_who_began_it_drops_out(table):
    table.start("Ann", "Ben", "Cy")
    table.turns(1)
    table.do(GM, effect_moves.apply, "Ann", "Rattled", rounds=1)
    table.do(GM, TOY.drop, table.agent("Ben"))
    assert table.turns(1) == [(2, "Ann")]
    assert table.terms("Ann", "attack")
    table.turns(1)
    assert not table.terms("Ann", "attack")


def test_cover_replaces_cover_and_ends_with_the_fight(table):
    table.start("Ann", "Ben")
    table.do(GM, effect_moves.apply, "Ann", "Bunker")
    table.do("Ann", effect_moves.apply, "Ann", "low wall")
    assert table.terms("Ann", "defense") == [("Low wall", 2)]
    table.act(GM, TOY.end)
    assert table.terms("Ann", "defense") == []


@pytest.mark.parametrize("wish", [("Ann", "Bunker"), ("Ben", "Low wall"), ("Ann", "Low wall", 9)])
def test_a_player_takes_only_their_own_ready_effects(table, wish):
    with pytest.raises(Refusal, match="Only this campaign's GM"):
        table.do("Ann", effect_moves.apply, *wish)


def test_a_player_cannot_shake_off_what_the_gm_put_on(table):
    table.do(GM, effect_moves.apply, "Ann", "Rattled")
    assert "Rattled" in table.seen_by("Ann")[-1].text
    with pytest.raises(Refusal, match="Only this campaign's GM"):
        table.do("Ann", effect_moves.clear, "Ann")
    table.do(GM, effect_moves.clear, "Ann", "rattled")
    assert table.terms("Ann", "attack") == []


def test_a_secret_timer_goes_off_for_the_gm_alone(table):
    table.start("Ann", "Ben")
    table.do(GM, order.add_thing, "Bomb", 2, secret=True)
    table.do(GM, order.add_thing, "Lift", 1)
    table.turns(3)
    assert [thing.name for thing in table.fight.things] == ["Bomb"]
    table.turns(1)
    assert "Bomb: time is up" in [notice.title for notice in table.seen_by(GM)]
    assert "Lift: time is up" in table.said_in_public()
    assert "Bomb" not in table.said_in_public()

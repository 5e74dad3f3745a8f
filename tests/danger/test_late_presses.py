"""A second or a late press acts once, and no card offers what is over."""

import pytest

from bot.rules.danger import buttons, missions, overrule
from bot.rules.danger.models import Mission
from bot.rules.danger.ruleset import RULESET
from bot.rules.danger.sheet import Bond
from bot.rules.danger.tables import DangerSettings, DangerTables
from bot.rules.features.gm import overrule as sheets
from bot.rules.features.people import roster
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import HouseTables, shipped_text
from bot.rules.kernel.state import ONLY
from tests.danger.table import Table


@pytest.fixture
def table():
    return Table()


def offered(table, who, label):
    def moves(game):
        return RULESET.gm_moves(game) if who == GM else RULESET.moves(game, game.me)

    return next(each.call.run for each in table.act(who, moves) if each.label == label)


def newest(table, title):
    return next(each for each in table.seen_by(GM)[::-1] if each.title.startswith(title))


def next_mission(table):
    table.abort()
    table.act(GM, lambda game: missions.brief(game, "Fire", "Again.", 20))


def rejoin(table, codename):
    table.act(None, roster.join.of(codename).run, user_id=10, guest=True)


def test_a_double_tap_buys_one_point(table):
    table.edit("Heron", action=1, mission_points=12)
    buy = offered(table, "Heron", "Buy 1 Action for 5")
    table.act("Heron", buy)
    with pytest.raises(Refusal, match="has changed") as refused:
        table.act("Heron", buy)
    assert table.sheet("Heron").action == 2
    table.act("Heron", refused.value.screen.controls[0].call.run)
    assert (table.sheet("Heron").action, table.sheet("Heron").mission_points) == (3, 2)


@pytest.mark.parametrize("label", ["Settle the roll", "Strike the roll out"])
def test_a_late_ruling_spares_the_next_roll(table, label):
    table.event("Heron", 3)
    rule = offered(table, GM, label)
    table.act(GM, rule)
    table.event("Owl", 6)
    with pytest.raises(Refusal, match="no longer open"):
        table.act(GM, rule)
    assert table.chain.last.dice == [6]


@pytest.mark.parametrize("button", [buttons.BRIEF, buttons.ABORT])
def test_a_form_of_the_last_mission_spares_the_next(table, button):
    form = table.act(GM, button.call.run)
    next_mission(table)
    with pytest.raises(Refusal, match="has changed"):
        table.fill(GM, form, text="It sinks.")
    assert (unsigned(table.get(Mission).title), table.get(Mission).over) == ("Fire", False)


def test_the_lead_does_not_change_hands_to_the_winner(table):
    table.act(GM, lambda game: overrule.name_winner(game, "Heron"))
    with pytest.raises(Refusal, match="Heron already"):
        table.act(GM, lambda game: overrule.name_winner(game, "Heron"))


def test_an_old_briefing_and_an_old_death_say_how_things_stand(table):
    table.edit("Heron", mission_points=9)
    table.act(GM, lambda game: sheets.set_field(game, "Heron", "alive", "no"))
    table.act(GM, lambda game: sheets.set_field(game, "Owl", "alive", "no"))
    death = newest(table, "Your agent Heron")
    assert "starts with 4" in death.text
    table.act(GM, lambda game: sheets.set_field(game, "Owl", "alive", "yes"))
    assert not newest(table, "Your agent Owl").controls
    next_mission(table)
    now = newest(table, "Your agent Heron")
    assert now.card == death.card and "no mission points" in now.text and now.controls
    old = next(each for each in table.public()[::-1] if each.card == "danger-briefing-1")
    assert old.text.endswith("This mission is over.") and not old.controls


def test_whoever_rejoins_is_on_the_scoreboard_and_in_the_window(table):
    table.edit("Heron", mission_points=9)
    table.act("Heron", roster.leave)
    table.event("Owl", 3, keep="yes")
    assert "Heron" not in newest(table, "Scoreboard").text
    rejoin(table, "Heron")
    assert "**Heron: 9**" in newest(table, "Scoreboard").text and table.waiting("Heron")


def test_leaving_does_not_dodge_a_deadly_roll(table):
    bonds = [Bond(target="Q", type="rival", points=1)]
    table.edit("Heron", action=0, gadgets=0, style=0, mission_points=9, bonds=bonds)
    table.event("Owl", 3, keep="yes")
    table.load_dice(2, 2)
    table.press("Heron", "Challenge", score="style", text="No.")
    table.act("Heron", roster.leave)
    with pytest.raises(Refusal, match="not available"):
        rejoin(table, "Heron")
    rejoin(table, "Swift")
    table.build("Swift")
    assert table.sheet("Swift").mission_points == 4


@pytest.mark.parametrize(
    ("who", "label"), [("Owl", "Challenge"), (GM, "Settle the roll"), (GM, "Strike the roll out")]
)
def test_a_button_of_one_roll_spares_the_challenge_that_followed(table, who, label):
    table.event("Heron", 3, keep="yes")
    press = offered(table, who, label)
    table.load_dice(6, 1)
    table.press("Wren", "Challenge", score="style", text="No.", keep="yes")
    with pytest.raises(Refusal, match="has changed") as refused:
        table.act(who, press)
    screen = refused.value.screen
    assert "Wren rolled `6`⭐ `1`" in screen.text and "costs a score point" in screen.text
    assert table.act(who, next(each for each in screen.controls if each.label == label).call.run)


@pytest.mark.parametrize("change", ["price", "deadly"])
def test_a_challenge_whose_stakes_changed_keeps_its_text_and_rolls_nothing(table, change):
    table.event("Heron", 3, keep="yes")
    form = table.act("Owl", buttons.CHALLENGE.call.run)
    if change == "price":
        table.act(GM, lambda game: overrule.name_winner(game, "Heron"))
    else:
        table.edit("Owl", action=0, gadgets=0, style=0)
    reply = table.fill("Owl", form, score="style", text="Not so fast.")
    assert "changed" in reply.text and len(table.chain.links) == 1
    table.load_dice(1, 2)
    table.fill("Owl", table.act("Owl", reply.controls[0].call.run))
    assert unsigned(table.chain.last.text) == "Not so fast."


def test_a_spend_never_pays_from_another_bond_than_it_showed(table):
    bonds = [Bond(target=name, type="rival", points=2) for name in "QM"]
    table.edit("Heron", bonds=bonds)
    table.event("Heron", 3)
    form = table.open_form("Heron", "Add a die")
    table.edit("Heron", bonds=bonds[::-1])
    with pytest.raises(Refusal, match="has changed") as refused:
        table.fill("Heron", form, pay="bond-1")
    assert table.sheet("Heron").bond_points == 4
    assert "Add a die" in [each.label for each in refused.value.screen.controls]


def test_an_offer_to_buy_holds_only_at_its_price(table):
    table.edit("Heron", action=1, mission_points=12)
    buy = offered(table, "Heron", "Buy 1 Action for 5")
    dearer = shipped_text(DangerTables.FILE).replace("buy_back_cost = 5", "buy_back_cost = 9")
    table.add(HouseTables(id=ONLY, toml=dearer))
    with pytest.raises(Refusal, match="has changed") as refused:
        table.act("Heron", buy)
    assert refused.value.screen.controls[0].label == "Buy 1 Action for 9"


def test_an_opening_that_has_turned_deadly_is_not_rolled(table):
    table.add(DangerSettings(id=ONLY, opening_dice=2))
    form = table.act("Owl", buttons.BOND.call.run)
    table.edit("Owl", action=0, gadgets=0, style=0)
    with pytest.raises(Refusal, match="has changed") as refused:
        table.fill("Owl", form, target="Q", type="rival", text="We meet.")
    assert "kills you" in refused.value.screen.text and table.chain is None


def test_the_gms_forms_spare_a_newer_briefing_and_a_new_winner(table):
    edit, abort = (table.act(GM, each.call.run) for each in (buttons.BRIEF, buttons.ABORT))
    table.act(GM, lambda game: missions.brief(game, None, "A better one.", None))
    table.act(GM, lambda game: overrule.name_winner(game, "Heron"))
    for form in (edit, abort):
        with pytest.raises(Refusal, match="has changed"):
            table.fill(GM, form, text="It sinks.")
    assert unsigned(table.get(Mission).briefing) == "A better one." and not table.get(Mission).over

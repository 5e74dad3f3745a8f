"""A control acts on what its screen showed, or says that it has changed."""

import pytest

from bot.rules.crosses.agents import builder, creation
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.items import gear
from bot.rules.crosses.models import Mission
from bot.rules.crosses.scenario import drafts
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.wagers import standing_orders
from bot.rules.features.mail import writing
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.crosses.playing import build, gm_set


def use(table, who, screen, label, choice=""):
    (control,) = (each for each in screen.controls if each.label.startswith(label))
    return table.act(who, control.call.run, {"": choice})


def shop_for(table, ware):
    shop = table.act("Heron", gear.show)
    return table.act("Heron", next(e for e in shop.controls if e.beside.startswith(ware)).call.run)


def stale(*pressed):
    """The screen as it now is."""
    with pytest.raises(Refusal, match="has changed") as refusal:
        use(*pressed)
    return refusal.value.screen


def start_over(table):
    gm_set(table, "Heron", "alive", "no")
    table.act(None, roster.join.of("Swift").run, user_id=10, guest=True)
    table.add(SpySheet(id=table.agent("Swift").id, approved=True, cash=1000))


def test_the_builder_spends_once_and_submits_what_it_showed(table):
    table.join("Wren")
    first = table.act("Wren", lambda game: builder.create(game, "British", "hacker", 0, 0, 0, 0))
    use(table, "Wren", first, "Raise a skill", "skills:theft")
    stale(table, "Wren", first, "Raise a skill", "skills:theft")
    stale(table, "Wren", first, "Recommended")
    now = stale(table, "Wren", first, "Submit")
    assert table.sheet("Wren").skills.theft == 1 and not table.all(creation.Application)
    use(table, "Wren", now, "Submit")
    assert table.all(creation.Application)


async def test_an_old_builder_answers_with_the_new_one(stage, gm):
    wren = await stage.join("Wren")
    await build(wren, "hacker")
    old = wren.find("[Submit]")
    await build(wren, "thief")
    answer = await wren.press("Submit", on=old)
    assert "has changed" in answer and "British thief" in answer
    assert "with the GM" in await wren.press("Submit")


def test_the_shop_charges_the_price_that_it_showed(table):
    gm_set(table, "Heron", "cash", "9000")
    gm_set(table, "Heron", "black_market", "yes")
    offer = shop_for(table, "Wire tap")
    gm_set(table, "Heron", "black_market", "no")
    now = stale(table, "Heron", offer, "Buy for $3,000")
    use(table, "Heron", now, "Buy for $4,000")
    stale(table, "Heron", now, "Buy for $4,000")
    assert (table.sheet("Heron").cash, table.sheet("Heron").items.wire_tap) == (5000, 1)


def test_a_dead_agents_screens_do_nothing_for_the_next(table):
    offer = shop_for(table, "Computer")
    orders = table.act("Heron", standing_orders.show)
    use(table, "Heron", orders, "Against a theft", "low")
    use(table, "Heron", orders, "Against a killing", "low")
    table.act("Owl", lambda game: writing.send(game, [table.agent("Heron").id], "Well?"))
    report = use(table, "Heron", table.seen_by("Heron")[-1], "Report a cross")
    start_over(table)
    stale(table, "Swift", offer, "Buy for")
    stale(table, "Swift", orders, "Against a theft", "high")
    with pytest.raises(Refusal, match="did not reach Swift"):
        table.fill("Swift", report, level="2")
    assert not table.all(reports.Report)


def test_an_entry_that_was_rewritten_is_not_deleted_unseen(table):
    old = table.act(GM, lambda game: database.manage(game, "Ferry", "Late"))
    table.act(GM, lambda game: database.manage(game, "Ferry", "Late, and why"))
    now = stale(table, GM, old, "Delete")
    assert "and why" in now.text
    use(table, GM, now, "Delete")
    assert not table.all(database.Entry)


def test_a_draft_is_handed_out_once_and_as_it_was_shown(table):
    form = use(table, GM, table.act(GM, drafts.show), "Draft a mission")
    old = table.fill(GM, form, title="One", question="Who?", reward="$1")
    card = table.fill(GM, use(table, GM, old, "Edit"), reward="$9,000")
    stale(table, GM, old, "Hand it out")
    stale(table, GM, old, "Delete")
    whom = use(table, GM, card, "Hand it out")
    table.fill(GM, whom, to="Owl")
    with pytest.raises(Refusal, match="has changed"):
        table.fill(GM, whom, to="Owl")
    assert [mission.reward.cash for mission in table.all(Mission)] == [9000]

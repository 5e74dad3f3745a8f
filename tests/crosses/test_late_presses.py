"""A second or a late press acts once, and no card offers what is over."""

import pytest

from bot.rules.crosses.agents import builder, discipline
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.items import trades
from bot.rules.crosses.models import Mission
from bot.rules.crosses.scenario import dealing, starter
from bot.rules.crosses.scenario.drafts import Draft
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.wagers import attacks
from bot.rules.features.gm import overrule, substitutes
from bot.rules.features.mail import replies
from bot.rules.features.people import roster
from bot.rules.features.waiting import away, notifying, play_screen
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.waits import Wait
from tests.crosses.playing import gm_set


def buttons(table, who):
    """Those in their DMs, as the messages now look."""
    user_id, messages = table.agent(who).user_id, {}
    for place, out in enumerate(table.said):
        if user_id in (out.user_id, out.agent and out.agent.user_id):
            card = out.agent.own_card(out.notice.card) if out.agent else out.notice.card
            messages[card or place] = out.notice
    return [control.label for notice in messages.values() for control in notice.controls]


def join(table, codename):
    table.act(None, roster.join.of(codename).run, user_id=10, guest=True)


ENDINGS = {
    "accepted": lambda table: table.press("Owl", "Accept"),
    "declined": lambda table: table.press("Owl", "Decline"),
    "withdrawn": lambda table: table.press("Heron", "Withdraw"),
    "lapsed": lambda table: table.wait(days=4),
    "spent": lambda table: (gm_set(table, "Heron", "cash", "0"), table.press("Owl", "Accept")),
    "rejoined": lambda table: (table.act("Heron", roster.leave), join(table, "Heron")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_trade_that_is_over_leaves_no_button(table, ending):
    table.said.clear()
    table.act("Heron", lambda game: trades.propose(game, "Owl", "$200", "$300"))
    assert buttons(table, "Heron") == ["Withdraw"]
    ENDINGS[ending](table)
    assert buttons(table, "Heron") + buttons(table, "Owl") == []
    with pytest.raises(Refusal):
        table.press("Heron", "Withdraw")


def test_a_new_agent_cannot_report_what_reached_the_last(table):
    gm_set(table, "Heron", "personal_file_bug", "1")
    gm_set(table, "Owl", "computer", "1")
    table.act("Owl", lambda game: database.search(game, "Heron"))
    (report,) = table.seen_by("Heron")[-1].controls
    gm_set(table, "Heron", "alive", "no")
    join(table, "Swift")
    table.add(SpySheet(id=table.agent("Swift").id, approved=True))
    with pytest.raises(Refusal, match="did not reach Swift"):
        table.act("Swift", report.call.run)


def test_a_briefing_of_secrets_alone_is_dealt_once(table):
    for n in "12":
        table.add(Draft(kind="briefing", title=n, sensitive=[f"Secret {n}"]))
        table.add(Draft(kind="mission", title=n, question="Who?", reward="$5"))
    (deal,) = table.act(GM, lambda game: dealing.next_steps(game, game.find_agent("Heron")))
    table.act(GM, deal.call.run)
    with pytest.raises(Refusal, match="already briefed"):
        table.act(GM, deal.call.run)
    assert (table.sheet("Heron").sensitive, len(table.all(Mission))) == (["Secret 1"], 1)


def test_the_gm_is_asked_nothing_more_about_the_dead(table):
    gm_set(table, "Heron", "computer", "1")
    table.act("Heron", lambda game: attacks.attack(game, "hack", "Owl", 9))
    for _ in range(2):
        table.act(GM, lambda game: discipline.warn(game, "Heron", "Talking outside."))
    table.act("Heron", roster.leave)
    join(table, "Heron")
    assert len(table.waiting(GM)) == 2
    gm_set(table, "Heron", "alive", "no")
    assert table.waiting(GM) == []


def test_a_second_character_who_comes_back_alone_leaves_no_wager_open(table):
    table.add(table.agent("Heron").model_copy(update={"seat": 1}))
    table.said.clear()
    table.act("Owl", lambda game: attacks.attack(game, "confuse", "Heron", 9))
    assert buttons(table, "Heron") == ["0", "9"]
    table.act("Heron", roster.leave)
    join(table, "Heron")
    assert (table.agent("Heron").seat, buttons(table, "Heron")) == (0, [])


@pytest.mark.parametrize("ending", ["back", "dead", "left", "passed to the GM"])
def test_an_absence_that_is_over_leaves_no_button(table, ending):
    table.add(table.agent("Owl").model_copy(update={"user_id": 10, "seat": 1}))
    table.said.clear()
    table.act("Owl", away.leave, acting_as="Owl")
    assert buttons(table, "Owl") == ["I am back"]
    if ending == "dead":
        gm_set(table, "Owl", "alive", "no")
    else:
        who = "Heron" if ending == "passed to the GM" else "Owl"
        table.act(who, away.back if ending == "back" else roster.leave, acting_as=who)
    (card, over) = (out for out in table.said if out.notice.card.startswith("away"))
    assert (over.user_id, over.notice.controls) == (10, ())
    assert over.notice.card == table.agent("Owl").own_card(card.notice.card)
    assert not table.agent("Owl").away


def test_a_loud_mouths_reply_is_sent_on_once(table):
    gm_set(table, "Heron", "loud_mouth", "yes")
    table.said.clear()
    answered = replies.Answered(writer=table.agent("Owl").id)
    table.act("Heron", lambda game: replies.relay(game, "At noon.", [], answered))
    table.press("Heron", "Send to Owl", to='"Sam & Max"')
    assert "At noon." in table.seen_by("Sam & Max")[-1].text
    assert buttons(table, "Heron") == []
    with pytest.raises(Refusal, match="already been sent"):
        table.press("Heron", "Send to Owl", to='"Sam & Max"')


def test_rebuilding_an_npc_costs_only_the_points_that_change(table):
    table.add(SpySheet(id=table.npc("Rook").id, approved=True, profession="thief", cash=14000))
    screen = table.act("Rook", builder.resume)
    assert table.sheet("Rook").cash == 14000
    table.act("Rook", screen.controls[0].call.run, {"": "skills:black_market"})
    assert table.sheet("Rook").cash == 10000


def test_no_briefing_is_offered_when_none_is_left(table):
    table.act(GM, starter.load)
    for dealt, offered in ((7, 1), (8, 0)):
        table.add(table.get(starter.Progress).model_copy(update={"dealt": dealt}))
        found = table.act(GM, lambda game: dealing.next_steps(game, game.find_agent("Heron")))
        assert len(found) == offered


def test_the_mafia_is_offered_for_crosses_and_not_for_a_licence(table):
    def is_offered():
        found = table.act("Heron", play_screen.show).controls
        screen = table.act("Heron", next(each for each in found if each.label == "Attack").call.run)
        return "Send the Mafia" in [each.label for each in screen.controls]

    gm_set(table, "Heron", "mafia_connection", "yes")
    gm_set(table, "Heron", "targets", "Owl")
    assert not is_offered()
    table.act(GM, lambda game: tally.adjust(game, "Owl", "Heron", 5))
    assert is_offered()


def test_whoever_is_confused_in_their_absence_hears_of_it(table):
    gm_set(table, "Owl", "confuse_order", "low")
    table.act("Heron", lambda game: attacks.attack(game, "confuse", "Owl", 9))
    table.wait(hours=48)
    (news,) = (out for out in table.said if out.notice.title == "You are confused")
    assert news.notifies == (table.agent("Owl").id,)


def test_each_absence_has_a_new_card_and_only_the_last_has_a_button(table):
    table.said.clear()
    for step in (away.leave, away.back, away.leave, away.leave):
        table.act("Owl", step)
    assert len({out.notice.card for out in table.said if out.notice.controls}) == 3
    assert buttons(table, "Owl") == ["I am back"]


@pytest.mark.parametrize("ending", ["a new agent", "revived", "left"])
def test_start_over_goes_once_it_is_answered(table, ending):
    table.said.clear()
    table.act(GM, lambda game: discipline.kill(game, game.find_agent("Heron"), "Shot."))
    assert buttons(table, "Heron") == ["Start over"]
    if ending == "a new agent":
        join(table, "Wren")
    elif ending == "revived":
        gm_set(table, "Heron", "alive", "yes")
    else:
        table.act("Heron", roster.leave)
    assert "Start over" not in buttons(table, "Heron")


@pytest.mark.parametrize("ending", ["accepted", "withdrawn", "offered to another", "replaced"])
def test_an_invitation_that_is_over_leaves_no_button(table, ending):
    table.act(GM, lambda game: overrule.settings(game, "characters", "2"))
    table.act(None, roster.join.of("Tern").run, user_id=77, guest=True)  # so a DM may reach them
    offer = table.act(GM, lambda game: substitutes.offer(game, "Owl", 77))
    owl = table.agent("Owl").id
    if ending == "accepted":
        table.act(None, lambda game: substitutes.take_over(game, owl), user_id=77, guest=True)
    elif ending == "withdrawn":
        table.act(GM, offer.controls[0].call.run)
    else:
        terms = ("Heron", 77) if ending == "replaced" else ("Owl", 78)
        table.act(GM, lambda game: substitutes.offer(game, *terms))
    sent, closed, *_ = (out.notice for out in table.said if out.user_id == 77)
    assert (len(sent.controls), closed.controls, closed.card) == (3, (), sent.card)
    assert sent.card
    with pytest.raises(Refusal, match="no longer open"):
        table.act(None, lambda game: substitutes.take_over(game, owl), user_id=77, guest=True)


def test_a_note_is_deleted_when_its_character_passes_to_the_gm(table):
    table.add(table.agent("Owl").model_copy(update={"user_id": 10, "seat": 1}))
    owl = table.agent("Owl").id
    table.act(GM, lambda game: notifying.remind(game, Wait("key", [owl], "Hurry"), [owl]))
    card = table.agent("Owl").own_card(table.said[-1].notice.card)
    table.act("Heron", roster.leave, acting_as="Heron")
    (gone,) = (out for out in table.said if out.deletes)
    assert (gone.agent.user_id, gone.agent.own_card(gone.notice.card)) == (10, card)


def test_crosses_in_escrow_are_no_grounds_on_the_desk(table):
    table.act(GM, lambda game: tally.adjust(game, "Owl", "Heron", 5))
    owl, heron = table.agent("Owl").id, table.agent("Heron").id
    table.add(Mission(holder=owl, client=heron, question="Why?", reward={}, forgives=2))
    desk = table.act(GM, lambda game: dict(game.rules.desk(game)))
    assert desk["Crosses"] == "Owl crossed Heron ×5, 2 in escrow"

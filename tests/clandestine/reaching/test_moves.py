"""`/play`: it reaches everything, fits the moment, and tells nobody of a plot."""

import pytest

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.ministry import justice, rulings
from bot.rules.clandestine.models import Contract
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.ruleset import RULESET
from bot.rules.clandestine.stalking_logs import stakeouts
from bot.rules.kernel.campaign import GM, PRIVATE
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.moves import MOVES, RUN
from cogs.clandestine import COGS
from tests.clandestine.cast import BLIND, saved_log
from tests.clandestine.table import Table

PEOPLE = (GM, "Heron", "Kestrel", "Owl", "Rook")
COMMANDS = {
    command.qualified_name: command for cog in COGS[:3] for command in cog(None).walk_app_commands()
}


def labels(table, who, **cause):
    return [move.label for move in table.moves(who, **cause)]


def test_every_command_is_a_move_with_all_that_it_needs():
    table, offered = Table(), []
    for change in (
        lambda: table.act(GM, lambda game: enhancers.define(game, "Keen blade", "Owl")),
        lambda: table.issue("ka", "Rook"),
        lambda: table.ambush("ka", *BLIND),
        lambda: table.roll("Heron", "Subdue", 45, 45),
        lambda: table.act(GM, justice.execute.of(table.agent("Owl").id).run),
    ):
        change()
        offered += [move.call for who in PEOPLE for move in table.moves(who)]
    runs = {call.args for call in offered if call.name == RUN.name}
    called = {e.name for e in MOVES.values() if e.call and e.of() in offered}
    assert COMMANDS.keys() - {name for name, _ in runs} - called == {
        "ka transcripts"
    }  # a second name
    for name, options in (run for run in runs if run[0] in COMMANDS):
        given = {each.partition("=")[0].lstrip("~") for each in options.split(",") if each}
        known = COMMANDS[name].parameters
        assert {p.name for p in known if p.required} <= given <= {p.name for p in known}, name


def test_the_ministers_commands_say_whose_they_are():
    marked = {name for name, command in COMMANDS.items() if command.description.startswith("GM: ")}
    assert marked == {name for name in COMMANDS if name.startswith("minister ")}


def test_the_likeliest_move_comes_first():
    table = Table()
    table.act("Heron", lambda game: hiring.hire_to_kill(game, "Kestrel", "Heron"))
    assert labels(table, "Heron")[0] == "Prepare the AA on Kestrel"
    table = Table()
    table.issue("ka")
    assert labels(table, "Heron")[0] == "Attempt the KA on Kestrel"
    assert "Attempt the KA on Kestrel" not in labels(table, "Heron", channel_id=99)
    assert "in a member or private room" in str(table.play("Heron", channel_id=None).fields)
    table = Table()
    table.capture()
    assert labels(table, "Kestrel")[:2] == ["Demand a Release Match", "Negotiate"]
    assert labels(table, "Heron")[:2] == ["Negotiate", "Let a captive go"]
    assert labels(table, GM)[0] == "Free a captive"


def test_a_kidnapper_is_not_offered_the_crime_of_killing_their_captive():
    table = Table()
    table.issue("aa")
    assert "Attempt the AA on Kestrel" in labels(table, "Heron")
    table.capture()
    assert "Attempt the AA on Kestrel" not in labels(table, "Heron")


def test_a_late_press_on_a_withdrawn_contract_is_no_offence():
    table = Table()
    table.issue("aa")
    (contract,) = table.all(Contract)
    table.act(GM, justice.execute.of(table.agent("Kestrel").id).run)
    table.act(GM, justice.resurrect.of(table.agent("Kestrel").id).run)
    with pytest.raises(Refusal, match="has closed"):
        table.attempt("aa", contract.number)
    assert not table.waiting(GM)


def test_no_plot_changes_the_play_of_its_target_or_of_a_bystander():
    table = Table()
    table.join("Wren")
    before = [table.play(who) for who in ("Kestrel", "Wren")]
    for plot in (
        lambda: table.act("Owl", lambda game: hiring.hire_to_kidnap(game, "Kestrel", "Rook")),
        lambda: table.act("Heron", lambda game: stakeouts.command(game, None, "Kestrel")),
        lambda: table.issue("aa", "Heron", "Rook"),
        lambda: table.attempt("aa"),  # the team is still gathering
    ):
        plot()
        assert [table.play(who) for who in ("Kestrel", "Wren")] == before


def test_play_names_no_unseen_assassin_and_no_employer():
    table = Table()
    before = table.play("Owl")
    table.issue("aa")
    table.attempt("aa")
    assert "roll perception" in table.play("Kestrel").title
    assert not any(name in str(table.play("Kestrel")) for name in ("Heron", "Owl"))
    assert table.play("Owl") == before
    (prompt,) = table.waiting("Kestrel")
    behind = table.act(GM, lambda game: RULESET.behind(game, prompt))
    assert "by Heron (unseen)" in behind and "for Owl" in behind


def test_play_does_not_tell_an_outsider_that_they_guessed_a_kidnapper():
    table = Table()
    before = table.play("Rook")
    table.capture()
    table.act("Rook", lambda game: ransom.negotiate(game, "How much?", None, "Kestrel", "Heron"))
    assert table.play("Rook") == before


async def test_someone_who_rejoins_is_told_what_leaving_cost(cast):
    assert "pick a ready character" in cast.heron.reads()
    await cast.heron.do("campaign leave")
    await cast.heron.press("Leave")
    await cast.heron.do("campaign join", codename="Heron")
    await cast.heron.press("I agree")
    welcome = cast.heron.reads().rpartition("Welcome back")[2]
    assert "2d50, mortal, licensed assassin" in welcome and "Leaving ended any contract" in welcome
    assert "pick a ready character" not in welcome


async def move(person, label, **answers):
    """From a fresh `/play`, through its form if it has one."""
    await person.do("play")
    assert f"[{label}]" in await person.all_pages()
    reply = await person.press(label)
    return await person.fill(**answers) if answers else reply


async def test_a_whole_game_is_played_from_play(stage):
    heron, kestrel, owl = await stage.campaign("clandestine", "Heron", "Kestrel", "Owl")
    gm = stage.gm
    await gm.press("Live")
    await move(heron, "Apply for a licence")
    await gm.press("Approve")
    await move(heron, "Ask for dice", dice="2d50")
    await gm.press("Approve")
    await move(owl, "Hire for an AA", target=["Kestrel"], assassin=["Heron"])
    await move(heron, "Accept")
    for day in (1, 2, 3):
        log = {"file": [saved_log(f"day{day}")], "day": f"2020-03-0{day}"}
        await move(heron, "Upload a log", target=["Kestrel"], **log)
        await heron.press("Keep")
    await move(heron, "Prepare the AA on Kestrel")
    await heron.press("Reason and evidence")
    await heron.fill(reason="Threats", evidence="Kestrel: Pay or die")
    await heron.press("Submit")
    await gm.press("Approve")

    strike = {"statement": "*draws a blade*"}
    refusal = await move(heron, "Attempt the AA on Kestrel", **strike)
    assert "have not spoken in this room for 30 minutes" in refusal
    await kestrel.member.send(stage.table, "*orders wine*")
    lines = [each.content for each in heron.pings()]
    assert len(lines) == 4 and not any("Kestrel" in line or "contract" in line for line in lines)
    await move(heron, "Attempt the AA on Kestrel", **strike)
    (asked,) = kestrel.pings()
    assert (asked.guild, asked.content) == (None, "AA on Kestrel: roll perception")
    assert heron.pings() == []
    stage.load_dice(*BLIND, 50, 50)
    await move(kestrel, "Roll perception")
    assert "Kestrel is dead" in owl.reads(stage.table)
    assert "Owl" not in kestrel.reads(kestrel.dms)

    await move(kestrel, "Ask for resurrection")
    await move(gm, "Resurrect", agent=["Kestrel"])
    assert "lives again" in kestrel.reads(kestrel.dms)
    await move(gm, "End the campaign")
    await gm.press("Confirm")
    assert "The campaign has ended" in await owl.do("play")


def test_the_open_moves_follow_a_captivity():
    table = Table()
    before = {who: table.open_moves(who) for who in PEOPLE}
    table.capture()
    gained = {who: table.open_moves(who) - before[who] for who in PEOPLE}
    talk = {"ka status", "clandestine.ask-answer"}
    assert gained == {
        GM: {"minister free", "minister extend", "minister lift"},
        "Heron": {"ka release", "ka extend", "ka reveal", *talk},
        "Kestrel": {"ka match", *talk},
        "Owl": set(),
        "Rook": set(),
    }
    table.press("Kestrel", "Demand a Release Match")
    assert before["Kestrel"] ^ table.open_moves("Kestrel") == {"aa duty", *talk}


def test_tagging_a_room_and_lifting_a_limit_stay_out_of_the_debrief():
    table = Table()
    table.capture()
    for ruling in (lambda g: rooms.tag(g, 7, "private"), lambda g: rulings.lift(g, "Kestrel")):
        table.act(GM, ruling)
        assert PRIVATE in table.last.topics

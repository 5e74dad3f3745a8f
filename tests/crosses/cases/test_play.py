"""Cases through Discord: alone, with no GM, and with a GM who has little to do."""

import re
from random import Random

import pytest

from bot.demo.person import controls_of, text_of
from bot.rules.crosses.cases import loaded
from bot.rules.kernel.game import Cause
from cogs import solo
from tests.crosses.playing import build
from tests.crosses.test_month import Desk


async def case_of(stage):
    (listing,) = stage.bot.directory
    with stage.env.time_context():
        return await stage.bot.engine.act(listing.id, Cause("Look"), loaded.case)


async def go_solo(stage, label, name="ann", **options):
    person = stage.people.get(name) or stage.person(name)
    person.room = person.dms
    await person.do("solo", **options)
    await person.press(label)
    return person


async def test_the_first_case_teaches_mail_a_cross_a_tap_and_a_wager(stage):
    ann = await go_solo(stage, "First case")
    for lesson, label in (
        ("First, ask somebody", "Ask Madame Orlo about the courier"),
        ("You have been crossed", "Report a cross"),
        ("Now listen in", "Tap Magpie"),
        ("Make the florist talk", "Confuse with 9"),
        ("Ask him, quickly", "Ask Pavel Brandt"),
        ("You know enough", "Answer"),
    ):
        newest = [each for each in ann.messages() if not each.flags.ephemeral][-1]
        assert text_of(newest).startswith(lesson)
        await ann.press(label, newest)
    assert all(clue in ann.reads() for clue in ("airfield, which", "rules out", "carnation"))
    await ann.fill(answer=["the Opera"])
    assert "You have solved it" in text_of(ann.find("The truth"))
    assert "for one" in await ann.press("Play again")
    assert ann.reads(stage.table) == ""


async def test_a_solo_game_waits_through_a_week_and_a_restart(stage):
    ann = await go_solo(stage, "Play that seed", seed="Hard 77")
    assert "34 moves left" in await ann.press("The case")
    await ann.press("Ask")
    ann.news()
    await stage.wait(hours=24 * 7)
    await stage.restart()
    assert ann.news() == ""
    assert "33 moves left" in await ann.do("play")
    await ann.user.send_dm("Hello?")
    assert "nobody reads that" in ann.news()
    await ann.do("campaign end")
    await ann.press("Confirm")
    assert "`/solo seed:hard-77`" in text_of(ann.find("The truth"))


async def test_a_lead_pressed_twice_costs_one_move(stage):
    ann = await go_solo(stage, "Easy")
    card = ann.find("Your mission")
    label = controls_of(card)[1].label
    await ann.press(label, card)
    again = await ann.press(label, card)
    assert "past that lead" in again and "39 moves left" in again


async def test_a_person_has_one_and_a_host_has_a_limit(stage, monkeypatch):
    monkeypatch.setattr(solo, "MOST_ON_A_HOST", 2)
    ann = await go_solo(stage, "Easy")
    first = {each.id for each in stage.bot.directory}
    assert "under way" in await ann.do("solo")
    assert "moves left" in await ann.press("Carry on")
    await go_solo(stage, "Fair")
    assert len(found := {each.id for each in stage.bot.directory}) == 1 and found != first
    ben = await go_solo(stage, "Easy", "ben")
    assert "my most" in (await go_solo(stage, "Easy", "cy")).reads()
    await ben.do("campaign end")
    await ben.press("Confirm")
    assert "Your mission" in (await go_solo(stage, "Easy", "cy")).reads()
    assert len([*stage.bot.directory]) == 2


async def test_solo_from_a_server_shows_nothing_there_and_takes_no_dm_from_a_gm(stage):
    heron, owl = await stage.campaign("crosses", "Heron", "Owl")
    owl.news()
    await heron.do("solo")
    await heron.press("Easy")
    assert "Your mission" in heron.reads(heron.dms)
    assert owl.news() == ""
    await heron.user.send_dm("Is the ferry late?")
    mirror = await stage.mirror()
    assert "Is the ferry late?" in mirror and "witness" not in mirror


async def test_a_solo_player_can_be_forgotten(stage):
    ann = await go_solo(stage, "Easy")
    await ann.do("campaign forget")
    assert "It is erased" in await ann.press("Confirm")
    assert all(ann.id not in each.everyone for each in stage.bot.directory)
    assert "Your mission" in (await go_solo(stage, "Easy")).news()


@pytest.fixture
async def friends(stage):
    ann = stage.person("ann", administrator=True, manage_guild=True)
    await ann.do("campaign create", name="Friday", ruleset="crosses", gm="bot")
    await ann.press("Live")
    await ann.do("campaign join", codename="Heron")
    assert "sealed copy" in ann.reads()
    await ann.press("I agree")
    ben = await stage.join("Owl", "ben")
    for person in (ann, ben):
        await build(person, "hacker")
        await person.press("Submit")
    assert "Only whoever made" in await ben.do("campaign end")
    await ann.do("play")
    await ann.press("Start the case")
    await ann.fill()
    return ann, ben


async def test_with_no_gm_an_administrator_plays_and_the_end_publishes_all(stage, friends):
    ann, ben = friends
    case = await case_of(stage)
    await ben.do("mail", to="Heron", text="I have the list.")
    await ben.do("note", text="Heron is a fool.")
    assert list(stage.guild.channels) == ["table"]
    assert "GM can" in await ann.do("gm log")
    assert case.briefings[1].motive not in ann.reads()
    cy = await stage.join("Wren", "cy")
    await build(cy)
    await cy.press("Submit")
    assert "Your briefing" in cy.reads() and "Your mission" in cy.reads()
    for job in (each for each in case.missions.values() if each.main):
        await ben.do("spy answer", text=job.right)
    table = ann.reads(stage.table)
    assert "Owl has solved it" in table and "has ended" in table
    (page,) = ann.find("declassified").attachments
    debrief = (await page.read()).decode()
    assert "I have the list." in debrief and "is a fool" not in debrief
    await stage.restart()
    assert ann.reads(stage.table).count("declassified") == 1


async def test_a_player_takes_over_in_public_and_gets_every_copy(stage, friends):
    ann, ben = friends
    await ben.do("mail", to="Heron", text="Before the takeover.")
    assert "Manage Server" in await ben.do("campaign takeover")
    await ann.do("campaign takeover")
    await ann.press("Give up my agent")
    await stage.wait(seconds=60)
    assert "has taken over" in ben.reads(stage.table)
    assert "Before the takeover." in ann.reads(stage.gm_channel)
    await ann.do("play")
    assert "The truth" in await ann.press("The case")
    await ben.do("spy cross", offender="Heron", level=1)
    assert "reports a cross" in ann.reads(stage.gm_channel)


@pytest.mark.long
async def test_a_fortnight_for_five_takes_its_gm_25_deeds_at_most_and_3_to_prepare(stage):
    """Run it with `-s` for the figures."""
    await stage.campaign("crosses")
    shown = await stage.gm.do("handler case", seed="fortnight")
    assert "The truth" in shown
    await stage.gm.press("Begin the case")
    case, desk, random, players = await case_of(stage), Desk(stage), Random(27), {}
    for name, profession in zip(
        "ABCDE", ("assassin", "hacker", "thief", "merchant", "informant"), strict=True
    ):
        players[f"Agent {name}"] = person = await stage.join(f"Agent {name}")
        await build(person, profession)
        await person.press("Submit")
    answers = {job.question: job.right for job in case.missions.values()}
    for day in range(14):
        await desk.answer_the_phone()
        for name, person in players.items():
            other = random.choice([each for each in players if each != name])
            if day == 0:
                await person.do("spy buy", item="computer")
            for _ in range(2):
                screen = await person.do("play") and await person.press("The case")
                if label := re.search(r"\[(Pay \S+|Ask|Search)]", screen):
                    await person.press(label[1], person.last.response.message)
            question = next((each for each in answers if each in screen), None)
            roll = random.random()
            if question and day in (2, 6, 13):
                await person.do("spy answer", text=f"it's {answers[question].lower()}")
            elif roll < 0.3:
                await person.do("mail", to=other, text="Have you any of the lists?")
            elif roll < 0.35:
                await person.do("spy cross", offender=other, level=1)
            elif roll < 0.4:
                await person.do("spy attack", kind="confuse", target=other, number=9)
            if "solved the case" in stage.gm.reads(stage.gm_channel)[-3000:]:
                break
        else:
            await stage.wait(hours=23.5)
            continue
        break
    assert day >= 9
    deeds = desk.presses + desk.forms
    print(f"\n{deeds} presses and forms by the GM in {day + 1} days, for {len(desk.items)} items")
    assert deeds <= 25


async def test_a_player_who_leaves_and_comes_back_has_their_question_again(stage, friends):
    _, ben = friends
    await ben.do("campaign leave")
    await ben.press("Leave")
    await ben.do("campaign join", codename="Owl")
    ben.news()
    await ben.press("I agree")
    assert "[Answer]" in ben.news()


async def test_a_second_season_has_a_new_case_and_none_of_the_old_cast(stage, friends):
    ann, ben = friends
    old = await case_of(stage)
    await ann.do("campaign end")
    await ann.press("Confirm")
    await ann.do("campaign season")
    await ann.press("Start season 2")
    await ann.press("Start the case")
    await ann.fill()
    new, listed = await case_of(stage), await ben.do("campaign agents")
    assert new.seed != old.seed and new.missions["The liar"].question in await ben.do("play")
    names = [{part.name for part in each.parts.values()} for each in (old, new)]
    assert not any(name in listed for name in names[0] - names[1])

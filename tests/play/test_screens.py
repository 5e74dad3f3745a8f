"""Screens: what they lead with, how many buttons they show, and that they stay true."""

import re

import discord
import pytest

from bot.demo.person import controls_of, text_of
from bot.demo.script import scene
from bot.rules.registry import SHIPPED
from tests import stored

LASTING_CARD = "body ->> '$.notice.card' != '' AND NOT body ->> '$.fleeting'"


def buttons(message):
    return [each.label for each in controls_of(message) if isinstance(each, discord.Button)]


def screens(person):
    return [each for each in person.messages() if each.flags.components_v2]


@pytest.mark.parametrize("ruleset", SHIPPED)
async def test_no_page_of_any_screen_shows_more_than_ten_buttons(stage, ruleset):
    await scene(ruleset).opening(stage)
    for person in stage.people.values():
        is_gm = person is stage.gm
        for command in ("play", "gm desk") if is_gm else ("play", "sheet", "casebook"):
            await person.do(command)
            while True:
                shown = person.last.response.message
                assert shown.flags.components_v2 and shown.flags.ephemeral, command
                assert len(buttons(shown)) <= 10, command
                if "More" not in buttons(shown):
                    break
                await person.press("More", shown)


async def test_a_press_redraws_its_screen_in_place_with_the_answer_on_top(stage, trio):
    heron = trio[0]
    await heron.do("play")
    await heron.press("Mail")
    answer = await heron.fill(to=["Owl"], text="At noon")
    (screen,) = screens(heron)
    assert answer == text_of(screen) and "Sent to Owl" in answer and "[Mail]" in answer


async def test_a_screen_follows_what_its_owner_does_elsewhere(stage, agents, wager):
    kestrel = agents[1]
    assert "[9]" in await kestrel.do("play")
    await kestrel.press("9", kestrel.messages(kestrel.dms)[-1])
    assert "9" not in buttons(screens(kestrel)[0])


async def test_a_stale_screen_is_put_right_by_a_press_after_a_restart(stage, agents, wager):
    kestrel = agents[1]
    await kestrel.do("play")
    await stage.restart()
    await stage.wait(hours=49)
    answer = await kestrel.press("9", screens(kestrel)[0])
    assert "⚠️" in answer and "9" not in buttons(screens(kestrel)[0])


async def test_an_old_screen_is_put_right_by_a_press_that_is_answered_in_public(stage):
    (heron,) = await stage.campaign("clandestine", "Heron")
    await stage.wait(hours=2)
    await stage.gm.do("gm announce", text="The embassy has burned")
    await stage.wait(hours=240)
    assert "The embassy has burned" in await heron.do("play")
    await heron.press("Roll")
    await stage.wait(minutes=14.5)
    await heron.fill(dice="d8", secret=["no"])
    assert "The embassy has burned" not in text_of(screens(heron)[0])


async def test_a_screen_whose_subject_has_gone_says_so_once(stage):
    await stage.campaign("danger", "Heron")
    await stage.gm.do("play")
    await stage.gm.press("Deal a mission")
    await stage.gm.do("danger mission", title="Another", briefing="Steal it.", goal=5)
    assert (await stage.gm.press("Refresh", screens(stage.gm)[0])).count("is under way") == 1


async def test_back_leads_to_the_screen_before(stage, trio):
    heron = trio[0]
    first = await heron.do("play")
    assert (await heron.press("Casebook")).startswith("Heron's casebook")
    await heron.press("Refresh")
    assert await heron.press("Back") == first
    assert len(screens(heron)) == 1


async def test_in_plain_mode_a_screen_is_text_and_stays_true_too(stage, agents, wager):
    kestrel = agents[1]
    await kestrel.do("preferences", plain=True)
    await kestrel.do("play")
    shown = kestrel.last.response.message
    assert shown.content.startswith("**Kestrel: ") and not (shown.embeds or screens(kestrel))
    await kestrel.press("9", shown)
    now = next(each for each in kestrel.messages() if each.id == shown.id)
    assert "9" not in buttons(now) and "Refresh" in buttons(now)


async def test_after_an_absence_play_says_what_happened_and_who_is_waiting(stage, agents, wager):
    heron, kestrel, owl = agents
    await stage.wait(hours=2)
    for number in range(6):
        await (owl if number % 2 else heron).do("mail", to="Kestrel", text=f"Question {number}")
    await owl.do("mail", to="Heron", text="Not for Kestrel")
    await stage.gm.do("gm announce", text="The embassy has burned")
    await stage.wait(hours=240)
    shown = await kestrel.do("play")
    assert shown.startswith("Kestrel: Owl is waiting for your answer")
    assert "The embassy has burned" in shown and "Question 5" in shown and "Question 4" in shown
    assert "Not for Kestrel" not in shown
    await kestrel.press("Reply")
    shown = await kestrel.fill(text="Sorry, I was away")
    assert "Heron is waiting" in shown and "Owl is waiting" not in shown
    assert "The embassy has burned" not in shown


async def test_a_title_is_said_once_and_a_player_sees_no_code(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel", text="At noon")
    (letter,) = kestrel.pings()[-1:]
    assert letter.content == "Mail from Heron" and letter.embeds[0].title is None
    assert letter.embeds[0].timestamp is None
    assert text_of(letter).splitlines()[-2] == "— Cold Harbour"


async def test_a_mistyped_name_is_one_press_from_right(stage, trio):
    heron, kestrel, owl = trio
    await heron.do("mail", to="Kestel, Olw", text="Tell Olw nothing")
    await heron.press("Kestrel")
    assert "Tell Olw" not in kestrel.reads()
    await heron.press("Owl")
    assert "Tell Olw nothing" in kestrel.reads() and "Tell Olw nothing" in owl.reads()


async def test_the_desk_shows_the_thread_and_all_of_a_long_mail(stage, trio):
    heron, gm = trio[0], stage.gm
    await gm.do("gm npc", codename="Viper")
    await heron.do("mail", to="Viper", text="What is your price?")
    await gm.do("mail", to="Heron", text="A thousand.", acting_as="Viper")
    await heron.do("mail", to="Viper", text="Too much. " * 500 + "My last offer is ten.")
    assert (await gm.do("gm desk")).startswith("Heron is waiting for Viper")
    desk = await gm.all_pages()
    assert "My last offer is ten." in desk and desk.index("price?") < desk.index("A thousand.")
    form = await gm.press("Reply")
    assert "You write as **Viper**" in form and "A thousand." in form and "Too much." in form


async def test_whoever_awaits_the_gm_has_not_gone_quiet(stage, trio):
    await trio[0].do("mail", to="GM", text="Are we still playing?")
    await stage.wait(hours=24 * 6)
    await stage.gm.do("gm desk")
    desk = await stage.gm.all_pages()
    assert set(re.findall(r"(\w+) has gone quiet", desk)) == {"Kestrel", "Owl"}


@pytest.mark.parametrize("ruleset", SHIPPED)
async def test_after_the_end_no_live_card_keeps_its_buttons(stage, ruleset):
    await scene(ruleset).opening(stage)
    await stage.mirror()
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.mirror()
    cards = stored.rows(stage, f"SELECT message_id FROM letter WHERE {LASTING_CARD}")
    ids = {row[0] for row in cards}
    shown = [m for person in stage.people.values() for m in person.messages() if m.id in ids]
    assert shown and [text_of(each) for each in shown if buttons(each)] == []


async def test_choosing_the_pace_says_what_it_means_and_what_comes_next(stage):
    await stage.campaign("crosses")
    answer = await stage.gm.press("By post")
    assert "[My moves]" in answer and "_" not in answer


async def test_a_living_character_comes_into_hand_when_the_other_dies(stage, trio):
    heron = trio[0]
    await stage.gm.do("campaign settings", setting="characters", value="2")
    await heron.do("campaign join", codename="Wren")
    await heron.press("I agree")
    await stage.gm.do("gm set", agent="Wren", field="alive", value="no")
    assert "Heron: " in await heron.do("play") and "Start over" not in buttons(screens(heron)[-1])


async def test_only_the_games_in_play_have_commands(stage):
    def registered():
        return set(stage.person("onlooker").member.available_commands(stage.table))

    assert "campaign create" in registered() and "spy odds" not in registered()
    await stage.campaign("crosses")
    assert "spy odds" in registered() and len(registered()) <= 110
    assert not {"aa attempt", "fight show", "map show", "danger event"} & registered()
    stage.env.inject_error("PUT", "/applications/*/commands", status=400, times=None)
    await stage.restart()
    assert stage.bot.links.command_ids.keys() >= {"spy", "play"}

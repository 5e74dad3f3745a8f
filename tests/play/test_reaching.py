"""Whoever is needed is told once, in a way that reaches a phone. Nothing else makes a sound."""

import re

import pytest

from bot.client import create_bot
from bot.demo.person import controls_of, text_of
from bot.rules.kernel.errors import Refusal
from tests import rooms, stored


def hush(stage):
    for person in stage.people.values():
        person.pings()


def lines(person):
    return [re.sub(r"<@\d+> ", "", message.content) for message in person.pings()]


@pytest.fixture
async def fight(stage):
    """Heron acts first, then Kestrel, then the GM's guard. Owl looks on."""
    people = await stage.campaign("spycraft", "Heron", "Kestrel", "Owl")
    await stage.gm.do("control npc", codename="Guard")
    hush(stage)
    stage.load_dice(20, 10, 1)
    await stage.gm.do("control fight", add="Guard", without="Owl")
    return people


async def test_mail_sounds_for_its_reader_alone_and_shows_nothing_on_the_lock_screen(stage, trio):
    heron, kestrel, owl = trio
    hush(stage)
    await heron.do("mail", to="Kestrel", text="The ferry at nine")
    await stage.mirror()
    assert [lines(each) for each in (heron, kestrel, owl, stage.gm)] == [
        [],
        ["Mail from Heron"],
        [],
        [],
    ]
    shown = [message for person in trio for message in person.messages()]
    assert all(each.content for each in shown if not each.flags.suppress_notifications)
    assert not [each for each in shown if "ferry" in each.content]


async def test_a_wager_notifies_its_defender_and_reminds_them_once(stage, agents):
    heron, kestrel, _ = agents
    hush(stage)
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    (asked,) = kestrel.pings()
    assert "[9]" in text_of(asked)
    await stage.wait(hours=47)
    assert [line.partition(":")[0] for line in lines(kestrel)] == ["Reminder"]
    assert heron.pings() == stage.gm.pings() == []


async def test_pings_can_be_turned_off(stage, trio):
    await trio[1].do("preferences", pings=False)
    await stage.restart()
    hush(stage)
    await trio[0].do("mail", to="Kestrel", text="Hush")
    assert trio[1].pings() == [] and "Hush" in trio[1].news()


async def test_plain_text_carries_a_whole_long_mail_its_buttons_and_the_table(stage, trio):
    heron, kestrel, _ = trio
    await kestrel.do("preferences", plain=True)
    words = [f"w{number}" for number in range(900)]
    seen = {message.id for message in kestrel.messages()}
    await heron.do("mail", to="Kestrel", text=" ".join(words))
    await kestrel.do("sheet")
    await stage.gm.do("campaign pause")
    new = [message for message in kestrel.messages() if message.id not in seen]
    assert not any(message.embeds for message in new)
    text = "\n".join(message.content for message in new)
    assert re.findall(r"\bw\d+", text) == words
    assert "Every clock has stopped" in text
    assert (await kestrel.press("Reply")).startswith("Form: Mail to Heron")


async def test_the_consent_notice_is_text_for_everyone(stage, trio):
    newcomer = stage.person("newcomer")
    await newcomer.do("campaign join", codename="Wren")
    notice = newcomer.last.response.message
    assert "The GM reads everything" in notice.content and not notice.embeds


async def test_commands_can_be_tapped_and_mentions_are_named_but_not_in_peoples_words(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel", text=f"Try `/campaign leave`, <@{heron.id}>")
    assert (
        kestrel.dms.last_message.embeds[0].description == f"> Try `/campaign leave`, <@{heron.id}>"
    )
    await heron.do("note", text="Kestrel is no fool")
    assert re.search(r"</casebook:\d+>", heron.find("Noted").embeds[0].description)
    invitation = heron.find("Press **Join**").embeds[0].description
    assert f"<@{stage.gm.id}> (@\u200bgm)" in invitation


async def test_a_spoiler_stays_covered_a_grid_keeps_its_columns_and_pictures_are_described(
    stage, trio
):
    grid = "Key:\n```\nA  B\nC  D\n```"
    await trio[0].do("mail", to="Kestrel", text=grid, attachment=("SPOILER_photo.jpg", b"x"))
    message = trio[1].dms.last_message
    assert message.embeds[0].description == "> Key:\n> ```\n> A  B\n> C  D\n> ```"
    assert message.attachments[0].filename == "SPOILER_file-1.jpg"
    assert message.attachments[0].description


async def test_a_menu_is_reset_so_that_the_same_entry_works_twice(stage, agents):
    await agents[0].do("spy orders")
    orders = agents[0].last.response.message
    menu = next(each for each in controls_of(orders) if hasattr(each, "options"))
    await stage.gm.do("gm remove", agent="Heron")  # so the choice is refused, and redraws nothing
    log = stage.env.backend.transcript
    log.clear()
    await agents[0].choose(menu.placeholder, menu.options[0].value)
    assert [
        route for _, route, _ in log if route.startswith("PATCH") and route.endswith(str(orders.id))
    ]


async def test_a_discord_reply_to_mail_reaches_the_gm_and_is_sent_on_only_if_asked(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel", text="Where?")
    await reply(stage, kestrel, kestrel.dms.last_message, "At the docks")
    assert "At the docks" in await stage.mirror()
    assert "docks" not in heron.reads()
    assert "Sent to Heron" in await kestrel.press("Send to Heron")
    assert heron.reads(heron.dms).count("At the docks") == 1
    assert "[Send to Heron]" not in kestrel.reads(kestrel.dms)
    assert "Nothing waits" in await stage.gm.do("gm desk")


async def reply(stage, person, to, text):
    if to.guild:
        room = next(each for each in person.rooms() if each.id == to.channel.id)
        return await person.member.send(room, text, reply_to=to)
    return await person.user.send_dm(text, reference={"message_id": str(to.id)})


async def test_the_gms_reply_to_a_copy_is_offered_as_the_npc_or_the_gm(stage, trio):
    heron, gm = trio[0], stage.gm
    await gm.do("gm npc", codename="Viper")
    await heron.do("mail", to="Viper", text="Name your price")
    await stage.mirror()
    await gm.member.send(stage.gm_channel, "A note to myself")
    await reply(stage, gm, gm.find("Name your price"), "Nine thousand")
    assert "[Send to Heron as Viper] [Send to Heron] [Discard]" in gm.news()
    assert "thousand" not in heron.reads()
    await gm.press("Send to Heron as Viper")
    assert "Mail from Viper\n> Nine thousand" in heron.reads()
    assert "note to myself" not in heron.reads()
    assert "[Send to Heron]" not in gm.reads()
    assert "Nothing waits" in await gm.do("gm desk")


async def test_the_desk_is_a_queue_with_a_pinned_count(stage, trio):
    heron, kestrel, owl = trio
    gm = stage.gm
    await gm.do("gm npc", codename="Viper")
    hush(stage)
    await owl.user.send_dm("May I bribe the guard?")
    await stage.wait(seconds=5)
    await heron.do("mail", to="Viper", text="Name your price")
    await kestrel.do("mail", to="GM", text="Which day do we play?")
    await stage.mirror()
    assert lines(gm) == ["🔔 Needs you: Owl → GM"]
    (card,) = stage.gm_channel.pinned_messages()
    assert "3 things need you" in card.content
    desk = await gm.press("Open the desk", card)
    assert desk.index("Owl is waiting for you") < desk.index("Heron is waiting for Viper")
    assert "> May I bribe the guard?" in desk
    await gm.press("Reply")
    assert "> Name your price" in await gm.fill(text="You may.")
    assert "Mail from the GM\n> You may." in owl.reads()
    assert "> Which day" in await gm.press("Done")
    await gm.do("mail", to="Kestrel", text="Friday")
    assert "nothing needs you" in stage.gm_channel.pinned_messages()[0].content
    await owl.user.send_dm("One more thing")
    assert len(gm.pings()) == 1


async def test_like_requests_are_approved_together(stage, trio):
    for player in trio:
        pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
        await player.do("spy create", government="british", profession="assassin", **pairs)
        await player.press("Submit")
        if player is trio[1]:
            await stage.gm.do("gm desk")
    hush(stage)
    desk = await stage.gm.press("Approve all 2")
    assert "Approved 2 requests" in desk and "Owl asks for approval" in desk
    assert [len(player.pings()) for player in trio] == [1, 1, 0]


async def test_a_player_who_goes_quiet_is_on_the_desk_unless_they_are_away(stage, trio):
    heron, kestrel, _ = trio
    await stage.gm.press("By post")
    await kestrel.do("away")
    await stage.wait(hours=72)
    await heron.do("mail", to="Owl", text="Anyone?")
    hush(stage)
    await stage.wait(hours=49)
    assert lines(stage.gm) == ["🔔 Needs you: Owl has gone quiet"]
    desk = await stage.gm.do("gm desk")
    assert "Their last move or mail was" in desk and desk.count("gone quiet") == 1
    assert "Nothing waits" in await stage.gm.press("Done")
    assert "away" not in await heron.do("campaign agents")


async def test_a_turn_mentions_its_player_with_buttons_and_the_note_goes_afterwards(stage, fight):
    heron, kestrel, owl = fight
    (note,) = heron.pings()
    assert note.channel.id == stage.table.id and "Your turn, Heron" in note.content
    assert kestrel.pings() == owl.pings() == stage.gm.pings() == []
    await heron.press("End turn", note)
    assert "Your turn, Heron" not in owl.reads()
    assert (len(kestrel.pings()), heron.pings()) == (1, [])
    await kestrel.press("End turn")
    (for_gm,) = stage.gm.pings()
    assert for_gm.channel.id == stage.gm_channel.id and "[End turn]" in text_of(for_gm)


async def test_a_stalled_turn_is_reminded_then_brought_to_the_gm_with_a_nudge(stage, fight):
    heron = fight[0]
    hush(stage)
    assert "Within their time" in await stage.gm.do("gm desk")
    await stage.wait(minutes=6)
    assert (lines(heron), stage.gm.pings()) == (["Reminder: Your turn, Heron: round 1"], [])
    await stage.wait(minutes=5)
    assert "Heron (stalled)" in await stage.gm.press("Open the desk", *stage.gm.pings())
    await stage.gm.press("Nudge")
    assert len(heron.pings()) == 1
    assert heron.reads(stage.table).count("Reminder: Your turn, Heron") == 1
    await stage.wait(hours=100)
    assert heron.pings() == []


async def test_someone_who_cannot_see_the_room_gets_a_dm(stage, fight):
    heron, kestrel, _ = fight
    await stage.gm.do_in(rooms.private_channel(stage, "den", stage.gm, heron), "campaign table")
    hush(stage)
    await heron.do_in(heron.dms, "play")
    await heron.press("End turn")
    (note,) = kestrel.pings()
    assert note.guild is None


async def test_an_away_player_is_not_pinged_and_their_turn_is_the_gms_at_once(stage, fight):
    heron, kestrel, _ = fight
    assert "[I am back]" in await kestrel.do("away", length="2 days")
    hush(stage)
    await heron.press("End turn")
    assert kestrel.pings() == []
    assert lines(stage.gm) == ["🔔 Needs you: Kestrel (away): Your turn, Kestrel: round 1"]
    assert "Kestrel (away)" in await heron.do("campaign agents")
    await stage.wait(hours=49)
    assert "Welcome back" in lines(kestrel)
    assert (await kestrel.do("play")).startswith("Kestrel: Your turn")


async def test_play_runs_commands_from_buttons_and_forms(stage, trio):
    heron, kestrel, _ = trio
    assert (await heron.do("play")).startswith("Heron: Build my agent")
    assert await heron.press("Mail") == "Form: Mail"
    await heron.fill(to=["Kestrel", "Owl"], text="From a form")
    assert "From a form" in kestrel.news()
    await heron.press("Roll")
    assert "stops short" in await heron.fill(dice="2d")
    await heron.press("Roll")
    await heron.fill(dice="1d1+6")
    assert "= **7**" in kestrel.reads(stage.table)
    await heron.press("Mail")
    assert "[Continue]" in await heron.fill(to=["GM"])
    await heron.press("Continue")
    assert "Sent to the GM" in await heron.fill(text="In two steps")
    assert stored.rows(stage, "SELECT count(*) FROM journal WHERE name = '/mail'") == [(1,)]


async def test_a_new_campaign_asks_for_its_pace_and_only_the_gm_answers(stage, trio):
    assert "[Live] [By post]" in await stage.mirror()
    assert "pace: none" in await trio[0].do("campaign settings", setting="pace")
    assert "none → post" in await stage.gm.do("campaign settings", setting="pace", value="By post")
    assert "Only this campaign's GM" in await trio[0].do(
        "campaign settings", setting="pace", value="live"
    )


async def test_help_fits_each_person(stage, trio, second_campaign):
    heron = trio[0]
    assert "/spy" in await heron.do_in(heron.dms, "help")
    assert "/gm desk" not in await heron.do("help")
    assert "/campaign leave" not in await stage.gm.do("help")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await trio[2].user.send_dm("Hello?")
    assert "Your campaign has ended" in trio[2].news()


async def test_a_host_registers_only_their_games(tmp_path, monkeypatch):
    async def registered(games):
        monkeypatch.setenv("SPYMASTER_GAMES", games)
        bot = create_bot(tmp_path / "unused.db")
        await bot.add_cogs()
        choices = bot.tree.get_command("campaign").get_command("create").parameters[1].choices
        return {each.name for each in bot.tree.get_commands()}, [each.value for each in choices]

    commands, games = await registered("Top Secret; crosses")
    assert games == ["crosses", "topsecret"]
    assert {"spy", "topsecret", "play"} <= commands and not {"aa", "danger", "control"} & commands
    assert len((await registered(""))[1]) >= 5
    with pytest.raises(Refusal, match="Did you mean crosses"):
        await registered("crossess")


async def test_a_note_leaves_the_dms_of_a_player_whose_agent_changes_hands(stage, fight):
    heron, kestrel, _ = fight
    await stage.gm.do_in(rooms.private_channel(stage, "den", stage.gm, heron), "campaign table")
    await heron.do_in(heron.dms, "play")
    await heron.press("End turn")
    assert "Play waits for you" in kestrel.reads(kestrel.dms)
    new = stage.person("new")
    await stage.gm.do("gm substitute", agent="Kestrel", person=new.member)
    await new.press("Join")
    await new.press("I agree")
    assert "[I agree]" not in new.reads(new.dms)
    assert "Play waits for you" not in kestrel.reads(kestrel.dms)

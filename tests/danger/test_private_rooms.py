"""Words that are typed in a private room stay there, until their writer agrees to post them."""

import discord
import pytest

from bot.rules.danger import buttons, opening
from bot.rules.danger.models import Draft
from bot.rules.kernel.campaign import CONFIDED
from tests.danger.events.test_threads import whole_recap
from tests.danger.playing import SIGNATURES, board, build, card, event, let_stand, mission
from tests.danger.table import Table, narration_of
from tests.rooms import private_channel


@pytest.fixture
async def cellar(stage):
    """Heron and Kestrel are in it, and Owl is not."""
    heron, kestrel, owl = await mission(stage, "Heron", "Kestrel", "Owl")
    heron.room = kestrel.room = private_channel(stage, "cellar", heron, kestrel, stage.gm)
    await stage.wait(seconds=1)
    return heron, kestrel, owl


async def all_that_is_shown(person):
    asked = [await person.do(name) for name in ("play", "danger score", "danger bonds")]
    return "\n".join([*asked, await whole_recap(person), person.reads()])


async def press_in_play(person, label):
    await person.do("play")
    return await person.press(label, person.last.response.message)


async def test_an_event_stays_in_its_channel_and_an_outsider_challenges_its_dice(stage, cellar):
    heron, kestrel, owl = cellar
    await event(stage, heron, 2, text="I whisper xyzzy.")
    assert "xyzzy" in kestrel.reads(heron.room)
    assert "xyzzy" not in await all_that_is_shown(owl)
    stage.load_dice(6, 1)
    await owl.press("Challenge")
    await owl.fill(score=["style"], text="The ceiling falls.")
    await owl.press("Keep the dice")
    await let_stand(stage)
    assert "**Owl: 1**" in board(stage) and "The ceiling falls." in kestrel.reads(heron.room)
    await stage.gm.do("danger abort")
    await stage.gm.fill(text="It all goes wrong.")
    assert "xyzzy" not in await all_that_is_shown(owl)
    assert "xyzzy" in await whole_recap(kestrel)


async def test_an_outsiders_stale_press_shows_the_roll_without_its_story(stage, cellar):
    heron, kestrel, owl = cellar
    await kestrel.do("danger pass")
    await event(stage, heron, 6, text="I whisper xyzzy.")
    note = owl.find("Play waits for you")
    await stage.gm.do("danger overrule winner", agent="Owl")  # which changes the price
    told = await owl.press("Pass", note)
    assert "has changed" in told and "free for Owl" in told and "xyzzy" not in told


async def test_an_insertion_stays_and_a_new_agent_asks(stage, cellar):
    heron, _, owl = cellar
    wren = await stage.join("Wren", "wren")
    wren.room = private_channel(stage, "attic", wren)
    await stage.wait(seconds=1)
    assert "[Post it]" in await build(wren, agency="Plugh")
    assert "Plugh" not in owl.reads()
    await wren.press("Post it")
    assert "Wren, of Plugh" in owl.reads()
    await wren.do("danger insert", text="By the xyzzy hatch.")
    assert "xyzzy" in wren.reads(wren.room)
    assert "xyzzy" not in await all_that_is_shown(heron)


async def test_a_challenge_and_an_aside_to_a_card_at_the_table_ask_first(stage, cellar):
    heron, _, owl = cellar
    await stage.gm.do("gm set", agent="Heron", field="bonds", value='[{"target":"Q","points":1}]')
    await event(stage, owl, 2)
    stage.load_dice(6, 1, 3)
    await heron.do("danger challenge")
    assert "[Post it]" in await heron.fill(score=["style"], text="I whisper xyzzy.")
    assert "xyzzy" not in owl.reads()
    await heron.press("Post it")
    assert "xyzzy" in card(stage) and "`6`⭐ `1`" in card(stage)
    await press_in_play(heron, "Add a die")
    assert "[Post it]" in await heron.fill(pay=["bond-1"], aside="Plugh owes me.")
    assert "Plugh" not in owl.reads()
    await heron.press("Post it")
    assert "Plugh" in card(stage) and "added a 3" in card(stage)


async def test_a_bonds_name_and_type_ask_first_and_its_narration_stays(stage, cellar):
    heron, kestrel, owl = cellar
    asked = await heron.do("danger bond", target="Plugh", type="mole", outcome="Xyzzy.")
    assert "Everyone will see" in asked and "Plugh" not in await all_that_is_shown(owl)
    await heron.press("Post it")
    await heron.press("Keep the dice")
    stage.load_dice(1, 2)
    await kestrel.do("danger challenge")
    assert "Everyone will see" in await kestrel.fill(type="traitor", text="Xyzzy too.")
    await kestrel.press("Post it")
    await stage.gm.do("danger overrule settle")
    told = await all_that_is_shown(owl)
    assert "Plugh: **traitor**" in told and "Xyzzy" not in told


@pytest.mark.parametrize("by_form", [False, True])
async def test_a_channel_that_shuts_the_bot_out_asks_first(stage, by_form):
    heron, owl = await mission(stage, "Heron", "Owl")
    shut, let_in = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    overwrites = {stage.guild.default_role: shut, heron.member: let_in}
    heron.room = stage.guild.create_text_channel("den", overwrites=overwrites)
    await stage.wait(seconds=1)
    if by_form:
        await press_in_play(heron, "New event")
        asked = await heron.fill(score=["style"], text="I whisper xyzzy.")
    else:
        asked = await heron.do("danger event", score="style", text="I whisper xyzzy.")
    assert "[Post it]" in asked and "xyzzy" not in owl.reads()
    await heron.press("Post it")
    assert "xyzzy" in card(stage)


async def test_the_gm_is_asked_in_a_players_room_but_not_in_their_own(stage, cellar):
    heron, _, owl = cellar
    assert "[Post it]" in await stage.gm.do_in(heron.room, "danger mission", briefing="Xyzzy.")
    await stage.gm.do_in(heron.room, "danger abort")
    assert "[Post it]" in await stage.gm.fill(text="Xyzzy.")
    await stage.gm.do_in(stage.gm_channel, "danger event", score="style", text="Alarms.")
    assert "Alarms." in card(stage) and "Xyzzy" not in owl.reads()


async def test_from_a_dm_each_move_takes_one_step(stage):
    heron, owl = await stage.campaign("danger", "Heron", "Owl")
    heron.room = heron.dms
    signatures = {f"{score}_signature": text for score, text in SIGNATURES.items()}
    await heron.do("danger create", agency="Circus", scores="433", **signatures)
    await heron.do("danger insert", text="By air.")
    await heron.do("danger bond", target="Q", type="rival", outcome="Lisbon.")
    assert all(each in owl.reads(stage.table) for each in ("Circus", "By air.", "Lisbon."))


def test_a_form_in_a_dm_says_where_it_shows():
    table = Table()
    for ask in (opening.event, opening.bond):
        asked = narration_of(table.act("Owl", ask, channel_id=None))
        assert asked.hint.endswith("It shows at the table.")


def test_a_late_challenge_in_a_private_room_is_confided_and_offered_only_there():
    table, inside = Table(), {"channel_id": 7, "private_room": 7}
    table.event("Heron", 2, keep="yes")
    form = table.act("Owl", buttons.CHALLENGE.call.run, **inside)
    table.load_dice(1, 2)
    table.press("Wren", "Challenge", score="style", text="Me first.", keep="yes")
    table.act("Owl", form.call.run, {"score": "style", "text": "Xyzzy."}, **inside)
    assert CONFIDED in table.last.topics and table.all(Draft)
    assert not narration_of(table.act("Owl", buttons.CHALLENGE.call.run)).default
    assert "Xyzzy" in narration_of(table.act("Owl", buttons.CHALLENGE.call.run, **inside)).default

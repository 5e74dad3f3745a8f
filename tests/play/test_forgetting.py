"""Erasing takes the person who was named, whole, and gives nobody away."""

import pytest

from tests.stored import downloads, every_byte


async def forget(person, button="Confirm", **options):
    await person.do("campaign forget", **options)
    return await person.press(button)


async def substitute(stage, codename, name="sub"):
    newcomer = stage.person(name)
    await stage.gm.do("gm substitute", agent=codename, person=newcomer.user)
    await newcomer.press("Join")
    return newcomer


async def test_confirm_erases_the_person_whom_it_named(stage):
    (first,) = await stage.campaign("danger", "Heron")
    await first.do("mail", to="GM", text="Xyzzy")
    second = await substitute(stage, "Heron")
    await stage.gm.do("campaign forget", agent="Heron")
    await second.press("I agree")
    await second.do("mail", to="GM", text="Plugh")
    await stage.gm.press("Confirm")
    assert b"Xyzzy" not in every_byte(stage) and b"Plugh" in every_byte(stage)
    assert "Sent to the GM" in await second.do("mail", to="GM", text="Still here")


@pytest.mark.parametrize("way", ["agent", "person"])
async def test_a_replaced_player_can_be_chosen(stage, way):
    (first,) = await stage.campaign("danger", "Heron")
    await first.do("mail", to="GM", text="Xyzzy")
    second = await substitute(stage, "Heron")
    await second.press("I agree")
    if way == "agent":
        assert f"what <@{second.id}>" in await stage.gm.do("campaign forget", agent="Heron")
        offer = await stage.gm.press("Earlier player 1 instead")
    else:
        assert "Only this campaign's GM" in await second.do("campaign forget", person=first.user)
        offer = await stage.gm.do("campaign forget", person=first.user)
    assert f"what <@{first.id}>" in offer
    await stage.gm.press("Confirm")
    assert b"Xyzzy" not in every_byte(stage) and str(second.id).encode() in every_byte(stage)


async def test_an_anonymous_game_takes_messages_down_and_leaves_no_marker(stage):
    heron, kestrel = await stage.campaign("crosses", "Heron", "Kestrel")
    gm = stage.gm
    await gm.do("campaign settings", setting="characters", value="2")
    await gm.do("handout create", title="Ledger", text="True figures")
    await gm.do("handout give", title="Ledger", to="Heron")
    await heron.do("roll", dice="1d6", label="Xyzzy")
    await heron.do("say", text="Xyzzy aloud")
    await heron.do("handout forge", title="Ledger")
    await heron.fill(text="Xyzzy figures", to="Kestrel")
    await heron.do("campaign join", codename="Owl")
    await heron.press("I agree")
    await heron.do("mail", to="Kestrel", text="Xyzzy again")
    assert kestrel.reads().count("Xyzzy") == 4
    roster = await kestrel.do("campaign agents")
    await forget(heron)
    assert await kestrel.do("campaign agents") == roster
    assert "It is empty" in await kestrel.do("handout list")
    await kestrel.do("inbox")
    await kestrel.do("campaign dossier", format="text")
    seen = kestrel.reads() + (await downloads(kestrel))[0][1].decode()
    assert not [each for each in ("Xyzzy", "erased", "1d6", "Mail from") if each in seen]
    assert "(erased)" in await stage.mirror()
    assert b"Xyzzy" not in every_byte(stage)


async def test_the_bar_outlasts_being_forgotten(stage):
    heron, _ = await stage.campaign("danger", "Heron", "Kestrel")
    await stage.gm.do("gm remove", agent="Heron")
    assert "keyed hash" in await heron.do("campaign forget")
    await heron.press("Erase all but the codename")
    assert str(heron.id).encode() not in every_byte(stage)
    assert "GM removed you" in await heron.do("campaign join", codename="Wren")
    assert "[I agree]" in await stage.person("other").do("campaign join", codename="Wren")
    await stage.gm.do("gm set", agent="Heron", field="barred", value="no")
    assert "[I agree]" in await heron.do("campaign join", codename="Wren")


@pytest.mark.parametrize("game", ["crosses", "danger", "clandestine", "topsecret", "spycraft"])
async def test_a_real_name_used_as_a_codename_is_replaced_everywhere(stage, game):
    jane, kestrel = await stage.campaign(game, "Jane_Realname", "Kestrel")
    await jane.do("mail", to="Kestrel", text="Hello")
    await kestrel.do("mail", to="jane_realname", text="Hello, JANE_REALNAME")
    await kestrel.do("cell create", name="Ring", members="Jane_Realname")
    await stage.mirror()
    await forget(jane)
    assert b"realname" not in every_byte(stage).lower()
    lasting = (
        each for each in stage.gm.messages() + kestrel.messages() if not each.flags.ephemeral
    )
    assert (
        "realname"
        not in str([(e.content, [x.to_dict() for x in e.embeds]) for e in lasting]).lower()
    )
    assert "Sent to Juniper" in await kestrel.do("mail", to="Juniper", text="Who are you?")


async def test_a_substitute_keeps_the_codename_unless_that_is_erased_too(stage):
    (first,) = await stage.campaign("danger", "Heron")
    second = await substitute(stage, "Heron")
    await second.press("I agree")
    assert "Heron stays" in await first.do("campaign forget")
    await first.press("Erase the codename too")
    assert "Juniper" in await second.do("campaign agents")


async def test_a_codename_that_is_a_word_of_the_game_spoils_no_sheet(stage):
    french, kestrel = await stage.campaign("crosses", "French", "Kestrel")
    await stage.gm.do("gm npc", codename="Viper", role="French thief")
    await forget(french)
    assert "French" in await stage.gm.do("sheet", agent="Viper")
    assert "French" not in await kestrel.do("campaign agents")


@pytest.mark.parametrize("original", ["kept", "deleted"])
async def test_each_copy_of_a_campaign_forgets(stage, original):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    gm, annex = stage.gm, stage.guild.create_text_channel("annex")
    await heron.do("mail", to="Kestrel", text="Xyzzy")
    await gm.do("campaign export")
    (export,) = await downloads(gm)
    for command in ("campaign end", "campaign delete")[: 1 + (original == "deleted")]:
        await gm.do(command)
        await gm.press("Confirm")
    await gm.do_in(annex, "campaign import", file=export)
    heron.room = annex
    answer = await forget(heron)
    assert b"Xyzzy" not in every_byte(stage)
    assert ("Xyzzy" in kestrel.reads(kestrel.dms)) is (original == "deleted")
    assert ("before this campaign was imported" in answer) is (original == "deleted")


async def test_a_copys_gm_erases_nobody_from_the_original(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    await heron.do("mail", to="Kestrel", text="Xyzzy")
    await stage.gm.do("campaign export")
    (export,) = await downloads(stage.gm)
    other = stage.person("other", manage_guild=True)
    other.room = stage.guild.create_text_channel("annex")
    await other.do("campaign import", file=export)
    assert "another GM's copy" in await forget(other, agent="Heron")
    assert "Xyzzy" in kestrel.reads(kestrel.dms)

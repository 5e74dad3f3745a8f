"""Spectators, through Discord."""

from bot.demo.script import scene
from bot.rules.registry import RULESETS
from tests import rooms, stored


async def watch(stage, person, view="Watch everything", lead=None):
    await person.do("campaign watch")
    await person.press(view)
    await (lead or stage.gm).press("Approve")
    return person


async def test_each_view_gets_what_it_may_and_nothing_that_was_promised(stage):
    heron, owl = await stage.campaign("crosses", "Heron", "Owl")
    await heron.do("mail", to="Owl", text="Before anyone watched.")
    fan = await watch(stage, stage.person("fan"), "Watch public play")
    assert "A spectator sees everything" not in heron.reads()
    critic = await watch(stage, stage.person("critic"))
    assert "A spectator sees everything" in heron.reads(heron.dms)
    critic.pings()
    await stage.gm.do("gm announce", text="The bridge is shut.")
    await heron.do("mail", to="Owl", text="Meet at the mill.")
    await heron.do("mail", to="GM", text="I am ill this week.")
    await stage.gm.do("mail", to="Heron", text="Get well soon.")
    await heron.do("note", text="Owl lies.")
    await stage.gm.do("gm note", agent="Heron", text="The traitor.")
    await stage.gm.do("gm npc", codename="Nightjar", hidden=True)
    late = stage.person("late")
    assert "A spectator reads" in await late.do("campaign join", codename="Wren")
    await late.press("I agree")
    public, whole = fan.reads(fan.dms), critic.reads(critic.dms)
    assert "The bridge is shut." in public and "the mill" not in public
    assert "The bridge is shut." in whole and "Meet at the mill." in whole
    for secret in ("Before anyone", "I am ill", "Get well", "Owl lies", "traitor", "Nightjar"):
        assert secret not in whole
    assert not any(str(each.id) in whole for each in (heron, owl, late))
    assert "[Reply" not in whole and not critic.pings()

    await heron.do("mail", to="Owl", text="Sent in haste.")
    await stage.gm.do("gm undo")
    await stage.gm.press("Confirm")
    assert "Sent in haste." not in critic.reads(critic.dms)
    await heron.do("campaign forget")
    await heron.press("Confirm")
    assert "the mill" not in critic.reads(critic.dms)
    await fan.press("Stop watching")
    await stage.gm.do("campaign watch")
    await stage.gm.press("Send away")
    await stage.gm.do("gm announce", text="Nobody watches this.")
    assert "Nobody watches" not in fan.reads(fan.dms) + critic.reads(critic.dms)


async def test_private_rooms_and_fields_stay_private(stage):
    await scene("crosses").opening(stage)
    ann, critic = stage.people["ann"], await watch(stage, stage.person("critic"))
    await ann.do_in(rooms.private_channel(stage, "cellar", ann), "say", text="In the cellar.")
    await ann.do_in(rooms.thread(stage, "bar"), "say", text="At the bar.")
    await ann.do("spy contract", agent="Owl", job="Who sang?", reason="I burned it.", reward="$5")
    await stage.gm.press("Approve")
    whole, mirror = critic.reads(critic.dms), await stage.mirror()
    assert "At the bar." in whole and "Who sang?" in whole and "I burned it." in mirror
    assert "In the cellar." not in whole and "I burned it." not in whole


async def test_whoever_saw_everything_can_never_play_again(stage):
    dodo, owl = await stage.campaign("danger", "Dodo", "Owl")
    assert "You play in this campaign" in await dodo.do("campaign watch")
    await stage.gm.do("gm set", agent="Dodo", field="alive", value="no")
    await watch(stage, dodo)
    assert "cannot play" in await dodo.do("campaign join", codename="Phoenix")
    assert "cannot play" in await stage.gm.do("gm substitute", agent="Owl", person=dodo.member)
    assert "has left" in await stage.gm.do("gm set", agent="Dodo", field="alive", value="yes")
    assert "You are not in" in await dodo.do("mail", to="Owl", text="Boo.")
    await dodo.do("campaign forget")
    await dodo.press("Confirm")
    await owl.do("mail", to="GM", text="Is anyone there?")
    await stage.gm.do("gm announce", text="After the erasing.")
    assert "After the erasing" not in dodo.reads(dodo.dms)
    assert str(dodo.id).encode() not in stored.every_byte(stage)
    assert "cannot play" in await dodo.do("campaign join", codename="Phoenix")


async def test_a_founder_gives_leave_and_a_refusal_holds_for_a_day(stage, monkeypatch):
    monkeypatch.setattr(RULESETS["danger"], "plays_without_gm", True)
    founder, fan = stage.person("founder", manage_guild=True), stage.person("fan")
    await founder.do("campaign create", name="Night Train", ruleset="danger", gm="bot")
    await fan.do("campaign watch")
    notice = fan.find("[Watch everything]")
    await fan.press("Watch everything")
    request = founder.find("[Reject]")
    await founder.press("Reject")
    assert "The answer is no." in fan.reads(fan.dms)
    assert notice.flags.ephemeral and "[Approve]" not in founder.reads(founder.dms)
    assert request.guild is None
    await fan.do("campaign watch")
    assert "tomorrow" in await fan.press("Watch public play")
    await stage.wait(hours=25)
    await watch(stage, fan, "Watch public play", founder)
    await stage.join("Heron")
    assert "joins as" in fan.reads(fan.dms)
    stage.guild.remove_member(fan.member)
    await stage.env.settle()
    assert "Nobody is watching" in await founder.do("campaign watch")

import pytest
import simcord


async def test_creating_takes_manage_server_and_makes_a_private_channel(stage):
    nobody = stage.person("nobody")
    assert "Manage Server" in await nobody.do("campaign create", name="X", ruleset="crosses")
    assert list(stage.guild.channels) == ["table"]

    await stage.campaign("crosses")
    assert "The GM channel" in stage.gm.reads(stage.gm_channel)
    with pytest.raises(simcord.SetupError):
        stage.gm_channel.history(viewer=nobody.member)
    assert "belongs to Cold Harbour" in await stage.gm.do(
        "campaign create", name="Second", ruleset="crosses"
    )


async def test_without_manage_channels_nothing_is_created(stage):
    gm = stage.person("gm", manage_guild=True)
    stage.env.inject_error("POST", "/guilds/*/channels", status=403, code=50013)
    assert "Manage Channels" in await gm.do("campaign create", name="X", ruleset="crosses")
    assert "no campaign here" in await stage.person("ann").do("campaign join", codename="Heron")


async def test_joining_shows_the_notice_and_stores_nothing_until_agreed(stage):
    await stage.campaign("crosses")
    ann = stage.person("ann")
    notice = await ann.do("campaign join", codename="Heron")
    for promise in ("GM reads everything", "intercept your mail", "I store"):
        assert promise in notice
    assert "Heron" not in await stage.gm.do("campaign agents")
    assert "/spy create" in await ann.press("I agree")
    assert f"<@{ann.id}> joined as **Heron** and agreed" in await stage.mirror()


async def test_the_join_button_and_a_dm_both_lead_to_the_notice(stage):
    await stage.campaign("crosses")
    ann, ben = stage.person("ann"), stage.person("ben")
    await ann.press("Join")
    await stage.restart()
    assert "as Heron?" in await ann.fill(codename="Heron")
    assert "as Owl?" in await ben.do_in(ben.dms, "campaign join", codename="Owl")
    assert "Welcome, Owl" in await ben.press("I agree")


async def test_in_crosses_nothing_links_a_codename_to_an_account(stage, trio):
    heron, kestrel, owl = trio
    await heron.do("mail", to="Owl", text="Hello", attachment=("player1 passport.PNG", b"x"))
    await owl.do("campaign agents")
    await heron.do("roll", dice="1d6")
    seen = owl.reads()
    assert "file-1.png" in seen
    for other in (heron, kestrel):
        assert other.name not in seen
        assert str(other.id) not in seen
    assert "Heron" not in stage.person("onlooker").reads()


@pytest.mark.parametrize(
    ("codename", "reason"),
    [
        ("HERON", "not available"),
        ("he-ron.", "not available"),
        ("The GM", "not available"),
        ("Hеron", "one alphabet"),
        ("**Boss**", "starts with a letter"),
        ("<@1>", "starts with a letter"),
        ("x" * 49, "1 to 48"),
        ("🙂", "1 to 48"),
    ],
)
async def test_codenames_that_could_mislead_are_refused(stage, codename, reason):
    await stage.campaign("crosses", "Heron")
    assert reason in await stage.person("ann").do("campaign join", codename=codename)


async def test_of_two_who_want_one_codename_the_first_to_agree_gets_it(stage):
    await stage.campaign("crosses")
    ann, ben = stage.person("ann"), stage.person("ben")
    await ann.do("campaign join", codename="Heron")
    await ben.do("campaign join", codename="heron")
    await ben.press("I agree")
    assert "not available" in await ann.press("I agree")


async def test_threads_belong_to_their_parents_campaign(stage, trio, second_campaign):
    heron, kestrel, _ = trio
    stage.env.backend.create_thread(stage.table.id, "back room", stage.gm.id)
    await heron.do_in(stage.table.threads[0], "mail", to="Kestrel", text="From the thread")
    assert "From the thread" in kestrel.news()


async def test_campaigns_in_other_servers_are_apart(stage, trio):
    abroad = stage.env.create_guild("Abroad")
    abroad.create_text_channel("table")
    gm, spy = stage.person("gm2", abroad, manage_guild=True), stage.person("spy", abroad)
    await gm.do("campaign create", name="Far Away", ruleset="crosses")
    await spy.do("campaign join", codename="Heron")
    await spy.press("I agree")
    assert "no agent called" in await spy.do("mail", to="Kestrel", text="Hello?")
    await spy.user.send_dm("Only for my own GM")
    assert "Only for my own GM" in gm.reads()
    assert "Only for my own GM" not in await stage.mirror()


async def test_a_command_in_dms_asks_which_campaign_until_one_is_chosen(
    stage, trio, second_campaign
):
    heron = trio[0]
    asked = await heron.do_in(heron.dms, "mail", to="GM", text="For the second GM")
    assert "[Cold Harbour] [Red Dawn]" in asked
    assert "— Red Dawn" in await heron.press("Red Dawn")
    assert "closed" in await heron.press("Cold Harbour")

    await heron.do_in(heron.dms, "campaign switch", name="cold harbour")
    await stage.restart()
    await heron.do_in(heron.dms, "mail", to="GM", text="For the first GM")
    await stage.mirror()
    assert "For the first GM" in stage.gm.reads()
    assert "For the second GM" not in stage.gm.reads()
    assert "For the second GM" in second_campaign.reads()
    assert "For the first GM" not in second_campaign.reads()


async def test_a_co_gm_gains_and_loses_everything(stage, trio):
    heron = trio[0]
    deputy = stage.person("deputy")
    assert "must leave" in await stage.gm.do("gm appoint", person=heron.member)
    await stage.gm.do("gm appoint", person=deputy.member)
    await heron.user.send_dm("While there were two")
    await stage.mirror()
    assert "While there were two" in deputy.reads()
    assert "cash" in await deputy.do("gm set", agent="Heron", field="cash", value="5")

    await stage.gm.do("gm dismiss", person=deputy.member)
    await heron.user.send_dm("Afterwards")
    assert "Afterwards" in await stage.mirror()
    assert "not in Cold Harbour" in await deputy.do("sheet", agent="Heron")
    assert await deputy.suggestions("gm set", "agent") == []
    await deputy.do("inbox")
    assert "Afterwards" not in deputy.reads()
    assert "needs a GM" in await stage.gm.do("gm dismiss", person=stage.gm.member)


async def test_the_gm_speaks_and_answers_as_an_npc(stage, trio):
    heron = trio[0]
    await stage.gm.do("gm npc", codename="Viper")
    await stage.gm.do("gm npc", codename="Ghost", hidden=True)
    assert await heron.suggestions("mail", "to") == ["GM", "Kestrel", "Owl", "Viper"]
    assert "no agent called" in await heron.do("mail", to="Ghost", text="Boo")
    await stage.gm.do("mail", to="Heron", text="Meet me", acting_as="viper")
    assert "Mail from Viper\n> Meet me" in heron.news(heron.dms)

    await heron.press("Reply")
    await heron.fill(text="Where?")
    assert "Heron → Viper (NPC)" in await stage.mirror()
    await stage.gm.press("Reply")
    await stage.gm.fill(text="At the pier")
    assert "Mail from Viper\n> At the pier" in heron.news()
    assert "NPC" not in heron.reads()
    assert "Only this campaign's GM" in await heron.do("sheet", agent="Viper")
    assert "Only this campaign's GM" in await heron.do(
        "mail", to="Owl", text="x", acting_as="Viper"
    )


async def test_leaving_ends_access_and_the_same_codename_comes_back(stage, trio):
    heron, kestrel, _ = trio
    await stage.gm.do("gm set", agent="Heron", field="cash", value="700")
    await heron.do("campaign leave")
    await heron.press("Leave")
    assert "no longer in play" in await kestrel.do("mail", to="Heron", text="Hello?")
    assert "not in Cold Harbour" in await heron.do("campaign agents")
    assert "not available" in await stage.person("thief").do("campaign join", codename="Heron")
    await heron.do("campaign join", codename="heron")
    await heron.press("I agree")
    assert "$700" in await stage.gm.do("sheet", agent="Heron")


async def test_leaving_and_joining_is_no_way_back_from_death(stage, trio):
    heron = trio[0]
    await stage.gm.do("gm set", agent="Heron", field="alive", value="No")
    assert "out of play" in await heron.do("mail", to="Owl", text="Avenge me")
    assert "Sent to the GM" in await heron.do("mail", to="GM", text="Unfair")
    await heron.do("campaign leave")
    await heron.press("Leave")
    assert "not available" in await heron.do("campaign join", codename="Heron")


async def test_whoever_leaves_the_server_leaves_the_campaign(stage, trio):
    heron, kestrel, owl = trio
    stage.guild.remove_member(heron.member)
    await stage.env.settle()
    async with stage.downtime():
        stage.guild.remove_member(kestrel.member)
    assert await owl.suggestions("mail", "to") == ["GM"]
    assert (await stage.mirror()).count("left the server") == 2


async def test_a_pause_stops_the_clock_and_moves_but_not_mail(stage, agents):
    heron, kestrel, owl = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.wait(hours=47)
    assert "Only this campaign's GM" in await heron.do("campaign pause")
    await stage.gm.do("campaign pause")
    await stage.restart()
    await stage.wait(hours=100)
    assert "paused" in await owl.do("spy attack", kind="confuse", target="Heron", number=0)
    assert "paused" in await kestrel.press("9")
    assert "Sent" in await owl.do("mail", to="Heron", text="Still here")

    await stage.gm.do("campaign resume")
    await stage.wait(minutes=59)
    assert "Margin" not in await stage.mirror()
    await stage.wait(minutes=2)
    assert (await stage.mirror()).count("Margin") == 1


async def test_ending_closes_everything_and_frees_the_channel(stage, agents):
    heron, kestrel, _ = agents
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    await stage.wait(hours=100)
    assert "Margin" not in await stage.mirror()
    assert "[9]" not in kestrel.reads()
    assert "has ended" in await heron.do("mail", to="Owl", text="Too late")
    assert "Heron" in await heron.do("sheet")
    assert "is open" in await stage.gm.do("campaign create", name="Sequel", ruleset="crosses")


async def test_gm_set_validates_and_logs(stage, agents):
    heron = agents[0]

    async def edit(field, value):
        return await stage.gm.do("gm set", agent="heron", field=field, value=value)

    assert "→ 5,000" in await edit(" Cash", "$5 000")
    assert "3 → 4" in await edit("assassin", "4")
    assert "greater than or equal to 0" in await edit("cash", "-5001")
    assert "whole number" in await edit("cash", "5.000")
    assert "[cash]" in await edit("cahs", "1")
    assert "$5,000" in await heron.do("sheet")
    assert "→ 5,000" in await stage.mirror()
    assert "cash" in await stage.gm.suggestions("gm set", "field", "ca", agent="Heron")
    assert await heron.suggestions("gm set", "field", agent="Heron") == []
    assert "Only this campaign's GM" in await heron.do(
        "gm set", agent="Heron", field="xp", value="9"
    )


async def test_settings_are_explained_to_all_and_changed_by_the_gm(stage, agents):
    heron = agents[0]
    assert "48" in await heron.do("campaign settings", setting="Wager hours")
    assert "Only this" in await heron.do("campaign settings", setting="wager_hours", value="1")
    await stage.gm.do("campaign settings", setting="wager hours", value="1")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await stage.wait(minutes=61)
    assert "Margin" in await stage.mirror()


async def test_help_fits_who_asks(stage, trio):
    stranger = stage.person("stranger")
    assert "To play" in await stranger.do_in(stranger.dms, "help")
    assert "/gm set" not in await trio[0].do("help")
    assert "/gm set" in await stage.gm.do("help")


async def test_a_removed_player_stays_out_until_the_gm_relents(stage, trio):
    heron = trio[0]
    assert "`/gm remove`" in await stage.gm.do("gm set", agent="Heron", field="barred", value="yes")
    await stage.gm.do("gm remove", agent="Heron")
    for codename in ("Heron", "Egret"):
        assert "GM removed you" in await heron.do("campaign join", codename=codename)
    await stage.gm.do("gm set", agent="Heron", field="barred", value="no")
    await heron.do("campaign join", codename="Heron")
    assert "Welcome back, Heron" in await heron.press("I agree")


async def test_a_hidden_npcs_codename_is_free_to_a_player(stage, trio):
    await stage.gm.do("gm npc", codename="Nightjar", hidden=True)
    newcomer = await stage.join("nightjar")
    assert "Welcome, nightjar" in newcomer.news()
    assert "your hidden NPC is now **nightjar 2**" in await stage.mirror()
    assert "nightjar 2" not in await trio[0].do("campaign agents")

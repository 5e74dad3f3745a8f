"""The first game, from creating the campaign to a wager answered after a restart."""

from bot.demo.person import as_typed


async def test_a_confusion_with_9_meets_8_after_a_restart(stage):
    heron, kestrel, owl = await stage.campaign("crosses", "Heron", "Kestrel", "Owl")
    for player, mind in ((heron, 0), (kestrel, 1), (owl, 3)):
        await player.do(
            "spy create",
            government="british",
            profession="assassin",
            combat=2,
            mind=mind,
            hack=4,
            theft=1,
        )
        await player.press("Submit")
        await stage.gm.press("Approve")
        assert "approved" in player.news()
    owl.news()

    await heron.do("mail", to="kestrel", text="Who met the night ferry?")
    assert "Mail from Heron\n> Who met the night ferry?" in kestrel.news()

    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    question = kestrel.news()
    assert "[1] [8]" in question
    assert "Heron" not in question
    assert "**9**" not in question

    await stage.restart()
    await kestrel.press("8")

    assert "**Heron** tried to confuse you" in kestrel.news()
    assert heron.dms.last_message.content.splitlines()[0] == "XX"
    assert owl.news() == ""
    mirror = await stage.mirror()
    for player in (heron, kestrel, owl):
        assert "argin" not in player.reads()
        for message in player.messages(player.dms):
            if not message.flags.ephemeral:
                said = message.embeds[0].description if message.embeds else message.content
                assert as_typed(said).splitlines()[0] in mirror
    assert "Heron played **9**" in mirror
    assert "Kestrel played **8**" in mirror
    assert "Margin 1" in mirror

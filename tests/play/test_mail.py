import pytest


def quoted(person, room):
    """The text of every quotation in a room, joined up again."""
    embeds = [e for m in person.messages(room) if not m.flags.ephemeral for e in m.embeds]
    lines = [line for e in embeds for line in (e.description or "").split("\n")]
    return "".join(line[2:] for line in lines if line.startswith("> "))


@pytest.mark.parametrize(
    "to",
    ["Kestrel, Owl", "kestrel owl", " KESTREL;owl,", "@Kestrel and Owl.", "Kestrel，Owl & owl"],
)
async def test_several_recipients_however_they_are_typed(stage, trio, to):
    heron, kestrel, owl = trio
    await heron.do("mail", to=to, text="Both of you")
    assert kestrel.news().count("Both of you") == owl.news().count("Both of you") == 1
    mirror = await stage.mirror()
    assert "Heron → Kestrel, Owl" in mirror
    assert mirror.count("Both of you") == 1


async def test_one_wrong_name_sends_nothing_and_gives_the_text_back(stage, trio):
    heron, kestrel, _ = trio
    text = "A long and careful message that nobody wants to type twice."
    refusal = await heron.do("mail", to="Kestrel, Olw", text=text)
    assert "[Owl]" in refusal
    assert text in refusal
    assert kestrel.news() == ""
    assert text not in await stage.mirror()


async def test_reply_works_after_a_restart_and_goes_to_the_sender_alone(stage, trio):
    heron, kestrel, owl = trio
    await heron.do("mail", to="Kestrel, Owl", text="Report")
    await stage.restart()
    await kestrel.press("Reply")
    await kestrel.fill(text="For you alone", files=[("map.txt", b"north")])
    assert "For you alone" in heron.news()
    assert await heron.dms.last_message.attachments[0].read() == b"north"
    assert "For you alone" not in owl.reads()
    await kestrel.press("Reply all")
    await kestrel.fill(text="For both")
    assert "For both" in owl.news()


async def test_a_refused_form_opens_again_with_its_text(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel")
    assert "Line one\n> Line two" in await heron.fill(text="Line one\nLine two", to="Nobody")
    await heron.do("mail", to="Kestrel")
    await heron.fill(to="Kestrel")
    assert "> Line one\n> Line two" in kestrel.news()


@pytest.mark.parametrize("text", ["word " * 1199 + "end", "x" * 6000])
async def test_the_longest_mail_arrives_whole_for_both(stage, trio, text):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel", text=text)
    await stage.mirror()
    assert quoted(kestrel, kestrel.dms) == quoted(stage.gm, stage.gm_channel) == text


async def test_files_are_uploaded_again_and_too_large_ones_refused(stage, trio):
    heron, kestrel, _ = trio
    await heron.do("mail", to="Kestrel", attachment=("plans.pdf", b"%PDF secret"))
    await stage.mirror()
    for room in (kestrel.dms, stage.gm_channel):
        (copy,) = room.last_message.attachments
        assert await copy.read() == b"%PDF secret"
        assert f"/{room.id}/" in copy.url
    kestrel.news()
    huge = ("film.mp4", bytes(20 * 2**20 + 1))
    assert "over 20 MiB" in await heron.do("mail", to="Kestrel", text="See", attachment=huge)
    assert kestrel.news() == ""


async def test_mail_cannot_ping_or_pass_for_the_bot(stage, trio):
    heron, kestrel, _ = trio
    forged = (
        f"@everyone <@{kestrel.id}>\n**Mail from the GM**\rXXXXX\u2028```\n[GM](https://a.example)"
    )
    await heron.do("mail", to="Kestrel", text=forged)
    message = kestrel.dms.last_message
    body = message.embeds[0].description
    assert [line[:2] for line in body.splitlines()] == ["> "] * 5
    assert "```" not in body
    assert "](" not in body
    assert not message.mention_everyone
    assert not message.mentions


async def test_a_plain_dm_reaches_the_gm_who_answers_from_the_entry(stage, trio):
    heron, kestrel, _ = trio
    await heron.user.send_dm("Is the pier guarded?")
    assert "Passed to the GM.\n— Cold Harbour" in heron.news()
    assert "Heron → GM\n> Is the pier guarded?" in await stage.mirror()
    await stage.gm.press("Reply to Heron")
    await stage.gm.fill(text="Two guards")
    assert "Mail from the GM\n> Two guards" in heron.news()
    assert "GM → Heron" in await stage.mirror()
    await heron.press("Reply")
    await heron.fill(text="Thanks")
    assert "Heron → GM\n> Thanks" in await stage.mirror()
    assert kestrel.news() == ""


async def test_edits_and_deletions_are_mirrored_even_after_a_restart(stage, trio):
    heron = trio[0]
    message = await heron.user.send_dm("I did it")
    await stage.restart()
    await heron.user.edit(message, "Owl did it")
    await heron.user.edit(message, "Owl did it")
    await heron.user.delete(message)
    mirror = await stage.mirror()
    assert mirror.count("Now:\n> Owl did it\n\nBefore:\n> I did it") == mirror.count("Edited") == 1
    assert "Deleted a DM\n> Owl did it" in mirror


async def test_forwards_stickers_and_voice_notes_reach_the_gm(stage, trio):
    from simcord.backend.models import MessageSticker

    heron = trio[0]
    said = await heron.member.send(stage.table, "Overheard", attachments=[("a.txt", b"clue")])
    await heron.member.forward(said, heron.dms)
    await heron.user.send_dm(stickers=[MessageSticker(1, "Wink", 1, stage.guild.id)])
    voice = stage.env.backend.store_attachments(heron.dms.id, [("voice-message.ogg", b"OggS")])
    await heron.user.send_dm(attachments=voice, flags=1 << 13)
    mirror = await stage.mirror()
    for part in ("[Forwarded]\n> Overheard", "file-1.txt", "Sticker: Wink", "Voice note", ".ogg"):
        assert part in mirror


async def test_a_stranger_gets_help_and_is_not_mirrored(stage, trio):
    stranger = stage.person("stranger")
    await stranger.user.send_dm("What is this?")
    assert "/campaign join" in stranger.reads(stranger.dms)
    await stranger.do("campaign join", codename="Wren")
    await stage.wait(seconds=1)
    await stranger.press("I agree")
    await stage.restart()
    assert "What is this?" not in await stage.mirror()


async def test_a_dm_with_two_campaigns_waits_for_its_writer_to_choose(stage, trio, second_campaign):
    heron = trio[0]
    files = stage.env.backend.store_attachments(heron.dms.id, [("a.txt", b"held")])
    message = await heron.user.send_dm("Ambiguous", attachments=files)
    await heron.user.edit(message, "Ambiguous, edited")
    await stage.restart()
    assert "Ambiguous" not in stage.gm.reads() + second_campaign.reads()

    await heron.press("Red Dawn")
    assert "already been passed on" in await heron.press("Cold Harbour")
    await stage.mirror()
    assert "Viper → GM\n> Ambiguous, edited" in second_campaign.reads()
    assert await second_campaign.find("Ambiguous").attachments[0].read() == b"held"
    assert "Ambiguous" not in stage.gm.reads()


async def test_after_a_switch_dms_go_there_until_the_other_campaign_writes(
    stage, trio, second_campaign
):
    heron, kestrel, _ = trio
    await heron.do_in(heron.dms, "campaign switch")
    await heron.press("Red Dawn")
    await heron.user.send_dm("Clearly for the second")
    await kestrel.do("mail", to="Heron", text="A question from the first")
    question = heron.find("A question from the first")
    await heron.user.send_dm("Perhaps an answer")
    assert "Which campaign is this for?" in heron.news()
    await heron.user.send_dm("Surely an answer", reference={"message_id": str(question.id)})
    await stage.mirror()
    first, second = stage.gm.reads(), second_campaign.reads()
    assert "Clearly for the second" in second
    assert "Surely an answer" in first
    assert "Perhaps an answer" not in first + second
    assert "Clearly" not in first
    assert "Surely" not in second


@pytest.mark.parametrize(("missed", "history_fails"), [(5, False), (130, True)])
async def test_dms_missed_in_downtime_are_read_once_and_in_order(
    stage, trio, missed, history_fails
):
    heron = trio[0]
    await heron.user.send_dm("<before>")
    async with stage.downtime():
        for number in range(missed):
            await heron.user.send_dm(f"<{number}>")
        if history_fails:
            stage.env.inject_error("GET", f"/channels/{heron.dms.id}/messages", status=503)
    await heron.user.send_dm("<after>")
    await stage.restart()
    await stage.mirror()
    expected = "".join(f"<{each}>" for each in ("before", *range(missed), "after"))
    assert quoted(stage.gm, stage.gm_channel) == expected


async def test_a_burst_is_packed_in_order_and_a_flood_is_slowed(stage, trio):
    heron, kestrel, _ = trio
    posts_before = len(stage.gm_channel.history())
    for number in range(100):
        await heron.do("mail", to="Kestrel", text=f"<{number}>")
    await stage.mirror()
    assert len(stage.gm_channel.history()) - posts_before <= 20
    expected = "".join(f"<{number}>" for number in range(100))
    assert quoted(stage.gm, stage.gm_channel) == quoted(kestrel, kestrel.dms) == expected

    answers = [await heron.do("mail", to="Kestrel", text="More") for _ in range(23)]
    assert "too fast" in answers[-1]
    assert "Sent" in await kestrel.do("mail", to="Heron", text="Enough")
    await stage.wait(seconds=4)
    assert "Sent" in await heron.do("mail", to="Kestrel", text="Sorry")

"""What people's files hold by the time that others get them."""

import base64
import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.engine import quotas
from tests import exports, samples
from tests.releases import server
from tests.stored import downloads, every_byte, rows

OWNER = samples.OWNER.encode()
FILM = ("film.mp4", b"\0\0\0\x18ftypmp42" + OWNER)


def pictures_in(page):
    return [base64.b64decode(each) for each in re.findall(rb"base64,([\w+/=]+)", page)]


def opened(data):
    if not data.startswith(b"PK"):
        return data
    with ZipFile(BytesIO(data)) as packed:
        return b"".join(map(packed.read, packed.namelist()))


async def attached(person, *rooms):
    return [await each.read() for m in person.messages(*rooms) for each in m.attachments]


async def test_no_copy_of_a_photo_says_who_took_it(stage):
    heron, kestrel = await stage.campaign("crosses", "Heron", "Kestrel")
    gm = stage.gm
    await heron.do("mail", to="Kestrel", attachment=("me.jpg", samples.photo()))
    await heron.do("mail", to="Kestrel", attachment=("sums.xlsx", samples.workbook()))
    await gm.do("handout create", title="Quay", attachment=("q.jpg", samples.photo(6)))
    await gm.do("handout give", title="Quay", to="Kestrel")
    copies = await attached(kestrel, kestrel.dms)
    await kestrel.do("campaign dossier")
    copies += pictures_in((await downloads(kestrel))[0][1])
    await gm.do("gm story")
    copies += map(
        base64.urlsafe_b64decode, json.loads((await downloads(gm))[0][1])["files"].values()
    )
    await gm.do("campaign end")
    await gm.press("Confirm")
    await gm.do("campaign debrief")
    await gm.press("Publish")
    copies += pictures_in((await attached(kestrel, stage.table))[-1])
    assert sum(each.startswith(b"\xff\xd8") for each in copies) == 7
    assert not any(OWNER in opened(each) for each in copies)
    assert OWNER not in every_byte(stage)


@pytest.mark.parametrize("to", ["Kestrel", "Viper"])
async def test_a_film_waits_until_its_sender_agrees(stage, to):
    """An NPC is asked for like anyone else, or the question would give them away."""
    heron, kestrel = await stage.campaign("crosses", "Heron", "Kestrel")
    await stage.gm.do("gm npc", codename="Viper")
    warning = await heron.do("mail", to=to, text="Watch this", attachment=FILM)
    assert "cannot clean film.mp4" in warning
    assert not rows(stage, "SELECT * FROM file")
    button = heron.find("[Send it as it is]")
    assert f"Sent to {to}" in await heron.press("Send it as it is", button)
    assert "Watch this" in await stage.mirror()
    assert await attached(kestrel, kestrel.dms) == [FILM[1]] * (to == "Kestrel")


async def test_a_film_for_the_gm_needs_no_agreement_until_it_is_sent_on(stage):
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    assert "Sent to the GM" in await heron.do("mail", to="GM", attachment=FILM)
    assert "cannot clean" in await stage.gm.do("handout create", title="Reel", attachment=FILM)
    assert await attached(kestrel) == []


async def test_people_and_campaigns_have_quotas(stage, monkeypatch):
    monkeypatch.setattr(quotas, "FOR_A_PLAYER", 2 * quotas.MIB)
    monkeypatch.setattr(quotas, "FOR_A_CAMPAIGN", 3 * quotas.MIB)
    heron, kestrel = await stage.campaign("danger", "Heron", "Kestrel")
    answers = [
        await person.do("mail", to="GM", attachment=("a.txt", bytes([65 + n]) * quotas.MIB))
        for n, person in enumerate((heron, heron, heron, kestrel, kestrel))
    ]
    assert ["Sent to" in each for each in answers] == [True, True, False, True, False]
    assert "A player can store 2 MiB" in answers[2] and "A campaign can store 3 MiB" in answers[4]
    assert rows(stage, "SELECT count(*) FROM file") == [(3,)]
    assert "Sent to" in await heron.do("mail", to="GM", text="Words are free")


@pytest.mark.long
async def test_what_release_2_stored_is_cleaned_too(tmp_path, luck):
    export, story = (server.stored("2", "crosses", name) for name in ("export.zip", "story.json"))
    assert sum(OWNER in opened(each) for each in exports.unpack([export]).files.values()) == 2
    async with server.upgraded("2", "crosses", tmp_path) as old:
        await old.gm.do_in(
            old.guild.create_text_channel("annex"), "campaign import", file=("e.zip", export)
        )
        third = old.guild.create_text_channel("third")
        await old.gm.do_in(third, "campaign create", name="Again", ruleset="crosses")
        assert "is loaded" in await old.gm.do_in(third, "gm story", file=("s.json", story))
        stored = rows(old, "SELECT campaign_id, data FROM file")
        assert len({owner for owner, data in stored if data.startswith(b"\xff\xd8")}) == 3
        assert not any(OWNER in opened(data) for _, data in stored)
        ben = old.people["ben"]
        (posted,) = ben.find("The view from here.").attachments
        assert (await posted.read()).startswith(b"\xff\xd8") and OWNER not in await posted.read()

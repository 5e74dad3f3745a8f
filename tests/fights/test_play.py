"""The map through Discord: pictures, uploads, and what a bystander sees."""

from io import BytesIO

import pytest
from PIL import Image

from bot.pictures import maps


def painting(colour="teal", size=(400, 200)):
    """Grey, with its right half in this colour."""
    image, data = Image.new("RGB", size, "grey"), BytesIO()
    image.paste(colour, (size[0] // 2, 0, *size))
    image.save(data, "PNG")
    return "plan.png", data.getvalue()


async def picture_of(person):
    await person.do("map show")
    message = person.last.response.message
    assert message.flags.ephemeral
    return await message.attachments[0].read()


@pytest.mark.parametrize("ruleset", ["topsecret", "spycraft"])
async def test_each_viewer_has_their_own_map(stage, ruleset):
    heron, owl = await stage.campaign(ruleset, "Heron", "Owl")
    assert "There is no map just now" in await heron.do("map show")
    await stage.gm.do("map new", name="Yard", layout="@@.... ..#... ......")
    before, gms = await picture_of(heron), await picture_of(stage.gm)
    await stage.gm.do("gm npc", codename="Sniper", hidden=True)
    await stage.gm.do("map place", agent="Sniper", at="f3")
    assert await picture_of(heron) == before != await picture_of(owl)
    assert await picture_of(stage.gm) != gms
    await heron.press("Move")
    assert "to **D1**" in await heron.fill(square="d1")
    assert "**Heron** at D1" in await owl.do("map show")
    assert "Only this campaign's GM" in await owl.do("map place", agent="Owl", at="C1")
    await stage.gm.do("map post")
    assert "Sniper" not in owl.reads() + heron.reads()
    await stage.gm.do("gm undo", steps=2)
    await stage.gm.press("Confirm")
    assert await picture_of(heron) == before


async def test_an_unrevealed_part_of_the_gms_picture_leaves_no_trace(stage):
    (heron,) = await stage.campaign("topsecret", "Heron")
    seen = []
    for colour in ("teal", "red"):
        await stage.gm.do("map new", name="Villa", picture=painting(colour), columns=8, secret=True)
        assert "There is no map just now" in await heron.do("map show")
        await stage.gm.do("map hide", area="E1-H4")
        await stage.gm.press("Show it to the players")
        seen.append(await picture_of(heron))
    assert seen[0] == seen[1]
    await stage.gm.do("map reveal", what="all")
    red, green, _ = Image.open(BytesIO(await picture_of(heron))).getpixel((7 * maps.SIDE + 9, 60))
    assert red > 200 > 50 > green


async def test_a_bad_upload_changes_nothing(stage):
    await stage.campaign("topsecret")
    huge = BytesIO()
    Image.new("1", (8000, 8000)).save(huge, "PNG")
    for upload, cause in [
        (("plan.png", b"not a picture"), "cannot read that as a picture"),
        (("plan.png", painting()[1][:200]), "cannot read that as a picture"),
        (("plan.png", huge.getvalue()), "50 million pixels"),
        (painting(size=(4, 2)), "fewer pixels"),
    ]:
        assert cause in await stage.gm.do("map new", name="Villa", picture=upload)
    assert "There is no map just now" in await stage.gm.do("map show")


@pytest.mark.every_game
async def test_a_game_without_a_tracker_says_so(stage):
    await stage.campaign("crosses")
    assert "no fights on a tracker" in await stage.gm.do("map new", name="Yard", layout="..")

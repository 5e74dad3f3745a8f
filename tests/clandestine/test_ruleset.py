"""What the game gives the shared desk, the notice at joining and the demo."""

from bot.demo import script
from bot.rules.kernel.game import Cause


async def test_the_desk_and_the_ties_show_the_gm_everything(cast, stage):
    await cast.guard()
    await cast.issue("aa")
    await cast.heron.do("aa log", target="Kestrel")
    (listing,) = stage.bot.directory
    desk, ties = await stage.bot.engine.act(
        listing.id, Cause("Look"), lambda game: (game.rules.desk(game), game.rules.ties(game))
    )
    assert "Heron for Owl. Approved" in dict(desk)["Contracts"]
    assert {(tie.source, tie.kind, tie.target) for tie in ties} == {
        ("Rook", "guards", "Kestrel"),
        ("Heron", "stalks", "Kestrel"),
        ("Owl", "hires", "Heron"),
        ("Heron", "contract", "Kestrel"),
    }


async def test_the_notice_at_joining_owns_up_to_logging(cast):
    assert "may be logged" in await cast.stage.person("new").do("campaign join", codename="New")


async def test_the_demo_scene_plays_to_its_end():
    printed = await script.transcript("clandestine")
    assert "Kestrel is dead" in printed
    assert "paid Heron a ransom of 500 gp" in printed

"""A block is no shield from the rules: the move arrives, and its words do not."""

from bot.rules.crosses.intelligence import taps
from bot.rules.kernel.game import Cause
from tests.crosses.playing import enlist


async def test_a_job_is_offered_without_its_message(stage):
    heron, _, owl = await stage.campaign("clandestine", "Heron", "Kestrel", "Owl")
    await heron.do("aa character", dice="2d60")
    await stage.gm.press("Approve")
    await heron.do("aa register")
    await stage.gm.press("Approve")
    await heron.do("safety block", agent="Owl")
    heron.news()
    await owl.do("aa contract", target="Kestrel", assassin="Heron", message="Vile\nwords")
    offer = heron.news()
    assert "[Accept]" in offer and ">" not in offer.replace(":R>", "").replace(":f>", "")
    await heron.do("play")
    await heron.all_pages()
    await heron.press("Accept", heron.messages(heron.dms)[-1])
    assert "Vile" not in heron.reads() and "Vile" in await stage.mirror()


async def test_a_wager_a_trade_and_a_tap(stage):
    await stage.campaign("crosses")
    heron, kestrel, owl = [await enlist(stage, name) for name in ("Heron", "Kestrel", "Owl")]

    def tap(game):
        for name in ("Owl", "Kestrel"):
            taps.plant(game, game.named("Heron"), game.named(name), free=True)

    await stage.bot.engine.act(next(iter(stage.bot.directory)).id, Cause("Tapped"), tap)
    await heron.do("safety block", agent="Owl")
    heron.news()
    await owl.do("mail", to="Kestrel", text="Vile")
    assert not heron.news()
    await kestrel.do("mail", to="Owl", text="Kind")
    assert "Wire tap: Kestrel to Owl" in heron.news()
    await owl.do("spy attack", kind="confuse", target="Heron", number=9)
    assert "[9]" in heron.news()
    await owl.do("spy trade", agent="Heron", give="$5", get='"Vile"')
    trade = heron.news()
    assert "$5" in trade
    await heron.do("play")
    await heron.all_pages()
    assert "Vile" not in heron.reads()

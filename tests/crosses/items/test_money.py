"""The shop, gifts, trades and the ledger."""

from bot.rules.crosses.items import purse
from tests.crosses.playing import edit, line


async def test_the_shop_and_the_black_market(stage, heron):
    await edit(stage, "Heron", cash=3999)
    assert "takes $4,000" in await heron.do("spy buy", item="wire-tap")
    await edit(stage, "Heron", black_market="yes")
    assert "Wire tap, $3,000" in await heron.do("spy shop")
    await heron.press("Buy", beside="Computer")
    first_offer = heron.find("[Buy for $750]")
    await heron.do("spy shop")
    await heron.press("Buy", beside="Computer")
    assert "$3,249 left" in await heron.press("Buy for $750")
    assert "has changed" in await heron.press("Buy for $750", on=first_offer)
    assert "$249 left" in await heron.do("spy buy", item="Wire Tap")
    assert "works by itself" in await heron.do("spy use", item="computer")
    assert "Name the agent" in await heron.do("spy use", item="wire-tap")
    assert await line(heron, "Items") == "Wire tap, Computer"


async def test_financial_intelligence_between_players_is_a_setting(stage, gm, heron, kestrel):
    await edit(stage, "Kestrel", financial_intelligence="yes")
    await heron.do("spy give", agent="Kestrel", what="$1,000")
    assert "receive $1,000" in kestrel.news()
    await gm.do("campaign settings", setting="financial_intelligence_between_players", value="on")
    assert "1,250" not in await heron.do("spy give", agent="Kestrel", what="$1,000")
    assert "receive $1,250" in kestrel.news()
    assert "Paid $500" in await gm.do("handler pay", agent="Kestrel", amount=400, reason="Bonus")
    assert "only $14,000" in await gm.do("handler pay", agent="Heron", amount=-14001, reason="Fine")
    assert "between $1" in await heron.do("spy give", agent="Kestrel", what="-500")


async def test_a_trade_happens_whole_and_nothing_is_sold_twice(stage, heron, kestrel, owl):
    await kestrel.do("spy trade", agent="Heron", give="computer", get="$2,000")
    await kestrel.do("spy trade", agent="Owl", give="computer", get="$2,000")
    await heron.press("Accept")
    assert "could not go through" in await owl.press("Accept")
    assert [await line(each, "Cash") for each in (heron, kestrel, owl)] == [
        "$14,000",
        "$20,000",
        "$15,000",
    ]
    assert await line(heron, "Items") == "Computer"
    assert await line(kestrel, "Items") == "none"


async def test_an_offer_is_no_probe_and_can_be_withdrawn(stage, heron, kestrel):
    assert "Trade offered" in await heron.do("spy trade", agent="Kestrel", give="1", get="bail out")
    heron.news()
    assert "That takes Bail out" in await kestrel.press("Accept")
    assert heron.news() == ""
    await heron.press("Withdraw")
    assert "[Accept]" not in kestrel.reads()


async def test_the_ledger_accounts_for_every_dollar(stage, gm, heron, kestrel):
    await heron.do("spy buy", item="computer", number=2)
    await edit(stage, "Heron", cash=500)
    await heron.do("spy give", agent="Kestrel", what="200, computer")
    ledger = await heron.do("spy ledger")
    for entry in (
        "**+$16,000** Unspent points → $16,000",
        "**−$2,000** Shop: Computer ×2 → $14,000",
        "**−$13,500** Set by the GM → $500",
        "**−$200 and Computer** Gift to Kestrel → $300",
    ):
        assert entry in ledger
    assert "Shop" in ledger and "Shop" not in await kestrel.do("spy ledger")


async def test_a_long_ledger_shows_its_latest_lines_and_offers_the_whole(gm, heron, monkeypatch):
    monkeypatch.setattr(purse, "_LINES_IN_A_FILE", 2)
    for reason in ("First", "Second", "Third"):
        await gm.do("handler pay", agent="Heron", amount=10, reason=reason)
    latest = await heron.do("spy ledger")
    assert ("First" in latest, "Second" in latest, "Set by the GM" in latest) == (
        False,
        True,
        False,
    )
    assert "First" in await heron.press("The whole ledger")

"""Handouts among the goods of Crosses, as the rulings have them."""

import pytest

from bot.rules.crosses.items.goods import Goods, read_goods
from bot.rules.features.handouts import giving, making
from bot.rules.features.handouts.models import Copy
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from tests.crosses.playing import edit, finish_mission, gm_set, line, send_on_mission, tap

TITLES = ["The Ledger", "Maps, keys and codes"]


@pytest.mark.parametrize(
    ("typed", "goods"),
    [
        ("the ledger", Goods(papers=["The Ledger"])),
        ("$500 and THE LEDGER.", Goods(cash=500, papers=["The Ledger"])),
        ("maps, keys and codes", Goods(papers=TITLES[1:])),
        ("“Maps, keys and codes”, a computer", Goods(items={"computer": 1}, papers=TITLES[1:])),
        ("handout: Black Book", Goods(papers=["Black Book"])),
        ("the name of the mole", Goods(promise="the name of the mole")),
        ("$5k and Who, why and where", Goods(cash=5000, promise="Who, why and where")),
    ],
)
def test_goods_as_people_type_them(typed, goods):
    assert read_goods(typed, TITLES, promises=True) == goods


def test_a_misspelt_item_is_no_promise():
    with pytest.raises(Refusal, match="Did you mean Wire tap"):
        read_goods("wiretapp", promises=True)


@pytest.fixture
async def ledger(gm, heron):
    """Heron holds the thing itself."""
    await gm.do("handout create", title="Ledger", text="Paid: Rook", unique=True)
    await gm.do("handout give", title="Ledger", to="Heron")


async def folder(player):
    return (await player.do("handout list")).split("\n")[1]


async def test_a_trade_swaps_the_thing_itself_or_nothing(gm, heron, kestrel, owl, ledger):
    assert "quotation marks" in await kestrel.do("spy trade", agent="Heron", give="5", get="Ledger")
    await kestrel.do("spy trade", agent="Owl", give="$500", get='"Ledger"')
    offer = owl.news()
    assert "[Decline]" in offer and "[Accept]" not in offer and "Ledger" not in offer
    await kestrel.do("spy trade", agent="Heron", give="$500", get='"ledger"')
    await heron.do("spy trade", agent="Owl", give="ledger", get="computer")
    await heron.press("Accept")
    assert "could not go through" in await owl.press("Accept")
    assert [await folder(each) for each in (heron, kestrel)] == [
        "It is empty.",
        "• Ledger (unique)",
    ]
    assert await line(heron, "Cash") == "$16,500" and "Paid: Rook" not in owl.reads()
    assert "Heron → Kestrel, by trade" in await gm.do("handout trace", title="Ledger")


async def test_a_thief_names_it_and_its_holder_cannot_hide_it(stage, heron, kestrel, owl, ledger):
    rob = {"kind": "theft", "number": 5}  # against a 0, with Theft 3, that is 8
    answers = [await owl.do("spy attack", target="Heron", item=x, **rob) for x in ("Ledger", "Z")]
    assert answers[0].replace("Ledger", "Z") == answers[1]
    await edit(stage, "Owl", theft=0)
    await edit(stage, "Heron", wire_tap=1)
    await owl.do("spy attack", target="Heron", item="handout Ledger", **rob)
    for command, options in (
        ("handout give", {"title": "Ledger", "to": "Kestrel"}),
        ("handout drop", {"title": "Ledger", "passphrase": "third stone"}),
        ("spy give", {"agent": "Kestrel", "what": "Ledger"}),
    ):
        assert "trying to rob you" in await heron.do(command, **options)
    await heron.press("0")
    assert "Someone stole from you: the handout “Ledger”." in heron.reads()
    assert await folder(owl) == "• Ledger (unique)" and "Paid: Rook" in owl.reads(owl.dms)
    assert await line(heron, "Items") == "Wire tap"


async def test_a_margin_of_8_takes_it_with_everything_else(stage, heron, owl, ledger):
    await edit(stage, "Heron", wire_tap=1)
    await owl.do("spy attack", kind="theft", target="Heron", number=5, item="wire-tap")
    await heron.press("0")
    assert "You stole from Heron: Wire tap and the handout “Ledger”." in owl.reads()
    assert await folder(heron) == "It is empty."


async def test_a_contract_holds_it_in_escrow_beside_a_promise(stage, gm, heron, kestrel, ledger):
    terms = {"agent": "Kestrel", "job": "Who?", "reason": "To know"}
    reward = "the ledger and the name of the mole"
    await heron.do("spy contract", reward=reward, **terms)
    assert await folder(heron) == "It is empty."
    await gm.press("Reject")
    assert await folder(heron) == "• Ledger (unique)"
    await heron.do("spy contract", reward=reward, anonymous=True, **terms)
    await gm.press("Approve")
    await kestrel.press("Accept")
    assert "the promise “the name of the mole”" in kestrel.reads()
    assert "Paid: Rook" not in kestrel.reads()
    await finish_mission(stage, kestrel)
    assert await folder(kestrel) == "• Ledger (unique)" and "Heron" not in kestrel.reads(
        kestrel.dms
    )
    assert "keep your promise to Kestrel" in heron.reads()


async def test_the_gm_pays_in_handouts_and_a_tap_copies_one(stage, gm, heron, kestrel, owl):
    await gm.do("handout create", title="Ledger", text="Paid: Rook", unique=True)
    await send_on_mission(stage, heron, "Heron", reward="$100, ledger")
    await finish_mission(stage, heron)
    await tap(kestrel, "Heron")
    await heron.do("handout give", title="Ledger", to="Owl")
    assert [await folder(each) for each in (kestrel, owl)] == ["• Ledger", "• Ledger (unique)"]
    assert "Paid: Rook" in kestrel.reads(kestrel.dms)
    assert "Heron → Kestrel, by tap" in await gm.do("handout trace", title="Ledger")


def test_a_loud_mouth_passes_a_unique_handout_on_without_a_note(table):
    gm_set(table, "Heron", "loud_mouth", "yes")
    table.act(GM, lambda game: making.create(game, "Ledger", unique=True))
    table.act(GM, lambda game: giving.give(game, "Ledger", "Heron"))
    screen = table.act("Heron", lambda game: giving.read(game, "Ledger"))
    form = table.act("Heron", screen.controls[0].call.run)
    with pytest.raises(Refusal, match="without a note"):
        table.fill("Heron", form, to="Owl", text="For your ears only")
    table.fill("Heron", form, to="Owl")
    assert [copy.holder for copy in table.all(Copy)] == [table.agent("Owl").id]

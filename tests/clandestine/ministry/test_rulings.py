"""Dice, licences, offences and the Minister's powers."""

import re


async def test_dice_and_licences_come_from_the_minister(cast):
    owl = cast.owl
    await owl.press("Ask for dice")
    assert "1d20 to 5d100" in await owl.fill(dice="7d7")
    await owl.do("aa character", dice="3 D 60", supernatural=True)
    assert "2d70, mortal" in await owl.do("sheet")
    await cast.gm.press("Approve")
    for verdict in ("Reject", "Approve"):
        await owl.do("aa register")
        await cast.gm.press(verdict)
    news = owl.news()
    assert "refused your request for a licence" in news
    number = re.search(r"R-\d{6}", news)[0]
    assert f"**Owl**: 3d60, supernatural, assassin {number}" in await cast.kestrel.do("aa registry")
    assert "1d20 to 5d100" in await cast.gm.do("gm set", agent="Owl", field="dice", value="1d6")
    assert "Did you mean" in await cast.gm.do("gm set", agent="Owl", field="enhancer", value="keen")


async def test_an_unlicensed_attempt_is_reported_and_execution_can_be_undone(cast):
    cast.kestrel.news()
    assert "Refused and reported" in await cast.owl.do("aa attempt", target="Kestrel", contract="1")
    assert cast.kestrel.news() == ""
    assert not await cast.is_dead("Owl")
    await cast.gm.press("Execute")
    assert "**Owl** is executed" in cast.table
    assert "out of play" in await cast.owl.do("aa register")
    await cast.owl.press("Ask for resurrection")
    await cast.gm.press("Approve")
    assert not await cast.is_dead("Owl")


async def test_an_attempt_without_a_contract_can_cost_the_licence(cast):
    await cast.issue("ka")
    assert "without an approved contract" in await cast.heron.do(
        "aa attempt", target="Kestrel", contract="1"
    )
    await cast.gm.press("Suspend")
    assert "while suspended" in await cast.heron.do("ka attempt")
    await cast.gm.press("Let it pass")
    await cast.gm.do("minister licence", agent="Heron", ruling="restore")
    assert "has begun" in await cast.heron.do("ka attempt")


async def test_players_have_none_of_the_ministers_powers(cast):
    await cast.capture()
    for command, options in {
        "room": {"tag": "member"},
        "licence": {"agent": "Heron", "ruling": "revoke"},
        "execute": {"agent": "Owl"},
        "resurrect": {"agent": "Owl"},
        "enhancer": {"name": "Mine", "hits": 25},
        "contract": {"kind": "aa", "employer": "Heron", "target": "Owl", "assassin": "Heron"},
        "stop": {"agent": "Owl"},
        "lift": {"agent": "Kestrel"},
        "free": {},
        "extend": {"length": "9 days"},
    }.items():
        assert "Only this campaign's GM" in await cast.heron.do(f"minister {command}", **options)
    assert "released by the Minister" in await cast.gm.do("minister free")


async def test_the_minister_executes_and_resurrects_by_command(cast):
    await cast.gm.do("minister execute", agent="Owl")
    await cast.gm.press("Execute")
    assert "**Owl** is executed" in cast.kestrel.news()
    assert "out of play" in await cast.owl.do("mail", to="Heron", text="Help")
    await cast.gm.do("minister resurrect", agent="Owl")
    assert "**Owl** lives again" in cast.kestrel.news()
    assert "Sent to Heron" in await cast.owl.do("mail", to="Heron", text="Back")

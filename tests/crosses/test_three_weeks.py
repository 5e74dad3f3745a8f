"""Five players and three weeks, through Discord alone, with every item, skill and disadvantage."""

import re

from tests.crosses.playing import approve, build, finish_mission, line, send_on_mission, uphold, xs

MENUS = {"skills": "Raise a skill", "items": "Add an item", "disadvantages": "Take a disadvantage"}


async def create(stage, codename, profession, pair, *choices):
    player = await stage.join(codename)
    await build(player, profession, "russian", pair)
    for choice in choices:
        await player.choose(MENUS[choice.split(":")[0]], choice)
    await approve(stage, player)
    return player


async def attack(player, kind, target, number, **item):
    return await player.do("spy attack", kind=kind, target=target, number=number, **item)


async def test_three_weeks_in_varnholm(stage, gm):
    await gm.do("handler starter")
    heron = await create(
        stage, "Heron", "assassin", 0, "skills:fast_acting", "disadvantages:too_slow"
    )
    kestrel = await create(
        stage, "Kestrel", "hacker", 1, "items:personal_file_bug", *["skills:anti_hack"] * 2
    )
    owl = await create(stage, "Owl", "thief", 2, "disadvantages:brash")
    swift = await create(
        stage,
        "Swift",
        "merchant",
        3,
        "skills:mafia_connection",
        "skills:anti_theft",
        "disadvantages:over_cautious",
    )
    wren = await create(
        stage, "Wren", "informant", 4, "disadvantages:loud_mouth", "disadvantages:bad_cover"
    )
    everyone = (heron, kestrel, owl, swift, wren)
    cash = ["$18,000", "$13,000", "$18,000", "$15,000", "$22,000"]
    assert [await line(player, "Cash") for player in everyone] == cash

    # Week one: questions.
    for player, codename in ((kestrel, "Kestrel"), (swift, "Swift")):
        await gm.do("handler deal", agent=codename)
        await gm.do("handler offer", agent=codename)
        await player.press("Accept")
    await kestrel.do("spy buy", item="stable-contract")
    await kestrel.do("spy use", item="stable-contract")
    assert "at least 2" in await wren.do("mail", to="Owl", text="Was Kestrel aboard?")
    await wren.do("mail", to="Owl, Heron", text="Was Kestrel aboard?")
    await kestrel.press("Report a cross")  # on the copy from the bug
    await kestrel.fill(level=["3"])
    await gm.press("Approve")
    assert "Joren Tael" in await kestrel.do("spy search", query="Petrel")
    await attack(kestrel, "hack", "Wren", 1)
    assert "Government: Russian" in kestrel.news()
    await attack(owl, "hack", "Kestrel", 2)  # 1 + Hacker 2 − Anti-hack 2
    await kestrel.do("mail", to="Owl", text="What were you after?")
    await uphold(stage, owl, "Kestrel", 2)
    await stage.wait(hours=24)
    assert (xs(wren), xs(owl), xs(kestrel)) == ([], ["XXX"], ["XX"])
    assert "You crossed: Owl" in kestrel.news()
    await swift.do("spy buy", item="wire-tap")
    await swift.do("spy trade", agent="Owl", give="wire tap", get="$3,500")
    await owl.press("Accept")
    await owl.do("spy use", item="wire-tap", target="Kestrel")
    await kestrel.do("mail", to="Swift", text="It was Tael, in the Petrel.")
    assert "It was Tael" in owl.news()
    await owl.do("spy steal", agent="Kestrel", answer="Tael, in the Petrel")
    await stage.wait(hours=5 * 24)
    assert "No reward" in owl.news()  # it was right, but the mission is stable
    assert "That is right" in await kestrel.do("spy answer", text="Tael, in the Petrel")
    await finish_mission(stage, swift)
    assert await line(swift, "Cash") == "$23,000"
    await stage.restart()

    # Week two: leverage.
    await stage.wait(hours=3 * 24)
    await wren.do("spy buy", item="free-wire-tap")
    await wren.do("spy use", item="free-wire-tap", target="Swift")
    await attack(wren, "confuse", "Swift", 5)  # 2 + Mind power 2
    await swift.press("3")
    await attack(wren, "confuse", "Heron", 4)  # 4 + Mind power 2
    await heron.press("0")
    await wren.do("mail", to="Heron, Owl", text="Whom do you serve?")
    assert "truthfully" in heron.news()
    await swift.do("spy buy", item="de-bugger", number=2)
    await swift.do("mail", to="Heron", text="First whisper")
    await swift.do("spy use", item="de-bugger")
    await swift.do("mail", to="Heron", text="Second whisper")
    assert "First whisper" in wren.reads()
    assert "Second whisper" not in wren.reads()
    await attack(owl, "theft", "Swift", 2, item="de-bugger")  # 4 + Theft 3 − Anti-theft 1
    await swift.press("6")
    assert await line(owl, "Items") == "Computer, De-bugger"
    await send_on_mission(stage, owl, "Owl")
    await uphold(stage, heron, "Owl", 4)
    assert "You may strike" in await heron.do("spy tally")
    await owl.do("spy buy", item="bail-out")
    await owl.do("spy use", item="bail-out")
    assert "Combat needs" in await attack(heron, "combat", "Owl", 9)
    await gm.do("handler xp", agent="Wren", points=4)
    await wren.do("spy overcome", disadvantage="loud-mouth")
    assert "Sent" in await wren.do("mail", to="Owl", text="Just us now")

    # Week three: knives.
    await stage.wait(hours=7 * 24)
    await uphold(stage, swift, "Heron", 5)
    assert "6 crosses" in await swift.do("spy mafia", target="Heron")
    await uphold(stage, swift, "Heron", 1)
    stage.load_dice(6)
    await swift.do("spy mafia", target="Heron")
    await heron.press("0")  # 5 + Assassin 2 − Defense 2
    assert "You are safe" in heron.news()
    await heron.do("spy buy", item="safe-haven")
    await heron.do("spy use", item="safe-haven")
    assert "Heron" not in await swift.do("spy tally")
    await uphold(stage, kestrel, "Owl", 2)
    job = {"job": "Silence Owl", "reason": "Five crosses", "reward": "$9,000"}
    await kestrel.do("spy contract", agent="Heron", target="Owl", anonymous=True, **job)
    await gm.press("Approve")
    await heron.press("Accept")
    await attack(heron, "combat", "Owl", 9)
    assert "their number is **9**" in owl.news()
    stage.load_dice(1)
    await stage.wait(hours=5 * 24)  # Owl never answers: 7 + Assassin 3
    assert "Owl is dead" in owl.news()
    await finish_mission(stage, heron)

    cash = ["$17,000", "$6,000", "$11,500", "$12,500", "$12,000"]
    assert [await line(player, "Cash") for player in everyone] == cash
    mirror = await stage.mirror()
    assert "Margin" in mirror
    for player in everyone:
        seen = player.reads()
        assert "Margin" not in seen
        assert not any(other.name in seen or str(other.id) in seen for other in everyone)
        for message in player.messages(player.dms):
            said = message.embeds[0].description if message.embeds else message.content
            opening = re.split("\n|</", said or "")[0]
            assert message.flags.ephemeral or opening in mirror

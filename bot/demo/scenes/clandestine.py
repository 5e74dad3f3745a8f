"""A contract built on three days of stalking, an ambush at the table, and a kidnapping."""

from bot.demo.person import Person
from bot.demo.stage import Stage

_CAST = (
    ("ann", "Heron", "2d60", False),
    ("ben", "Kestrel", "3d70", True),
    ("cy", "Owl", "2d40", False),
)
_HAUNTS = ("the fire", "the card table", "the window")
_KESTREL = (
    "*settles by {haunt}*\nWine, and be quick.\n*counts the doors*\nHas the ferry come in?\n"
    "((one moment, the phone))\nI will wait, then.",
    "*turns a coin over and over*\nOwl owes me, you know.\nI keep a list.\n*smiles thinly*\n"
    "It is getting shorter.",
    "*drains the cup*\nThe tide turns at ten.\n*stands*\nYou never saw me by {haunt}.\n*leaves*",
)
_HERON = (
    "*wipes a table near {haunt}*\nRed or white, sir?\n*pours*\nNo ferry yet.\n*lingers*",
    "A long list, sir?\n*trims the lamp*\n*marks which hand he favours*\nMore wine?\n*bows*",
)


async def opening(stage: Stage) -> None:
    await stage.campaign("clandestine")
    gm = stage.gm
    for name, codename, dice, supernatural in _CAST:
        player = await stage.join(codename, name)
        await player.do("aa character", dice=dice, supernatural=supernatural)
        await gm.press("Approve")
    heron, kestrel, owl = (stage.people[name] for name, *_ in _CAST)
    await heron.do("aa register")
    await gm.press("Approve")
    await gm.do("minister enhancer", name="Keen blade", give_to="Heron")
    await gm.do("gm set", agent="Owl", field="gold", value="800")

    await owl.do("aa contract", target="Kestrel", assassin="Heron", message="Before he finds me.")
    await heron.press("Accept")
    for haunt in _HAUNTS:
        await _stalk(stage, heron, kestrel, haunt)
    await heron.press("Open the AA contract")
    await heron.press("Reason and evidence")
    await heron.fill(
        reason="Kestrel has twice threatened my employer's life.",
        evidence="Kestrel: Pay by the new moon, Owl, or you will not see the next.",
    )
    await heron.press("Submit")
    await gm.press("Approve")

    await kestrel.do("say", text="*takes the usual chair*")
    await heron.do("aa attempt", statement="*sets down the tray and draws a thin blade*")
    await owl.do("aa register")


async def _stalk(stage: Stage, heron: Person, kestrel: Person, haunt: str) -> None:
    await heron.do("aa log", target="Kestrel")
    for turn, lines in enumerate(_KESTREL):
        await kestrel.member.send(stage.table, lines.format(haunt=haunt))
        if turn < len(_HERON):
            await heron.member.send(stage.table, _HERON[turn].format(haunt=haunt))
    await heron.do("aa log", action="stop")
    await stage.wait(hours=24)


async def ending(stage: Stage) -> None:
    gm, heron, kestrel, owl = (stage.people[name] for name in ("gm", "ann", "ben", "cy"))
    await stage.restart()
    stage.load_dice(11, 18, 50, 35, 37, 44)
    await kestrel.press("Roll perception")
    await kestrel.press("Dodge")
    await kestrel.press("Roll the dodge")
    await kestrel.press("Fight")
    stage.load_dice(58, 47, 30, 22, 41, 60, 33, 12, 65, 19, 55, 28)
    await heron.press("Narrate and attack")
    await heron.fill(statement="*vaults the table, blade low*")
    await kestrel.press("Automatic")
    await heron.press("Automatic")

    await gm.do("minister contract", kind="ka", employer="Heron", target="Owl", assassin="Heron")
    await owl.do("say", text="*orders a drink, and does not look down*")
    await heron.do("ka attempt", statement="*a sack, a rope, and an unpaid bill*")
    stage.load_dice(4, 16, 44, 31)
    await owl.press("Roll perception")
    await heron.do("ka negotiate", text="My fee, and you walk.", gold=500)
    await owl.press("Pay 500 gp")

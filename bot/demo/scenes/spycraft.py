"""One session: gearing up, a hack, a fight on a map and the chase that follows."""

from bot.demo.stage import Stage

_CAST = (
    (
        "ann",
        "Heron",
        {
            "class": ["Soldier"],
            "attributes": "14 16 14 10 12 10",
            "figures": "Level: 3\nVitality: 32\nDefense: 15\nInitiative: 5\nBase attack: 3",
            "skills": "Athletics 5 class\nDrive 5 class\nNotice 4 class",
            "training": "Proficiencies: handgun, submachine gun, hurled\nBasics: submachine gun",
        },
    ),
    (
        "ben",
        "Kestrel",
        {
            "class": ["Hacker"],
            "attributes": "8 12 12 17 12 13",
            "figures": "Level: 4\nVitality: 22\nDefense: 13\nRequest: 5\nSpending Cash: 3",
            "skills": "Computers 7 class\nInvestigation 4\nCultures 1 (Western Europe)",
            "training": "Proficiencies: handgun\nLanguages: English, Dutch\nContacts: Marta 2",
        },
    ),
)


async def opening(stage: Stage) -> None:
    await stage.campaign("spycraft")
    gm = stage.gm
    for name, codename, sheet in _CAST:
        player = await stage.join(codename, name)
        await player.press("Enter my sheet")
        await player.fill(**sheet)
    ann, ben = stage.people["ann"], stage.people["ben"]
    await gm.do("control mission", moment="start", caliber=2)
    await gm.do("control session", moment="start")
    await gm.do("control npc", codename="Viper", defense=14, attack=4, vitality=24)
    await gm.do("control npc", codename="Guard", minor=True, defense=12, damage_save=2)
    await ann.do("spycraft gear weapon", kind="heavy submachine gun", upgrade="laser sight")
    await ben.do("spycraft gear computer", package="intrusion")
    await gm.do("map use", name="The bonded warehouse")
    await gm.do("map place", agent="Guard, Viper", at="H6, J8")
    await gm.do("map post")
    stage.load_dice(13)
    await ben.do("spycraft canvass", area="the docks", payments=2, book_dc=30)
    stage.load_dice(8)
    await ann.do("spycraft check", skill="Notice", dc=18)


async def ending(stage: Stage) -> None:
    await stage.restart()
    stage.load_dice(4, 2, 1)
    await stage.people["ann"].press("Boost")
    await _hack(stage)
    stage.load_dice(13, 11)
    await stage.gm.do("control call", skill="Notice", dc=12, reason="Footsteps on the pier")
    await _fight(stage)
    await _chase(stage)
    await stage.gm.do("control session", moment="end")
    await stage.gm.do("control xp", amount=800, reason="Viper is in custody")
    await stage.gm.do("control rest")


async def _hack(stage: Stage) -> None:
    gm, ben = stage.gm, stage.people["ben"]
    await gm.do("campaign settings", setting="package_bonus", value="1")
    await ben.do("spycraft hack", system="the port authority", cover="clean up after")
    await gm.press("Describe the system")
    stage.load_dice(1)
    await gm.fill(power="4", lead="2")
    stage.load_dice(14, 9)
    await ben.press("Brute force")
    stage.load_dice(15)
    await ben.press("Gain + Overclock")


async def _fight(stage: Stage) -> None:
    gm, ann = stage.gm, stage.people["ann"]
    stage.load_dice(17, 9, 12, 4)
    await gm.do("control fight", add="Viper, Guard", name="Pier 9")
    stage.load_dice(12, 9)
    await ann.do("spycraft attack", target="Guard", weapon="heavy SMG", volleys=2)
    await ann.do("map move", to="D9")
    stage.load_dice(6)
    await ann.press("End turn")
    stage.load_dice(18, 6)
    await gm.do("spycraft attack", target="Heron")
    await gm.press("End turn")
    await gm.press("End fight")
    await gm.do("map off")


async def _chase(stage: Stage) -> None:
    gm, ann = stage.gm, stage.people["ann"]
    await ann.do("spycraft chase", other="Viper", vehicle="Van", passengers="Kestrel")
    await stage.people["ben"].press("Help the driver")
    stage.load_dice(16)
    await stage.people["ben"].fill()
    for predator, prey, advantage in (
        ("Run them down", "Break away", "Gain + Redline"),
        ("Cut them off", "Double back", "Gain + Box in"),
        ("Run them down", "Lay a trap", "Gain + Redline"),
    ):
        await ann.press(predator)
        stage.load_dice(12, 11)
        await gm.press(prey)
        await gm.press("Accept")
        await ann.press(advantage)

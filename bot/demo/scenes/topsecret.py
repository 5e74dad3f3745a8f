"""Two agents on the night train: a called roll, a firefight on its map, and an epilogue."""

from bot.demo.stage import Stage


async def opening(stage: Stage) -> None:
    await stage.campaign("topsecret")
    ann = await stage.join("Heron", "ann")
    await ann.press("The Ghost")
    ben = await stage.join("Kestrel", "ben")
    await ben.press("The Hammer")
    await stage.gm.choose("Start a scene", "Night Train")
    await stage.gm.press("Lay the map")
    stage.load_dice(1, 5, 2)
    await ben.do("topsecret roll", attribute="Suave", tradecraft="HUMINT", task="Bluff the escort")
    await stage.gm.choose("Call for a roll", "2")
    await stage.gm.fill(agents=["Heron"])


async def ending(stage: Stage) -> None:
    gm, ann, ben = stage.gm, stage.people["ann"], stage.people["ben"]
    stage.load_dice(8, 3, 6, 4)
    await ann.press("Use Lock kit d8")
    await gm.press("Tell it")
    await ann.do("topsecret odds", attribute="Reflex", tradecraft="COMBAT", asset="d8")
    await gm.press("Start the fight")

    # The waiter lies in wait, on no player's map, until Heron ducks behind a table.
    await ann.do("map move", to="B2")
    await gm.press("Act now")
    await gm.do("topsecret attack", target="Heron", aim=True)
    stage.load_dice(9, 7, 7, 3, 4, 2)
    await ann.press("Defend")
    await gm.press("End turn")
    await stage.restart()
    await ann.press("Lucky escape")
    stage.load_dice(9, 7, 6, 6, 4, 5)
    await ann.do("topsecret attack", target="Unknown 1", aim=True)
    await ann.press("End turn")

    await ben.do("map move", to="F5")
    await ben.press("Attack")
    stage.load_dice(6, 4, 8, 7, 3, 2)
    await ben.fill(target=["Escort"])
    await gm.press("End fight")
    await gm.press("End the scene")

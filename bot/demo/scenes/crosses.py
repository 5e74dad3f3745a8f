"""Three agents, a piece of mail and a confusion that goes wrong."""

from bot.demo.stage import Stage

_CAST = (
    ("ann", "Heron", "British", "assassin", 0),
    ("ben", "Kestrel", "Russian", "hacker", 1),
    ("cy", "Owl", "French", "thief", 3),
)


async def opening(stage: Stage) -> None:
    await stage.campaign("crosses")
    for name, codename, government, profession, mind in _CAST:
        player = await stage.join(codename, name)
        await player.do(
            "spy create",
            government=government,
            profession=profession,
            combat=2,
            mind=mind,
            hack=4,
            theft=1,
        )
        await player.press("Submit")
        await stage.gm.press("Approve")
    ann = stage.people["ann"]
    await ann.do("mail", to="Kestrel", text="Who met the night ferry? I can pay.")
    await ann.do("spy attack", kind="confuse", target="Kestrel", number=9)


async def ending(stage: Stage) -> None:
    await stage.restart()
    await stage.people["ben"].press("8")

"""The starter campaign's first day: a mission, a nosy mail and a confusion that goes wrong."""

from bot.demo.stage import Stage

_CAST = (
    ("ann", "Heron", "British", "assassin", 0),
    ("ben", "Kestrel", "Russian", "hacker", 1),
    ("cy", "Owl", "French", "thief", 3),
)


async def opening(stage: Stage) -> None:
    await stage.campaign("crosses")
    await stage.gm.press("Load the starter campaign")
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
        await player.press("Recommended")
        await player.press("Submit")
        await stage.gm.press("Approve")
        await stage.gm.press("Deal a briefing and a mission")
    ann, ben = stage.people["ann"], stage.people["ben"]
    await ann.press("Accept")
    await ben.press("Accept")
    await ann.do("mail", to="Kestrel", text="Who met the night ferry? I can pay.")
    await ann.do("spy attack", kind="confuse", target="Kestrel", number=9)


async def ending(stage: Stage) -> None:
    ann, ben = stage.people["ann"], stage.people["ben"]
    await stage.restart()
    await ben.press("8")
    await ben.do("spy buy", item="wire-tap")
    await ben.do("spy use", item="wire-tap", target="Heron")
    await ann.do("mail", to="Owl", text="Keep this quiet: a pilot boat came alongside the ferry.")
    await ben.do("spy search", query="Petrel")
    await ben.do("spy steal", agent="Heron", answer="Joren Tael, in the Petrel")
    await stage.wait(minutes=31)

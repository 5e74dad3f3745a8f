"""The demo: Kestrel informs, offers to keep watch, and is believed once."""

from bot.api import Stage


async def opening(stage: Stage) -> None:
    await stage.campaign("heist")
    for codename, name in (("Heron", "ann"), ("Kestrel", "ben"), ("Owl", "cy")):
        await stage.join(codename, name)
    stage.load_dice(2)
    await stage.gm.do("heist start")
    await stage.people["ann"].do("heist alibi", story="I was at the opera, asleep in row F.")
    await stage.gm.press("Approve")
    await stage.people["ann"].press("Grab")


async def ending(stage: Stage) -> None:
    ann, ben, cy = (stage.people[name] for name in ("ann", "ben", "cy"))
    await ben.press("Keep watch")
    await cy.press("Keep watch")
    await ben.do("mail", to="Owl", text="Your turn to grab. I have the door.")
    for thief, move in ((ann, "Grab"), (ben, "Keep watch"), (cy, "Grab"), (ann, "Grab")):
        await thief.press(move)
    await stage.wait(hours=25)

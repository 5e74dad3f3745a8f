"""A night train: a contested Bond, a stolen event, and a race to the goal."""

from bot.demo.person import Person
from bot.demo.stage import Stage

_CAST = (
    (
        ("ann", "Heron", "The Circus", "4 3 3"),
        ("Never takes the stairs", "A lipstick for every lock", "Knows every head waiter"),
        "I drop from a mail plane onto the dining car, and ask for the wine list.",
    ),
    (
        ("ben", "Kestrel", "Section K", "2 5 3"),
        ("Fights with an umbrella", "A wristwatch full of wire", "Loses at cards on purpose"),
        "I have been the conductor on this line for six patient weeks.",
    ),
    (
        ("cy", "Owl", "The Circus", "3 2 5"),
        ("Always lands on her feet", "A camera in a cameo", "Widow of three ambassadors"),
        "Eleven trunks are carried aboard. I am in the ninth.",
    ),
)


async def opening(stage: Stage) -> None:
    await stage.campaign("danger")
    gm = stage.gm
    await gm.do("campaign settings", setting="window", value="9 minutes")
    for (name, codename, agency, scores), (action, gadgets, style), _ in _CAST:
        player = await stage.join(codename, name)
        await player.press("Build your agent")
        await player.fill(agency=agency, scores=scores, action=action, gadgets=gadgets, style=style)
    await gm.do("danger mission", title="The Midnight Express", goal=5)
    await gm.fill()
    for (name, *_), _, insertion in _CAST:
        await stage.people[name].do("danger insert", text=insertion)
    ann, ben, cy = (stage.people[name] for name in ("ann", "ben", "cy"))

    stage.load_dice(3, 5, 5)
    outcome = "The conductor punches my ticket. We both remember Lisbon."
    await ann.do("danger bond", target="Kestrel", type="rival", outcome=outcome)
    await ann.press("Keep the dice")
    await _challenge(ben, type="lover", text="What I remember of Lisbon is the balcony.")
    stage.load_dice(4)
    outcome = "The defector calls me by a name that I have not used in years."
    await cy.do("danger bond", target="Dr. Irina Voss", type="sister", outcome=outcome)
    await cy.press("Keep the dice")
    await _all_pass(ann, ben, gm)

    stage.load_dice(2, 4, 4, 6)
    await cy.do("danger event", score="style", text="I charm the guard out of his keys.")
    await cy.press("Keep the dice")
    await ben.press("Challenge")
    await ben.fill(score=["gadgets"], text="A magnet in my cuff gets to the keys first.")
    await ben.press("Reroll a die")
    await ben.fill()
    await ben.press("Keep the dice")


async def ending(stage: Stage) -> None:
    gm, ann, ben, cy = (stage.people[name] for name in ("gm", "ann", "ben", "cy"))
    await stage.restart()
    stage.load_dice(6, 6, 3, 6)
    await ann.press("Challenge")
    await ann.fill(score=["action"], text="I swing in through the window and take them both down.")
    await ann.press("Add a die")
    await ann.fill(pay=["bond-1"], aside="He always did drop his left.")
    await ann.press("Keep the dice")
    await _all_pass(ben, cy)

    stage.load_dice(1, 6, 6)
    await gm.do("danger event", score="action", text="Someone uncouples the last three cars.")
    await _challenge(cy, score=["gadgets"], text="My ninth trunk is mostly winch.")
    await _all_pass(ann, ben)

    stage.load_dice(4)
    await ann.press("Final event")
    await ann.fill(score=["style"], text="Voss and I step off at a halt that is on no map.")
    await ann.press("Keep the dice")
    await _all_pass(ben, cy)
    await cy.do("danger bonds")


async def _challenge(player: Person, **answers: str | list[str]) -> None:
    await player.press("Challenge")
    await player.fill(**answers)
    await player.press("Keep the dice")


async def _all_pass(*people: Person) -> None:
    for person in people:
        await person.press("Pass")

"""Each game's tour. It begins where its scene's `opening` ends."""

from bot.demo.tour import Stop


def _your_moves(who: str, codename: str) -> Stop:
    return Stop(
        who,
        "table",
        f"You are {codename}, and you have not read the manual.",
        "That is the one command to remember: how you stand, what waits, and your moves.",
        sees=f"{codename}: ",
        press="/play",
    )


_DESK = Stop(
    "gm",
    "gm",
    "As the GM, you need not read all this.",
    "The desk queues what needs you, oldest first, and shows how the game stands.",
    sees="The GM's desk",
    press="/gm desk",
)

TOURS = {
    "crosses": (
        Stop(
            "ben",
            "dms",
            "You are Kestrel. Someone has picked a secret number to attack you. Pick yours.",
            "The numbers were close, so the attack failed, and you learn who made it.",
            sees="tried to confuse you",
            press="8",
        ),
        Stop(
            "ann",
            "dms",
            "You are Heron, who attacked.",
            "Each X is a cross: a grudge that someone now holds against you.",
            sees="XX",
        ),
        Stop("cy", "dms", "You are Owl, a bystander.", "No word of it reached you.", sees="Owl"),
        Stop(
            "gm",
            "gm",
            "You are the GM.",
            "This channel has a copy of every private message, and both numbers.",
            sees="Margin 1",
        ),
        _DESK,
        _your_moves("cy", "Owl"),
    ),
    "danger": (
        Stop(
            "ann",
            "table",
            "You are Heron. Kestrel has outrolled Owl, and you could outroll Kestrel. Let it go.",
            "The card now waits only for Owl.",
            sees="Waiting for Owl",
            press="Pass",
        ),
        Stop(
            "cy",
            "table",
            "You are Owl, and you let it go too.",
            "Kestrel's version is what happened, and the scoreboard gives Kestrel the point.",
            sees="Kestrel: 1",
            press="Pass",
        ),
        _your_moves("cy", "Owl"),
        _DESK,
    ),
    "clandestine": (
        Stop(
            "cy",
            "table",
            "You are Owl, in the tavern.",
            "The bot has counted three days of this talk for an assassin. Now someone strikes.",
            sees="AA on Kestrel",
        ),
        Stop(
            "ben",
            "dms",
            "You are Kestrel, the target. Do you see them coming?",
            "The dice decide whether you can fight, dodge or flee. The room reads the result.",
            sees="Perception 2d20",
            press="Roll perception",
        ),
        _DESK,
        Stop(
            "gm",
            "gm",
            "Owl has asked you for an assassin's licence.",
            "Owl is told by DM, and the request leaves your desk.",
            sees="Answered: Approve",
            press="Approve",
        ),
        _your_moves("cy", "Owl"),
    ),
    "topsecret": (
        Stop(
            "ann",
            "table",
            "You are Heron, and the GM has called for a roll to open a case.",
            "Three dice are added, and must reach the table's tension.",
            sees="Heron rolls",
            press="Use Lock kit d8",
        ),
        Stop(
            "gm",
            "gm",
            "You are the GM. The scene says what follows that roll, and asks you first.",
            "The table reads it only now. Leave it would have left the story to you.",
            sees="Answered: Tell it",
            press="Tell it",
        ),
        Stop(
            "gm",
            "gm",
            "You are the GM, and the escort has noticed.",
            "Your tracker names everyone, the hidden waiter too.",
            sees="round 1",
            press="Start the fight",
        ),
        Stop(
            "ben",
            "table",
            "You are Kestrel. The players' tracker gives away nobody who is hidden.",
            "Nor does your own picture of the map.",
            sees="(you) at",
            press="Map",
        ),
        _your_moves("ann", "Heron"),
    ),
    "spycraft": (
        Stop(
            "ann",
            "table",
            "You are Heron, and your Notice check fell short. An action die could save it.",
            "The card says what happened, with the arithmetic in small print.",
            sees="double action die",
            press="Boost",
        ),
        Stop(
            "ben",
            "table",
            "You are Kestrel, and the GM has laid a map.",
            "You get a picture of your own, with each distance and cover. The office is unseen.",
            sees="light cover",
            press="Map",
        ),
        Stop(
            "gm",
            "gm",
            "You are the GM.",
            "This channel has each private roll and purchase, so you keep no books.",
            sees="Kestrel",
        ),
        _DESK,
        _your_moves("ben", "Kestrel"),
    ),
}

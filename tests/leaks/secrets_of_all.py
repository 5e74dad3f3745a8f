"""The secrets that every ruleset has."""

from bot.rules.registry import RULESETS
from cogs.mail import INBOX_PAGE
from tests.leaks.secret import Reveal, secret, use

LOOKS = (use("inbox"), use("campaign dossier"), use("campaign agents"), use("sheet"))
UNMASKED = Reveal(
    "they are revealed, or spring an ambush",
    ruling=r" is seen(\.| at \w+)|had been lying in wait",
    uncovers=True,
)
SIGNED = Reveal(
    "the GM writes under a hidden name", shows="(Mail from )?(Nightjar|Bittern)( says)?\n"
)
BUGGED = Reveal("a tap or a bug delivers its copy", shows="Personal file bug: ")
HIDDEN = {
    "words": ("Nightjar", "Nightja", "night"),
    "focus": (
        use("mail"),
        use("mail", to="Nightjar"),
        use("sheet", agent="Nightjar"),
        use("campaign join", codename="Nightjar"),
        *LOOKS,
    ),
}


@secret(*RULESETS, knowers="a", reveals=(BUGGED,), focus=(use("mail"), *LOOKS))
async def a_mail_to_the_gm(cast, side):
    if side == 0:
        await cast.a.do("mail", to="GM", text=f"I mean to betray {cast.b.name}.")


@secret(
    "danger",
    "clandestine",
    knowers="ab",
    players=3,
    focus=(use("mail"), *LOOKS),
    without_gm=("bot",),
)
async def a_mail_between_others(cast, side):
    if side == 0:
        await cast.a.do("mail", to=cast.b.name, text=f"Do not trust {cast.c.name}.")


@secret(*RULESETS, knowers="a", focus=LOOKS)
async def a_mail_from_the_gm(cast, side):
    if side == 0:
        await cast.gm.do("mail", to=cast.a.name, text=f"Watch {cast.b.name}.")


@secret(
    *RULESETS,
    knowers="a",
    focus=(use("roll"), use("rolls"), use("odds"), *LOOKS),
    without_gm=("bot",),
)
async def a_secret_roll(cast, side):
    if side == 0:
        await cast.a.do("roll", dice="3d6", label="poison", secret=True, save_as="poison")


@secret(*RULESETS, knowers="a", focus=LOOKS)
async def a_mail_taken_back(cast, side):
    if side == 0:
        await cast.gm.do("mail", to=cast.a.name, text="Meant for someone else.")
        await cast.gm.do("gm undo")
        await cast.gm.press("Confirm")


@secret(*RULESETS, knowers="a", focus=LOOKS)
async def how_much_others_write(cast, side):
    for _ in range(3 * side):
        await cast.a.do("mail", to="GM", text="One more thing.")
    for _ in range(INBOX_PAGE + 1):
        await cast.gm.do("mail", to=cast.b.name, text="Stand by.")
    await cast.b.do("inbox")


@secret(*RULESETS, **HIDDEN)
async def a_hidden_npc(cast, side):
    if side == 0:
        await cast.gm.do("gm npc", codename="Nightjar", hidden=True)

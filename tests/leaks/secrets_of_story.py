"""The secrets of a GM's own story. The mechanisms are shared, so two unlike games play them."""

from bot.rules.features.gm import substitutes
from tests.leaks.secret import Reveal, secret, use
from tests.leaks.secrets_of_all import BUGGED, LOOKS
from tests.leaks.troupe import NEWCOMER

GAMES = ("danger", "crosses")
PAPERS = {
    "words": ("Ledger", "Ledge", "third stone"),
    "focus": (
        use("handout list"),
        use("handout read", title="Ledger"),
        use("handout give", title="Ledger", by="b"),
        use("handout drop", title="Ledger", by="b"),
        use("handout collect", passphrase="third stool"),
        *LOOKS,
    ),
}
CELLS = {
    "words": ("Red", "Re"),
    "focus": (use("cell list"), use("mail", to="Red", by="b"), use("cell add", by="b"), *LOOKS),
}
PASSED = Reveal("whoever holds it passes it on", shows=r"(?s).*[Hh]andout: Ledger")
NAMED = Reveal("a member writes to the cell, or adds to it", shows=r"(?s).*(cell|in) Red")


@secret(*GAMES, knowers="a", focus=LOOKS)
async def who_else_got_an_announcement(cast, side):
    await cast.gm.do(
        "gm announce", text="Run.", to=f"{cast.b.name}{f', {cast.a.name}' if side else ''}"
    )


@secret("danger", focus=(use("play"), *LOOKS))
async def an_announcement_to_come(cast, side):
    if side == 0:
        await cast.gm.do("gm announce", text="War.", to="everyone", at="300 days")


@secret("danger", focus=LOOKS)
async def a_note(cast, side):
    if side == 0:
        await cast.gm.do("gm note", agent=cast.a.name, text="The traitor.")


@secret(*GAMES, knowers="a", reveals=(PASSED,), **PAPERS)
async def a_handout(cast, side):
    if side == 0:
        await cast.gm.do("handout create", title="Ledger", unique=True)
        await cast.gm.do("handout give", title="Ledger", to=cast.a.name)


@secret("danger", knowers="a", reveals=(PASSED,), **PAPERS)
async def whether_a_copy_is_forged(cast, side):
    await cast.gm.do("handout create", title="Ledger", text=("Paid: Rook", "Paid: Wren")[side])
    await cast.gm.do("handout give", title="Ledger", to=cast.a.name)
    if side == 0:
        await cast.a.do("handout forge", title="Ledger")
        await cast.a.fill(text="Paid: Wren", to=cast.b.name)
    else:
        await cast.a.do("handout give", title="Ledger", to=cast.b.name)


@secret("danger", knowers="a", reveals=(PASSED,), **{**PAPERS, "words": ("third", "stone")})
async def a_dead_drop(cast, side):
    await cast.gm.do("handout create", title="Ledger")
    await cast.gm.do("handout give", title="Ledger", to=cast.a.name)
    if side == 0:
        await cast.a.do("handout drop", title="Ledger", passphrase="third stone")


@secret(*GAMES, knowers="ac", players=3, reveals=(NAMED, BUGGED), without_gm=("bot",), **CELLS)
async def a_cell_of_others(cast, side):
    if side == 0:
        await cast.a.do("cell create", name="Red", members=cast.c.name)
        await cast.c.press("Join the cell")


@secret("danger", knowers="c", players=3, **CELLS)
async def a_mole(cast, side):
    await cast.a.do("cell create", name="Red", members=cast.b.name)
    await cast.b.press("Join the cell")
    if side == 0:
        await cast.gm.do("cell add", name="Red", members=cast.c.name, unseen=True)


@secret("crosses", knowers="a", focus=(use("play"), use("mail", to="{a}"), *LOOKS))
async def a_substitute(cast, side):
    """The agent goes to someone else and back, so that the same people play on."""
    if side == 0:
        for user in (NEWCOMER, cast.a.id):
            await cast.rule(lambda game, user=user: substitutes.offer(game, cast.a.name, user))
            await cast.actor(user).do("campaign join", codename="Wren")
            await cast.actor(user).press("I agree")

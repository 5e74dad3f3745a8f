"""What spectators must not learn, and what players must not learn of them or of a session."""

from tests.leaks.secret import secret, use
from tests.leaks.secrets_of_all import BUGGED, LOOKS
from tests.leaks.troupe import NEWCOMER, STRANGER

GAMES = ("danger", "crosses")
WATCHING = (use("campaign watch"), use("mail"), *LOOKS)


async def let_in(cast, view, user=STRANGER):
    spectator = cast.actor(user)
    await spectator.do("campaign watch")
    await spectator.press(view)
    await cast.gm.press("Approve")


@secret("danger", "clandestine", knowers="ab", focus=WATCHING)
async def mail_beside_a_public_spectator(cast, side):
    await let_in(cast, "Watch public play")
    if side == 0:
        await cast.a.do("mail", to=cast.b.name, text="Meet at the mill.")


@secret(*GAMES, knowers="a", reveals=(BUGGED,), focus=WATCHING)
async def talk_with_the_gm_beside_a_spectator(cast, side):
    await let_in(cast, "Watch everything")
    if side == 0:
        await cast.a.do("mail", to="GM", text="I am ill this week.")
        await cast.gm.do("mail", to=cast.a.name, text="Get well soon.")


@secret(*GAMES, knowers="a", focus=WATCHING)
async def notes_beside_a_spectator(cast, side):
    await let_in(cast, "Watch everything")
    if side == 0:
        await cast.a.do("note", text="I suspect everyone.")
        await cast.gm.do("gm note", agent=cast.a.name, text="The traitor.")


@secret(*GAMES, focus=WATCHING)
async def who_watches_public_play(cast, side):
    if side == 0:
        await let_in(cast, "Watch public play", NEWCOMER)


@secret("crosses", knowers="a", focus=(use("gm session"), use("play"), *LOOKS))
async def who_comes_to_a_session(cast, side):
    await cast.gm.do("gm session", at="2 hours", repeat="every day")
    await cast.a.press(("I will come", "I cannot")[side])

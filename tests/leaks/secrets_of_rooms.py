"""What is said in a private room, which is then deleted or archived, or left behind."""

from tests.leaks.deeds import BACKROOM, CELLAR
from tests.leaks.secret import secret, use

INSIDE = {"knowers": "ab", "players": 3, "focus": (use("campaign dossier", by="c"), use("inbox"))}
WITH_THREE_PLAYERS = ("crosses", "danger", "clandestine")
WORDS = ("poison", "arsenic")


@secret(*WITH_THREE_PLAYERS, room=CELLAR, **INSIDE)
async def a_roll_in_a_private_channel(cast, side):
    await cast.a.do_in(CELLAR, "roll", dice="1d1", label=WORDS[side])


@secret(*WITH_THREE_PLAYERS, room=BACKROOM, **INSIDE)
async def a_roll_in_a_private_thread(cast, side):
    await cast.a.do_in(BACKROOM, "roll", dice="1d1", label=WORDS[side])


async def _attempt(cast, room, side):
    await cast.gm.do("gm set", agent=cast.a.name, field="assassin", value="yes")
    await cast.gm.do_in(room, "minister room", tag="member")
    await cast.b.do_in(room, "say", text="*waits*")
    await cast.a.do_in(room, "aa attempt", target=cast.b.name, contract="MW")
    cast.load_dice(1, 1 + side)  # both miss, and the room's card shows them
    await cast.b.press("Roll perception")


@secret("clandestine", room=CELLAR, **INSIDE)
async def an_attempt_in_a_cellar(cast, side):
    await _attempt(cast, CELLAR, side)


@secret("clandestine", room=BACKROOM, **INSIDE)
async def an_attempt_in_a_private_thread(cast, side):
    await _attempt(cast, BACKROOM, side)

"""The secrets of Spycraft."""

from contextlib import suppress

from tests.leaks.secret import Reveal, secret, use
from tests.leaks.secrets_of_all import HIDDEN, SIGNED
from tests.leaks.troupe import Refused

CLASH = Reveal("both strategies are sealed, and shown", ruling=r"\*\*.+\*\* against \*\*.+\*\*\.")
THREAT = Reveal("a secret check is a threat", ruling=r"check is a threat|You now roll openly")
CHECKS = (use("spycraft check", by="a"), use("spycraft check", skill="Notice"), use("sheet"))
FIGHTING = (use("spycraft attack"), use("spycraft attack", by="a", target="Unknown 1"), *CHECKS)


@secret("spycraft", focus=CHECKS)
async def a_secret_check(cast, side):
    """A success against a plain failure, or against an error."""
    cast.load_dice((17, 1 if cast.a.id % 2 else 3)[side])
    await cast.a.do("spycraft check", skill="Notice", dc=15, secret=True)


@secret("spycraft", reveals=(THREAT,), focus=(use("spycraft stakeout", by="a", target="{b}"),))
async def whether_a_stakeout_was_noticed(cast, side):
    cast.load_dice(*((19, 2), (2, 19))[side])
    await cast.a.do("spycraft stakeout", target=cast.b.name)


@secret("spycraft", knowers="a", reveals=(CLASH,), focus=CHECKS)
async def a_sealed_strategy(cast, side):
    await cast.a.do("spycraft chase", other=cast.b.name)
    await cast.a.press(("Run them down", "Cut them off")[side])


@secret(
    "spycraft",
    reveals=(SIGNED,),
    renames=("Nightjar", "Bittern"),
    words=HIDDEN["words"],
    focus=FIGHTING,
)
async def the_name_of_a_hidden_fighter(cast, side):
    name = ("Nightjar", "Bittern")[side]
    with suppress(Refused):
        await cast.gm.press("End fight")
    await cast.gm.do("control npc", codename=name, defense=10, vitality=20, hidden=True)
    await cast.gm.do("control fight", add=name)


@secret("spycraft", focus=(use("spycraft attack", target="Sentry"), *CHECKS))
async def an_npcs_vitality(cast, side):
    await cast.gm.do("control npc", codename="Sentry", defense=5, vitality=(300, 301)[side])


@secret("spycraft", focus=(*CHECKS, use("play"), use("inbox")))
async def a_secret_call(cast, side):
    """Against none at all."""
    if side:
        await cast.gm.do("control call", skill="Notice", their_bonus=4, secret=True)


@secret("spycraft", focus=(use("play"), *CHECKS))
async def the_hidden_dc_of_a_call(cast, side):
    await cast.a.do("spycraft dice", offers="close calls")
    cast.load_dice(2)
    await cast.gm.do(
        "control call", skill="Will", agents=cast.a.name, dc=(60, 99)[side], hide_dc=True
    )


@secret("spycraft", reveals=(THREAT,), focus=(use("spycraft stakeout", by="a", place="Pier 9"),))
async def whether_a_place_has_lookouts(cast, side):
    await cast.a.do("spycraft stakeout", place="Pier 9")
    await cast.gm.press("It has lookouts")
    await cast.gm.fill(lookouts=("-40", "40")[side])

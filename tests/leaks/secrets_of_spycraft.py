"""The secrets of Spycraft."""

from contextlib import suppress

from tests.leaks.secret import Reveal, secret, use
from tests.leaks.secrets_of_all import HIDDEN, SIGNED, UNMASKED
from tests.leaks.secrets_of_maps import REVEALED, SPRUNG, STEERED, WALKED_INTO
from tests.leaks.troupe import Refused

CLASH = Reveal("both strategies are sealed, and shown", ruling=r"\*\*.+\*\* against \*\*.+\*\*\.")
THREAT = Reveal("a secret check is a threat", ruling=r"check is a threat|.*You now roll openly")
FIRED = Reveal(
    "an unseen shot hits from one place only", ruling=r"(?:Unknown \d+|unseen)\*\* · .*→ (.*)"
)
ISSUED = Reveal(
    "the GM types the hidden name as an item's, or as that of an NPC who is not hidden",
    deed="'item': 'Nightjar'|'codename': 'Nightjar'.*'hidden': False",
)
LURKING = (SIGNED, WALKED_INTO, REVEALED, FIRED, SPRUNG, STEERED)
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
    reveals=(SIGNED, UNMASKED, ISSUED),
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


IN_A_FIGHT = (use("fight show"), use("map show"), use("play"), use("inbox"), *FIGHTING)


async def ambush(cast, at):
    """A guard in the open at F1, and Nightjar lying in wait."""
    with suppress(Refused):
        await cast.gm.press("End fight")
    await cast.gm.do("map new", name="Yard", layout="@@........ @......... @.........", secret=True)
    await cast.gm.do("control npc", codename="Sentry", role="Guard")
    await cast.gm.do("control npc", codename="Nightjar", role="Sniper", vitality=300, hidden=True)
    await cast.gm.do("map place", agent=f"{cast.a.name}; Sentry; Nightjar", at=f"A1, F1, {at}")
    await cast.gm.do("map use")
    await cast.gm.do("control fight", add="Sentry, Nightjar")


async def allowed(cast):
    """It may not be their turn."""
    with suppress(Refused):
        await cast.gm.press("Allow it")


@secret("spycraft", reveals=LURKING, focus=IN_A_FIGHT)
async def a_lurker_in_a_blast(cast, side):
    await ambush(cast, ("G2", "J3")[side])
    await cast.gm.do("control give", agent=cast.a.name, item="frag")
    await cast.a.do("spycraft dice", offers="never")
    cast.load_dice(19)
    await cast.a.do("spycraft grenade", at="F2", modifier=20)
    await allowed(cast)
    await cast.gm.press("Set off the blast")
    await cast.gm.fill(caught=("Sentry, Nightjar", "Sentry")[side], dc="15")


@secret("spycraft", reveals=LURKING, focus=IN_A_FIGHT)
async def a_lurker_in_a_strafe(cast, side):
    await ambush(cast, ("F2", "J3")[side])
    await cast.gm.do("control give", agent=cast.a.name, item="assault rifle")
    await cast.a.do("spycraft strafe", targets="F1-F3", weapon="assault rifle")
    await allowed(cast)


@secret("spycraft", reveals=LURKING, focus=IN_A_FIGHT)
async def where_a_shot_came_from(cast, side):
    await ambush(cast, ("H3", "J2")[side])
    await cast.gm.do("spycraft attack", target=cast.a.name, acting_as="Nightjar", accept=True)


@secret("spycraft", reveals=LURKING, focus=IN_A_FIGHT)
async def what_befalls_a_lurker(cast, side):
    await ambush(cast, "J3")
    if side:
        await cast.gm.do("control npc", codename="Nightjar", watchful=False)
        await cast.gm.do("control damage", targets="Nightjar", amount="3")
        await cast.gm.do("control heal", agent="Nightjar")
        await cast.gm.do("control fight", add="Nightjar")


AT_THE_UNKNOWN = use("spycraft attack", by="a", target="Unknown 1")


@secret("spycraft", reveals=LURKING, focus=(AT_THE_UNKNOWN, *IN_A_FIGHT))
async def where_an_unknown_target_stands(cast, side):
    """Next to the attacker, or across the yard."""
    await ambush(cast, ("B1", "J3")[side])
    with suppress(Refused):
        await cast.gm.press("Begin")
    await cast.gm.press("Act now")
    await cast.gm.do("control give", agent=cast.a.name, item="assault rifle")
    await cast.a.do("spycraft attack", target="Unknown 1", weapon="assault rifle", accept=True)
    await allowed(cast)


@secret("spycraft", knowers="a", focus=(use("casebook"), use("play"), *CHECKS))
async def what_a_canvass_turns_up(cast, side):
    await cast.a.do("spycraft dice", offers="never")
    cast.load_dice(20)  # only now, since an NPC may have had its turn meanwhile
    await cast.a.do("spycraft canvass", area="the docks", book_dc=15)
    await cast.gm.press("Tell them what")
    await cast.gm.fill(found=("The priest has it.", "The widow sold it.")[side])


@secret("spycraft", knowers="a", focus=(use("sheet"), use("spycraft agent"), *CHECKS))
async def the_notes_on_a_sheet(cast, side):
    await cast.a.do("spycraft sheet")
    await cast.a.fill(**{"class": ["Snoop"]}, training=("Subplot: Debt", "Subplot: Mole")[side])


@secret("spycraft", reveals=(SIGNED,), focus=(use("casebook"), use("play"), *CHECKS))
async def whether_a_missions_stakeout_was_noticed(cast, side):
    """The watch itself is the same, and beats their cover either way."""
    await cast.gm.do("play")
    await cast.gm.choose("Run a ready mission", "The Tide Table")
    await cast.gm.choose("Go to", "part:2")
    await cast.a.do("spycraft dice", offers="never")
    await cast.gm.choose("Call for a roll", "0")
    cast.load_dice(*((19, 2, 1, 20), (2, 19, 1, 20))[side])
    await cast.gm.fill(agents=[cast.a.name])

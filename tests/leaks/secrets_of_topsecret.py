"""The secrets of Top Secret."""

from contextlib import suppress

from tests.leaks.deeds import BACKROOM, CELLAR, GM
from tests.leaks.secret import secret, use
from tests.leaks.secrets_of_all import HIDDEN, SIGNED, UNMASKED
from tests.leaks.secrets_of_maps import REVEALED, SPRUNG, STEERED, WALKED_INTO
from tests.leaks.troupe import Refused

FIGHTING = tuple(
    use(f"topsecret {name}") for name in ("attack", "attack", "opposed", "act", "fight show")
)


async def fight(cast, name, *, hidden):
    with suppress(Refused):
        await cast.gm.do("topsecret fight end")
    await cast.gm.do("topsecret npc", kind="Guard", name=name, hidden=hidden)
    await cast.gm.do("topsecret fight start", agents=f"{cast.a.name}, {cast.b.name}, {name}")


@secret(
    "topsecret",
    reveals=(SIGNED, UNMASKED),
    renames=("Nightjar", "Bittern"),
    words=HIDDEN["words"],
    focus=FIGHTING,
)
async def the_name_of_a_hidden_fighter(cast, side):
    await fight(cast, ("Nightjar", "Bittern")[side], hidden=True)


@secret("topsecret", focus=FIGHTING)
async def an_npcs_hit_points(cast, side):
    await fight(cast, "Sentry", hidden=False)
    await cast.gm.do("gm set", agent="Sentry", field="hp", value=("98", "99")[side])


@secret("topsecret", focus=(use("topsecret tension"), use("topsecret roll"), use("sheet")))
async def a_secret_check(cast, side):
    cast.load_dice(*((1, 1, 1), (4, 4, 4))[side])
    options = {"attribute": "Suave", "tradecraft": "HUMINT", "secret": True}
    await cast.gm.do("topsecret roll", acting_as=cast.a.name, **options)


@secret("topsecret", focus=(use("topsecret scene", name="Dock"), use("play")))
async def a_drafts_notes(cast, side):
    await cast.gm.do("topsecret drafts")
    await cast.gm.press("Draft a scene")
    await cast.gm.fill(name="Dock", briefing="Fog.", notes=("A trap.", "A friend.")[side])


@secret(
    "topsecret",
    reveals=(WALKED_INTO, REVEALED, SPRUNG, STEERED),
    focus=(*FIGHTING, use("map show"), use("map move", to="Escort")),
)
async def where_the_waiter_lies_in_wait(cast, side):
    await cast.gm.do("topsecret scene", name="Night Train")
    await cast.gm.press("Lay the map")
    await cast.gm.press("Start the fight")
    await cast.gm.do("map place", agent="Waiter", at=("N2", "H2")[side])


TASK = {"attribute": "Nerve", "tradecraft": "TECH"}
ON_A_LURKER = (
    use("topsecret damage", agent="Waiter", amount=2),
    use("topsecret call", agents="Waiter", **TASK),
    use("topsecret roll", acting_as="Waiter", **TASK),
    use("topsecret fight position", agent="Waiter", cover="cover"),
    use("fight effect", targets="Waiter", name="Impaired"),
)


@secret("topsecret", focus=(*ON_A_LURKER, use("topsecret fight show"), use("play")))
async def what_befalls_the_waiter(cast, side):
    """Against nothing at all."""
    await where_the_waiter_lies_in_wait(cast, 0)
    await cast.gm.do("gm set", agent="Waiter", field="fortune", value="1")
    if side:
        for command, options in ON_A_LURKER[:3]:
            await cast.gm.do(command, **options)
        await cast.gm.press("Roll")
        await cast.gm.press("Lucky escape")
        await cast.gm.do("gm set", agent="Waiter", field="fortune", value="1")


@secret("topsecret", knowers="a", focus=(use("campaign dossier", by="b"), use("inbox")))
async def a_task_in_a_private_channel(cast, side):
    await cast.gm.troupe.world.server.open_room(CELLAR, [GM, cast.a.id])
    cast.load_dice(2, 2, 2 + side)
    await cast.a.do_in(CELLAR, "topsecret roll", task=("poison", "arsenic")[side], **TASK)


@secret("topsecret", knowers="a", focus=(*FIGHTING, use("campaign dossier", by="b"), use("inbox")))
async def a_group_attack_in_a_private_thread(cast, side):
    """The first shot misses in both, by different totals."""
    await cast.gm.do("topsecret scene", name="A back room")
    await cast.gm.troupe.world.server.open_room(BACKROOM, [GM, cast.a.id])
    await cast.gm.do("topsecret npc", kind="Guard", name="Trooper", number=2, group=True)
    await cast.gm.do("gm set", agent="Trooper 1, Trooper 2", field="reflex", value="d12")
    await cast.gm.do("gm set", agent=cast.a.name, field="fortune", value="0")
    await cast.gm.do("topsecret fight start", agents=f"{cast.a.name}, Trooper")
    cast.load_dice(1, 1, 1 + side, *[3] * 9)
    await cast.gm.do_in(BACKROOM, "topsecret attack", target=cast.a.name)


@secret("topsecret", focus=(use("play"), use("casebook"), use("casebook", search="Sirens")))
async def a_branch_that_was_not_taken(cast, side):
    """The first of two approaches has succeeded, under narration, so its failure is never told."""
    await cast.gm.do("topsecret drafts")
    await cast.gm.press("Draft a scene")
    await cast.gm.fill(name="Dock", briefing="Fog.")
    for task in ("Climb the crane", "Search the shed"):
        await cast.gm.press("Add a check")
        await cast.gm.fill(task=task)
    await cast.gm.choose("Say what follows", "failure:0")
    await cast.gm.fill(text=("Sirens.", "Dogs.")[side], clue=("A red boat.", "A van.")[side])
    await cast.gm.do("topsecret scene", name="Dock")
    await cast.gm.press("Delete")
    await cast.gm.press("Narrate it for me")
    cast.load_dice(5, 4, 4)
    await cast.a.press("Climb the crane")


@secret("topsecret", focus=(use("play"), use("casebook"), use("casebook", search="flood")))
async def an_ending_that_was_not_reached(cast, side):
    await cast.gm.do("topsecret drafts")
    await cast.gm.press("Draft a scene")
    await cast.gm.fill(name="Dock", briefing="Fog.")
    for name, epilogue in (("Home", "Tea."), ("Lost", ("A flood.", "A fire.")[side])):
        await cast.gm.press("Add an ending")
        await cast.gm.fill(name=name, epilogue=epilogue)
    await cast.gm.do("topsecret scene", name="Dock")
    await cast.gm.press("Delete")
    await cast.gm.choose("Go to", "end:0")

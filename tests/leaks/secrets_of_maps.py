"""What a map keeps from players. Their pictures are really drawn, and compared byte for byte."""

from tests.leaks.secret import Reveal, secret, use
from tests.leaks.secrets_of_all import HIDDEN, SIGNED

GAMES = ("topsecret", "spycraft")
WALKED_INTO = Reveal(
    "someone walks into the unseen", ruling=r"At \w+, where your hidden|\*\*Reveal\*\* shows.*"
)
REVEALED = Reveal("the GM reveals it", shows="Revealed\n", ruling=r" is seen at \w+")
SPRUNG = Reveal(
    "an NPC who plays itself springs an ambush", ruling="had been lying in wait", uncovers=True
)
UNVEILED = Reveal("the GM reveals the ground", ruling="More of the map is revealed", uncovers=True)
STEERED = Reveal("the GM steers by someone unseen", deed="(towards|away from) (Nightjar|Waiter)")
SQUARES = ("A1", "C2", "D1", "E2", "F1", "F3", "towards F3", "east")
LOOKING = (
    *(use("map show", by=role) for role in "ab"),
    *(use("map move", by="a", to=square) for square in SQUARES),
    use("map move", by="b"),
    use("map post"),
    use("fight show"),
)


async def lay(cast, layout):
    """In secret, as a GM prepares one."""
    await cast.gm.do("map new", name="Yard", layout=layout, secret=True)


@secret(
    *GAMES,
    reveals=(WALKED_INTO, REVEALED, SIGNED, SPRUNG, STEERED),
    focus=LOOKING,
    words=HIDDEN["words"],
)
async def where_a_hidden_npc_stands(cast, side):
    await lay(cast, "@@.... @..o.. @.....")
    await cast.gm.do("gm npc", codename="Nightjar", hidden=True)
    await cast.gm.do("map place", agent="Nightjar", at=("F1", "E2")[side])
    await cast.gm.do("map use")


@secret(*GAMES, reveals=(WALKED_INTO, UNVEILED), focus=LOOKING)
async def unrevealed_ground(cast, side):
    await lay(cast, ("@@.... @..... @.....", "@@..#x @...+. @...#o")[side])
    await cast.gm.do("map hide", area="E1-F3")
    await cast.gm.do("map use")


@secret(*GAMES, reveals=(WALKED_INTO, UNVEILED), focus=(*LOOKING, use("fight delay", by="a")))
async def the_ground_behind_an_npc_who_plays(cast, side):
    """The guard would take cover in it, if he went by more than players know."""
    await lay(cast, ("@@.... @..... @.....", "@@..ox @...o. @...xo")[side])
    await cast.gm.do("map hide", area="E1-F3")
    await cast.gm.do("fight add", role="Guard")
    await cast.gm.do("map place", agent="Guard", at="D2")
    await cast.gm.do("fight save", name="Yard")
    await cast.gm.do("fight start", encounter="Yard", auto=True)

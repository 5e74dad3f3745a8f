"""The secrets of Heist, the example plug-in. They are played where it is installed."""

from tests.leaks.secret import Reveal, secret, use

SETTLED = Reveal("every move is in", shows="A clean getaway at |The alarm rings at |Your reward\n")
OVER = Reveal("the heist ends", shows="The heist is over\n")
HEIST = {
    "players": 3,
    "reveals": (SETTLED, OVER),
    "focus": (use("sheet"), use("inbox"), use("heist alibi"), use("heist start")),
}


@secret("heist", knowers="ab", **HEIST)
async def the_informer(cast, side):
    crew = await cast.rule(lambda game: [agent.codename for agent in game.roster()])
    cast.load_dice(crew.index((cast.a, cast.b)[side].name) + 1)
    await cast.gm.do("heist start")


@secret("heist", knowers="a", **HEIST)
async def a_sealed_move(cast, side):
    await cast.a.press(("Grab", "Keep watch")[side])


@secret("heist", knowers="a", **HEIST)
async def an_alibi(cast, side):
    if side == 0:
        await cast.a.do("heist alibi", story="I was feeding the swans.")
        await cast.gm.press("Approve")

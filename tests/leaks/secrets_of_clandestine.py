"""The secrets of Clandestine Arts."""

from itertools import product
from types import SimpleNamespace
from unittest.mock import AsyncMock

from tests.leaks.deeds import TABLE
from tests.leaks.secret import Reveal, secret, use

NAMED = Reveal("an assassin names the employer", shows="The employer\n")
SEEN = Reveal("an assassin is noticed, or strikes", ruling=r"notices [A-Z]\w+|\w+ strikes at")
RULED = Reveal(
    "the Minister rules that a strike lands", ruling="rules for the attack", uncovers=True
)
GONE = Reveal("an assassin who is out of play never strikes", ruling="the Minister stopped it")
USED = Reveal("an enhancer is used", ruling=r"uses Keen blade|→ \d+ \+ 1 = ")
LOOKS = tuple(
    map(use, ("play", "aa contracts", "aa registry", "aa transcripts", "ka status", "sheet"))
)
ABSENCE = (use("away", by="a"), use("away", by="b"), use("campaign agents"))
STRIKES = (use("aa attempt", by="a", target="{c}"), use("ka reveal", by="a"), use("ka match"))
HIRING = (use("aa contract", target="{c}", assassin="{a}"), use("aa bodyguard"), use("aa duty"))


async def register(cast, *players):
    for player in players:
        await cast.gm.do("gm set", agent=player.name, field="assassin", value="yes")
    await cast.gm.do("campaign settings", setting="presence_minutes", value="0")


def two_days(*names):
    """An upload that waits to be kept."""
    lines = (
        f"[2020-03-{d} 20:{n}] {name}: {name} {d} {n}"
        for d, name, n in product((13, 14), names, range(10, 25))
    )
    data = "\n".join(lines).encode()
    read = AsyncMock(return_value=data)
    return SimpleNamespace(
        filename="log.txt", size=len(data), description=None, read=read, is_spoiler=bool
    )


async def issue(cast, kind, employer):
    parties = {"employer": employer.name, "target": cast.c.name, "assassin": cast.a.name}
    await cast.gm.do("minister contract", kind=kind, **parties)


@secret("clandestine", knowers="ab", players=3, reveals=(NAMED,), focus=(*STRIKES, *LOOKS))
async def the_employer_of_a_killing(cast, side):
    await register(cast, cast.a)
    await issue(cast, "aa", (cast.a, cast.b)[side])
    await cast.a.do("aa attempt", target=cast.c.name)


@secret("clandestine", knowers="ab", players=3, reveals=(NAMED,), focus=(*STRIKES, *LOOKS))
async def the_employer_of_a_kidnapping(cast, side):
    await register(cast, cast.a)
    await issue(cast, "ka", (cast.a, cast.b)[side])
    await cast.a.do("ka attempt", target=cast.c.name)


@secret("clandestine", knowers="ab", players=3, reveals=(SEEN, RULED, GONE), focus=LOOKS)
async def an_unseen_assassin(cast, side):
    await register(cast, cast.a, cast.b)
    await (cast.a, cast.b)[side].do("aa attempt", target=cast.c.name, contract="MW")


@secret(
    "clandestine", knowers="ab", players=3, reveals=(SEEN, RULED, GONE), focus=(*ABSENCE, *LOOKS)
)
async def an_unseen_assassin_who_is_away(cast, side):
    await register(cast, cast.a, cast.b)
    await cast.a.do("away")
    await (cast.a, cast.b)[side].do("aa attempt", target=cast.c.name, contract="MW")
    cast.load_dice(3, 14)
    await cast.c.press("Roll perception")


@secret("clandestine", knowers="ab", players=3, reveals=(SEEN, RULED, GONE), focus=LOOKS)
async def an_unseen_assassin_who_is_executed(cast, side):
    await register(cast, cast.a, cast.b)
    await (cast.a, cast.b)[side].do("aa attempt", target=cast.c.name, contract="MW")
    cast.load_dice(3, 14)
    await cast.c.press("Roll perception")
    await cast.gm.do("minister execute", agent=cast.a.name)
    await cast.gm.press("Execute")


@secret("clandestine", knowers="a", players=3, focus=(*HIRING, *LOOKS))
async def a_contract(cast, side):
    await register(cast, cast.a, cast.b)
    if side == 0:
        await cast.a.do("aa contract", target=cast.c.name, assassin=cast.a.name)


@secret("clandestine", knowers="a", players=3, focus=(use("aa log", target="{c}"), *LOOKS))
async def a_stalker(cast, side):
    await register(cast, cast.a, cast.b)
    if side == 0:
        await cast.a.do("aa log", target=cast.c.name)
        await cast.a.do("aa log", target=cast.c.name, file=two_days(cast.a.name, cast.c.name))
    await cast.c.member.send(TABLE, "*looks over one shoulder*")


@secret("clandestine", knowers="bc", players=3, focus=(*HIRING, *LOOKS))
async def a_bodyguard(cast, side):
    await register(cast, cast.a)
    if side == 0:
        await cast.c.do("aa bodyguard", guard=cast.b.name)
        await cast.b.press("Accept")


@secret("clandestine", knowers="a", reveals=(USED,), focus=(use("aa enhancer"), *LOOKS))
async def an_enhancer(cast, side):
    if side == 0:
        await cast.gm.do("minister enhancer", name="Keen blade", give_to=cast.a.name)


@secret("clandestine", knowers="ab", players=3, reveals=(NAMED,), focus=(*STRIKES, *LOOKS))
async def the_employer_behind_an_attack_on_an_npc(cast, side):
    """It fights, dodges or flees alike, whoever paid."""
    await register(cast, cast.a)
    await cast.gm.do("gm npc", codename="Quarry", role="Duellist")
    parties = {"employer": (cast.a, cast.b)[side].name, "assassin": cast.a.name}
    await cast.gm.do("minister contract", kind="aa", target="Quarry", **parties)
    await cast.a.do("aa attempt", target="Quarry", statement="*strikes*")


@secret("clandestine", knowers="ab", players=3, reveals=(SEEN, RULED, GONE), focus=LOOKS)
async def an_assassin_whom_an_npc_has_not_seen(cast, side):
    await register(cast, cast.a, cast.b)
    await cast.gm.do("gm npc", codename="Quarry", role="Duellist")
    cast.load_dice(3, 14)
    await (cast.a, cast.b)[side].do("aa attempt", target="Quarry", contract="MW")


@secret("clandestine", knowers="a", players=3, focus=(use("aa bodyguard", guard="Wall"), *LOOKS))
async def whom_an_npc_guards(cast, side):
    await cast.gm.do("gm npc", codename="Wall", role="Bodyguard")
    if side == 0:
        await cast.a.do("aa bodyguard", guard="Wall")

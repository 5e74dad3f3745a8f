"""The moves that many tests share."""

import re

from bot.demo.person import text_of
from bot.rules.features.gm import overrule
from bot.rules.kernel.campaign import GM

QUEEN = "Vex of the Ash, Queen"


def gm_set(table, codename, field, value):
    table.act(GM, lambda game: overrule.set_field(game, codename, field, value))


async def build(player, profession="assassin", government="british", pair=0, **options):
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), pair)
    return await player.do(
        "spy create", government=government, profession=profession, **{**pairs, **options}
    )


async def approve(stage, player):
    await player.press("Submit")
    await stage.gm.press("Approve")


async def enlist(stage, codename, profession="assassin", pair=0, **fields):
    player = await stage.join(codename)
    await build(player, profession, pair=pair)
    await approve(stage, player)
    await edit(stage, codename, **fields)
    player.news()
    return player


async def enlist_npc(stage, codename, pair=0):
    await stage.gm.do("gm npc", codename=codename)
    await build(stage.gm, pair=pair, acting_as=codename)


async def edit(stage, codename, **fields):
    for field, value in fields.items():
        assert "→" in await stage.gm.do("gm set", agent=codename, field=field, value=str(value))


async def send_on_mission(stage, player, codename, reward="$8,000", **options):
    options.setdefault("question", f"What does {codename} seek?")
    await stage.gm.do("handler mission", agent=codename, reward=reward, **options)
    return await player.press("Accept")


async def finish_mission(stage, player):
    await player.do("spy answer", text="The pilot did it.")
    await stage.gm.press("Approve")


async def uphold(stage, victim, offender, level):
    await victim.do("spy cross", offender=offender, level=level)
    await stage.gm.press("Approve")


async def tap(player, target, item="free-wire-tap"):
    await player.do("spy buy", item=item)
    return await player.do("spy use", item=item, target=target)


async def line(player, name):
    """One line of their own sheet."""
    return re.search(rf"^{name}: (.*)$", await player.do("sheet"), re.MULTILINE)[1]


def xs(player):
    """Every X message that they have had."""
    texts = (text_of(message).partition("\n")[0] for message in player.messages(player.dms))
    return [text for text in texts if set(text) == {"X"}]


def anonymised(text):
    """Without the random references and the times, which differ between any two messages."""
    return re.sub(r" · [a-z]{8}$|<t:\d+:\w>", "", text, flags=re.MULTILINE)

"""Freezes the checked-out version as a release: `python -m tests.releases.freeze 2`.

Each game is played into the middle of things, and kept as a zip of its database, its export,
its story file and the simulated server. Never run it again for a version that has been released.
"""

import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

import discord

from bot.demo.script import scene
from bot.demo.stage import Stage
from bot.rules.registry import RULESETS
from bot.store import backup
from tests import samples
from tests.random_play import RandomPlay
from tests.releases import manifest, server
from tests.stored import downloads

RANDOM_MOVES = 250


async def _crosses(stage, gm, ann, ben):
    cy = stage.people["cy"]
    await gm.do("gm set", agent="Owl", field="items.personal_file_bug", value="1")
    await gm.do("gm set", agent="Kestrel", field="cash", value="9000")
    await ben.do("spy buy", item="wire-tap")
    await ben.do("spy use", item="wire-tap", target="Heron")
    await ann.do("mail", to="Owl", text="The ledger is under the third stair.")
    await cy.press("Report a cross")
    await cy.fill(level=["2"], reason="That stair is my secret.")
    await ann.do("spy answer", text="The pilot carried it ashore.")
    await ann.do("spy search", query="night ferry")
    await gm.do("handler warn", agent="Kestrel", reason="No whispering outside the game.")
    newcomer = await stage.join("Wren", "dee")
    pairs = dict.fromkeys(("combat", "mind", "hack", "theft"), 0)
    await newcomer.do("spy create", government="british", profession="thief", **pairs)
    await newcomer.press("Submit")


async def _danger(stage, gm, ann, ben):
    """The opening stops in the middle of a challenge."""


async def _clandestine(stage, gm, ann, ben):
    cy = stage.people["cy"]
    dee = await stage.join("Wren", "dee")
    await dee.do("aa character", dice="2d50", supernatural=False)
    await gm.press("Approve")
    await dee.do("aa register")
    await gm.press("Approve")
    shut, let_in = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    overwrites = {stage.guild.default_role: shut, dee.member: let_in, cy.member: let_in}
    overwrites |= {stage.env.bot.user: let_in, gm.member: let_in}
    cellar = stage.guild.create_text_channel("cellar", overwrites=overwrites)
    await gm.do("minister room", tag="member", channel=cellar)
    await gm.do("minister contract", kind="aa", employer="Wren", target="Owl", assassin="Wren")
    await cy.do_in(cellar, "say", text="Who is there?")
    await dee.do_in(cellar, "aa attempt", statement="*snuffs the cellar lamp*")


async def _topsecret(stage, gm, ann, ben):
    await ben.do("sheet")
    newcomer = await stage.join("Wren", "dee")
    await newcomer.press("The Ghost")
    await ben.press("The Ghost", ben.find("Welcome, Kestrel"))


async def _spycraft(stage, gm, ann, ben):
    await ben.do("spycraft request", item="A quiet boat")
    await ben.do("spycraft gear take", item="Lockpicks")


UNFINISHED_BUSINESS = {
    "crosses": _crosses,
    "danger": _danger,
    "clandestine": _clandestine,
    "topsecret": _topsecret,
    "spycraft": _spycraft,
}


async def _story(gm, ann):
    photo = ("quay.jpg", samples.photo())
    await gm.do("handout create", title="The quay", text="Taken at dawn.", attachment=photo)
    await gm.do("handout give", title="The quay", to="Heron")
    await gm.do("gm npc", codename="Chloé", note="She keeps the café.", portrait=photo)
    await gm.do("gm announce", text="Fog on the river.", at="3 days")
    await ann.do("mail", to="Kestrel", text="The view from here.", attachment=photo)
    await ann.do("mail", to="Kestrel", text="Expenses.", attachment=("a.xlsx", samples.workbook()))


async def _play(stage, game, at_random):
    await scene(game).opening(stage)
    gm, ann, ben = (stage.people[name] for name in ("gm", "ann", "ben"))
    if at_random:
        play = RandomPlay(stage, game, seed=1)
        for _ in range(RANDOM_MOVES):
            await play.move()
    else:
        await UNFINISHED_BUSINESS[game](stage, gm, ann, ben)
    plan = ("plan.png", b"the GM's plan of the harbour")
    await gm.do("mail", to="Heron", text="Study this.", attachment=plan)
    await ben.do("mail", to="Heron", text="Good morning, I have the documents.")
    await ann.do("mail", to="Kestrel", text="Good morning", attachment=plan)
    await ann.do("mail", to="Kestrel", text="campaign", attachment=("me.png", b"Heron's portrait"))
    await _story(gm, ann)
    await ann.user.send_dm("May I have a word in private?")
    await stage.mirror()
    path = f"/channels/{ben.dms.id}/messages"
    stage.env.inject_error("POST", path, status=403, code=50007, times=None)
    await gm.do("mail", to="Kestrel", text="This letter waits through the upgrade.")
    await ben.do("roll", dice="2d6", label="For luck", save_as="luck")
    await stage.mirror()


async def _freeze(game, target, at_random):
    with TemporaryDirectory() as folder, ZipFile(target, "x", ZIP_LZMA) as kept:
        async with Stage.open(Path(folder) / "live.db") as stage:
            await _play(stage, game, at_random)
            kept.writestr("server.json", server.as_json(stage))
            await stage.gm.do("campaign export")
            ((_, export),) = await downloads(stage.gm)
            kept.writestr("export.zip", export)
            await stage.gm.do("gm story")
            ((_, story),) = await downloads(stage.gm)
            kept.writestr("story.json", story)
            backup.copy(stage.database, Path(folder) / "copy.db")
            kept.write(Path(folder) / "copy.db", "spymaster.db")


def main(release):
    folder = server.HERE / release
    folder.mkdir(exist_ok=True)
    sections = manifest.take().items()
    lines = (f'"{name}": {_one_to_a_line(section)}' for name, section in sections)
    (folder / "manifest.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    for game in RULESETS:
        asyncio.run(_freeze(game, folder / f"{game}.zip", at_random=False))
        asyncio.run(_freeze(game, folder / f"{game}-random.zip", at_random=True))


def _one_to_a_line(section):
    if isinstance(section, list):
        return json.dumps(section)
    return "{\n" + ",\n".join(f' "{k}": {json.dumps(v)}' for k, v in section.items()) + "\n}"


if __name__ == "__main__":
    main(sys.argv[1])

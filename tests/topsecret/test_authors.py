"""Whose words the rules store and repeat, and what is left when they are erased."""

import pytest

from bot.rules.features.fights import tracker
from bot.rules.features.gm import overrule
from bot.rules.harness import Harness
from bot.rules.kernel.authors import entries_in, unsigned, without
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.reading import fold
from bot.rules.topsecret.agents import assets, creation
from bot.rules.topsecret.combat import attacks, fight, turns, wounds
from bot.rules.topsecret.missions import scenes
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.rolls import called, tasks
from bot.rules.topsecret.ruleset import RULESET
from bot.rules.topsecret.tables import Asset

TYPED = "Zanzibar"
TASK = {"attribute": "Nerve", "tradecraft": "TECH", "task": TYPED}
DEEDS = {
    "a task": ("Heron", lambda game: tasks.roll(game, **TASK)),
    "an opposed roll": ("Heron", lambda game: tasks.opposed(game, "Kestrel", **TASK)),
    "a deed": ("Heron", lambda game: turns.act(game, "Move", TYPED)),
    "a called roll": (GM, lambda game: called.call(game, **TASK)),
    "a cause": (GM, lambda game: wounds.inflict(game, "Heron", 1, TYPED)),
    "a scene": (GM, lambda game: scenes.start_scene(game, TYPED, TYPED)),
    "a fight": (GM, lambda game: [fight.end(game), fight.start(game, None, TYPED)]),
    "a role": (GM, lambda game: overrule.set_field(game, "Heron", "role", TYPED)),
    "an asset": (GM, lambda game: overrule.set_field(game, "Heron", "assets.1.name", TYPED)),
}


@pytest.fixture
def table():
    table = Harness(RULESET, "Heron", "Kestrel", signs=True)
    table.act("Heron", lambda game: creation.pick_ready(game, "The Ghost"))
    table.act("Kestrel", lambda game: creation.pick_ready(game, "The Hammer"))
    return table


@pytest.mark.parametrize(("who", "deed"), DEEDS.values(), ids=DEEDS)
def test_what_is_typed_is_signed_wherever_it_goes(table, who, deed):
    table.act(GM, lambda game: fight.start(game))
    table.act(who, deed)
    written = "".join(out.notice.title + out.notice.text for out in table.last.outgoing)
    written += "".join(change.after or "" for change in table.last.changes())
    written += table.sheet("Heron").model_dump_json()
    assert TYPED in written
    assert TYPED not in without(written, {table.last.number}, "")


def test_a_ready_scene_is_nobodys_words(table):
    table.act(GM, lambda game: scenes.start_scene(game, "night train"))
    table.press(GM, "Start the fight")
    assert table.get(tracker.Fight).name == "Night Train"
    assert not entries_in(table.get(Operation).model_dump_json())


def test_a_described_asset_keeps_its_author_when_chosen_again_and_used(table):
    longest = "x" * 32
    table.fill("Heron", table.act("Heron", assets.describe), name=longest, replaces="Lock kit")
    typed_in = table.last.number
    table.press(GM, "Approve")
    table.act("Heron", lambda game: assets.choose(game, [longest]))
    (asset,) = table.sheet("Heron").assets
    assert (unsigned(asset.name), entries_in(asset.name)) == (longest, {typed_in})
    table.act("Heron", lambda game: tasks.roll(game, "Nerve", "TECH", longest))
    assert entries_in(table.public()[-1].text) == {typed_in}


def test_two_erased_weapons_can_both_be_used_and_kept(table):
    guns = [Asset(name="(erased)", kind="ranged", die=sides) for sides in (4, 12)]
    table.add(table.sheet("Heron").model_copy(update={"assets": guns}))
    table.npc("Porter")
    menu = table.act("Heron", assets.offer).controls[0]
    kept = [option.value for option in menu.options if option.chosen]
    assert len({fold(name) for name in kept}) == 2
    for name, sides in zip(kept, (4, 12), strict=True):
        table.add(table.sheet("Porter").model_copy(update={"hp": 99, "fortune": 0}))
        table.load_dice(2, 2, 2, 5, 5)
        table.act("Heron", lambda g, name=name: attacks.attack(g, "Porter", name))
        assert table.last.dice.thrown[2].sides == sides


async def test_forgetting_takes_a_players_words_and_leaves_the_same_words_of_another(stage, team):
    gm, heron, kestrel = team
    await heron.press("Assets")
    await heron.press("Describe your own")
    await heron.fill(name="Sword cane", kind=["melee"], replaces=["Lock kit"])
    await gm.press("Approve")
    for person in (heron, kestrel):
        await person.do("topsecret roll", attribute="Nerve", tradecraft="TECH", task="Sword cane")
    await heron.do("campaign forget")
    await heron.press("Erase all but the codename")
    assert kestrel.reads(stage.table).count("Sword cane") == 1
    await gm.do("topsecret attack", target="Kestrel", weapon="(erased)", acting_as="Heron")
    await kestrel.press("Defend")
    assert "(erased) d6" in await stage.mirror()

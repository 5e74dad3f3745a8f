"""`/play` reaches all of Spycraft, and offers what fits the moment."""

from functools import partial

from discord import app_commands

from bot.demo.person import controls_of
from bot.post.render import Address
from bot.rules.features.waiting import play_screen
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.moves import RUN, open_to
from bot.rules.spycraft.combat import blasts, fights
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.ruleset import RULESET
from tests.spycraft.playing import enter, team


def moves(table, who):
    return table.act(
        who, lambda game: RULESET.moves(game, game.me) if game.agent else RULESET.gm_moves(game)
    )


def labels(table, who):
    return [each.label for each in moves(table, who)]


def fight(table, *faces):
    table.load_dice(*faces)
    table.act(GM, partial(fights.start, add="Viper"))


def test_moves_fit_the_moment():
    table = team("Heron")
    table.npc("Viper")
    assert labels(table, "Heron")[:2] == ["Choose an agent", "Enter my sheet"]
    assert labels(table, GM)[:3] == ["Run a ready mission", "Start a mission", "Start a session"]
    enter(table, "Heron")
    assert labels(table, "Heron")[0] == "Check"
    fight(table, 20, 1)
    assert labels(table, "Heron")[0] == "Attack"
    assert not {"Research", "Reload", "Grenade", "Strafe", "Rest"} & set(labels(table, "Heron"))
    assert labels(table, GM)[0] == "End turn" and "End fight" in labels(table, GM)
    table.press("Heron", "End turn")
    assert labels(table, GM)[0] == "Attack"
    table.act(GM, lambda game: blasts.deal(game, "Heron", "20", "lethal", None))
    assert labels(table, "Heron") == ["Check", "Gear", "Other moves"]
    table.press(GM, "End fight")
    assert labels(table, "Heron")[0] == "Rest"


def test_the_open_moves_follow_what_someone_can_do():
    def names(who):
        found = {each.name for each in table.act(who, open_to)}
        return {name for name in found if name.startswith(("spycraft", "control"))}

    table = team("Heron", "Owl")
    table.npc("Viper")
    assert all(name.startswith("spycraft") for name in names("Heron"))
    assert {name for name in names(GM) if name.startswith("spycraft ")} == {"spycraft dice"}
    idle = {"spycraft reload", "spycraft strafe", "spycraft recover", "spycraft gear contact"}
    assert "spycraft research" in names("Heron") and not idle & names("Heron")

    before = names("Heron")
    table.act("Owl", partial(chases.chase, other="Viper", passengers="Heron"))
    assert names("Heron") - before == {"spycraft.chase-help"}
    assert {"spycraft attack", "spycraft chase", "spycraft research"} <= before - names("Heron")
    assert "spycraft.chase-help" not in names("Owl") and "control conflict" in names(GM)
    assert ["spycraft.chase-skill" in names(who) for who in ("Owl", "Viper")] == [False, True]

    table.act(GM, partial(blasts.deal, targets="Heron", amount="20"))
    assert "spycraft recover" in names("Heron")
    assert not {"spycraft cipher", "spycraft request", "spycraft.chase-help"} & names("Heron")


def test_a_hidden_npc_and_other_peoples_chases_do_not_show():
    table = team("Heron", "Owl")
    before = table.act("Heron", play_screen.show)
    table.npc("Nightjar", hidden=True)
    table.act("Nightjar", lambda game: chases.chase(game, "Owl", False, "ground", "Drive"))
    assert table.act("Heron", play_screen.show) == before


async def test_every_command_is_reachable_and_every_form_can_be_made(stage):
    await stage.campaign("spycraft")
    table = team("Heron")
    table.npc("Viper")
    sheet = enter(table, "Heron", training="Contacts: Marta 2").model_copy(deep=True)
    sheet.vitality, sheet.gear[0].loaded = 1, 0
    table.add(sheet)
    for item in ("frag", "assault rifle"):
        table.act(GM, partial(inventory.give, agent="Heron", name=item, category=None, power=None))
    offered = [(who, each) for who in ("Heron", GM) for each in moves(table, who)]
    table.act("Heron", lambda game: chases.chase(game, "Viper", False, "ground", "Drive"))
    offered += [(GM, each) for each in moves(table, GM)]
    for who, screen in list(offered):
        if screen.label in ("Gear", "Other moves", "GM's tools"):
            offered += [(who, each) for each in table.act(who, screen.call.run).controls]
    calls = [each.call for _, each in offered if each.call.name == RUN.name]

    found = stage.bot.tree.walk_commands()
    commands = {c.qualified_name: c for c in found if isinstance(c, app_commands.Command)}
    own = {name for name in commands if name.split()[0] in ("spycraft", "control")}
    # These have buttons of their own.
    assert {"Reload", "Edit sheet", "When to offer dice", "Ready agents"} <= {
        e.label for _, e in offered
    }
    by_their_own = {"spycraft reload", "spycraft sheet", "spycraft dice", "spycraft agent"}
    assert own - by_their_own <= {call.args[0] for call in calls}
    assert all(commands[n].description.startswith("GM: ") == n.startswith("control") for n in own)
    for call in calls:
        name, options = call.args
        keys = {each.lstrip("~").partition("=")[0] for each in options.split(",") if each}
        required = {each.display_name: each.required for each in commands[name].parameters}
        assert {key for key in required if required[key]} <= keys <= required.keys(), name
        assert str(Address("c" * 12, "a" * 12, Call("do.filled", call.args))), name


async def test_a_session_from_play_alone(stage):
    (heron,) = await stage.campaign("spycraft", "Heron")
    gm = stage.gm

    async def move(person, label, *faces, **answers):
        await person.do("play")
        stage.load_dice(*faces)
        answer = await person.press(label)
        return await person.fill(**answers) if answer.startswith("Form: ") else answer

    await move(heron, "Enter my sheet", **{"class": ["Soldier"]})
    await move(gm, "Start a mission", caliber="2")
    await move(gm, "Start a session")
    await move(gm, "New NPC", codename="Viper", defense="12", vitality="5")
    await move(heron, "Gear")
    await heron.press("Take a weapon")
    assert "specialty gear" in await heron.fill(kind=["assault rifle"])
    await move(heron, "Check", 8, skill="Notice", dc="10")
    await move(heron, "Boost", 2)
    heron.pings()
    await move(gm, "Start a fight", 1, 20, add=["Viper"])
    await gm.do("play")
    (npcs,) = (each for each in controls_of(gm.last.response.message) if hasattr(each, "options"))
    await gm.choose("Play an NPC", npcs.options[0].value)
    await gm.press("Attack")
    stage.load_dice(15, 3)
    await gm.fill(target=["Heron"])
    await move(gm, "Accept")
    assert heron.pings() == []
    await move(gm, "End turn")
    (turn,) = heron.pings()
    assert "Your turn, Heron" in turn.content
    assert "2 action dice · vitality 7/10" in await heron.do("play")
    await move(heron, "Attack", 15, 6, target=["Viper"])
    await move(heron, "Accept")
    await move(gm, "End fight")
    await move(gm, "End the session")
    assert "50 XP" in await move(heron, "Sheet")
    assert "Viper is **fatigued**" in heron.reads(stage.table)
    assert "Nothing waits" in await move(gm, "Open the desk")

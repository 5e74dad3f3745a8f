"""`/play`: it reaches the whole game, and fits the moment."""

from functools import partial

import pytest
from discord import app_commands

from bot.post.render import Address
from bot.rules.features.fights import tracker
from bot.rules.features.waiting import play_screen
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.moves import RUN
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import fight
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.ruleset import RULESET
from cogs.topsecret.commands import TopSecret


def offered(table, who):
    def moves(game):
        return RULESET.moves(game, game.agent) if game.agent else RULESET.gm_moves(game)

    return {each.label: each for each in table.act(who, moves)}


def act_for(table, codename, who=GM):
    menu = offered(table, GM)["Act for someone"]
    return table.act(who, menu.call.run, {"": codename}).controls


def moments(table):
    yield
    for codename, ready in (("Heron", "The Ghost"), ("Kestrel", "The Hammer")):
        table.act(codename, partial(creation.pick_ready, name=ready))
    yield
    table.act(GM, lambda game: scenes.start(game, "scene", "Lot Forty", None, heal=True))
    yield
    table.press(GM, "Start the fight")
    yield


def test_every_command_is_within_reach_and_the_gms_own_say_so():
    table, theirs, gms = Harness(RULESET, "Heron", "Kestrel"), [], []
    for _ in moments(table):
        theirs += offered(table, "Heron").values()
        gms += [*offered(table, GM).values(), *act_for(table, "Heron")]
    tops = TopSecret.__cog_app_commands__
    real = {
        " ".join(["topsecret", *([each.parent.name] if each.parent else []), each.name]): each
        for top in tops
        for each in (top.commands if isinstance(top, app_commands.Group) else [top])
    }

    def named(controls):
        return [each.call.args for each in controls if each.call.name == RUN.name]

    shared = {"gm set", "fight start", "fight effect", "map use"}
    assert "End fight" in [each.label for each in gms]  # the tracker's own, for that fight alone
    reached = {name for name, _ in named(theirs + gms)} | {"topsecret fight end"}
    assert reached == {*real, *shared}
    for name, options in named(theirs + gms):
        keys = {each.lstrip("~").partition("=")[0] for each in options.split(",") if each}
        if name in real:
            known = real[name].parameters
            assert {o.name for o in known if o.required} <= keys <= {o.name for o in known}
    for each in theirs + gms:
        assert Address.parse(str(Address("c" * 8, "a" * 8, each.call))).call == each.call
    for_players = {name for name, _ in named(theirs)} | {"topsecret roll", "topsecret attack"}
    assert {name for name in real if real[name].description.startswith("GM: ")} == (
        real.keys() - for_players
    )


def test_moves_fit_the_moment():
    table = Harness(RULESET, "Heron", "Kestrel")
    firsts = [
        [next(iter(offered(table, who))) for who in ("Heron", "Kestrel", GM)]
        for _ in moments(table)
    ]
    assert firsts[:3] == [
        ["Choose your agent", "Choose your agent", "Start a scene"],
        ["Roll a task", "Roll a task", "Start a scene"],
        ["Roll a task", "Roll a task", "Call for a roll"],
    ]
    assert firsts[3][:2] == ["Attack", "Show the tracker"]
    assert not {"Attack", "Roll a task", "End turn"} & offered(table, "Kestrel").keys()
    assert not {"Start the fight", "Set up a fight"} & offered(table, GM).keys()


def test_the_administrator_has_a_turns_buttons_only_for_an_npc():
    table = Harness(RULESET, "Heron")
    table.act("Heron", partial(creation.pick_ready, name="The Ghost"))
    table.npc("Porter")
    table.act(GM, lambda game: fight.start(game, None, None, far=False))
    assert "Attack" not in offered(table, GM)
    table.act("Heron", tracker.end_turn_button(table.get(tracker.Fight)).call.run)
    assert next(iter(offered(table, GM))) == "Attack"
    with pytest.raises(Refusal, match="GM"):
        act_for(table, "Porter", who="Heron")


def test_a_hidden_npc_adds_no_move():
    table = Harness(RULESET, "Heron")
    table.act("Heron", partial(creation.pick_ready, name="The Ghost"))
    alone = table.act("Heron", play_screen.show)
    table.act(GM, lambda game: npcs.create(game, "Guard", None, 1, hidden=True))
    assert table.act("Heron", play_screen.show) == alone
    table.npc("Porter")
    assert "Attack" in offered(table, "Heron")


async def test_a_whole_scene_from_play_alone(stage):
    (heron,) = await stage.campaign("topsecret", "Heron")
    gm = stage.gm

    async def play(person, label, *picks, **answers):
        screen = await person.do("play")
        while f"[{label}" not in screen:
            screen = await person.press("More", person.last.response.message)
        if picks:
            reply = await person.choose(label, *picks)
        else:
            reply = await person.press(label, person.last.response.message)
        return await person.fill(**answers) if answers else reply

    heron.pings()
    await play(gm, "Start a scene", "Night Train")
    assert "choose your agent" in heron.pings()[0].content
    await play(heron, "Choose your agent")
    await heron.press("The Ghost")
    await play(gm, "Call for a roll", "2", agents=["Heron"])
    (called,) = heron.pings()
    assert "Heron, roll Intellect + TECH" in called.content
    assert heron.reads(stage.table).count("[Roll with Fortune]") == 1
    stage.load_dice(5, 5, 3)
    assert "13 against 13" in await play(heron, "Use Lock kit d8")
    assert "in secret" in await play(gm, "Secret roll", attribute=["d8"], tradecraft=["d6"])
    await play(gm, "Set up a fight", agents=["Heron", "Escort"])
    assert "Your turn, Heron" in heron.pings()[0].content
    gm.pings()
    await play(heron, "End turn")
    assert len(gm.pings()) == 1
    assert gm.reads(stage.gm_channel).count("Your turn, Escort") == 1
    await play(gm, "Attack", target=["Heron"])
    assert "Escort fires at Heron" in heron.pings()[0].content
    stage.load_dice(5, 5, 4, 2, 2)
    assert "[Lucky escape]" in await play(heron, "Defend")
    assert "no damage" in await heron.press("Lucky escape")
    assert heron.pings() == []
    await play(gm, "End fight")
    await play(gm, "Act for someone", "Escort")
    await gm.press("Free attack")
    stage.load_dice(5, 5, 4, 2, 2)
    await gm.fill(target=["Heron"])
    await play(gm, "Deal damage", agent=["Heron"], amount="2")
    assert [each.content for each in heron.pings()] == ["Your agent Heron is dead"]
    await play(gm, "End the scene")
    assert "Night Train is over" in heron.reads(stage.table)
    assert "in secret" not in heron.reads() and "Waiter" not in heron.reads()
    assert "[Start over]" in await heron.do("play")

"""`/play`: it reaches the whole game, and fits the moment."""

from functools import partial

import pytest

from bot.post.render import Address
from bot.rules.features.fights import tracker
from bot.rules.features.waiting import play_screen
from bot.rules.harness import Harness
from bot.rules.kernel import moves
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.moves import RUN
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import fight
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.ruleset import RULESET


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
    table.act(GM, lambda game: scenes.start_scene(game, "Lot Forty"))
    yield
    table.press(GM, "Start the fight")
    yield


def test_every_command_is_within_reach_and_the_gms_own_say_so():
    table, theirs, gms = Harness(RULESET, "Heron", "Kestrel"), [], []
    for _ in moments(table):
        theirs += offered(table, "Heron").values()
        gms += [*offered(table, GM).values(), *act_for(table, "Heron")]
    real = {name: each for name, each in moves.MOVES.items() if name.startswith("topsecret ")}
    by_call = {each.of().name: name for name, each in real.items() if each.call}

    def reached(controls):
        calls = [each.call for each in controls]
        named = {call.args[0] for call in calls if call.name == RUN.name}
        return named | {by_call[call.name] for call in calls if call.name in by_call}

    others = {"topsecret odds", "gm set", "fight start", "fight effect", "map use"}
    assert "End fight" in [each.label for each in gms]  # the tracker's own, for that fight alone
    assert reached(theirs + gms) | {"topsecret fight end"} == {*real, *others}
    for each in theirs + gms:
        assert Address.parse(str(Address("c" * 8, "a" * 8, each.call))).call == each.call
        if each.call.name == RUN.name and each.call.args[0] in real:
            asked, fixed = moves.asked_and_fixed(each.call.args[1])
            keys = {key.lstrip("~") for key in (*asked, *fixed)}
            known = real[each.call.args[0]].parameters
            assert {o.key for o in known if o.required} <= keys <= {o.key for o in known}
    assert {name for name in real if real[name].is_gms} == real.keys() - reached(theirs)


def test_the_open_moves_are_those_that_can_be_made():
    def open_to(who):
        names = (each.name for each in table.act(who, moves.open_to))
        return {name.removeprefix("topsecret ") for name in names if name.startswith("topsecret ")}

    table = Harness(RULESET, "Heron", "Kestrel")
    new, ready, _, fighting = (
        [open_to(who) for who in ("Heron", "Kestrel", GM)] for _ in moments(table)
    )
    always = {"agent", "assets", "tension"}
    assert new[0] == {"agent", "build", "tension"}
    assert ready[0] == {*always, "roll", "opposed", "attack"}
    assert fighting[0] == {*ready[0], "act", "fight show"}
    assert fighting[1] == {*always, "fight show"}
    assert new[2] == {"scene", "mission", "drafts", "npc", "damage", "tension", "fight start"}
    steering = {f"fight {each}" for each in ("add", "remove", "position", "show", "end")}
    assert fighting[2] == {"call", "npc", "damage", "tension", *steering}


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
    table.act(GM, lambda game: fight.start(game))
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
    await gm.press("Leave it")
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

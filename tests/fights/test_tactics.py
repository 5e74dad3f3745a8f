"""NPCs who play by themselves, in both games."""

from functools import partial

import pytest

from bot.api import GM, Prompt, Refusal, combatants, encounters, tactics, templates, tracker
from bot.rules.features.tactics import senses, switching
from bot.rules.spycraft.combat import attacks
from bot.rules.spycraft.conflicts import chases, hacking
from tests.fights.arena import GAMES, Arena

OPEN = "@.......... @.......... ..........."
SHIPPED = [(key, e) for key, rules in GAMES.items() for e in rules.tables.shipped().encounters]


@pytest.mark.parametrize("with_map", [True, False])
@pytest.mark.parametrize(("key", "encounter"), SHIPPED, ids=[e.name for _, e in SHIPPED])
def test_every_encounter_is_decided_with_no_gm(key, encounter, with_map, endings):
    table = Arena(key, "Heron", "Owl", "Wren", seed=encounter.name)
    table.start(encounter, with_map=with_map)
    table.play_out()
    (ended,) = endings
    assert ended.kind == "fight" and ended.winner in ("team", "enemy")
    assert ("The team wins" in table.told()) == (ended.winner == "team")
    assert not table.fight
    assert all(GM not in prompt.who for prompt in table.all(Prompt))  # a scene may go on


def test_a_guard_steps_behind_cover_and_fires(key):
    table = Arena(key, "Heron")
    table.toughen()
    table.begin("....... @...x.. .......", {"at": ["G1"]})
    table.put("Heron", "A2")
    table.change("Guard", **({"reflex": 8} if key == "topsecret" else {}))
    table.stand_by()
    assert table.at("Guard") in ("F1", "F2", "F3")
    assert "For cover (guard)" in table.told("log") and "Guard goes for Heron" in table.told("log")
    assert "For cover" not in table.told()


def test_a_brute_closes_in_and_a_sniper_holds(key):
    table = Arena(key, "Heron")
    table.toughen()
    brute = {"name": "Brute", "temperament": "brute", "at": ["F1"]}
    table.begin(OPEN, brute, {"name": "Sniper", "temperament": "sniper", "at": ["F3"]})
    table.change("Brute", **({"hp": 99} if key == "topsecret" else {}))
    table.stand_by(2)
    assert (table.at("Brute"), table.at("Sniper")) == ("B1", "F3")


def test_an_empty_gun_is_reloaded():
    table = Arena("spycraft", "Heron")
    table.toughen()
    table.begin("", {})
    gun, *rest = table.sheet("Guard").gear
    table.change("Guard", gear=[gun.model_copy(update={"loaded": 0, "spare": 12}), *rest])
    table.stand_by()
    assert (table.sheet("Guard").gear[0].loaded, table.sheet("Guard").gear[0].spare) == (11, 0)


@pytest.mark.parametrize(("friend", "throws"), [("K3", True), ("C3", False)])
def test_a_grenade_goes_at_two_together_but_never_near_a_friend(friend, throws):
    table = Arena("spycraft")
    table.toughen()
    post = {"temperament": "sniper", "at": [friend]}
    table.begin(OPEN, {"name": "Boss", "role": "Boss", "at": ["H1"]}, post)
    table.change("Guard", stunned=9)
    for name in table.names:
        table.change(name, dice_offers="never")
    table.stand_by(2)
    assert ("It lands at" in table.told()) == throws
    assert not table.waiting(GM)


def test_the_last_guard_gives_up_and_a_coward_gets_away(key, endings):
    table = Arena(key, "Heron")
    table.toughen()
    table.begin(OPEN, {"number": 2, "at": ["E1", "E2"]}, {"name": "Clerk", "temperament": "coward"})
    table.act(None, lambda game: tracker.of(game).drop(game, table.agent("Guard 1")))
    table.stand_by(4)
    (ended,) = endings
    assert ended.winner == "team"
    assert (ended.gave_up, ended.fled) == ((table.agent("Guard 2").id,), (table.agent("Clerk").id,))
    assert "Gave up: Guard 2.\nGot away: Clerk." in table.told()


def test_a_player_can_flee_where_no_gm_could_end_it(key, endings):
    table = Arena(key, "Heron")
    table.toughen()
    table.begin("", {})
    table.wait()
    flee = next(each for each in table.public()[::-1] if each.controls).controls[-1]
    with pytest.raises(Refusal, match="ends your turn"):
        table.act("Heron", flee.call.run)
    table.act("Heron", flee.call.run, agreed=True)
    table.wait()
    assert [(each.winner, each.fled) for each in endings] == [("enemy", (table.agent("Heron").id,))]


def test_a_fight_that_nobody_can_win_breaks_off(key, endings):
    table = Arena(key, "Heron")
    table.begin("@#.", {"at": ["C1"]})
    table.play_out()
    assert [(each.winner, each.rounds) for each in endings] == [("", 31)]


def test_with_no_gm_a_silent_players_turn_runs_out_but_an_empty_table_is_waited_for(key):
    table = Arena(key)
    table.toughen()
    table.begin("", {})
    table.wait(days=30)
    assert table.told().count("Time is up") == 1 and table.fight.round < 3


def test_with_no_gm_an_attack_out_of_turn_is_refused():
    table = Arena("spycraft")
    table.begin("", {})
    table.wait()
    (waiting,) = {*table.names} - {*table.acting}
    with pytest.raises(Refusal, match=f"not {waiting}'s turn"):
        table.act(waiting, partial(attacks.attack, target="Guard"))


def test_someone_in_wait_shows_nothing_until_they_have_a_foe_in_sight(key):
    table = Arena(key, "Heron")
    table.toughen()
    sniper = {"name": "Sniper", "temperament": "sniper", "hidden": True, "at": ["F1"]}
    table.begin("@.#... ..#... ..##=# ...... ......", sniper, {"at": ["A5"]}, fog="D1-F2")
    table.stand_by()
    assert "Sniper" not in table.told()
    table.put("Heron", "D5")
    table.stand_by()
    assert "**Sniper** had been lying in wait" in table.told()
    assert "Sniper goes for Heron" in table.told("log")


def deeds_of_a_guard(key, owl_at, owls_health):
    """Owl is behind a wall, and somewhere else in each game."""
    table = Arena(key)
    table.toughen()
    table.change("Owl", **{"hp" if key == "topsecret" else "vitality": owls_health})
    table.begin("@...o.... ......... ######### @........", {"at": ["I1"]})
    table.put("Heron", "A1")
    table.put("Owl", owl_at)
    table.stand_by(2)
    return table.at("Guard"), table.told("log")


def test_an_npc_acts_alike_in_two_games_that_differ_in_what_it_cannot_see(key):
    first = deeds_of_a_guard(key, "A4", 90)
    assert "goes for Heron" in first[1]
    assert first == deeds_of_a_guard(key, "I4", 2)


def test_those_twins_notice_an_npc_who_sees_through_walls(key, monkeypatch):
    monkeypatch.setattr(senses, "look", lambda _, a, b: senses.Bearing(a.distance(b), True, 0))
    monkeypatch.setattr("bot.rules.features.tactics.choices.look", senses.look)
    assert deeds_of_a_guard(key, "A4", 90) != deeds_of_a_guard(key, "I4", 2)


def test_what_players_watch_turns_on_nothing_that_is_kept_from_them(key):
    seen = []
    for ground, lurker in (("....", "H4"), ("xoxo", "F4")):
        table = Arena(key, "Heron")
        table.toughen()
        hidden = {"name": "Cook", "temperament": "brute", "hidden": True, "at": [lurker]}
        layout = f"@......... .......... #####{ground}# ####......"
        table.begin(layout, {"at": ["J2"]}, hidden, fog="E3-J4")
        table.stand_by(1)
        seen.append((table.at("Guard"), table.told()))
    assert seen[0] == seen[1] and "Cook" not in seen[0][1]


def test_the_gm_hands_over_one_group_and_takes_it_back(key):
    table = Arena(key, "Heron", gm="me")
    table.toughen()
    table.begin("", {"number": 2}, {"name": "Chief", "temperament": "boss"})
    plays = partial(
        table.act, GM, lambda g: [a.codename for a in g.roster() if tactics.plays(g, a)]
    )
    assert plays() == []
    table.act(GM, partial(switching.auto, npcs="guards", temperament="Fanatic"))
    assert plays() == ["Guard 1", "Guard 2"] and table.sheet("Guard 2").temperament == "fanatic"
    table.act(GM, switching.auto)
    table.act(GM, partial(switching.auto, npcs="Guard 1", on=False))
    assert plays() == ["Chief", "Guard 2"]
    table.press(GM, "Let the NPCs play")
    table.press(GM, "Take the NPCs back")
    assert plays() == []
    for wrong, why in (
        ({"npcs": "Heron"}, "their own agents"),
        ({"temperament": "boss"}, "Name who"),
    ):
        with pytest.raises(Refusal, match=why):
            table.act(GM, partial(switching.auto, **wrong))


def test_a_template_and_a_saved_encounter_keep_the_temperament(key):
    table = Arena(key, gm="me")
    table.begin("", {"temperament": "sniper"})
    table.act(GM, partial(templates.save, npc="Guard", name="Lookout"))
    table.act(GM, partial(encounters.save, name="Roof"))
    table.press(GM, "End fight")
    table.act(GM, partial(encounters.start, encounter="Roof"))
    table.act(GM, partial(encounters.add, role="Lookout"))
    assert [table.sheet(name).temperament for name in ("Guard", "Lookout")] == ["sniper"] * 2


def test_a_second_encounter_starts_clean(key):
    table = Arena(key, "Heron", gm="me")
    table.begin("", {"name": "Sentry", "number": 2})
    if key == "topsecret":
        table.press("Heron", "End turn")
        table.press(GM, "Attack")
    else:
        table.load_dice(12)
        table.act(GM, partial(attacks.attack, target="Sentry 1"), acting_as="Heron")
    table.press(GM, "End fight")
    assert table.waiting("Heron")
    table.begin("", {})
    assert table.acting and not table.all(Prompt)
    assert table.act("Heron", lambda game: [a.codename for a in game.roster()]) == [
        "Guard",
        "Heron",
    ]


def test_a_rating_tells_easy_from_deadly_and_leaves_the_campaign_alone(key, endings):
    table = Arena(key, gm="me")
    table.begin("", {"name": "Bystander"})
    strong = "Assassin" if key == "topsecret" else "Bodyguard"
    verdicts = []
    for role, number in (("Guard", 1), (strong, 6)):
        cast = [encounters.Squad(name=role, role=role, number=number)]
        rate = partial(tactics.rate, encounter=encounters.Encounter(name="X", cast=cast), trials=6)
        work = table.act(GM, rate)
        assert not (table.last.dice.thrown or table.last.changes() or table.last.outgoing)
        verdicts.append(work().verdict)
    assert verdicts == ["easy", "deadly"] and not endings
    assert table.act(GM, lambda game: len(game.roster())) == 3


@pytest.mark.parametrize("seed", range(3))
def test_npcs_drive_and_defend_with_no_gm(seed, endings):
    table = Arena("spycraft", seed=seed)
    table.toughen()
    for name in ("Driver", "Trooper"):
        table.act(None, partial(combatants.bring_in, name=name, role=name))

    def give_chase(game):
        with game.seen_by(game.find_agent("Driver")):
            chases.chase(game, "Heron", passengers="Trooper")

    table.act(None, give_chase)
    table.play_out()
    table.act("Owl", partial(hacking.hack, system="Vault", cover="none", terminal=True))
    table.play_out()
    table.act(
        None, lambda g: hacking.begin(g, table.agent("Owl"), "Gate", 2, watcher=g.named("Driver"))
    )
    table.play_out()
    assert [each.kind for each in endings] == ["chase", "hack", "hack"]
    assert endings[0].team == (table.agent("Heron").id,) and len(endings[0].enemies) == 2
    assert (endings[0].winner == "team") == ("Heron gets away" in table.told())
    assert ("Owl is in" in table.told()) == any(each.winner == "team" for each in endings[1:])
    assert "Trooper: attack on Heron's vehicle" in table.told() and not table.all(Prompt)

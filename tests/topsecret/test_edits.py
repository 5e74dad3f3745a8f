"""What follows a GM's edit, and nothing else: an import passes the same way."""

from bot.rules.features.fights import combatants
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.ruleset import RULESET, Prepared
from bot.rules.topsecret.tables import Mission, Part


def test_with_no_edit_nothing_changes(table):
    table.scene("Night Train")
    table.start()
    table.add(table.sheet("Escort").model_copy(update={"role": "Retired", "reflex": 12}))
    table.gm(RULESET.after_edit)
    assert table.last.changes() == []


def test_an_npc_who_came_back_for_another_fight_can_die_again(table):
    for _ in range(2):
        table.gm(combatants.bring_in, "Thug")
        table.set("Thug", hp=0)
        assert table.agent("Thug").status == "dead"


def test_the_gms_card_follows_an_npcs_new_dice(table):
    table.scene("Night Train")
    table.act("Escort", lambda game: creation.pick_ready(game, "The Ghost"))
    assert "**Escort**: A burglar" in table.cards("gms")[-1].fields[0][1]


def test_a_story_names_the_drafts_that_it_leaves_out(table):
    missions = [Mission(name=name, parts=[Part(name=name)]) for name in ("Night Train", "Dock")]
    answer = table.gm(RULESET.load_story, Prepared(missions=missions))
    assert answer == "1 draft (left out, as the name is in use: Night Train)"

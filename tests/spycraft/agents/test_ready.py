"""The ready agents, and a sheet as the book has it."""

from functools import partial

import pytest

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import NeedsAgreement, Refusal
from bot.rules.spycraft.agents import forms, ready, spreadsheet
from bot.rules.spycraft.conflicts import chases
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.sheet import AgentSheet
from tests.spycraft.playing import TABLES, enter, fight, give, team

JOBS = {
    "Advocate": "Networking", "Explorer": "Cultures", "Faceman": "Bluff", "Hacker": "Computers",
    "Intruder": "Sneak", "Pointman": "Tactics", "Scientist": "Science", "Scout": "Survival",
    "Sleuth": "Investigation", "Snoop": "Notice", "Soldier": "Athletics", "Wheelman": "Drive",
}  # fmt: skip


def take(table, who, name, **more):
    table.act(who, partial(ready.take, name=name, **more))
    return table.sheet(who)


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize("agent_class", TABLES.classes)
def test_each_can_do_its_job_and_survives_its_own_form(agent_class, level):
    table = team("Heron")
    sheet = take(table, "Heron", agent_class, level=level)
    assert AgentSheet.model_validate_json(sheet.model_dump_json()) == sheet
    assert sheet.bonus(TABLES, JOBS[agent_class]) >= level + 5
    assert JOBS[agent_class].lower() in sheet.class_skills
    assert sheet.specialty_gear(TABLES) in TABLES.classes[agent_class].specialties
    assert (sheet.vitality, sheet.wounds) == (sheet.max_vitality, sheet.constitution)
    assert sheet.action_dice == (6 if agent_class == "Pointman" else 3)
    assert sheet.xp == {1: 0, 5: 10_000}[level]
    assert [item.name for item in sheet.gear if item.worn] == ["Tactical vest"]
    assert len(inventory.gadget_picks(sheet)) <= level
    arms = (
        TABLES.weapons[item.weapon] for item in sheet.gear if item.origin == "ready" and item.weapon
    )
    assert all(sheet.proficient_in(each.proficiency) for each in arms)
    before = sheet.model_copy(deep=True)
    table.fill("Heron", table.act("Heron", forms.open_form))
    assert table.sheet("Heron") == before


def test_a_level_5_wheelman_drives_their_own_car():
    table = team("Heron")
    table.npc("Viper")
    take(table, "Heron", "a level 5 wheelman")
    table.act("Heron", partial(chases.chase, other="Viper"))
    side = table.all(Conflict)[0].sides[0]
    assert (side.ride.vehicle.name, side.ride.dropped) == ("Grey saloon", ["Oil slick"])
    assert (side.check.bonus, side.check.doubled, side.check.cap) == (8 + 4 + 2, True, 40)


@pytest.mark.parametrize("typed", ["HACKER ", "Ilya Brandt", "ilya", "Hacker: Ilya Brandt"])
def test_a_class_or_a_name_will_do(typed):
    assert take(team("Heron"), "Heron", typed).class_name == "Hacker"


@pytest.mark.parametrize(
    ("typed", "why"), [("Hackr", "Did you mean Hacker"), ("Scout 3", "1 and 5")]
)
def test_what_is_not_ready_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        take(team("Heron"), "Heron", typed)


def test_changing_agents_heals_nothing_and_never_loses_a_typed_sheet_unasked():
    table = team("Heron", "Owl")
    take(table, "Heron", "Soldier", level=5)
    give(table, "Heron", vitality=40, action_dice=1, xp=10_100)
    table.act(GM, partial(inventory.give, agent="Heron", name="Sleep ring"))
    sheet = take(table, "Heron", "Hacker")
    assert (sheet.level, sheet.vitality, sheet.action_dice, sheet.xp) == (5, 23, 1, 10_100)
    own = [item.name for item in sheet.gear if item.origin != "kit"]
    assert own == ["Sleep ring", "Laptop"]
    enter(table, "Owl", "Scout")
    with pytest.raises(NeedsAgreement):
        take(table, "Owl", "Soldier")
    fight(table, "")
    with pytest.raises(Refusal, match="in a fight"):
        take(table, "Heron", "Soldier")


async def test_from_join_to_a_roll_in_four_presses(stage):
    await stage.campaign("spycraft")
    ann = stage.person("ann")
    await ann.press("Join")
    await ann.fill(codename="Heron")
    await ann.press("I agree")
    assert "Heron is a level 1 Wheelman" in await ann.press("Wheelman", ann.last.response.message)
    stage.load_dice(9)
    await ann.press("Roll Drive")
    assert "d20 (9) + 8 = **17** vs DC 15" in stage.gm.reads(stage.table)
    await ann.do("spycraft agent")
    await ann.press("See level 5")
    assert "level 5 Scientist" in await ann.press("Play the Scientist")


BOOK = """Talent: Caustic
Specialty: Fixer
Weapon proficiencies: Edged (forte), Exotic (Blunt), handgun - Forte, Vehicle Weapons
Feats:
• Edged Basics
• Autofire Supremacy
• Ambush Basics
Sub-plots: Nemesis
Interests:"""
NOTES = {
    "Notes": "Defense 15 (flat-footed 12)",
    "Reach": "1 square",
    "Talent": "Caustic",
    "Origin specialty": "Fixer",
    "Fortes": "Edged, handgun",
    "Other training": "Vehicle Weapons",
    "Feats": "Edged Basics, Autofire Supremacy, Ambush Basics",
    "Sub-plots": "Nemesis",
}


def test_a_sheet_by_the_book_is_accepted_whole_and_comes_back_by_form_and_file():
    table = team("Heron")
    figures = "Career level: 3\nWill save: +2\nBase speed: 40 ft.\n"
    figures += "Defense: 15 (flat-footed 12)\nReach: 1 square"
    skills = "Drive 6 +9 (Standard Ground Vehicles (forte))"
    sheet = enter(table, "Heron", figures=figures, training=BOOK, skills=skills)
    assert (sheet.level, sheet.will, sheet.speed, sheet.defense) == (3, 2, 40, 15)
    assert sheet.proficiencies == ["edged", "exotic blunt", "handgun"]
    assert (sheet.basics, sheet.autofire_supremacy, sheet.notes) == (["edged"], True, NOTES)
    before = sheet.model_copy(deep=True)
    assert enter(table, "Heron") == before
    for file in table.act("Heron", forms.template).work().files:
        table.act("Heron", partial(forms.load, upload=spreadsheet.read(file.data)))
        assert table.sheet("Heron") == before


@pytest.mark.parametrize(
    "line",
    [
        "Proficiencies: edgd",
        "Specialty: wepon",
        "Defnse: 14",
        "Comp: 4",
        "Languages English",
        "Feats: " + "x" * 2400,
    ],
    ids=lambda line: line[:20],
)
def test_a_slip_is_refused_and_never_hidden_among_the_notes(line):
    with pytest.raises(Refusal):
        enter(team("Heron"), "Heron", training=line)

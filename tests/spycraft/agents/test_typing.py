"""A sheet and its dice, as people really type and save them."""

import pytest

from bot.rules.kernel.authors import entries_in
from bot.rules.kernel.errors import Refusal
from bot.rules.spycraft.agents import forms, spreadsheet
from bot.rules.spycraft.values import ATTRIBUTES, Dice
from tests.spycraft.playing import enter, team


@pytest.mark.parametrize(
    "typed",
    [
        "14 16 13 10 12 8",
        "Str 14, Int 10, Wis 12, Dex 16, Con 13, Cha 8",
        "charisma: 8; WIS=12 int 10 con 13 dex 16 and strength 14",
        "14 STR 10 INT 12 WIS 16 DEX 13 CON 8 CHA",
        "Str 14 (+2) Int 10 (+0) Wis 12 (+1) Dex 16 (+3) Con 13 (+1) Cha 8 (−1)",
    ],
)
def test_scores_go_by_their_labels(typed):
    sheet = enter(team("Heron"), "Heron", attributes=typed)
    assert [getattr(sheet, name) for name in ATTRIBUTES] == [14, 16, 13, 10, 12, 8]


@pytest.mark.parametrize(
    "typed", ["Str 14, Str 10, Wis 12, Dex 16, Con 13, Cha 8", "Str 1 2 3 4 5 6"]
)
def test_scores_that_are_half_labelled_are_refused(typed):
    with pytest.raises(Refusal):
        enter(team("Heron"), "Heron", attributes=typed)


def test_a_native_language_wounds_and_smg_are_read():
    training = "Languages: English\nProficiencies: SMG"
    sheet = enter(team("Heron"), "Heron", figures="Wounds: 14", training=training)
    assert (sheet.languages, sheet.proficiencies) == (["English"], ["submachine gun"])
    assert sheet.wounds == sheet.full_wounds == 14


async def test_errors_come_together_and_every_answer_is_kept(crew):
    heron = crew.heron
    refusal = await crew.enter(
        heron, "Scout", "Level: 21", attributes="Str 14", skills="Notise 4\nDrive 3"
    )
    assert all(cause in refusal for cause in ("six scores", "Did you mean Notice", "Level: Input"))
    await heron.do("spycraft sheet")
    refusal = await heron.fill(attributes="14 10 10 10 10 10", figures="Level: 2")
    assert "Did you mean Notice" in refusal and "Level: Input" not in refusal
    await heron.do("spycraft sheet")
    sheet = await heron.fill(skills="Notice 4")
    assert "Level 2 Scout" in sheet and "Str 14" in sheet


def test_words_on_a_sheet_keep_their_author_until_they_are_retyped():
    table = team("Heron", signs=True)
    enter(table, "Heron", training="Languages: Dutch\nContacts: Marta 2")
    first = table.last.number
    sheet = enter(table, "Heron", training="Languages: Dutch\nContacts: Marta 3, Piet 1")
    authors = [entries_in(each) for each in (*sheet.languages, *sheet.contacts)]
    assert authors == [{first}, {first}, {table.last.number}]


@pytest.mark.parametrize("name", ["Núñez", "Søren"])
def test_the_template_saved_as_windows_1252(name):
    table = team("Heron")
    enter(table, "Heron", training=f"Contacts: {name} 2")
    text = table.act("Heron", forms.template).work().files[1].data.decode("utf-8-sig")
    read = {entry.field: entry.value for entry in spreadsheet.read(text.encode("cp1252")).entries}
    assert read["Contacts"] == f"{name} 2"


async def test_the_gm_adds_to_xp_and_defense_and_sets_a_signed_bonus(crew):
    await crew.set("Heron", xp=75, defense=17, will=1)
    await crew.set("Heron", xp="+1500", defense="+4", will="=3")
    sheet = await crew.sheet("Heron")
    assert "1,575 XP" in sheet and "Defense 21" in sheet and "Will +3" in sheet


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("7", (0, 2, 7)),
        ("D6", (1, 6, 0)),
        ("15+2d10", (2, 10, 15)),
        ("2d6 − 1", (2, 6, -1)),
        ("1d6 fire + 1d6 + 2 + 1", (2, 6, 3)),
    ],
)
def test_damage_is_read_as_any_other_roll(typed, dice):
    assert Dice.read(typed) == dice


@pytest.mark.parametrize(
    "typed",
    ["1d6+1d8", "4d6kh3", "2d6*2", "6 4d6", "1d6;1d6", "1d1", "4dF", "5-1d6", "-3", "100d6", ""],
)
def test_damage_that_one_size_of_die_cannot_hold_is_refused(typed):
    with pytest.raises(Refusal):
        Dice.read(typed)


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Zoë"), ("cp1251", "Марта"), ("shift_jis", "田中")]
)
async def test_a_file_that_is_not_unicode_says_so_and_shows_its_names(crew, encoding, name):
    text = f"Field,Value,Bonus,Class skill,Focuses\nClass,Soldier\nContacts,{name} 2\n"
    guessed = await crew.heron.do("spycraft spreadsheet", file=("a.csv", text.encode(encoding)))
    read = guessed.partition("I read: ")[2].partition(" 2\n")[0]
    assert "not Unicode" in guessed and "CSV UTF-8" in guessed
    assert read and f"Contacts: {read} (grade 2)" in guessed
    sure = await crew.heron.do("spycraft spreadsheet", file=("a.csv", text.encode()))
    assert "Unicode" not in sure and f"Contacts: {name} (grade 2)" in sure

"""The shipped tables, and a GM's own as people save them."""

import pytest
from pydantic import ValidationError

from bot.rules.features.gm import house_tables
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.topsecret.agents.creation import over_budget
from bot.rules.topsecret.tables import TopSecretTables


def with_an_agent_called(name):
    return shipped_text(TopSecretTables.FILE).replace("The Ghost", name).replace("\n", "\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["Núñez", "Søren"])
def test_accents_are_read_as_written(name, encoding):
    text = house_tables.checked(TopSecretTables, with_an_agent_called(name).encode(encoding))
    assert name in [agent.name for agent in TopSecretTables.read(text).agents]


async def test_tables_saved_on_windows_are_played_as_written(stage):
    (owl,) = await stage.campaign("topsecret", "Owl")
    text = with_an_agent_called("Núñez")
    for encoding, answer in (("cp1252", "choose the encoding UTF-8"), ("utf-8-sig", "your tables")):
        saved = ("topsecret.toml", text.encode(encoding))
        assert answer in await stage.gm.do("campaign tables", file=saved)
    await owl.do("topsecret agent")
    assert "Lock kit" in await owl.press("Núñez")


def test_a_cast_members_name_may_be_as_long_as_a_codename():
    name = "Vex of the Ash, Queen of the Night Train (ret.)"
    text = shipped_text(TopSecretTables.FILE).replace('name = "Waiter"', f'name = "{name}"')
    scenes = TopSecretTables.read(text).scenes
    assert name in [member.name for scene in scenes for member in scene.cast]


@pytest.mark.parametrize(
    ("shipped", "typed"),
    [
        ('kind = "ranged"', 'kind = "Ranged"'),
        ('"TECH"', '"Tech"'),
        ('attribute = "Nerve"', 'attribute = "nerve"'),
        ('template = "Guard"', 'template = "guard "'),
        ('["Suppressed pistol"', '["suppressed\u00a0pistol"'),
        ('["Marksman\'s carbine"', '["Marksman\u2019s carbine"'),
    ],
)
def test_letter_case_and_phone_punctuation_change_nothing(shipped, typed):
    text = shipped_text(TopSecretTables.FILE)
    assert shipped in text
    assert TopSecretTables.read(text.replace(shipped, typed)) == TopSecretTables.shipped()


def test_the_shipped_content_is_complete_and_even():
    tables = TopSecretTables.shipped()
    shelves = (tables.agents, tables.assets, tables.scenes, tables.missions)
    assert [len(shelf) for shelf in shelves] == [6, 18, 12, 4]
    assert len({name for agent in tables.agents for name in agent.assets}) == 18
    assert not any(over_budget(agent, tables.budget) for agent in tables.agents)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('name = "Lock kit"', 'name = "Picks"', "Lock kit, which is not among the assets"),
        ('name = "Heavy"', 'name = "Bruiser"', "Heavy, which is not among the npcs"),
        ('name = "The Ghost"', 'name = "the face"', "used twice"),
        ('cover = "d6"', 'cover = "d7"', "a die is d4"),
        ('name = "Cosh"', 'name = "Easy"', "not a die or a difficulty"),
    ],
)
def test_a_broken_data_file_names_its_fault(old, new, problem):
    with pytest.raises(ValidationError, match=problem):
        TopSecretTables.read(shipped_text("topsecret.toml").replace(old, new))

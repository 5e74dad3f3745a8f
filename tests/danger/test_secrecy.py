"""What a private room and a hidden NPC keep from the rest of the table."""

import pytest

from bot.rules.danger import bonds, buttons, opening, recap, scoreboard
from bot.rules.danger.models import Beat, Draft
from bot.rules.danger.sheet import Bond
from bot.rules.features.people import roster
from bot.rules.kernel.campaign import GM, Room
from tests.danger.table import Table

CELLAR = {"channel_id": 7, "private_room": 7}


@pytest.fixture
def table():
    """Heron and Owl can read the cellar."""
    table = Table()
    readers = [table.agent(who).user_id for who in ("Heron", "Owl")]
    table.add(Room(id="7", private=True, readers=readers))
    return table


def whisper(table):
    table.load_dice(3)
    table.act("Heron", lambda game: opening.event(game, "action", "Xyzzy."), **CELLAR)


def story(table, who):
    return table.act(who, recap.show).files[0].data.decode()


def hide_a_built_npc(table):
    mole = table.npc("Mole", hidden=True)
    table.add(table.sheet("Heron").model_copy(update={"id": mole.id}))
    return mole


def test_an_outsiders_copy_of_a_spending_turn_has_no_narration(table):
    whisper(table)
    (prompt,) = table.waiting("Heron")
    assert "Xyzzy" in prompt.notice.text and "Xyzzy" not in prompt.aside.text


def test_an_aside_stays_out_of_an_outsiders_recap(table):
    table.edit("Heron", bonds=[Bond(target="Q", type="rival", points=1)])
    whisper(table)
    form = table.open_form("Heron", "Add a die")
    table.act("Heron", form.call.run, {"pay": "bond-1", "aside": "Plugh."}, **CELLAR)
    table.settle()
    assert "Plugh" in story(table, "Owl") and "Plugh" not in story(table, "Wren")


def test_a_room_whose_readers_are_unknown_is_told_only_to_the_gm(table):
    whisper(table)
    table.settle()
    table.add(Room(id="7", surveyed=False))
    assert "Xyzzy" in story(table, GM) and "Xyzzy" not in story(table, "Wren")


@pytest.mark.parametrize(("who", "room"), [("Owl", 7), ("Wren", None)])
def test_a_late_challenge_by_dm_keeps_to_the_room_that_its_writer_could_read(table, who, room):
    whisper(table)
    table.press("Heron", "Keep the dice")
    form = table.act(who, buttons.CHALLENGE.call.run, channel_id=None)
    table.settle()
    table.act(who, form.call.run, {"score": "style", "text": "Plugh."}, channel_id=None)
    assert [draft.room_id for draft in table.all(Draft)] == [room]


def test_a_hidden_npc_with_a_sheet_is_not_on_the_scoreboard_and_dies_untold(table):
    mole = hide_a_built_npc(table)
    assert mole.id not in table.act(GM, scoreboard.standings)
    for name in ("Mole", "Owl"):
        table.act(GM, lambda game, name=name: roster.retire(game, game.find_agent(name), "dead"))
    assert [beat.who for beat in table.all(Beat) if beat.kind == "death"] == [table.agent("Owl").id]


def test_the_gms_own_npc_neither_lists_nor_links_a_hidden_one(table):
    hide_a_built_npc(table)
    table.npc("Null")
    assert table.act("Null", bonds.known_names) == ["Heron", "Kestrel", "Owl", "Wren"]
    assert table.act("Null", lambda game: bonds.character(game, "Mole")).target_id == ""

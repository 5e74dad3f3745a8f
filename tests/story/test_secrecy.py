"""Who may know what of cells, mail, handouts and casebooks, without Discord."""

from dataclasses import replace

import pytest

from bot.history.steps import text_of
from bot.rules.danger.ruleset import RULESET
from bot.rules.features.casebook import entries, pages, pinboard
from bot.rules.features.gm import overrule
from bot.rules.features.handouts import drops, folder, giving, making
from bot.rules.features.handouts.models import Copy, Handout
from bot.rules.features.mail import cells, threads, writing
from bot.rules.features.mail.cells import Cell
from bot.rules.harness import Harness
from bot.rules.kernel.authors import ERASED
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import File


@pytest.fixture
def table():
    table = Harness(RULESET, "Heron", "Kestrel", "Owl", "Wren")
    do(table, "Heron", cells.create, "Red", "Owl")
    table.press("Owl", "Join the cell")
    do(table, GM, making.create, "Map", "Pier 4")
    do(table, GM, giving.give, "Map", "Heron")
    return table


def do(table, who, rule, *arguments):
    return table.act(who, lambda game: rule(game, *arguments))


def read(table, who):
    return "\n".join(map(text_of, table.seen_by(who)))


def copy_of(table, who):
    return next(each for each in table.all(Copy)[::-1] if each.holder == table.agent(who).id)


def test_a_hidden_npc_who_is_added_to_a_cell_is_a_mole(table):
    rook, before = table.npc("Rook", hidden=True), read(table, "Heron")
    do(table, GM, cells.add, "Red", "Rook")
    (cell,) = table.all(Cell)
    assert (cell.moles, rook.id in cell.members) == ([rook.id], False)
    assert read(table, "Heron") == before


def test_members_see_and_hear_nothing_of_a_mole(table):
    def known_to_heron():
        return read(table, "Heron"), text_of(do(table, "Heron", cells.show))

    do(table, "Heron", cells.create, "Blue", "Owl")
    before = known_to_heron()
    do(table, GM, cells.add, "Red", "Wren", True)
    assert known_to_heron() == before
    assert "Wren (unseen)" in text_of(do(table, GM, cells.show))
    assert "Wren" not in text_of(do(table, "Heron", cells.add, "Red", "Kestrel"))


def test_only_the_gm_plants_a_mole(table):
    with pytest.raises(Refusal, match="plant a mole"):
        do(table, "Heron", cells.add, "Red", "Wren", True)


def test_a_mole_only_reads_and_only_until_taken_out(table):
    do(table, GM, cells.add, "Red", "Wren", True)
    assert do(table, "Wren", cells.known) == {}
    do(table, "Heron", writing.write, "Red", "At dawn")
    do(table, GM, cells.remove, "Red", "Wren")
    do(table, "Heron", writing.write, "Red", "At dusk")
    assert "At dawn" in read(table, "Wren") and "At dusk" not in read(table, "Wren")


def test_the_dead_are_offered_no_cell(table):
    assert "Red" in do(table, "Owl", writing.agents_and_cells)
    do(table, GM, overrule.set_field, "Owl", "alive", "no")
    assert "Red" not in do(table, "Owl", writing.agents_and_cells)


def test_reply_all_tells_an_outsider_nothing(table):
    do(table, "Heron", writing.write, "Owl, Wren", "Tonight")
    (button,) = (e for e in table.seen_by("Owl")[-1].controls if e.label == "Reply all")
    assert table.act("Owl", button.call.run).questions[-1].default == "Wren"
    with pytest.raises(Refusal, match="not for you"):
        table.act("Kestrel", button.call.run)


def test_a_handouts_file_says_nothing_of_who_made_it():
    scan = replace(File.of("owls-scan.PNG", b"x"), description="Scanned by Owl")
    (shown,) = folder.enclosure(Handout(title="Map", files=[scan]), unique=False).files
    assert (shown.name, shown.description) == ("handout.png", "")


def test_a_button_opens_a_copy_only_for_its_holder(table):
    press = giving.look.of(copy_of(table, "Heron").id).run
    assert "Pier 4" in text_of(table.act("Heron", press))
    with pytest.raises(Refusal, match="no longer in your folder"):
        table.act("Owl", press)


def test_a_forgery_is_filed_as_a_gift_is(table):
    do(table, "Heron", giving.give, "Map", "Owl")
    table.fill("Heron", do(table, "Heron", giving.forge, "Map"), text="Pier 5", to="Wren")
    origins = [do(table, who, folder.origin, copy_of(table, who)) for who in ("Owl", "Wren")]
    assert origins == ["From Heron", "From Heron"]


def test_an_erased_passphrase_opens_nothing(table):
    do(table, "Heron", drops.leave, copy_of(table, "Heron").id, "third stone")
    (left,) = (each for each in table.all(Copy) if each.passphrase)
    table.add(left.model_copy(update={"passphrase": ERASED}))
    assert do(table, "Owl", drops.collect, "erased").text == "You find nothing."


def test_a_tap_copies_a_unique_handout_and_does_not_take_it(table):
    do(table, GM, making.create, "Key", "Brass", None, True)
    do(table, GM, giving.give, "Key", "Heron")
    do(table, "Heron", giving.give, "Key", "Owl")
    do(table, GM, folder.intercept, table.all(Mail)[-1], table.agent("Wren"))
    assert [copy_of(table, who).unique for who in ("Owl", "Wren")] == [True, False]


def test_a_substitutes_conversations_leave_out_what_was_said_to_the_gm(table):
    def thread(game):
        return [each.text for each in threads.of(game, game.find_agent("Owl"), 9)]

    do(table, "Owl", writing.write, "GM", "I am ill")
    do(table, "Owl", writing.write, "Wren", "Tonight")
    table.wait(minutes=1)
    table.add(table.agent("Owl").model_copy(update={"taken_over_at": table.now}))
    assert table.act("Owl", thread) == ["Tonight"]
    assert table.act(GM, thread) == ["Tonight", "I am ill"]


def test_the_board_ties_no_note_to_a_hidden_npc(table):
    table.npc("Rook", hidden=True)
    do(table, "Wren", entries.note, "Rook knows Owl")
    assert [each.target for each in do(table, "Wren", pinboard.show).arrows] == ["Owl"]


def test_a_search_finds_only_their_own_of_what_one_action_did(table):
    def brief_both(game):
        for name, where in (("Owl", "Ostend"), ("Wren", "Dover")):
            agent = game.find_agent(name)
            writing.send(game, [agent.id], f"The ferry from {where}")
            entries.learn(game, agent, "A ticket", f"For the ferry to {where}", "A coat")

    table.act(GM, brief_both)
    found = text_of(do(table, "Owl", pages.show, "ferry"))
    assert (found.count("Ostend"), found.count("Dover")) == (2, 0)

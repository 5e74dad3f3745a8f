"""The pages of `/play`."""

from bot.rules.features.waiting import play_screen
from bot.rules.harness import Harness
from bot.rules.kernel import prompts
from bot.rules.kernel.moves import command
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice
from bot.rules.registry import RULESETS


def test_a_waits_buttons_push_no_move_off_the_pages_and_have_no_namesake(monkeypatch):
    rules, moves = RULESETS["topsecret"], [command(f"Move {n}", f"move {n}") for n in range(30)]
    monkeypatch.setattr(type(rules), "moves", lambda *_: moves)
    table = Harness(rules, "Heron")
    choices = [Choice(label, play_screen.BACK) for label in ("Roll", "Pass")]
    table.act("Heron", lambda game: prompts.ask(game, [game.me.id], Notice("Well?"), choices))
    *first, more, _ = table.act("Heron", play_screen.show).controls
    second = table.act("Heron", more.call.run).controls
    assert [each for each in (*first, *second) if each in moves] == moves
    del moves[1:]
    assert [each.label for each in table.act("Heron", play_screen.show).controls].count("Roll") == 1

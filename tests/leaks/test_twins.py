"""A few pairs of twin games for each secret, and leaks planted to show that such pairs find them.

`python -m tests.leaks` plays 10,000 pairs.
"""

from dataclasses import replace

import pytest

from bot.engine import audiences, forwarding, letters, spectators
from bot.history import declassifying
from bot.post import screens
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.contracting import contracts
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import attacks
from bot.rules.dice import table
from bot.rules.features.casebook import pages, pinboard
from bot.rules.features.fights import tracker
from bot.rules.features.grid import board
from bot.rules.features.mail import writing
from bot.rules.features.maps import views
from bot.rules.kernel import prompts
from bot.rules.kernel.authors import signed
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.memory import Clue, OwnNote
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.ruleset import Tie
from bot.rules.registry import RULESETS
from tests.leaks.catalogue import CASES
from tests.leaks.troupe import rehearsal
from tests.leaks.twins import Leak, play_pair

PAIRS = 3  # of each secret. `python -m tests.leaks` plays as many as you like.
MOST_SEEDS = 60
pytestmark = pytest.mark.usefixtures("sandboxes")


async def play(ruleset, secret, wanted):
    played = 0
    for seed in range(MOST_SEEDS):
        played += bool(await play_pair(ruleset, secret, seed))
        if played == wanted:
            break
    return played


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_no_secret_shows(ruleset):
    for secret in (secret for key, secret in CASES if key == ruleset):
        assert await play(ruleset, secret, PAIRS) == PAIRS, f"{secret.name} cannot be planted"


def suggest_hidden_npcs(_others, game):
    return [agent.codename for agent in game.all(Agent)]


def answer_for_npcs_at_once(ask, game, wager, *, reveal):
    ask(game, wager, reveal=reveal)
    if game.need(Agent, wager.defender).is_npc:
        prompts.expire(game, prompts.about(game, wager)[0].id)


def say_already_tapped(plant, game, tapper, target, *, free):
    if any(tap.target == target.id for tap in taps.live(game)):
        raise Refusal("That line is already tapped.")
    plant(game, tapper, target, free=free)


def refuse_to_steal_what_is_missing(check, game, kind, own, defender, number, item):
    wanted = check(game, kind, own, defender, number, item)
    if not wanted.held_by(game.need(SpySheet, defender.id)):
        raise Refusal("They have no such item.")
    return wanted


def show_hackers_the_government(personal_file, sheet):
    return [*personal_file(sheet), ("Government", sheet.government)]


def number_the_mail(as_notice, game, sent):
    return replace(as_notice(game, sent), title=f"Mail {game.number}")


def announce_that_dice_fell(roll, game, *options):
    game.announce(Notice("Dice rattle somewhere."))
    return roll(game, *options)


def put_the_employer_in_a_button(card, game, attempt, footer):
    contract = contracts.find(game, attempt.contract_id)
    reply = [Button("Protest", writing.reply.of(contract.employer))] if contract else []
    return replace(card(game, attempt, footer), controls=reply)


def name_hidden_fighters(_public_name, _game, agent):
    return agent.codename


def draw_what_is_unrevealed(illustrated, game, *given):
    """In the pixels alone: the words stay as they should be."""
    shown = illustrated(game, *given)
    return replace(shown, view=replace(shown.view, grid=board.needed(game).plan.grid))


def forward_all_to_the_table(_is_no_wider, _table, _room, _readers):
    return True


def forget_who_could_read(_readers_of, _room):
    return audiences.ANYONE


def publish_private_rooms(marks, step):
    return marks(step) - {"private"}


def search_all_notes(found, game, words):
    others = [("A note", each.text) for each in game.all(OwnNote) if words in each.text]
    return replace(shown := found(game, words), fields=[*others, *shown.fields])


def pin_up_all_clues(ties, game, me):
    return [*(Tie(each.source, each.title, "gave") for each in game.all(Clue)), *ties(game, me)]


def tell_spectators_all(_is_told, _game, _changes):
    return True


PLANTED = [
    (spectators, "_is_told", tell_spectators_all, "danger", "talk_with_the_gm_beside_a_spectator"),
    (pages, "_found", search_all_notes, "danger", "a_players_note"),
    (pinboard, "_ties", pin_up_all_clues, "danger", "a_clue"),
    (views, "illustrated", draw_what_is_unrevealed, "spycraft", "unrevealed_ground"),
    (forwarding, "_is_no_wider", forward_all_to_the_table, "clandestine", "an_attempt_in_a_cellar"),
    (letters, "readers_of", forget_who_could_read, "danger", "a_roll_in_a_private_thread"),
    (declassifying, "_marks", publish_private_rooms, "danger", "a_roll_in_a_private_channel"),
    (writing, "others", suggest_hidden_npcs, "danger", "a_hidden_npc"),
    (attacks, "_ask_defender", answer_for_npcs_at_once, "crosses", "who_is_an_npc"),
    (taps, "plant", say_already_tapped, "crosses", "a_tap"),
    (attacks, "_check", refuse_to_steal_what_is_missing, "crosses", "an_inventory"),
    (files, "personal_file", show_hackers_the_government, "crosses", "a_true_government"),
    (writing, "as_notice", number_the_mail, "topsecret", "a_mail_to_the_gm"),
    (table, "roll", announce_that_dice_fell, "danger", "a_secret_roll"),
    (attempts, "card", put_the_employer_in_a_button, "clandestine", "the_employer_of_a_killing"),
    (tracker, "public_name", name_hidden_fighters, "topsecret", "the_name_of_a_hidden_fighter"),
]


@pytest.mark.parametrize("planted", PLANTED, ids=lambda planted: planted[2].__name__)
async def test_a_planted_leak_is_found(monkeypatch, planted):
    owner, name, leak, ruleset, secret_name = planted
    (secret,) = (each for key, each in CASES if (key, each.name) == (ruleset, secret_name))
    await rehearsal(ruleset)
    sound = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given, **named: leak(sound, *given, **named))
    with pytest.raises(Leak):
        await play(ruleset, secret, MOST_SEEDS)


def test_a_stamp_does_not_tell_in_which_entry_a_label_was_typed():
    def stamp_at(entry):
        label = signed("Pier 9", entry)
        return screens.stamp(Notice(label, controls=[Button(label, Call("sheet.show"))]))

    assert stamp_at(7) == stamp_at(8)

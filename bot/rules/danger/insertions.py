"""How each agent gets into the mission."""

from typing import Annotated

from bot.api import GM, Arg, Form, Game, Notice, Question, Refusal, button, fold, move, quote
from bot.api import written
from bot.rules.danger import buttons, deck, declaring, journal, rooms, scoreboard
from bot.rules.danger.models import Beat, remember, under_way
from bot.rules.danger.sheet import LONGEST_INSERTION, DangerSheet, own_sheet, turn_to
from bot.rules.danger.tables import DangerTables


def _is_due(game: Game) -> bool:
    return under_way(game).begun and not own_sheet(game).insertion


@move("danger insert", **buttons.behind(buttons.INSERT), rank=12, when=_is_due)
def insert(game: Game, text: Annotated[str, Arg(LONGEST_INSERTION)] = "") -> Form | Notice:
    """Tell how your agent gets into the mission. From a DM, it shows at the table

    text: In 50 words at most
    """
    if text:
        return _go_in(game, text)
    turn_to(game, lambda sheet: not sheet.insertion)
    if game.agent and game.agent.in_play and not game.one(DangerSheet, game.agent.id).agency:
        return game.rules.first_step(game, game.agent)
    _check_outside(game)
    return Form("Your insertion", questions(game), _inserted.of())


@button("danger.inserted")
def _inserted(game: Game) -> Notice:
    return _go_in(game, game.filled.text("insertion"))


def _go_in(game: Game, typed: str, was: str = "") -> Notice:
    _check_outside(game)
    if not typed and game.campaign.run_by_bot:
        return enter(game, deck.way_in(game))
    text = written(typed, "Your insertion", LONGEST_INSERTION)
    words = sum(bool(fold(word)) for word in text.split())
    if words > (most := DangerTables.of(game).insertion_words):
        raise Refusal(f"An insertion has {most} words at most, and yours has {words}.")
    rooms.post_in(game, game.table_id)
    return enter(game, game.sign(text, was))


def enter(game: Game, text: str) -> Notice:
    sheet = own_sheet(game)
    sheet.insertion = text
    journal.file_briefing(game, game.me)
    remember(game, Beat(kind="insertion", who=sheet.id, text=text), game.table_id)
    game.announce(Notice(quote(text), f"{game.me.codename} goes in"), game.table_id)
    scoreboard.refresh(game)
    game.skip_log()
    return Notice("You are in. Make something happen.", controls=scoreboard.next_moves(game))


def questions(game: Game, default: str = "") -> list[Question]:
    """For any form of an agent who is not in the mission yet, so that nobody is sent away."""
    if game.actor_id == GM or own_sheet(game).insertion:
        return []
    hint = f"{DangerTables.of(game).insertion_words} words at most."
    label = "How does your agent get into the mission?"
    asked = Question("insertion", label, hint, default, long=True, limit=LONGEST_INSERTION)
    return [rooms.saying_where(game, game.table_id, declaring.optional_for_bot(game, asked))]


def insert_if_needed(game: Game, was: str = "") -> None:
    if questions(game):
        _go_in(game, game.filled.text("insertion"), was)


def _check_outside(game: Game) -> DangerSheet:
    sheet = own_sheet(game)
    under_way(game)
    if sheet.insertion:
        raise Refusal("You are already in this mission. Go on with `/danger event`.")
    return sheet

"""How each agent gets into the mission."""

from bot.api import GM, Form, Game, Notice, Question, Refusal, button, fold, quote, written
from bot.rules.danger import rooms
from bot.rules.danger.mission.briefings import under_way
from bot.rules.danger.models import Beat, remember
from bot.rules.danger.sheet import LONGEST_INSERTION, DangerSheet, own_sheet, turn_to
from bot.rules.danger.tables import DangerTables
from bot.rules.danger.views import buttons, scoreboard


@button(buttons.INSERT.call)
def ask_insertion(game: Game) -> Form | Notice:
    turn_to(game, lambda sheet: not sheet.insertion)
    if game.agent and game.agent.in_play and not game.one(DangerSheet, game.agent.id).agency:
        return game.rules.first_step(game, game.agent)
    _check_outside(game)
    return Form("Your insertion", insertion_questions(game), _inserted.of())


@button("danger.inserted")
def _inserted(game: Game) -> Notice:
    return insert(game, game.filled.text("insertion"))


def insert(game: Game, typed: str, was: str = "") -> Notice:
    sheet = _check_outside(game)
    text = written(typed, "Your insertion", LONGEST_INSERTION)
    words = sum(bool(fold(word)) for word in text.split())
    if words > (most := DangerTables.of(game).insertion_words):
        raise Refusal(f"An insertion has {most} words at most, and yours has {words}.")
    rooms.post_in(game, game.table_id)
    sheet.insertion = text = game.sign(text, was)
    remember(game, Beat(kind="insertion", who=sheet.id, text=text), game.table_id)
    game.announce(Notice(quote(text), f"{game.me.codename} goes in"), game.table_id)
    scoreboard.refresh(game)
    game.skip_log()
    return Notice("You are in. Make something happen.", controls=scoreboard.next_moves(game))


def insertion_questions(game: Game, default: str = "") -> list[Question]:
    """For any form of an agent who is not in the mission yet, so that nobody is sent away."""
    if game.actor_id == GM or own_sheet(game).insertion:
        return []
    hint = f"{DangerTables.of(game).insertion_words} words at most."
    label = "How does your agent get into the mission?"
    asked = Question("insertion", label, hint, default, long=True, limit=LONGEST_INSERTION)
    return [rooms.saying_where(game, game.table_id, asked)]


def insert_if_needed(game: Game, was: str = "") -> None:
    if insertion_questions(game):
        insert(game, game.filled.text("insertion"), was)


def _check_outside(game: Game) -> DangerSheet:
    sheet = own_sheet(game)
    under_way(game)
    if sheet.insertion:
        raise Refusal("You are already in this mission. Go on with `/danger event`.")
    return sheet

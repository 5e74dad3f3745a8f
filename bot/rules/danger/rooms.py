"""What is typed in a private room stays there, unless its writer agrees to post it."""

from dataclasses import replace

from bot.api import Game, Question, Room

_POST = "Post it"


def post_in(game: Game, room: int) -> None:
    """Before their words go to that room, and before any die is rolled."""
    if game.cause.channel_id is None:
        game.agreed = True  # nobody plays to an empty DM, and the form says where it shows
    elif game.cause.channel_id != room and private_here(game):
        game.ask_first(f"You typed that here, and it would show in <#{room}>.", _POST)


def post_bond_in(game: Game, room: int) -> None:
    """A Bond goes on a sheet that everyone can read, wherever it was rolled."""
    post_in(game, room)
    if private_here(game):
        text = "Everyone will see whom this Bond is with, and its type. Your narration stays here."
        game.ask_first(text, _POST)


def saying_where(game: Game, room: int, question: Question) -> Question:
    """A form cannot link to a channel."""
    if game.cause.channel_id == room:
        return question
    place = "at the table" if room == game.campaign.table_id else "on the card"
    return replace(question, hint=f"{question.hint} It shows {place}.".strip())


def private_here(game: Game) -> int | None:
    """The room in which they type, if it may shut out a player. A GM's own rooms do not count."""
    cause = game.cause
    if cause.private_room or game.is_gm or cause.channel_id == game.campaign.table_id:
        return cause.private_room
    # Only a command says whether its room is private. One that the bot cannot see has no record.
    room = game.peek_at(Room, str(cause.channel_id))
    may_be = cause.in_private or (game.filled.values and (room is None or room.private))
    return cause.channel_id if may_be else None


def is_inside(game: Game, room_id: int) -> bool:
    """Whether it is a private room that they can read."""
    room = game.peek_at(Room, str(room_id))
    return bool(
        room and room.private and (game.is_gm or game.cause.user_id in (room.readers or ()))
    )

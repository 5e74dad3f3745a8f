"""A cell's live conversation: while it lasts, a member's plain DMs go to the cell."""

from collections.abc import Sequence
from datetime import timedelta

from bot.rules.features.mail import cells, writing
from bot.rules.features.mail.cells import Cell
from bot.rules.features.mail.writing import Talking
from bot.rules.kernel.calls import button
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Notice
from bot.rules.kernel.text import plain, timestamp

SILENCE = timedelta(minutes=15)  # after which a forgotten conversation ends by itself
_TO_THE_GM = "What you type here reaches only the GM again."


@button(cells.TALK)
def _start(game: Game, cell_id: str) -> Notice:
    game.allow("paused")
    cell = cells.own(game, cell_id)
    if game.is_gm:
        raise Refusal("That is for a player's DMs. Press **Write to** instead.")
    until = game.real_now + SILENCE
    game.take_in_hand(game.me)
    game.add(Talking(id=game.me.id, cell_id=cell.id, since=game.cause.source or 0, until=until))
    notice = Notice(
        f"**What you type in our DMs now goes to {_readers(game, cell)}.** It ends when you press "
        f"**Stop talking**, or write nothing for {SILENCE.seconds // 60} minutes.",
        f"You are talking to {plain(cell.name)}",
        controls=[_stop_button()],
    )
    game.tell(game.me, notice)
    game.skip_log()
    return notice


@button("cell.stop-talking")
def _stop(game: Game) -> Notice:
    game.allow("paused")
    notice = Notice(_TO_THE_GM, "The conversation is over")
    if talking := game.get(Talking, game.me.id):
        game.remove(talking)
        game.tell(game.me, notice)
        game.skip_log()
    return notice


def cell_meant(game: Game) -> tuple[Cell | None, bool]:
    """The cell that this player was last talking to, and whether their DM is to go there."""
    agent = game.agent
    talking = game.get(Talking, agent.id) if agent and agent.in_play else None
    if talking is None or (game.cause.source or 0) < talking.since:  # typed before they pressed
        return None, False
    cell = game.get(Cell, talking.cell_id)
    cell = cell if cell and talking.id in cell.members else None
    if cell and game.real_now <= talking.until:
        return cell, True
    game.remove(talking)
    return cell, False


def pass_on(game: Game, cell: Cell, text: str, files: Sequence[File]) -> None:
    writing.send_to_cell(game, cell, text, files)
    talking = game.need(Talking, game.me.id)
    talking.until = game.real_now + SILENCE
    receipt = f"Sent to {_readers(game, cell)}. Live until {timestamp(talking.until, 't')}."
    game.tell(game.me, Notice(receipt, controls=[_stop_button()]), mirrored=False)


def _readers(game: Game, cell: Cell) -> str:
    others = [agent.id for agent in cells.present(game, cell.members) if agent is not game.me]
    return f"{plain(cell.name)} ({game.names_of(others)})"


def _stop_button() -> Button:
    return Button("Stop talking", _stop.of(), "danger")

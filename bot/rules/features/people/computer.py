"""An NPC who plays: it makes the moves that a player could, from what its own agent knows."""

from collections.abc import Callable
from datetime import timedelta

from bot.rules.kernel import timers
from bot.rules.kernel.calls import Call
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt

__all__ = ["answer_later", "later", "make"]


def later(game: Game, call: Call, key: str = "", after: timedelta = timedelta()) -> None:
    """As an action of its own, which a GM can undo alone. A key replaces its earlier one."""
    timers.schedule(game, game.now + after, call, key, deadline=False)


def answer_later(game: Game, prompt: Prompt, call: Call) -> None:
    """Until that has run, the prompt is nobody's to attend to, so the GM is not called."""
    later(game, call, answer_key(prompt))


def answer_key(prompt: Prompt) -> str:
    return f"{prompt.id}:npc"


def make(game: Game, npc: Agent, deed: Callable[[Game], object], why: str = "") -> bool:
    """Run a move as that NPC, and tell the GM why. A refused one changes nothing, and is False."""
    restore, said = game.savepoint(), list(game.outgoing)
    try:
        with game.seen_by(npc):
            reply = deed(game)
    except Refusal:
        restore()
        game.outgoing[:] = said
        return False
    if why:
        shown = reply if isinstance(reply, Notice) else Notice()
        fields = [("Why", why), *shown.fields]
        game.log(Notice(shown.text, f"{npc.codename}: {shown.title or 'a move'}", fields))
    if game.cause.user_id is None:
        game.deed = f"{npc.codename} played"
    return True

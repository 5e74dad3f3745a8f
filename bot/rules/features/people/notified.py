"""Who has been told that play waits for them, and where the notes are. `attention` keeps it."""

from datetime import datetime

from pydantic import Field

from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.notices import Notice

OVER = "This no longer waits."


class Notified(Entity):
    """Who has been told of a wait or of a desk's item, under its key."""

    KIND = "notified"
    HOUSEKEEPING = True
    since: datetime
    told: list[str] = Field(default_factory=list)
    reminded: bool = False
    deadline: datetime | None = None  # as its notes show it
    card: str = ""  # of those notes
    noted: list[str] = Field(default_factory=list)  # where they are: agents' ids, GM or a room's


def take_notes_from(game: Game, agent: Agent) -> None:
    """Out of their player's DMs, before the agent changes hands."""
    # Letters are addressed when the action ends, so they need the agent as they are now.
    reader = agent.model_copy(update={"seat": 0})
    for record in game.all(Notified, lambda each: agent.id in each.noted):
        record.noted.remove(agent.id)
        note = Notice(OVER, card=agent.own_card(record.card))
        out = Outgoing("agent", note, reader, mirrored=False, fleeting=True, deletes=True)
        game.outgoing.append(out)

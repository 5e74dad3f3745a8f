"""`/say`: speaking in a room as an agent or an NPC, under their name and portrait."""

from dataclasses import replace
from typing import Annotated

from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.campaign import PREPARATION, Agent, Mirror
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.text import quote

LONGEST = 1800
MOST_LINES = 40
PORTRAIT = "portrait.png"


class Portrait(Entity):
    """It is under its agent's id."""

    KIND = "portrait"
    files: list[File]  # none, once its sender is forgotten


class Speech(Record):
    """That an agent spoke, so that the GM can undo it."""

    KIND = "speech"
    TOPIC = "speech"
    speaker: str


@move("say", by="agent", floods=True, label="Say", rank=81)
def say(game: Game, text: Annotated[str, Arg.prose(LONGEST)]) -> Notice:
    """Speak here as your agent, without showing your account

    text: What they say
    """
    me, game.agreed = game.me, True
    if len(text.splitlines()) > MOST_LINES:
        raise Refusal(f"What you say has {MOST_LINES} lines at most.")
    room = game.cause.channel_id  # from a DM or the GM channel, it goes to the table
    if room is None or game.one(Mirror).channel_id in (room, game.cause.parent_id):
        room = game.campaign.table_id
    files = portrait.files if (portrait := game.get(Portrait, me.id)) else []
    picture = PORTRAIT if files else ""
    said = Notice(quote(text), f"{me.codename} says", files=files, picture=picture)
    game.announce(replace(said, speaker=me.codename), room)
    game.add(Speech(speaker=me.id))
    game.skip_log()
    game.rules.after_speech(game, room, text)
    return Notice(f"{me.codename} says it in <#{room}>. The post does not show your account.")


def set_portrait(game: Game, agent: Agent, picture: File | None) -> Notice:
    game.allow("paused")
    game.topics.add(PREPARATION)
    if picture is None:
        if old := game.get(Portrait, agent.id):
            game.remove(old)
        return Notice(f"{agent.codename} has no portrait.")
    file = game.keep(replace(picture, name=PORTRAIT, description="The speaker's portrait"))
    _show_the_gms(game, game.add(Portrait(id=agent.id, files=[file])))
    return Notice(f"`/say` shows this for {agent.codename}.", files=[file], picture=PORTRAIT)


def show_portraits(game: Game) -> None:
    """The GM channel is new."""
    for portrait in game.all(Portrait):
        _show_the_gms(game, portrait)


def card_of(picture: File) -> str:
    """Of its post in the GM channel. A webhook takes only a link to a picture, and that has one."""
    return f"portrait-{picture.digest[:16]}"


def _show_the_gms(game: Game, portrait: Portrait) -> None:
    for file in portrait.files:
        title = f"The portrait of {game.name_of(portrait.id)}"
        game.tell_gms(Notice(title=title, files=[file], picture=PORTRAIT, card=card_of(file)))

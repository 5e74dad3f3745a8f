"""`/say`: speaking in a room as an agent or an NPC, under their name and portrait."""

from dataclasses import replace

from bot.rules.kernel.campaign import PREPARATION, Agent, Mirror
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.reading import written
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


def say(game: Game, typed: str) -> Notice:
    """In the room where it is typed. From a DM or the GM channel, at the table."""
    game.can_flood = game.agreed = True
    me, text = game.me, game.sign(written(typed, "What you say", LONGEST))
    if len(text.splitlines()) > MOST_LINES:
        raise Refusal(f"What you say has {MOST_LINES} lines at most.")
    room = game.cause.channel_id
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

"""The GM's side of handouts: preparing, changing, giving out and taking back."""

from dataclasses import replace
from typing import Annotated

from bot.rules.features.handouts import announcements, folder, trace
from bot.rules.features.handouts.announcements import Announcement
from bot.rules.features.handouts.models import LONGEST_TEXT, LONGEST_TITLE, Copy, Handout
from bot.rules.features.mail import addressees
from bot.rules.kernel.arguments import Anyone, Arg
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import PREPARATION
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, File, Menu, Notice, Option, menus
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import echo, plain

__all__ = ["original_called"]
MOST_HANDOUTS = 100  # the GM's own
_OPEN = declare("handout.open")
Title = Annotated[str, Arg.line(LONGEST_TITLE)]
Text = Annotated[str, Arg.prose(LONGEST_TEXT)]
Chosen = Annotated[Handout, Arg.stored(Handout)]


@move("handout create", by="gm", asks=("title", "text", "attachment", "unique"))
def create(
    game: Game, title: Title, text: Text = "", attachment: File | None = None, unique: bool = False
) -> Notice:
    """Prepare a handout, which nobody sees until you give it

    title: What players call it
    text: What it says
    attachment: A picture or a file
    unique: A thing with one holder, which leaves whoever passes it on
    """
    handout = rewritten(game, Handout(title="", unique=unique), title, text, attachment)
    return screen(game, add(game, handout))


def add(game: Game, handout: Handout) -> Handout:
    if len(game.all(Handout, lambda each: not each.forger)) >= MOST_HANDOUTS:
        raise Refusal(f"A campaign holds {MOST_HANDOUTS} handouts at most.")
    _check_title(game, handout)
    game.topics.add(PREPARATION)
    return game.add(handout)


def original_called(game: Game, title: str) -> Handout | None:
    return game.first(Handout, lambda each: not each.forger and fold(each.title) == fold(title))


def rewritten(game: Game, handout: Handout, title: str, text: str, file: File | None) -> Handout:
    if not fold(title):
        raise Refusal("A title needs a letter or a digit.")
    files = [game.keep(file)] if file else list(handout.files)
    return handout.model_copy(update={"title": title, "text": text, "files": files})


@move("handout.give-form", by="gm", title=lambda _, handout: f"Give {handout.title}")
def give(game: Game, handout: Chosen, to: announcements.To, at: announcements.When = "") -> Notice:
    """Give out a handout

    to: Codenames, a cell, everyone or table
    at (When): Such as 2 hours or Friday 9:00. Empty is now
    """
    news = Announcement(to=addressees.read(game, to), handout_id=handout.id)
    return announcements.issue(game, news, at)


@move("handout take", by="gm", when=folder.every)
def take(game: Game, handout: folder.Titled, agent: Anyone) -> Notice:
    """Take a handout out of someone's folder

    title: Which one
    agent: Who loses it
    """
    held = game.all(Copy, lambda copy: (copy.handout_id, copy.holder) == (handout.id, agent.id))
    if not held:
        raise Refusal(f"{agent.codename} does not hold {plain(handout.title)}.")
    for copy in held:
        folder.take_away(game, copy)
    return Notice(f"{agent.codename} no longer has it. The message that brought it stays.")


def show(game: Game) -> Notice:
    game.require_gm("list every handout")
    handouts = folder.every(game)
    lines = [f"• **{plain(label)}**: {_whereabouts(game, e)}" for label, e in handouts.items()]
    options = [Option(each.id, label) for label, each in handouts.items()]
    controls: list[Button | Menu] = [
        *menus("Open a handout", _OPEN, options),
        create.button("New handout"),
    ]
    return Notice("\n".join(lines) or "None yet.", "Handouts", controls=controls)


def screen(game: Game, handout: Handout) -> Notice:
    shown = folder.shown(handout)
    fields = [*shown.fields, ("Held by", _whereabouts(game, handout))]
    fields += [("Forged by", game.name_of(handout.forger))] if handout.forger else []
    controls = [
        Button("Give", give.of(handout.id), "primary"),
        Button("Edit", _edit.of(handout.id)),
        Button("Trace", trace.show.of(handout.id)),
        Button("Delete", _delete.of(handout.id), "danger"),
        create.button("New handout"),
    ]
    return replace(shown, title="Your handout", fields=fields, controls=controls)


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    game.require_gm("open any handout")
    return screen(game, game.need(Handout, game.filled.text()))


@move("handout.edit", by="gm", shows=lambda _, handout: vars(handout))
def _edit(
    game: Game, old: Chosen, title: Title, text: Text = "", files: File | None = None
) -> Notice:
    """Edit the handout

    title: What players call it
    text: What it says
    files (Another picture or file): In place of its own
    """
    new = rewritten(game, old, title, text, files)
    _check_title(game, new)
    game.topics.add(PREPARATION)
    note = "Folders now show this. Messages already sent stay as they were."
    return replace(screen(game, game.add(new)), text=note, in_place=True)


@move("handout.delete", by="gm")
def _delete(game: Game, handout: Chosen) -> Notice:
    """Delete a handout"""
    going = game.all(Handout, lambda each: handout.id in (each.id, each.forged_from))
    ids = {each.id for each in going}
    for copy in game.all(Copy, lambda copy: copy.handout_id in ids):
        folder.take_away(game, copy)
    for news in game.all(Announcement, lambda news: news.handout_id in ids):
        announcements.discard(game, news)
    for each in going:
        game.remove(each)
    game.topics.add(PREPARATION)
    text = f"{plain(handout.title)} is gone, with its copies. `/gm undo` brings it back."
    return Notice(text, in_place=True)


def _check_title(game: Game, handout: Handout) -> None:
    namesake = original_called(game, handout.title)
    if namesake and namesake.id != handout.id and not handout.forger:
        raise Refusal(f"You have a handout called {echo(handout.title)}. Choose another title.")


def _whereabouts(game: Game, handout: Handout) -> str:
    def place(copy: Copy) -> str:
        if copy.holder:
            return (
                f"{game.name_of(copy.holder)}{'' if copy.unique == handout.unique else ' (a copy)'}"
            )
        kept = f"dead drop “{plain(copy.passphrase)}”" if copy.passphrase else "escrow"
        return f"{game.name_of(copy.left_by)}'s {kept}"

    copies = game.all(Copy, lambda copy: copy.handout_id == handout.id)
    return "; ".join(map(place, copies)) or "nobody"

"""The GM's side of handouts: preparing, changing, giving out and taking back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.rules.features.handouts import announcements, folder, trace
from bot.rules.features.handouts.announcements import Announcement
from bot.rules.features.handouts.models import LONGEST_TEXT, LONGEST_TITLE, Copy, Handout
from bot.rules.features.mail import addressees
from bot.rules.kernel.calls import Call, button, declare
from bot.rules.kernel.campaign import PREPARATION
from bot.rules.kernel.commands import command
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Form, Menu, Notice, Option, Question, menus
from bot.rules.kernel.reading import fold, written
from bot.rules.kernel.text import echo, one_line, plain

MOST_HANDOUTS = 100  # the GM's own
NEW = command("New handout", "handout create", "title", "text", "attachment", "unique")
_OPEN = declare("handout.open")


def create(game: Game, title: str, text: str | None = None, unique: bool = False) -> Notice:
    game.require_gm("make a handout")
    handout = rewritten(
        game, Handout(title="", unique=unique), title, text or "", game.filled.files
    )
    return screen(game, add(game, handout))


def add(game: Game, handout: Handout) -> Handout:
    if len(game.all(Handout, lambda each: not each.forger)) >= MOST_HANDOUTS:
        raise Refusal(f"A campaign holds {MOST_HANDOUTS} handouts at most.")
    _check_title(game, handout)
    game.topics.add(PREPARATION)
    return game.add(handout)


def original_called(game: Game, title: str) -> Handout | None:
    return game.first(Handout, lambda each: not each.forger and fold(each.title) == fold(title))


def rewritten(
    game: Game, handout: Handout, title: str, text: str, files: Sequence[File]
) -> Handout:
    """A copy with these words. What is left as it was keeps its author."""
    title = one_line(written(title, "A title", LONGEST_TITLE))
    if not fold(title):
        raise Refusal("A title needs a letter or a digit.")
    text = written(text, "A handout's text", LONGEST_TEXT) if text.strip() else ""
    changes = {
        "title": game.sign(title, handout.title),
        "text": game.sign(text, handout.text),
        "files": list(map(game.keep, files[:1])) or list(handout.files),
    }
    return handout.model_copy(update=changes)


def form(heading: str, handout: Handout, call: Call, *more: Question) -> Form:
    questions = [
        Question("title", "Title", default=handout.title, limit=LONGEST_TITLE),
        Question("text", "Text", default=handout.text, required=False, long=True),
        Question("files", "Another picture or file", required=False, upload=True),
    ]
    return Form(heading, [*questions, *more], call)


def give(game: Game, handout: Handout, to: str, at: str | None = None) -> Notice:
    news = Announcement(to=addressees.read(game, to), handout_id=handout.id)
    return announcements.issue(game, news, at)


def take(game: Game, title: str, codename: str) -> Notice:
    handout, agent = folder.find(game, title), game.find_agent(codename, anyone=True)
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
    controls: list[Button | Menu] = [*menus("Open a handout", _OPEN, options), NEW]
    return Notice("\n".join(lines) or "None yet.", "Handouts", controls=controls)


def screen(game: Game, handout: Handout) -> Notice:
    shown = folder.shown(handout)
    fields = [*shown.fields, ("Held by", _whereabouts(game, handout))]
    fields += [("Forged by", game.name_of(handout.forger))] if handout.forger else []
    controls = [
        Button("Give", _ask_whom.of(handout.id), "primary"),
        Button("Edit", _edit.of(handout.id)),
        Button("Trace", trace.TRACE.of(handout.id)),
        Button("Delete", _delete.of(handout.id), "danger"),
        NEW,
    ]
    return replace(shown, title="Your handout", fields=fields, controls=controls)


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return screen(game, _chosen(game, game.filled.text()))


@button("handout.give-form")
def _ask_whom(game: Game, handout_id: str) -> Form:
    questions = [
        Question("to", "To", "Codenames, a cell, everyone or table", limit=1000),
        Question("at", "When", "Such as 2 hours or Friday 9:00. Empty is now", required=False),
    ]
    return Form(f"Give {_chosen(game, handout_id).title}", questions, _give.of(handout_id))


@button("handout.give")
def _give(game: Game, handout_id: str) -> Notice:
    return give(game, _chosen(game, handout_id), game.filled.text("to"), game.filled.text("at"))


@button("handout.edit")
def _edit(game: Game, handout_id: str) -> Form:
    return form("Edit the handout", _chosen(game, handout_id), _save.of(handout_id))


@button("handout.save")
def _save(game: Game, handout_id: str) -> Notice:
    old, filled = _chosen(game, handout_id), game.filled
    new = rewritten(game, old, filled.text("title"), filled.text("text"), filled.files)
    _check_title(game, new)
    game.topics.add(PREPARATION)
    note = "Folders now show this. Messages already sent stay as they were."
    return replace(screen(game, game.add(new)), text=note, in_place=True)


@button("handout.delete")
def _delete(game: Game, handout_id: str) -> Notice:
    handout = _chosen(game, handout_id)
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


def _chosen(game: Game, handout_id: str) -> Handout:
    game.require_gm("do that with a handout")
    return game.need(Handout, handout_id)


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

"""An agent's folder: reading a handout, passing it on, and doctoring it on the way."""

from dataclasses import replace
from typing import Annotated

from bot.rules.features.handouts import announcements, drops, folder, making
from bot.rules.features.handouts.models import LONGEST_TEXT, Copy, Handout, Way
from bot.rules.features.mail import addressees, writing
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import (
    Button,
    File,
    Menu,
    Notice,
    Option,
    Reply,
    menus,
)
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import plain, quote

MOST_FORGERIES = 20  # by one agent
_OPEN = declare("handout.read")


def _readers(game: Game) -> list[str]:
    return writing.agents_and_cells(game) if game.agent else addressees.suggestions(game)


Readers = Annotated[str, Arg(suggest=_readers, several=True, free=True)]


@move("handout list", call=writing.FOLDER, label="Handouts", rank=82)
def show(game: Game) -> Notice:
    """Open your folder of handouts

    acting_as: GM: whose folder; by default, every handout and who holds it
    """
    if game.agent is None:
        return making.show(game)
    mine = folder.held_by(game, game.agent.id)
    lines = [f"• {plain(label)}{' (unique)' if c.unique else ''}" for label, c in mine.items()]
    options = [Option(copy.id, label) for label, copy in mine.items()]
    controls: list[Button | Menu] = [
        *menus("Read a handout", _OPEN, options),
        drops.collect.button("Try a passphrase"),
    ]
    return Notice("\n".join(lines) or "It is empty.", "Your folder", controls=controls)


@move("handout read", when=folder.titles)
def read(game: Game, title: folder.Title) -> Notice:
    """Read one of your handouts

    title: Which one
    """
    if game.agent is None:
        return making.screen(game, folder.find(game, title))
    mine = folder.held_by(game, game.agent.id)
    return look.rule(game, mine[pick(title, mine, "handout in your folder")])


@move("handout give", when=folder.titles)
def give(game: Game, title: folder.Title, to: Readers, at: announcements.When = "") -> Notice:
    """Pass on a handout

    title: Which one
    to: Codenames or a cell; the GM can also say everyone or table
    at: GM: later, such as 2 hours or Friday 9:00
    """
    if game.agent is None:
        return making.give.rule(game, folder.find(game, title), to, at)
    if at:
        raise Refusal("Only the GM's own handouts can wait for a time.")
    return _pass_on(game, folder.own_copy(game, title), to)


@move("handout forge", by="agent", when=folder.titles)
def forge(game: Game, copy: folder.Own) -> Reply:
    """Pass on a doctored copy, which only the GM sees through

    title: Which one
    """
    return _doctor.of(copy.id).run(game)


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return look.rule(game, folder.still_held(game, game.filled.text()))


@move("handout.pass-form", title=lambda g, copy: f"Pass on {folder.handout_of(g, copy).title}")
def _pass(
    game: Game, copy: folder.Held, to: Readers, text: Annotated[str, Arg(LONGEST_TEXT)] = ""
) -> Notice:
    """Pass it on

    to: Codenames, or one of your cells
    text (A note with it): Its readers get it as mail
    """
    return _pass_on(game, copy, to, text)


@move("handout.doctor", shows=lambda game, copy: vars(folder.handout_of(game, copy)))
def _doctor(
    game: Game,
    copy: folder.Held,
    title: making.Title,
    to: Readers,
    text: making.Text = "",
    files: File | None = None,
) -> Notice:
    """Pass on a doctored copy

    title: What its readers will call it
    to: Codenames, or one of your cells
    text: What it says
    files (Another picture or file): In place of its own
    """
    me = game.me
    if len(game.all(Handout, lambda each: each.forger == me.id)) >= MOST_FORGERIES:
        raise Refusal(f"An agent makes {MOST_FORGERIES} forgeries at most.")
    model = folder.handout_of(game, copy)
    fake = making.rewritten(game, model, title, text, files)
    marks = {"forger": me.id, "forged_from": model.original_id, "unique": copy.unique}
    fake = game.add(fake.model_copy(update={"id": "", "order": 0, **marks}))
    fields = [
        (f"Made from: {plain(model.title)}", quote(model.text)),
        (f"Passed on as: {plain(fake.title)}", quote(fake.text)),
    ]
    game.log(Notice(title="A forgery", fields=fields))
    sent = _enclose(game, fake, copy.unique, to, "", "forgery")
    return replace(sent, text="It passes for the real one. Only the GM knows.")


def _pass_on(game: Game, copy: Copy, to: str, note: str = "") -> Notice:
    if copy.unique:
        game.rules.check_parting(game, game.me)
        if note and game.rules.fewest_recipients(game, game.me) > 1:
            raise Refusal("You cannot write to one agent alone. Pass it on without a note.")
    sent = _enclose(game, folder.handout_of(game, copy), copy.unique, to, note, "gift")
    if copy.unique:
        game.remove(copy)
    return replace(sent, text="It has left your folder." if copy.unique else "You keep your own.")


def _enclose(game: Game, handout: Handout, unique: bool, to: str, note: str, way: Way) -> Notice:
    """It goes by mail, so whatever reads mail reads it too."""
    me, (recipients, cell) = game.me, writing.read_addressee(game, to)
    if GM in recipients:
        raise Refusal("The GM has every handout. Name an agent or one of your cells.")
    if unique and (cell or recipients[1:]):
        raise Refusal(f"{plain(handout.title)} is unique, so it goes to one agent.")
    hands_over = unique and way == "gift"  # it leaves the giver, so no block can stop it
    for recipient in recipients:
        if hands_over or not game.is_blocked_by(game.need(Agent, recipient)):
            folder.acquire(game, handout, me.id, recipient, way, unique=unique)
    for mole in game.all(Agent, lambda agent: cell and agent.id in cell.moles and agent.in_play):
        if not game.is_blocked_by(mole):
            folder.acquire(game, handout, me.id, mole.id, "mole")
    enclosed = folder.enclosure(handout, unique)
    writing.post(game, recipients, note, cell=cell, enclosed=enclosed, hands_over=hands_over)
    return Notice(title=f"{plain(handout.title)} went to {game.names_of(recipients)}")


@move("handout.look")
def look(game: Game, copy: folder.Held) -> Notice:
    """Read a handout"""
    shown = folder.shown(folder.handout_of(game, copy), copy.unique)
    controls = [
        Button("Pass it on", _pass.of(copy.id), "primary"),
        Button("Doctor a copy", _doctor.of(copy.id)),
        Button("Leave in a dead drop", drops.leave.of(copy.id)),
    ]
    return replace(shown, title="From your folder", controls=[*controls, *shown.controls])

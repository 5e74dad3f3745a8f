"""An agent's folder: reading a handout, passing it on, and doctoring it on the way."""

from dataclasses import replace

from bot.rules.features.handouts import drops, folder, making
from bot.rules.features.handouts.models import Copy, Handout, Way
from bot.rules.features.mail import writing
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Menu, Notice, Option, Question, menus
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import plain, quote

MOST_FORGERIES = 20  # by one agent
_OPEN = declare("handout.read")


@button(writing.FOLDER)
def show(game: Game) -> Notice:
    if game.agent is None:
        return making.show(game)
    mine = folder.held_by(game, game.agent.id)
    lines = [f"• {plain(label)}{' (unique)' if c.unique else ''}" for label, c in mine.items()]
    options = [Option(copy.id, label) for label, copy in mine.items()]
    controls: list[Button | Menu] = [*menus("Read a handout", _OPEN, options), drops.COLLECT]
    return Notice("\n".join(lines) or "It is empty.", "Your folder", controls=controls)


def titles(game: Game) -> list[str]:
    mine = folder.held_by(game, game.agent.id) if game.agent else {}
    return list({**mine, **(folder.every(game) if game.is_gm else {})})


def read(game: Game, title: str) -> Notice:
    if game.agent is None:
        return making.screen(game, folder.find(game, title))
    mine = folder.held_by(game, game.agent.id)
    return _screen(game, mine[pick(title, mine, "handout in your folder")])


def give(game: Game, title: str, to: str, at: str | None = None) -> Notice:
    if game.agent is None:
        return making.give(game, folder.find(game, title), to, at)
    if at:
        raise Refusal("Only the GM's own handouts can wait for a time.")
    return _pass_on(game, folder.own_copy(game, title), to)


def forge(game: Game, title: str) -> Form:
    return _doctor(game, folder.own_copy(game, title).id)


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return _screen(game, folder.still_held(game, game.filled.text()))


@button("handout.pass-form")
def _ask_whom(game: Game, copy_id: str) -> Form:
    handout = folder.handout_of(game, folder.still_held(game, copy_id))
    note = Question("text", "A note with it", required=False, long=True)
    return Form(f"Pass on {handout.title}", [_whom(), note], _passed.of(copy_id))


@button("handout.pass")
def _passed(game: Game, copy_id: str) -> Notice:
    copy = folder.still_held(game, copy_id)
    return _pass_on(game, copy, game.filled.text("to"), game.filled.text("text"))


@button("handout.doctor")
def _doctor(game: Game, copy_id: str) -> Form:
    handout = folder.handout_of(game, folder.still_held(game, copy_id))
    return making.form("Pass on a doctored copy", handout, _doctored.of(copy_id), _whom())


@button("handout.forge")
def _doctored(game: Game, copy_id: str) -> Notice:
    """A unique one's forger keeps the real thing."""
    copy, me, filled = folder.still_held(game, copy_id), game.me, game.filled
    if len(game.all(Handout, lambda each: each.forger == me.id)) >= MOST_FORGERIES:
        raise Refusal(f"An agent makes {MOST_FORGERIES} forgeries at most.")
    model = folder.handout_of(game, copy)
    fake = making.rewritten(game, model, filled.text("title"), filled.text("text"), filled.files)
    marks = {"forger": me.id, "forged_from": model.original_id, "unique": copy.unique}
    fake = game.add(fake.model_copy(update={"id": "", "order": 0, **marks}))
    fields = [
        (f"Made from: {plain(model.title)}", quote(model.text)),
        (f"Passed on as: {plain(fake.title)}", quote(fake.text)),
    ]
    game.log(Notice(title="A forgery", fields=fields))
    sent = _enclose(game, fake, copy.unique, filled.text("to"), "", "forgery")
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
    for recipient in recipients:
        folder.acquire(game, handout, me.id, recipient, way, unique=unique)
    for mole in game.all(Agent, lambda agent: cell and agent.id in cell.moles and agent.in_play):
        folder.acquire(game, handout, me.id, mole.id, "mole")
    writing.post(game, recipients, note, cell=cell, enclosed=folder.enclosure(handout, unique))
    return Notice(title=f"{plain(handout.title)} went to {game.names_of(recipients)}")


def _screen(game: Game, copy: Copy) -> Notice:
    shown = folder.shown(folder.handout_of(game, copy), copy.unique)
    controls = [
        Button("Pass it on", _ask_whom.of(copy.id), "primary"),
        Button("Doctor a copy", _doctor.of(copy.id)),
        Button("Leave in a dead drop", drops.ask_passphrase.of(copy.id)),
    ]
    return replace(shown, title="From your folder", controls=[*controls, *shown.controls])


def _whom() -> Question:
    return Question("to", "To", "Codenames, or one of your cells", limit=1000)

"""Listening in: wire taps and Personal file bugs. Whoever is overheard notices nothing."""

from dataclasses import replace
from typing import Annotated

from bot.api import GM, Agent, Arg, Entity, Game, Mail, Notice, Other, Refusal, folder, move, quote
from bot.api import writing
from bot.rules.crosses.cases import leads
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.happenings import Read
from bot.rules.crosses.intelligence.matching import mentions
from bot.rules.crosses.models import INTELLIGENCE, Mission
from bot.rules.crosses.sheet import SpySheet


class Tap(Entity):
    KIND = "crosses-tap"
    TOPIC = "tap"
    tapper: str
    target: str
    free: bool
    live: bool = True  # a dead one stays on its owner's list, or the list would betray its end


def plant(game: Game, tapper: Agent, target: Agent, *, free: bool) -> None:
    tap_id = f"{tapper.id}:{target.id}:{'free' if free else 'wire'}"
    game.add(Tap(id=tap_id, tapper=tapper.id, target=target.id, free=free))


def live(game: Game) -> list[Tap]:
    living = {agent.id for agent in game.all(Agent, lambda agent: agent.in_play)}
    return game.all(Tap, lambda tap: tap.live and {tap.tapper, tap.target} <= living)


def planted_by(game: Game, tapper: Agent) -> list[Tap]:
    return game.all(Tap, lambda tap: tap.tapper == tapper.id)


def destroy_on(game: Game, target: Agent) -> None:
    for tap in game.all(Tap, lambda tap: tap.target == target.id):
        tap.live = False


def end_with(game: Game, mission: Mission) -> None:
    """It is completed. Each ordinary tap on its holder came from it, or awaited it."""
    for tap in game.all(Tap, lambda tap: tap.target == mission.holder and not tap.free):
        tap.live = False


def _tappers(game: Game) -> list[str]:
    return [game.name_of(tap.tapper) for tap in live(game)]


def _tapped(game: Game) -> list[str]:
    tapper = game.named(game.filled.text("tapper"))
    return [game.name_of(tap.target) for tap in live(game) if not tapper or tap.tapper == tapper.id]


Tapper = Annotated[Other, Arg(suggest=_tappers)]


@move("handler untap", by="gm", when=live)
def cut(game: Game, tapper: Tapper, target: Annotated[Other, Arg(suggest=_tapped)]) -> Notice:
    """End a wire tap without telling anyone

    tapper: Who listens
    target: Who is tapped
    """
    found = [tap for tap in planted_by(game, tapper) if tap.live and tap.target == target.id]
    if not found:
        raise Refusal(f"{tapper.codename} has no live tap on {target.codename}.")
    for tap in found:
        tap.live = False
    return Notice(f"{tapper.codename}'s tap on {target.codename} is dead. Neither was told.")


def bugged_by(game: Game, text: str) -> list[Agent]:
    """Those whom the text names, and whose Personal file bug therefore picks it up."""
    sheets = game.all(SpySheet, lambda sheet: sheet.items.personal_file_bug and sheet.approved)
    owners = (game.need(Agent, sheet.id) for sheet in sheets)
    return [owner for owner in owners if owner.in_play and mentions(text, owner.codename)]


def intercept(game: Game, mail: Mail) -> None:
    """A bug hears an agent ask anyone, the GM too. A tap hears only mail to other agents."""
    if mail.sender == GM or not game.need(Agent, mail.sender).in_play:
        return
    readers = mail.recipients
    enclosed = [mail.enclosed.title, mail.enclosed.text] if mail.enclosed else []
    named = bugged_by(game, " ".join([mail.text, *enclosed]))
    devices = {agent.id: "Personal file bug" for agent in named}
    if readers != [GM]:
        devices |= {tap.tapper: "Wire tap" for tap in live(game) if tap.target == mail.sender}
    if not devices:
        return
    route = f"{game.name_of(mail.sender)} to {game.names_of(readers)}"
    copy = Notice(quote(mail.text), files=mail.files, cover=INTELLIGENCE)
    if mail.enclosed:
        copy = writing.enclosing(copy, mail.enclosed.model_copy(update={"unique": False}))
    for listener, device in devices.items():
        if listener not in (mail.sender, *readers):
            agent = game.need(Agent, listener)
            folder.intercept(game, mail, agent)
            game.emit(Read(agent, " ".join([mail.text, *enclosed]), game.need(Agent, mail.sender)))
            controls = [reports.report_button(mail, agent), *copy.controls]
            controls = [*leads.buttons(game, agent)] if game.campaign.solo else controls
            game.tell(agent, replace(copy, title=f"{device}: {route}", controls=controls))

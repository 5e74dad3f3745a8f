"""A campaign whose server the bot has left: two warnings, and then it expires."""

from dataclasses import replace
from datetime import timedelta

from bot.rules.features.gm import sessions
from bot.rules.features.people.privacy import DAYS_WITHOUT_A_SERVER
from bot.rules.kernel import timers
from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import Agent, Visitor
from bot.rules.kernel.events import Paused
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import plain, timestamp
from bot.rules.kernel.timers import Appointment

KEPT = timedelta(days=DAYS_WITHOUT_A_SERVER)
LAST_WARNING = timedelta(days=7)  # it always has this long, however late an outage makes it
_KEY = "stranded"


def begin(game: Game) -> bool:
    """Returns whether that is news."""
    campaign = game.campaign
    if campaign.stranded:
        return False
    campaign.stranded = "waiting"
    if campaign.status == "running":
        campaign.status, campaign.stopped_at = "paused", game.real_now
        game.emit(Paused())
    sessions.suspend(game, "I was out of the server.")
    game.add(Appointment(id=_KEY, due=game.real_now + KEPT - LAST_WARNING, call=_warn_again.of()))
    _warn(game, KEPT)
    return True


def put_off(game: Game) -> None:
    """Discord would not say whether the bot is in the server."""
    game.campaign.stranded = "waiting"
    game.add(Appointment(id=_KEY, due=game.real_now + timedelta(days=1), call=_expire.of()))


def end(game: Game) -> None:
    if game.campaign.stranded:
        clear(game)
        text = "Nothing is deleted."
        text += " `/campaign resume` starts the clocks." if game.campaign.status == "paused" else ""
        notice = Notice(text, f"I am back with {plain(game.campaign.name)}")
        game.alert_gms(notice)
        if game.campaign.status != "ended":
            game.announce(notice)


def clear(game: Game) -> None:
    if game.campaign.stranded:
        game.campaign.stranded = ""
        timers.call_off(game, _KEY)
        sessions.take_up(game)


@step("stranded.warn")
def _warn_again(game: Game) -> None:
    game.topics.add("final")
    game.add(Appointment(id=_KEY, due=game.real_now + LAST_WARNING, call=_expire.of()))
    _warn(game, LAST_WARNING, is_last=True)


@step("stranded.expire")
def _expire(game: Game) -> None:
    game.campaign.stranded = "expired"


def _warn(game: Game, left: timedelta, *, is_last: bool = False) -> None:
    """By DM, which arrives only while they share another server with the bot."""
    notice = Notice(
        f"I am no longer in its server. Unless I am invited back, I delete all that I store for it "
        f"on {timestamp(game.real_now + left, 'D')}.",
        f"{plain(game.campaign.name)} will be deleted",
    )
    keep = " **Export** keeps it, and `/campaign import` continues it in any server."
    export = command("Export", "campaign export", style="primary")
    game.alert_gms(replace(notice, text=notice.text + keep, controls=[export]))
    players = {a.user_id: a for a in game.peek(Agent) if a.user_id and a.status != "left"}
    founders = {e.user_id for e in game.peek(Visitor) if e.founded and game.campaign.run_by_bot}
    dossier = [command("Download my dossier", "campaign dossier")]
    for user_id in sorted(filter(None, founders if is_last else {*founders, *players})):
        own = replace(notice, controls=dossier if user_id in players else [])
        game.tell_person(user_id, own, mirrored=user_id in founders)

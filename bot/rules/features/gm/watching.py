"""Spectators: asking, the GM's leave, and stopping. The engine makes their copies."""

from dataclasses import replace
from datetime import timedelta
from typing import Literal, TypeAlias

from bot.rules.features.people import characters, joining, privacy, roster
from bot.rules.kernel import accounts, approvals
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import PRIVATE, Agent, Visitor
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Item, Notice, screen
from bot.rules.kernel.reading import pick
from bot.rules.kernel.safety import Restraint
from bot.rules.kernel.text import plain

Wish: TypeAlias = Literal["public", "everything"]
MOST_SPECTATORS = 10  # with those who have asked. Each costs a DM for every message.
ASK_AGAIN = timedelta(days=1)
_ROLE = "watch"
_VIEWS = {"public": "public play", "everything": "everything"}
_NOTICE = (
    "You can change nothing, and can stop whenever you like. It takes the leave of {lead}, who "
    "sees your account.\n\n"
    "• **Public play:** I DM you, silently, what I post at the table.\n"
    "{everything}"
    "• **I store** your Discord ID and what I send you, on the machine of whoever hosts me. "
    "`/campaign forget` erases you."
)
_EVERYTHING = (
    "• **Everything:** also the agents' mail and secret moves from now on, but nothing that was "
    "promised to stay with the GM. The players are told that someone watches. **You can then "
    "never play in this campaign,** in any season: I keep a keyed hash of your ID for that. "
    "Keep what you read to yourself.\n"
)
_WATCHED = (
    "From now on, someone who can never play here reads the agents' mail and secret moves. They "
    "do not get what you write to the GM, your notes, private rooms and fields, or which account "
    "plays which agent."
)


@button("watch.open", guests=True)
def show(game: Game) -> Notice:
    """A spectator's own standing, the list for whoever gives leave, or else the notice."""
    _check_campaign(game)
    visitor = joining.visitor_of(game, game.cause.user_id)
    if visitor and visitor.asks_to_watch:
        text = "I will DM you the answer."
        return Notice(text, "You have asked to watch", controls=[Button("Withdraw", stop.of())])
    if visitor and visitor.watches and not _plays(game, visitor.user_id):
        more = [_asking("everything")] if visitor.watches == "public" else []
        text = f"You follow {_VIEWS[visitor.watches]}, in your DMs."
        text += f"\n\n{_EVERYTHING}" if more else ""
        return Notice(text, "You are watching", controls=[_stop_button(), *more])
    if game.leads:
        return _list(game)
    _check_may_watch(game, game.cause.user_id)
    text = _NOTICE.format(lead=_lead(game), everything=_EVERYTHING)
    controls = [_asking("public"), _asking("everything"), privacy.BUTTON]
    return Notice(text, f"Watch {plain(game.campaign.name)}?", controls=controls, plain=True)


@button("watch.ask", guests=True)
def _ask(game: Game, typed: str) -> Notice:
    user_id = game.cause.user_id
    wish: Wish = "public" if pick(typed, _VIEWS, "view") == "public" else "everything"
    _begin(game)
    _check_may_watch(game, user_id)
    visitor = joining.note_visitor(game, user_id)
    if visitor.asks_to_watch or visitor.watches in (wish, "everything"):
        return show(game)
    if visitor.turned_away_at and game.real_now - visitor.turned_away_at < ASK_AGAIN:
        raise Refusal("You have had an answer today. You can ask again tomorrow.")
    if game.leads:
        raise Refusal("You decide who watches, so you cannot be a spectator yourself.")
    if len([each for each in _audience(game) if each is not visitor]) >= MOST_SPECTATORS:
        raise Refusal(f"A campaign has room for {MOST_SPECTATORS} spectators, and that is taken.")
    game.can_flood = True
    visitor.asks_to_watch, visitor.consented_at = wish, game.real_now
    request = Notice(_request(visitor), "Someone asks to watch")
    yes, no = (_decide.of(visitor.id, wish, verdict) for verdict in (True, False))
    if game.campaign.run_by_bot:
        controls = [Button("Approve", yes, "success"), Button("Reject", no, "danger")]
        _tell_founder(game, visitor, replace(request, controls=controls))
    else:
        approvals.ask(game, visitor, request, approve=yes, reject=no, role=_ROLE)
    return Notice(f"I have asked {_lead(game)}, and will DM you the answer.", in_place=True)


@button("watch.decide")
def _decide(game: Game, visitor_id: str, wish: str, is_allowed: bool) -> Notice:
    game.require_lead("let someone watch")
    _begin(game)
    visitor = game.need(Visitor, visitor_id)
    if not (visitor.user_id and wish and visitor.asks_to_watch == wish):
        raise Refusal("That request is no longer open.")
    name, view = plain(game.campaign.name), visitor.asks_to_watch
    if not is_allowed:
        _close_request(game, visitor, "Rejected.")
        visitor.turned_away_at = game.real_now
        game.tell_person(visitor.user_id, Notice("The answer is no.", f"Watching {name}"))
        return Notice("They have been told.")
    if visitor.user_id == game.cause.user_id:
        raise Refusal("Someone else must give you leave.")
    if _plays(game, visitor.user_id) or visitor.user_id in game.campaign.gms:
        raise Refusal("They have a part in the game now, so they cannot watch.")
    _close_request(game, visitor, "Approved.")
    if view == "everything":
        _let_see_everything(game, visitor, visitor.user_id)
    visitor.watches = view
    text = f"{_VIEWS[view].capitalize()} arrives here from now on. `/campaign watch` stops it."
    welcome = Notice(text, f"You are watching {name}", controls=[_stop_button()])
    game.tell_person(visitor.user_id, welcome)
    return Notice(f"<@{visitor.user_id}> follows {_VIEWS[view]}. `/campaign watch` can end that.")


@button("watch.stop", guests=True)
def stop(game: Game) -> Notice:
    visitor = joining.visitor_of(game, game.cause.user_id)
    if not (visitor and (visitor.watches or visitor.asks_to_watch)):
        raise Refusal("You are not watching this campaign.")
    _begin(game)
    game.is_between_us = True
    game.tell_gms(Notice(f"<@{visitor.user_id}> has stopped watching."))
    let_go(game, visitor)
    return Notice("You have stopped. `/campaign forget` erases what I keep of you.", in_place=True)


@button("watch.end")
def _send_away(game: Game, visitor_id: str) -> Notice:
    game.require_lead("send a spectator away")
    _begin(game)
    visitor = game.need(Visitor, visitor_id)
    if not visitor.watches:
        raise Refusal("They are no longer watching.")
    let_go(game, visitor)
    visitor.turned_away_at = game.real_now
    title = f"You no longer watch {plain(game.campaign.name)}"
    game.tell_person(visitor.user_id, Notice("Your leave has been taken back.", title))
    return Notice(f"<@{visitor.user_id}> gets nothing more.")


def let_go(game: Game, visitor: Visitor) -> None:
    _close_request(game, visitor, approvals.WITHDRAWN)
    visitor.watches = ""


def drop(game: Game, user_ids: set[int]) -> None:
    """They have left the server, or are being forgotten."""
    for visitor in _audience(game):
        if visitor.user_id in user_ids:
            let_go(game, visitor)


def _let_see_everything(game: Game, visitor: Visitor, user_id: int) -> None:
    """Their dead agents leave for good, so that no rule or ruling can bring one back."""
    visitor.saw_everything = accounts.sealed(user_id, game.new_id() + game.new_id())
    joining.withdraw(game, user_id)
    if dead := game.first(Agent, lambda a: a.user_id == user_id and a.status != "left"):
        roster.dismiss(game, dead, "has left for good, to watch")
    if not any(each.watches == "everything" for each in _audience(game)):
        notice = Notice(_WATCHED, "A spectator sees everything")
        players = {a.user_id: a for a in game.all(Agent, lambda a: a.in_play and a.user_id)}
        for agent in players.values():
            game.tell(agent, notice, mirrored=False, sounds=True)
        game.announce(notice)


def _list(game: Game) -> Notice:
    def item(visitor: Visitor) -> Item:
        if wish := visitor.asks_to_watch:
            yes, no = (_decide.of(visitor.id, wish, verdict) for verdict in (True, False))
            return Item(
                "A request", _request(visitor), [Button("Approve", yes), Button("Reject", no)]
            )
        end = Button("Send away", _send_away.of(visitor.id))
        return Item(
            "A spectator", f"<@{visitor.user_id}> follows {_VIEWS[visitor.watches]}.", [end]
        )

    items = [item(each) for each in _audience(game)]
    text = "Anyone with no living agent can ask to watch, with `/campaign watch`."
    return screen(show.of(), "Spectators" if items else "Nobody is watching", text, items)


def _request(visitor: Visitor) -> str:
    text = f"<@{visitor.user_id}> asks to follow {_VIEWS[visitor.asks_to_watch]}."
    if visitor.asks_to_watch == "everything":
        text += (
            " They would read the agents' mail and secret moves, so allow only someone whom you "
            "trust to keep quiet. They could never play here, and the players would be told."
        )
    return text


def _close_request(game: Game, visitor: Visitor, note: str) -> None:
    approvals.withdraw(game, visitor, _ROLE, note)
    if visitor.asks_to_watch and game.campaign.run_by_bot:
        closed = Notice(f"{_request(visitor)}\n\n*{note}*", "Someone asked to watch")
        _tell_founder(game, visitor, closed)
    visitor.asks_to_watch = ""


def _tell_founder(game: Game, about: Visitor, notice: Notice) -> None:
    """Once the founder has gone, any player finds the request in `/campaign watch`."""
    card = f"watch:{about.id}:{about.consented_at:%Y%m%d%H%M%S}"
    for founder in game.all(Visitor, lambda each: each.founded and each.user_id):
        game.tell_person(
            founder.user_id, replace(notice, card=card), mirrored=bool(notice.controls)
        )


def _begin(game: Game) -> None:
    """No undo takes back what someone has seen, and no debrief says who watched."""
    _check_campaign(game)
    game.allow("paused", "ended")
    game.topics |= {"final", PRIVATE}
    game.skip_log()


def _check_campaign(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("A solo game has no spectators.")


def _check_may_watch(game: Game, user_id: int | None) -> None:
    if game.campaign.status == "ended":
        raise Refusal("This campaign has ended, so there is nothing to watch.")
    if _plays(game, user_id):
        raise Refusal("You play in this campaign. Watching is for those with no living agent.")
    barred = game.all(Agent, lambda agent: agent.barred)
    is_removed = any(each.removed and each.holds(user_id) for each in game.peek(Restraint))
    if is_removed or any(
        e.user_id == user_id or accounts.is_of(e.barred_account, user_id) for e in barred
    ):
        raise Refusal("You were removed from this campaign, so you cannot watch it.")


def _plays(game: Game, user_id: int | None) -> bool:
    return bool(characters.of(game, user_id))


def _audience(game: Game) -> list[Visitor]:
    return game.all(Visitor, lambda each: each.user_id and (each.watches or each.asks_to_watch))


def _lead(game: Game) -> str:
    return "the campaign's founder" if game.campaign.run_by_bot else "the GM"


def _asking(wish: Wish) -> Button:
    label = "Watch public play" if wish == "public" else "Watch everything"
    return Button(label, _ask.of(wish), "primary" if wish == "public" else "danger")


def _stop_button() -> Button:
    return Button("Stop watching", stop.of())

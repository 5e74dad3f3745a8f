"""Bodyguards: one to a ward, and only with their consent."""

from dataclasses import replace

from bot.api import Agent, Button, Game, Notice, Other, Refusal, button, move, shown
from bot.api import Item, screen, step
from bot.rules.clandestine.models import Protection
from bot.rules.clandestine.sheet import propose, report_same_player, tell_each


def guard_of(game: Game, ward_id: str) -> str:
    protection = game.get(Protection, ward_id)
    return protection.guard if protection and not protection.asked else ""


def involving(game: Game, agent_id: str) -> list[Protection]:
    return game.all(Protection, lambda protection: agent_id in (protection.id, protection.guard))


def describe(game: Game, protection: Protection) -> str:
    verb = "is asked to guard" if protection.asked else "guards"
    return f"{game.name_of(protection.guard)} {verb} {game.name_of(protection.id)}"


def _pair(game: Game, protection: Protection) -> Notice:
    return Notice(game.names_of([protection.guard, protection.id]))


@button("clandestine.guards")
def listing(game: Game) -> Notice:
    items = []
    for each in involving(game, game.me.id):
        is_ward = each.id == game.me.id
        label = "Dismiss my bodyguard" if is_ward else f"Leave {game.name_of(each.id)}"
        part = Button(label, shown.bind(_part.of(each.id), _pair(game, each)))
        items.append(Item(describe(game, each), "", [part]))
    ask = [] if game.get(Protection, game.me.id) else [arrange.button(style="primary")]
    text = "" if items else "You have no bodyguard and no ward."
    return screen(listing.of(), "Bodyguards", text, items, ask)


@move(
    "aa bodyguard",
    by="agent",
    when=lambda game: not game.get(Protection, game.me.id),
    label="Ask for a bodyguard",
    rank=30,
    asks=("guard",),
)
def arrange(game: Game, guard: Other | None = None) -> Notice:
    """Ask someone to guard you, or see and end such arrangements

    guard: Whom you ask
    """
    me = game.me
    if guard is None:
        return listing(game)
    if guard is me:
        raise Refusal("You cannot be your own bodyguard.")
    if old := game.get(Protection, me.id):
        raise Refusal(f"{describe(game, old)}. To end that first, run `/aa bodyguard` alone.")
    request = Notice(
        "You would roll perception for them in any room that you can open. If you notice the "
        "assassin, you face them in your ward's place, and an AA can kill you.",
        title=f"{me.codename} asks you to be their bodyguard",
    )
    protection = game.add(Protection(id=me.id, guard=guard.id, asked=True))
    propose(
        game, guard.id, request, protection, _agree.of(me.id), _part.of(me.id), _lapse.of(me.id)
    )
    return Notice(f"I have asked {guard.codename}, and will DM you the answer.")


def end(game: Game, protection: Protection) -> Notice:
    verb = "will not guard" if protection.asked else "no longer guards"
    game.remove(protection)
    text = f"{game.name_of(protection.guard)} {verb} {game.name_of(protection.id)}."
    exposed = [protection.id] if game.need(Agent, protection.id).in_play else []
    notice = Notice(text, title="Bodyguard")
    tell_each(game, [protection.id, protection.guard], notice, exposed)
    return notice


@step("clandestine.guard")
def _agree(game: Game, ward_id: str) -> None:
    protection = game.need(Protection, ward_id)
    protection.asked = False
    notice = Notice(f"{describe(game, protection)}.", title="Bodyguard")
    tell_each(game, [ward_id, protection.guard], notice, [ward_id])
    report_same_player(game, [ward_id, protection.guard], "A bodyguard and their ward")
    game.skip_log()


@step("clandestine.guard-lapses")
def _lapse(game: Game, ward_id: str) -> None:
    end(game, game.need(Protection, ward_id))


@button("clandestine.unguard")
def _part(game: Game, ward_id: str) -> Notice:
    own = [each for each in involving(game, game.me.id) if each.id == ward_id]
    if not own:
        raise Refusal("That has already ended.")
    shown.check(game, listing(game), _pair(game, own[0]))
    game.skip_log()
    return replace(end(game, own[0]), in_place=True)

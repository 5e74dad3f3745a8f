"""Everyone whom an agent knows of, and what they can try on each."""

from dataclasses import replace

from bot.api import Agent, Button, ById, Game, Item, Notice, Refusal, button, command, fold, move
from bot.api import plain, screen
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import gear
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import VERBS
from bot.rules.crosses.sheet import Kind, in_field, never, own_sheet
from bot.rules.crosses.wagers import attacks

WAGERS: dict[Kind, tuple[str, str]] = {
    "confuse": ("Confuse", "They answer their next mail truthfully, and for nothing."),
    "hack": ("Hack", "Read their files."),
    "theft": ("Rob", "Take an item, or a paper that you can name."),
    "combat": ("Kill", "You have the grounds."),
}
FAR = "The further your number is from theirs, the better. If it is close, they may see you."


@move("crosses.people", by="agent", needs=own_sheet, when=in_field, label="People", rank=19)
def show(game: Game) -> Notice:
    """See who else is in the city"""
    agents = [game.find_agent(name) for name in in_field(game)]
    items = [
        Item(each.codename, _about(game, each), [Button("Approach", approach.of(each.id))])
        for each in agents
    ]
    ask = [command("Ask someone", "spy ask", "agent", "~about")] if items else []
    text = "" if items else "Nobody else is here yet."
    return screen(show.of(), "People", text, items, first=ask)


def _about(game: Game, agent: Agent) -> str:
    part = loaded.part_of(game, agent) if loaded.is_overt(game, agent) else None
    about = plain(part.about) if part and part.about else "An agent."
    is_held = tally.total(game, agent, game.me)
    return f"{about}\n{tally.standing(game, agent, game.me)}" if is_held else about


@move("crosses.approach", by="agent", needs=own_sheet, when=never)
def approach(game: Game, other: ById) -> Notice:
    """Approach someone"""
    _check(game, other)
    items = [
        Item(*WAGERS[kind], wagers(game, other, kind))
        for kind in WAGERS
        if kind in attacks.kinds_open(game)
        if kind != "combat" or other in tally.killable(game, game.me)
    ]
    if paper := _paper_of(game, other):
        stealing = f"They are said to have “{plain(paper)}”."
        items = [replace(e, text=stealing) if e.name == WAGERS["theft"][0] else e for e in items]
    if tap := tap_button(game, other):
        items.append(Item("Tap", "Read the mail that they send.", [tap]))
    ask = command("Ask", "spy ask", "~about", style="primary", agent=other.id)
    text = f"{_about(game, other)}\n-# {FAR}"
    return screen(approach.of(other.id), other.codename, text, items, first=[ask])


def wagers(game: Game, other: Agent, kind: Kind) -> list[Button]:
    def button_for(number: int) -> Button:
        label = f"{VERBS[kind].capitalize()} with {number}"
        if kind == "theft" and not _paper_of(game, other):
            return attacks.attack.button(label, "~item", kind=kind, target=other.id, number=number)
        call = _wager.of(other.id, kind, number)
        return Button(label, call, "danger" if kind == "combat" else "secondary")

    return list(map(button_for, own_sheet(game).pair(kind)))


def _paper_of(game: Game, other: Agent) -> str:
    """One that their own mission's advice says that this NPC has."""
    case, job = loaded.case(game), loaded.job_of(game, assignments.current(game, game.me))
    if not (case and job and loaded.is_overt(game, other)):
        return ""
    held = (each.title for each in case.handouts if each.holder == loaded.role_of(game, other))
    return next((title for title in held if fold(title) in fold(job.advice)), "")


def tap_button(game: Game, other: Agent) -> Button | None:
    items = own_sheet(game).items
    if items.wire_tap and tally.total(game, other, game.me):
        return Button(f"Tap {other.codename}", _tap.of(other.id, "wire_tap"))
    free = Button(f"Tap {other.codename}", _tap.of(other.id, "free_wire_tap"))
    return free if items.free_wire_tap else None


@button("crosses.wager-on")
def _wager(game: Game, agent_id: str, kind: str, number: int) -> Notice:
    other = _check(game, game.need(Agent, agent_id))
    loot = f'"{_paper_of(game, other)}"' if kind == "theft" else ""
    return attacks.attack(game, kind, other.codename, number, loot)


@button("crosses.tap-on")
def _tap(game: Game, agent_id: str, item: str) -> Notice:
    other = _check(game, game.need(Agent, agent_id))
    if any(tap.target == other.id for tap in taps.planted_by(game, game.me)):
        raise Refusal(f"You have tapped {other.codename} already. `/spy use` places another.")
    return gear.use(game, item, other.codename)


def _check(game: Game, other: Agent) -> Agent:
    if other.codename not in in_field(game):
        raise Refusal("They are no longer in play.")
    return other

"""A combatant's turn: the actions that need no dice, and the buttons for what comes next."""

from collections.abc import Callable
from dataclasses import replace

from bot.rules.features import tracker
from bot.rules.kernel.calls import Call, button, declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Form, Menu, Notice, Option, Question, Reply
from bot.rules.kernel.reading import pick
from bot.rules.kernel.text import count, quote
from bot.rules.topsecret.combat.stance import points_left, spend, stance_of
from bot.rules.topsecret.models import Stance
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretTables

LONGEST_DEED = 200
ATTACK_FORM = declare("topsecret.attack-form")
ROLL_FORM = declare("topsecret.roll-form")
ACTIONS = {  # what each costs, and what it is for
    "Aim": ("aim", "Your next shot keeps its full die"),
    "Move": ("move", "Walk somewhere, leaving your cover"),
    "Run": ("run", "A small defence die until your next turn"),
    "Evade": ("simple", "A large defence die until your next turn"),
    "Take cover": ("simple", "A large defence die until you move"),
    "Light cover": ("simple", "A small defence die until you move"),
    "Close in": ("run", "Run to close range"),
    "Pull back": ("run", "Run to far range"),
    "Something else": ("simple", "Open a door, grab the case, shout a warning"),
}


def cost_of(game: Game, action: str) -> int:
    cost: int = getattr(TopSecretTables.of(game).costs, ACTIONS[action][0])
    return cost


def controls(game: Game) -> list[Button | Menu]:
    options = [
        Option(name, f"{name} · {cost_of(game, name)} AP", use)
        for name, (_, use) in ACTIONS.items()
    ]
    return [
        Button("Attack", ATTACK_FORM, "danger"),
        Button("Roll a task", ROLL_FORM),
        Menu("Aim, move or take cover", _act_from_menu.of(), options),
    ]


def panel(game: Game, agent: Agent, notice: Notice) -> Notice:
    """The notice, with the points that are left and the buttons to spend them."""
    left = f"{agent.codename} has **{count(points_left(game, agent), 'action point')}**."
    buttons = [*controls(game), tracker.end_turn_button(tracker.running(game))]
    return replace(notice, text=f"{notice.text}\n\n{left}".strip(), controls=buttons)


def go_on(game: Game, notice: Notice) -> Notice:
    """After a deed: offer the next, or end a turn that has no points left."""
    fight, agent = tracker.current(game), game.agent
    tracker.of(game).redraw(game)
    if not (fight and agent and agent.id in fight.acting):
        return notice
    if points_left(game, agent):
        return panel(game, agent, notice)
    tracker.of(game).end_turn(game)
    return replace(notice, text=f"{notice.text}\n\nNo action points are left, so the turn ends.")


def as_combatant(game: Game, again: Call, deed: Callable[[], Reply]) -> Reply:
    """The Administrator's press on the tracker is for the NPC whose turn it is."""
    fight = tracker.current(game)
    if game.agent is None and fight and fight.acting:
        acting = [game.need(Agent, agent_id) for agent_id in fight.acting]
        if len(acting) > 1 or not acting[0].is_npc:
            buttons = [Button(agent.codename, again, "primary", agent.id) for agent in acting]
            return Notice(title="For whom?", controls=buttons)
        game.agent = acting[0]
    return deed()


def act(game: Game, typed: str, deed: str | None = None) -> Reply:
    agent, action = game.me, pick(typed, ACTIONS, "action")
    deed = game.sign(deed or "")
    tracker.of(game).require_turn(game, agent)
    if action == "Something else" and not deed:
        question = Question("deed", "What do you do?", limit=LONGEST_DEED)
        return Form(f"A simple action: {cost_of(game, action)} AP", [question], _act_freely.of())
    if action == "Aim" and not sheet_of(game, agent).carried("ranged"):
        raise Refusal(f"{agent.codename} has no gun to aim.")
    spend(game, agent, cost_of(game, action), action)
    stance = stance_of(game, agent)
    _change(stance, action)
    if deed:
        game.announce(
            Notice(quote(deed), f"{tracker.public_name(game, agent)} acts"), game.table_id
        )
    now = f" Now {', '.join(stance.notes())}." if stance.notes() else ""
    game.log(Notice(f"{action}.{now}"))
    return go_on(game, Notice(f"**{action}**.{now}", in_place=True))


def _change(stance: Stance, action: str) -> None:
    before = stance.model_copy()
    if action in ("Move", "Run", "Evade", "Close in", "Pull back"):
        stance.cover, stance.aimed = "", False
    match action:
        case "Aim":
            stance.aimed = True
        case "Take cover":
            stance.cover = "cover"
        case "Light cover":
            stance.cover = "light cover"
        case "Evade":
            stance.gait = "evading"
        case "Move":
            stance.gait = stance.gait or "moving"
        case "Run" | "Close in" | "Pull back":
            stance.gait = "evading" if stance.gait == "evading" else "running"
            stance.far = stance.far if action == "Run" else action == "Pull back"
    if (
        action not in ("Move", "Run", "Close in", "Pull back", "Something else")
        and stance == before
    ):
        raise Refusal("That is already so, and needs no more action points.")


@button("topsecret.act-menu")
def _act_from_menu(game: Game) -> Reply:
    action = pick(game.filled.text(), ACTIONS, "action")
    return as_combatant(game, _act_as.of(action), lambda: act(game, action))


@button("topsecret.act")
def _act_as(game: Game, action: str) -> Reply:
    return act(game, action)


@button("topsecret.act-freely")
def _act_freely(game: Game) -> Reply:
    if not game.filled.text("deed"):
        raise Refusal("Say what you do.")
    return act(game, "Something else", game.filled.text("deed"))

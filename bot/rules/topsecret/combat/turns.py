"""A combatant's turn: the actions that need no dice, and the buttons for what comes next."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.api import MOST_OPTIONS, Agent, Button, Call, Form, Game, Menu, Notice, Option, Question
from bot.api import Refusal, Reply, board, button, cards, combatants, count, declare, moving, pick
from bot.api import quote, series, shown, sight, tracker
from bot.rules.topsecret.combat import ranges, stance
from bot.rules.topsecret.combat.stance import points_left, spend, stance_of
from bot.rules.topsecret.rolls import threads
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
    "Close in": ("run", "Run to close range with an opponent"),
    "Pull back": ("run", "Run to far range"),
    "Something else": ("simple", "Open a door, grab the case, shout a warning"),
}
_MOVING = ("Move", "Run", "Close in", "Pull back")
_SHELTERING = ("Take cover", "Light cover")


def cost_of(game: Game, action: str) -> int:
    cost: int = getattr(TopSecretTables.of(game).costs, ACTIONS[action][0])
    return cost


def controls(game: Game) -> list[Button | Menu]:
    """A map has its own button for moving, and its own cover."""
    on_map = board.shown(game) is not None
    options = [
        Option(name, f"{name} · {cost_of(game, name)} AP", use)
        for name, (_, use) in ACTIONS.items()
        if not (on_map and name in (*_MOVING, *_SHELTERING))
    ]
    label = "Aim, evade or act" if on_map else "Aim, move or take cover"
    return [
        Button("Attack", ATTACK_FORM, "danger"),
        Button("Roll a task", ROLL_FORM),
        Menu(label, shown.bind(_act_from_menu.of(), _turn(game)), options),
    ]


def _turn(game: Game) -> Notice:
    """Whose it is, as the table knows it. It stays the same while any of them still acts."""
    fight = tracker.current(game)
    place = fight and next((each for each in fight.combatants if each.turn == "acting"), None)
    if not (fight and place):
        return Notice("It is nobody's turn.")
    sharing = tracker.of(game).sharing_a_turn(fight, place)
    names = series(tracker.public_name(game, game.need(Agent, e.agent_id)) for e in sharing)
    return Notice(f"Round {fight.round}: the turn of {names}.")


def check(game: Game, agents: Sequence[Agent]) -> None:
    """Refuse a control of `stance.bind`, if they have spent points since or the fight moved on."""
    shown.check(game, _with_controls(game, stance.means(game, agents)))


def _with_controls(game: Game, notice: Notice) -> Notice:
    fight = tracker.current(game)
    can_act = fight and (game.agent is None or game.agent.id in fight.acting)
    return (
        replace(notice, controls=cards.turn_controls(game, fight)) if fight and can_act else notice
    )


def panel(game: Game, agent: Agent, notice: Notice) -> Notice:
    """The notice, with the points that are left and the buttons to spend them."""
    left = f"{agent.codename} has **{count(points_left(game, agent), 'action point')}**."
    buttons = cards.turn_controls(game, tracker.running(game))
    return replace(notice, text=f"{notice.text}\n\n{left}".strip(), controls=buttons)


def go_on(game: Game, notice: Notice, agents: Sequence[Agent] = ()) -> Notice:
    """After a deed of the actor, or of these: offer the next, or end a turn with no points left."""
    tracker.of(game).redraw(game, public=not (game.agent and stance.is_unseen(game, game.agent)))
    acting = [e for e in stance.acting(game) if (e in agents if agents else e is game.agent)]
    able = [agent for agent in acting if points_left(game, agent)]
    if spent := [agent for agent in acting if agent not in able]:
        tracker.of(game).finish_turn(game, spent)
    if able[1:]:
        left = series(f"{agent.codename} has {points_left(game, agent)} AP" for agent in able)
        buttons = cards.turn_controls(game, tracker.running(game))
        return replace(notice, text=f"{notice.text}\n\n{left}.", controls=buttons)
    if able:
        return panel(game, able[0], notice)
    if spent:
        ends = "No action points are left, so the turn ends."
        return replace(notice, text=f"{notice.text}\n\n{ends}", controls=())
    return notice


def as_combatant(
    game: Game, again: Call, deed: Callable[[], Reply], as_one: Call | None = None
) -> Reply:
    """The Administrator's press on the tracker is for the NPC whose turn it is.

    `as_one` does the deed for several, with one more argument, for `crew`.
    """
    acting = stance.acting(game)
    if game.agent or not acting:
        return deed()
    if len(acting) == 1 and acting[0].is_npc:
        game.agent = acting[0]
        return deed()
    buttons = []
    if as_one:
        npcs = [agent for agent in acting if agent.is_npc]
        groups = {name: npc for npc in npcs if (name := combatants.group_name(game, npc))}
        crews = {f"{name} ×{len(crew(game, npc.id))}": npc.id for name, npc in groups.items()}
        if len(crews) == 1 and crew(game, *crews.values()) == npcs:
            return as_one.of(*as_one.args, "").run(game)
        crews |= {"All NPCs together": ""} if npcs[1:] else {}
        buttons = [
            Button(label, replace(as_one, args=(*as_one.args, member_id)), "success")
            for label, member_id in crews.items()
        ]
    buttons += [Button(agent.codename, again, "primary", agent.id) for agent in acting]
    return Notice(title="For whom?", controls=buttons[:MOST_OPTIONS])


def crew(game: Game, member_id: str) -> list[Agent]:
    """Those of this NPC's group whose turn it is, or with no id all such NPCs."""
    game.require_gm("act for NPCs")
    npcs = [agent for agent in stance.acting(game) if agent.is_npc]
    if member_id:
        group = combatants.group_name(game, game.need(Agent, member_id))
        npcs = [npc for npc in npcs if combatants.group_name(game, npc) == group]
    if not npcs:
        raise Refusal("It is not their turn. The tracker shows whose it is.")
    return npcs


def act(game: Game, typed: str, deed: str | None = None, target: str | None = None) -> Reply:
    return _act(game, [game.me], pick(typed, ACTIONS, "action"), deed, target)


def _act(
    game: Game, agents: Sequence[Agent], action: str, deed: str | None, target: str | None
) -> Reply:
    first, deed = agents[0], game.sign(deed or "")
    tracker.of(game).require_turn(game, first)
    if sight.is_on_map(game, first) and action in (*_MOVING, *_SHELTERING):
        return _on_the_map(game, agents, action, deed, target)
    if question := _question(game, first, action, deed, target):
        title = "A simple action" if action == "Something else" else action
        call = stance.bind(game, _answered.of(action, _crew_id(game, agents)), agents)
        return Form(f"{title}: {cost_of(game, action)} AP", [question], call)
    lines, is_done = [], False
    for agent in agents:
        try:
            _perform(game, agent, action, target)
        except Refusal as refusal:
            lines.append(str(refusal))  # one who cannot keeps no other from it
        else:
            notes, is_done = ", ".join(ranges.notes(game, agent)), True
            who = f"{agent.codename} is now" if agents[1:] else "Now"
            lines += [f"{who} {notes}."] if notes else []
    if not is_done:
        raise Refusal(lines[0])
    _describe(game, agents, deed)
    game.log(Notice(" ".join([f"{action}.", *lines]) + (deed and f"\n{quote(deed)}")))
    return go_on(game, Notice(" ".join([f"**{action}**.", *lines]), in_place=True), agents)


def _crew_id(game: Game, agents: Sequence[Agent]) -> str:
    groups = {combatants.group_name(game, agent) for agent in agents}
    return agents[0].id if len(groups) == 1 and all(groups) else ""


def _describe(game: Game, agents: Sequence[Agent], deed: str) -> None:
    if deed:
        names = series(tracker.public_name(game, agent) for agent in agents)
        notice = Notice(quote(deed), f"{names} act{'' if agents[1:] else 's'}")
        threads.announce(game, notice, thread_id := threads.current(game))
        if thread_id == threads.BY_DM:
            game.tell(agents[0], notice)


def _on_the_map(
    game: Game, agents: Sequence[Agent], action: str, deed: str, target: str | None
) -> Reply:
    if action in _SHELTERING:
        raise Refusal(
            "On a map, cover depends on where you stand. **Move** lists the nearest, "
            "and **Evade** works anywhere."
        )
    _describe(game, agents, deed)
    if target is None:
        return board.MOVE.run(game)
    lengths = TopSecretTables.of(game).movement
    way = f"{'away from' if action == 'Pull back' else 'towards'} {target}"
    return moving.go(game, way, lengths.move if action == "Move" else lengths.run)


def _far_opponents(game: Game, agent: Agent) -> dict[str, Agent]:
    """Of the other side, unless all of those are close."""
    far = {
        name: other
        for name, other in stance.opponents(game).items()
        if stance.in_fight(game, other) and ranges.are_far_apart(game, agent, other)
    }
    return {name: other for name, other in far.items() if other.is_npc != agent.is_npc} or far


def _question(
    game: Game, agent: Agent, action: str, deed: str, target: str | None
) -> Question | None:
    if action == "Something else" and not deed:
        return Question(
            "deed", "What do you do?", threads.readers(threads.current(game)), limit=LONGEST_DEED
        )
    if action != "Close in" or target:
        return None
    far = _far_opponents(game, agent)
    spots = {ranges.spot_of(game, other) for other in far.values()}
    # Their own side is never the goal unasked, or a second tap would run back to it.
    if len(spots) < 2 and all(other.is_npc != agent.is_npc for other in far.values()):
        return None
    options = [Option(name, name, chosen=not number) for number, name in enumerate(far)]
    return Question("target", "On whom", options=options)


def _goal(game: Game, agent: Agent, target: str | None) -> Agent | None:
    if target is None:
        return next(iter(_far_opponents(game, agent).values()), None)
    goal = stance.find_opponent(game, target)
    if not stance.in_fight(game, goal):
        raise Refusal(f"{goal.codename} is not in this fight. The GM can add them.")
    return goal


def _is_far_from_all(game: Game, agent: Agent) -> bool:
    others = (game.need(Agent, each.agent_id) for each in tracker.running(game).combatants)
    return all(ranges.are_far_apart(game, agent, each) for each in others if each is not agent)


def _perform(game: Game, agent: Agent, action: str, target: str | None) -> None:
    own, goal = stance_of(game, agent), _goal(game, agent, target) if action == "Close in" else None
    if action == "Aim" and not sheet_of(game, agent).carried("ranged"):
        raise Refusal(f"{agent.codename} has no gun to aim.")
    is_so = {
        "Aim": own.aimed,
        "Take cover": own.cover == "cover",
        "Light cover": own.cover == "light cover",
        "Evade": own.gait == "evading" and not (own.cover or own.aimed),
        "Close in": not (goal and ranges.are_far_apart(game, agent, goal)),
        "Pull back": action == "Pull back" and _is_far_from_all(game, agent),
    }
    if is_so.get(action):
        raise Refusal(f"That is already so for {agent.codename}, and needs no more action points.")
    spend(game, agent, cost_of(game, action), action)
    if action in (*_MOVING, "Evade"):
        stance.break_cover(game, agent)
    match action:
        case "Aim":
            own.aimed = True
        case "Take cover":
            own.cover = "cover"
        case "Light cover":
            own.cover = "light cover"
        case "Evade":
            own.gait = "evading"
        case "Move":
            own.gait = own.gait or "moving"
        case "Run" | "Close in" | "Pull back":
            own.gait = "evading" if own.gait == "evading" else "running"
    if action == "Pull back":
        ranges.stand_off(game, agent)
    elif goal:
        ranges.close_in(game, agent, goal)


@button("topsecret.act-menu")
def _act_from_menu(game: Game) -> Reply:
    shown.check(game, _with_controls(game, _turn(game)))
    action, acting = pick(game.filled.text(), ACTIONS, "action"), stance.acting(game)
    again = stance.bind(game, _act_as.of(action), acting)
    as_one = stance.bind(game, _act_as_one.of(action), acting)
    return as_combatant(game, again, lambda: act(game, action), as_one)


@button("topsecret.act")
def _act_as(game: Game, action: str, *_: str) -> Reply:
    game.require_gm("act for others")
    check(game, stance.acting(game))
    return act(game, action)


@button("topsecret.act-as-one")
def _act_as_one(game: Game, action: str, *ids: str) -> Reply:
    """The last of `ids` is for `crew`."""
    npcs = crew(game, ids[-1])
    check(game, stance.acting(game))
    return _act(game, npcs, pick(action, ACTIONS, "action"), None, None)


@button("topsecret.act-freely")
def _answered(game: Game, action: str = "Something else", *ids: str) -> Reply:
    agents = [game.me] if game.agent else crew(game, "".join(ids[-1:]))
    check(game, agents)
    deed, target = game.filled.text("deed"), game.filled.text("target")
    if not (deed or target):
        raise Refusal("Say what you do.")
    return _act(game, agents, pick(action, ACTIONS, "action"), deed, target or None)

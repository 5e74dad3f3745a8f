"""A combatant's turn: the actions that need no dice, and the buttons for what comes next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, NamedTuple

from bot.api import MOST_OPTIONS, Agent, Arg, Button, Call, Form, Game, Menu, Notice, Option
from bot.api import Question, Refusal, Reply, board, button, cards, combatants, count, declare, move
from bot.api import moving, pick, quote, series, shown, sight, tracker
from bot.rules.topsecret.combat import ranges, stance
from bot.rules.topsecret.combat.stance import points_left, spend, stance_of
from bot.rules.topsecret.models import Cover, Gait
from bot.rules.topsecret.rolls import threads
from bot.rules.topsecret.sheet import sheet_of
from bot.rules.topsecret.tables import TopSecretTables

LONGEST_DEED = 200
ATTACK_FORM = declare("topsecret.attack-form")
ROLL_FORM = declare("topsecret.roll-form")


class Action(NamedTuple):
    name: str
    cost: str  # its key in the tables
    use: str
    gait: Gait = ""
    cover: Cover = ""

    def points(self, game: Game) -> int:
        return int(getattr(TopSecretTables.of(game).costs, self.cost))

    @property
    def is_for_the_map(self) -> bool:
        """A map has its own button for moving, and its own cover."""
        return self.gait in ("moving", "running") or bool(self.cover)


_ALL = (
    AIM := Action("Aim", "aim", "Your next shot keeps its full die"),
    MOVE := Action("Move", "move", "Walk somewhere, leaving your cover", "moving"),
    Action("Run", "run", "A small defence die until your next turn", "running"),
    EVADE := Action("Evade", "simple", "A large defence die until your next turn", "evading"),
    TAKE_COVER := Action("Take cover", "simple", "A large defence die until you move", "", "cover"),
    Action("Light cover", "simple", "A small defence die until you move", cover="light cover"),
    CLOSE_IN := Action("Close in", "run", "Run to close range with an opponent", "running"),
    PULL_BACK := Action("Pull back", "run", "Run to far range", "running"),
    OTHER := Action("Something else", "simple", "Open a door, grab the case, shout a warning"),
)
ACTIONS = {each.name: each for each in _ALL}
Chosen = Annotated[Action, Arg.among(lambda _: ACTIONS, "action")]
Deed = Annotated[str, Arg.prose(LONGEST_DEED, option="describe")]


def controls(game: Game) -> list[Button | Menu]:
    on_map = board.shown(game) is not None
    offered = (each for each in _ALL if not (on_map and each.is_for_the_map))
    options = [Option(e.name, f"{e.name} · {e.points(game)} AP", e.use) for e in offered]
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
    if fight and (game.agent is None or game.agent.id in fight.acting):
        return replace(notice, controls=cards.turn_controls(game, fight))
    return notice


def go_on(game: Game, notice: Notice, agents: Sequence[Agent] = ()) -> Notice:
    """After a deed of the actor, or of these: offer the next, or end a turn with no points left."""
    tracker.of(game).redraw(game, public=not (game.agent and stance.is_unseen(game, game.agent)))
    acting = [e for e in stance.acting(game) if (e in agents if agents else e is game.agent)]
    able = [agent for agent in acting if points_left(game, agent)]
    if spent := [agent for agent in acting if agent not in able]:
        tracker.of(game).finish_turn(game, spent)
    if able:
        left = f"{able[0].codename} has **{count(points_left(game, able[0]), 'action point')}**"
        if able[1:]:
            left = series(f"{agent.codename} has {points_left(game, agent)} AP" for agent in able)
        buttons = cards.turn_controls(game, tracker.running(game))
        return replace(notice, text=f"{notice.text}\n\n{left}.".strip(), controls=buttons)
    if spent:
        ends = "No action points are left, so the turn ends."
        return replace(notice, text=f"{notice.text}\n\n{ends}", controls=())
    return notice


def as_combatant(
    game: Game,
    again: Call,
    deed: Callable[[Game], Reply],
    as_one: Callable[[str], Call] | None = None,
) -> Reply:
    """The Administrator's press on the tracker is for the NPC whose turn it is.

    `as_one` gives the call that does the deed for a `crew`.
    """
    acting = stance.acting(game)
    if game.agent is None and len(acting) == 1 and acting[0].is_npc:
        game.agent = acting[0]
    if game.agent or not acting:
        return deed(game)
    buttons = []
    if as_one:
        npcs = [agent for agent in acting if agent.is_npc]
        groups = {name: npc for npc in npcs if (name := combatants.group_name(game, npc))}
        crews = {f"{name} ×{len(crew(game, npc.id))}": npc.id for name, npc in groups.items()}
        if len(crews) == 1 and crew(game, *crews.values()) == npcs:
            return as_one("").run(game)
        crews |= {"All NPCs together": ""} if npcs[1:] else {}
        buttons = [Button(label, as_one(member), "success") for label, member in crews.items()]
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


@move(
    "topsecret act",
    when=stance.has_turn,
    label="Describe an action",
    rank=13,
    asks=("action", "describe"),
)
def act(game: Game, action: Chosen, deed: Deed = "", target: stance.Target = "") -> Reply:
    """In a fight: aim, move, run, evade, take cover or do something else

    action: What you spend action points on
    describe: What you are seen to do. From a DM, only the GM reads it
    target: On whom you close in
    """
    return _act(game, [game.me], action, deed, target)


def _act(
    game: Game, agents: Sequence[Agent], action: Action, deed: str = "", target: str = ""
) -> Reply:
    first = agents[0]
    tracker.of(game).require_turn(game, first)
    if sight.is_on_map(game, first) and action.is_for_the_map:
        return _on_the_map(game, agents, action, deed, target)
    if question := _question(game, first, action, deed, target):
        title = "A simple action" if action is OTHER else action.name
        groups = {combatants.group_name(game, agent) for agent in agents}
        member_id = first.id if len(groups) == 1 and all(groups) else ""
        call = stance.bind(game, _answered.of(action.name, member_id), agents)
        return Form(f"{title}: {action.points(game)} AP", [question], call)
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
    game.log(Notice(" ".join([f"{action.name}.", *lines]) + (deed and f"\n{quote(deed)}")))
    return go_on(game, Notice(" ".join([f"**{action.name}**.", *lines]), in_place=True), agents)


def _describe(game: Game, agents: Sequence[Agent], deed: str) -> None:
    if deed:
        names = series(tracker.public_name(game, agent) for agent in agents)
        notice = Notice(quote(deed), f"{names} act{'' if agents[1:] else 's'}")
        threads.announce(game, notice, thread_id := threads.current(game))
        if thread_id == threads.BY_DM:
            game.tell(agents[0], notice)


def _on_the_map(
    game: Game, agents: Sequence[Agent], action: Action, deed: str, target: str
) -> Reply:
    if action.cover:
        raise Refusal(
            "On a map, cover depends on where you stand. **Move** lists the nearest, "
            "and **Evade** works anywhere."
        )
    _describe(game, agents, deed)
    if not target:
        return board.MOVE.run(game)
    lengths = TopSecretTables.of(game).movement
    way = f"{'away from' if action is PULL_BACK else 'towards'} {target}"
    return moving.go(game, way, lengths.move if action is MOVE else lengths.run)


def _far_opponents(game: Game, agent: Agent) -> dict[str, Agent]:
    """Of the other side, unless all of those are close."""
    far = {
        name: other
        for name, other in stance.opponents(game).items()
        if stance.in_fight(game, other) and ranges.are_far_apart(game, agent, other)
    }
    return {name: other for name, other in far.items() if other.is_npc != agent.is_npc} or far


def _question(game: Game, agent: Agent, action: Action, deed: str, target: str) -> Question | None:
    if action is OTHER and not deed:
        hint = threads.readers(threads.current(game))
        return Question("deed", "What do you do?", hint, limit=LONGEST_DEED)
    if action is not CLOSE_IN or target:
        return None
    far = _far_opponents(game, agent)
    spots = {ranges.spot_of(game, other) for other in far.values()}
    # Their own side is never the goal unasked, or a second tap would run back to it.
    if len(spots) < 2 and all(other.is_npc != agent.is_npc for other in far.values()):
        return None
    options = [Option(name, name, chosen=not number) for number, name in enumerate(far)]
    return Question("target", "On whom", options=options)


def _goal(game: Game, agent: Agent, target: str) -> Agent | None:
    if not target:
        return next(iter(_far_opponents(game, agent).values()), None)
    goal = stance.find_opponent(game, target)
    if not stance.in_fight(game, goal):
        raise tracker.not_in_it(game, goal)
    return goal


def _perform(game: Game, agent: Agent, action: Action, target: str) -> None:
    own, goal = stance_of(game, agent), _goal(game, agent, target) if action is CLOSE_IN else None
    if action is AIM and not sheet_of(game, agent).carried("ranged"):
        raise Refusal(f"{agent.codename} has no gun to aim.")
    others = (each for each in stance.fighters(game) if each is not agent)
    is_so = {
        AIM: own.aimed,
        EVADE: own.gait == "evading" and not (own.cover or own.aimed),
        CLOSE_IN: not (goal and ranges.are_far_apart(game, agent, goal)),
        PULL_BACK: all(ranges.are_far_apart(game, agent, each) for each in others),
    }
    if is_so.get(action) or (action.cover and action.cover == own.cover):
        raise Refusal(f"That is already so for {agent.codename}, and needs no more action points.")
    spend(game, agent, action.points(game), action.name)
    if action.gait:
        stance.set_off(game, agent, action.gait)
    own.aimed |= action is AIM
    own.cover = action.cover or own.cover
    if action is PULL_BACK:
        ranges.stand_off(game, agent)
    elif goal:
        ranges.close_in(game, agent, goal)


@button("topsecret.act-menu")
def _act_from_menu(game: Game) -> Reply:
    shown.check(game, _with_controls(game, _turn(game)))
    action = pick(game.filled.text(), ACTIONS, "action")

    def call_for(member_id: str = "") -> Call:
        return stance.bind(game, _act_for.of(action, member_id), stance.acting(game))

    return as_combatant(game, call_for(), lambda game: act(game, action), call_for)


@move("topsecret.act", by="gm", when=stance.acting)
def _act_for(game: Game, action: Chosen, member_id: str = "") -> Reply:
    """Act for others"""
    agents = [game.me] if game.agent else crew(game, member_id)
    check(game, stance.acting(game))
    return _act(game, agents, action)


@button("topsecret.act-freely")
def _answered(game: Game, action: str, member_id: str) -> Reply:
    agents = [game.me] if game.agent else crew(game, member_id)
    check(game, agents)
    deed, target = game.sign(game.filled.text("deed")), game.filled.text("target")
    if not (deed or target):
        raise Refusal("Say what you do.")
    return _act(game, agents, ACTIONS[pick(action, ACTIONS, "action")], deed, target)

"""Spycraft on the shared tracker: initiative, what a turn holds, and how far someone can move."""

from collections.abc import Sequence
from typing import Annotated

from bot.api import Agent, Arg, Bearing, Button, Condition, Encounter, Game, Notice, Refusal
from bot.api import arguments, board, combatants, declare, effects, move, plain, series, tracker
from bot.rules.spycraft.combat import conditions, weapons
from bot.rules.spycraft.models import COMBAT
from bot.rules.spycraft.rolls import running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import SHAKEN, AgentSheet, is_fighting, npc_group, sheet_of, team
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SQUARE_FEET, Text, signed

FROM_TRACKER = declare("spycraft.tracker")
ATTACK, CHECK = FROM_TRACKER.of("Attack"), FROM_TRACKER.of("Check")  # posted buttons carry these
STAND_UP = Button("Stand up", declare("spycraft.stand-up"), "success")
TAKE_COVER = Button("Take cover", declare("spycraft.take-cover"))
_REMEDY = "`/control npc` with their name makes them afresh."


def standing(sheet: AgentSheet) -> str:
    figures = [f"vitality {sheet.vitality}/{sheet.max_vitality}"]
    figures.append(f"wounds {sheet.wounds}/{sheet.full_wounds}")
    figures = [f"damage save {signed(sheet.damage_save)}"] if sheet.minor else figures
    figures += [f"stress {sheet.stress}"] if sheet.stress else []
    return " · ".join([*figures, *sheet.conditions()])


class SpycraftTracker(tracker.Tracker):
    def line(self, game: Game, agent: Agent) -> str:
        sheet = sheet_of(game, agent.id)
        is_their_own = game.campaign.solo and not agent.is_npc
        return standing(sheet) if is_their_own else ", ".join(sheet.conditions())

    def gm_line(self, game: Game, agent: Agent) -> str:
        sheet = sheet_of(game, agent.id)
        worn = (plain(item.name) for item in sheet.gear if item.worn)
        return " · ".join([f"Defense {sheet.defense}", *worn, standing(sheet)])

    def controls(self, game: Game) -> list[Button]:
        acting = (game.need(Agent, each) for each in tracker.running(game).acting)
        rise = [STAND_UP] if any(conditions.can_stand_up(game, agent) for agent in acting) else []
        dive = [TAKE_COVER] if game.campaign.run_by_bot and not board.shown(game) else []
        return [*rise, Button("Attack", ATTACK), Button("Check", CHECK), *dive]

    def initiative(self, game: Game, agent: Agent) -> tuple[int, int]:
        bonus = initiative_bonus(SpycraftTables.of(game), sheet_of(game, agent.id))
        bonus += sum(n for _, n in conditions.terms(game, agent, "checks", ["initiative"]))
        return game.dice.roll(20) + bonus, bonus

    def on_turn(self, game: Game, agent: Agent) -> None:
        """Each round of a stun costs a turn."""
        sheet = sheet_of(game, agent.id)
        if sheet.turn_lost:
            sheet.stunned = max(0, sheet.stunned - 1)
        sheet.turn_lost, sheet.halves_spent = bool(sheet.stunned), 0

    def finish_turn(self, game: Game, agents: Sequence[Agent]) -> None:
        """Ending a turn accepts its rolls, so that a hit lands before its victim acts."""
        ending = [agent.id for agent in agents]
        for action in _attacks_by(game, ending):
            if game.get(Action, action.id):
                running.accept(game, action)
        fight = tracker.current(game)
        if fight and (left := [agent for agent in agents if agent.id in fight.acting]):
            super().finish_turn(game, left)

    def is_held(self, game: Game) -> bool:
        """Until whatever may still hurt someone has. An error that waits will not."""
        fighting = [place.agent_id for place in tracker.running(game).combatants]
        return any(
            action.settled or not (action.check.faces and _has_erred(action))
            for action in _attacks_by(game, fighting)
        )

    def on_end(self, game: Game) -> None:
        for sheet in game.all(AgentSheet, _is_in_mid_fight):
            sheet.stunned, sheet.sprawled, sheet.turn_lost, sheet.halves_spent = 0, False, False, 0

    def settle_old(self, game: Game) -> None:
        for action in game.all(Action, lambda each: each.public and each.logged_as == COMBAT):
            running.abandon(game, action, "A new fight begins, so it is called off.")

    def is_down(self, game: Game, agent: Agent) -> bool:
        return sheet_of(game, agent.id).down

    def is_green(self, game: Game, agent: Agent) -> bool:
        return not sheet_of(game, agent.id).class_name

    def conditions(self, game: Game) -> Sequence[Condition]:
        return SpycraftTables.of(game).effects.ready

    def states(self, game: Game, agent: Agent) -> list[str]:
        sheet = sheet_of(game, agent.id)
        names = ("Sprawled" * sheet.sprawled, "Stunned" * bool(sheet.stunned), SHAKEN[sheet.shaken])
        return list(filter(None, names))

    def end_state(self, game: Game, agent: Agent, name: str) -> None:
        sheet = sheet_of(game, agent.id)
        if name == "Sprawled":
            sheet.sprawled = False
        elif name == "Stunned":
            sheet.stunned, sheet.turn_lost = 0, False
        else:
            sheet.shaken = 0

    def encounters(self, game: Game) -> Sequence[Encounter]:
        return SpycraftTables.of(game).encounters

    def strides(self, game: Game, agent: Agent, walked: int) -> list[tracker.Stride]:
        """A turn is two half actions. One moves them their Speed, and a run takes both."""
        table, spent = SpycraftTables.of(game).fighting, sheet_of(game, agent.id).halves_spent
        if conditions.is_stunned(game, agent):
            raise Refusal(f"{agent.codename} is stunned, and loses this turn.")
        if conditions.has(game, agent, table.grounded):
            raise Refusal(f"{agent.codename} is on the ground. Press **Stand up** first.")
        speed = speed_of(game, agent)
        ways = {"Step": 1} if spent > 1 else {"Move": speed}
        if not spent:
            ways["Move twice"] = 2 * speed
            ways["Run"] = 0 if conditions.has(game, agent, table.no_running) else table.run * speed
        return [tracker.Stride(label, squares - walked) for label, squares in ways.items()]

    def pay_for_move(self, game: Game, agent: Agent, walked: int, squares: int) -> str:
        effects.take(game, agent, conditions.COVER)  # they have left it behind
        total, speed = walked + squares, speed_of(game, agent)
        if total == 1:
            return "a free step"
        return "a half action" if total <= speed else "the whole turn"

    def range_words(self, game: Game, bearing: Bearing) -> str:
        return f"{bearing.squares * SQUARE_FEET} ft."


TRACKER = SpycraftTracker("spycraft")


def halves_left(game: Game, agent: Agent) -> int:
    """Of their turn, after their deeds and their move. One square is free."""
    place, speed = tracker.running(game).place_of(agent.id), speed_of(game, agent)
    walked = place.walked if place else 0
    on_moving = (walked > 1) + (walked > max(speed, 1))
    return max(0, 2 - sheet_of(game, agent.id).halves_spent - on_moving)


def _attacks_by(game: Game, agent_ids: list[str]) -> list[Action]:
    return game.all(Action, lambda a: a.public and a.logged_as == COMBAT and a.owner in agent_ids)


def _has_erred(action: Action) -> bool:
    return action.check.error and action.accepted and not action.check.succeeded


def _is_in_mid_fight(sheet: AgentSheet) -> bool:
    return bool(sheet.stunned or sheet.sprawled or sheet.turn_lost or sheet.halves_spent)


def speed_of(game: Game, agent: Agent) -> int:
    """In squares."""
    is_slowed = conditions.has(game, agent, SpycraftTables.of(game).fighting.slowed)
    return sheet_of(game, agent.id).speed // SQUARE_FEET // (1 + is_slowed)


def initiative_bonus(tables: SpycraftTables, sheet: AgentSheet) -> int:
    fitted = (each for item in sheet.gear for each in weapons.fittings(tables, item).values())
    return sheet.initiative + max((each.initiative for each in fitted), default=0)


def show_change(game: Game, *agent_ids: str) -> None:
    """The table's tracker is left alone unless it lists one of them."""
    if any(is_fighting(game, each) for each in agent_ids):
        TRACKER.carry_on(game)  # the last enemy may have fallen
    else:
        TRACKER.redraw(game, public=False)


def drop_the_beaten(game: Game) -> None:
    fight = tracker.current(game)
    for agent_id in [*_listed(game), *fight.lurkers] if fight else []:
        if sheet_of(game, agent_id).beaten:
            TRACKER.drop(game, game.need(Agent, agent_id))


def _named(game: Game, typed: str) -> list[Agent]:
    found: list[Agent] = []
    for name in checking.codenames(game, typed):
        group = [] if game.named(name) else npc_group(game, name)
        found += group or combatants.named(game, name)
    return found


def _nameable(game: Game) -> list[str]:
    return [*combatants.groups(game), *arguments.others(game)]


Fighters = Annotated[Sequence[Agent], Arg(500, read=_named, suggest=_nameable, several=True)]


@move("control fight", by="gm")
def start(game: Game, add: Fighters = (), without: Fighters = (), name: Text = "") -> Notice:
    """Roll initiative for the team and others, or change who is fighting

    add: Codenames, or groups
    without: Who is not in it
    name: What to call it
    """
    named, fight = list(add), tracker.current(game)
    beaten = [agent for agent in named if sheet_of(game, agent.id).beaten]
    left_out = f"Beaten, so left out: {series(agent.codename for agent in beaten)}. {_REMEDY}"
    if beaten and beaten == named:
        raise Refusal(left_out)
    if fight is None:
        TRACKER.open(game, name)
        named = [*team(game), *named]
    joining = list({a.id: a for a in named if a not in (*without, *beaten)}.values())
    if not (fight or joining):
        raise Refusal("Name who fights, in the `add` option.")
    listed = _listed(game)
    TRACKER.enter(game, joining)
    lines = [_initiative_line(game, agent, agent.id in listed) for agent in joining]
    for agent in without:
        TRACKER.drop(game, agent)
    if fight is None:
        TRACKER.begin(game)
    elif tracker.current(game) and (_listed(game) != listed or not (named or without)):
        TRACKER.repost(game)  # never for a lurker alone, of whom it would be a hint
    lines += [left_out] if beaten else []
    return Notice("\n".join(lines) or "The tracker is up to date.", "Initiative")


def _listed(game: Game) -> list[str]:
    return [place.agent_id for place in tracker.running(game).combatants]


def _initiative_line(game: Game, agent: Agent, was_listed: bool) -> str:
    place = tracker.running(game).place_of(agent.id)
    if place is None:
        return f"{agent.codename} lies in wait, until you press **Act now** on your tracker."
    if was_listed:
        return f"{agent.codename} keeps **{place.initiative}**."
    face = place.initiative - place.tiebreak
    return f"{agent.codename}: d20 ({face}) {signed(place.tiebreak)} = **{place.initiative}**"

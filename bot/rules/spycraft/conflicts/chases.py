"""Starting a chase, choosing its vehicles and crews, and what it asks of any deed in it."""

from dataclasses import replace
from typing import Annotated

from bot.api import MOST_OPTIONS, Agent, Arg, Button, Form, Game, Notice, Option, Question, Refusal
from bot.api import as_list, button, count, fold, move, pick, plain, series, shown, tracker
from bot.rules.spycraft.combat import aiming
from bot.rules.spycraft.combat.weapons import Shot
from bot.rules.spycraft.conflicts import rides, rounds
from bot.rules.spycraft.conflicts.rides import Ride
from bot.rules.spycraft.conflicts.rounds import Conflict, Side
from bot.rules.spycraft.rolls import actions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.rolls.gm_questions import entered, number
from bot.rules.spycraft.sheet import AgentSheet, able_sheet, is_fighting, own_sheet, sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import SQUARE_FEET, Terrain, signed

_LEFT = "You are no longer aboard."
_DRIVE = "Drive"  # the key of the one skill that comes with a vehicle


def _opponent(game: Game, codename: str) -> Agent:
    return checking.other_agent(game, codename, unseen_too=True)


def _companions(game: Game) -> list[str]:
    """Those of the driver's own side who are on their feet, and in no chase."""
    driver = game.agent
    own = (a for a in game.listed() if driver and a is not driver and a.is_npc == driver.is_npc)
    free = (a for a in own if not (sheet_of(game, a.id).down or rounds.carrying(game, a.id)))
    return [agent.codename for agent in free]


def _vehicles(game: Game) -> list[str]:
    sheet = sheet_of(game, game.agent.id) if game.agent else AgentSheet()
    return list(rides.choices(SpycraftTables.of(game), sheet))


@move(
    "spycraft chase",
    needs=able_sheet,
    when=rounds.is_free,
    label="Chase",
    rank=30,
    asks=("other", "fleeing", "terrain", "vehicle", "passengers"),
)
def chase(
    game: Game,
    other: Annotated[Agent, Arg(read=_opponent, suggest=aiming.target_names)],
    fleeing: bool = False,
    terrain: Terrain | None = None,
    skill: checking.Skill = _DRIVE,
    vehicle: Annotated[str, Arg(suggest=_vehicles)] = "",
    passengers: Annotated[str, Arg(500, suggest=_companions, several=True)] = "",
) -> Notice:
    """Start a chase

    other: Whom you chase, or flee
    fleeing: You are the prey
    terrain: Mixed is air against ground or water
    skill: What both roll, if not Drive
    vehicle: One of yours, or one that you find
    passengers: Who rides with you
    """
    return running.run(game, begin(game, other, fleeing, terrain, skill, vehicle, passengers))


def begin(
    game: Game,
    other: Agent,
    fleeing: bool,
    terrain: Terrain | None,
    skill: str,
    vehicle: str,
    passengers: str,
    track: tuple[int, int] | None = None,
) -> Action:
    """`track` is the lead at the start and at the escape, if not the tables'."""
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    rounds.require_free(game, game.me)
    if rounds.carrying(game, sheet.id):
        raise Refusal("You are a passenger in a chase. Press **Get out** first, in `/play`.")
    predator, prey = (other, game.me) if fleeing else (game.me, other)
    action = actions.begin(game, "chase", public=True, topic=Conflict.TOPIC)
    if sheet_of(game, other.id).down:
        raise Refusal(f"{action.name(game, other.id)} is down, and can neither chase nor flee.")
    hunter, quarry = (action.name(game, each.id) for each in (predator, prey))
    action.title = f"{hunter} chases {quarry}"

    chosen = rides.named(tables, sheet, vehicle) if vehicle else None
    terrain = terrain or (rides.terrain_of(tables, chosen) if chosen else "ground")
    name, use = checking.read_skill(tables, skill)
    skill = f"{name}/{game.sign(use)}" if use else name
    drives, riding = name == _DRIVE, {sheet.id: Ride(), other.id: Ride()}
    for driver, ride in riding.items():
        theirs = sheet_of(game, driver)
        ride.take(tables, rides.usual(tables, theirs, terrain) if drives else None, theirs)
    if chosen:
        riding[sheet.id].take(tables, chosen, sheet)
    riding[sheet.id].passengers = _boarding(game, passengers, riding[sheet.id], [*riding])
    for each in (predator, prey):
        if riding[each.id].vehicle:
            action.say(_described(game, action, each.id, riding[each.id]))
    checks = [chase_check(game, each.id, skill, riding[each.id]) for each in (predator, prey)]
    if (
        use and name in tables.skills
    ):  # their own words show now, when they can still be asked about it
        action.say(f"Both roll {checks[0].label}.")
    rounds.start(
        game,
        action,
        "chase",
        checks,
        (_over.of(f"**{quarry} is caught.**"), _over.of(f"**{quarry} gets away.**")),
        lead=track[0] if track else tables.conflicts.start,
        escape=track[1] if track else None,
        feet=tables.conflicts.feet[terrain],
        riding=(riding[predator.id], riding[prey.id]),
        skill=skill,
    )
    return action


def chase_check(game: Game, agent_id: str, skill: str, ride: Ride) -> Check:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent_id)
    check = checking.named_check(tables, sheet, skill, game.sign)
    if checking.read_skill(tables, skill)[0] == _DRIVE and ride.has("Heads-up display"):
        check.add("heads-up display", max(0, sheet.modifier("wisdom")))
    if ride.vehicle:
        check.add("damage", -tables.chases.damage_penalty * ride.vehicle.damage)
    return check


def refit(game: Game, conflict: Conflict, side: Side) -> None:
    """After a change to its vehicle or its driver's skill."""
    label = side.check.label
    side.check = chase_check(game, side.check.roller, conflict.skill, side.ride)
    side.check.label = label


def _boarding(game: Game, typed: str, ride: Ride, drivers: list[str]) -> list[str]:
    named = {game.find_agent(name).id: 0 for name in checking.codenames(game, typed)}
    if named and ride.vehicle is None:
        raise Refusal("Passengers need a vehicle. Name one in `vehicle`.")
    if len(named) > (most := SpycraftTables.of(game).chases.most_passengers):
        raise Refusal(f"A vehicle takes {count(most, 'passenger')} at most.")
    for each in named:
        if each in drivers or (each not in ride.passengers and rounds.carrying(game, each)):
            raise Refusal(f"{game.name_of(each)} is in a chase already.")
    return list(named)


def _described(game: Game, action: Action, driver: str, ride: Ride) -> str:
    """A hidden passenger leaves no trace."""
    seen = [game.name_of(each) for each in ride.passengers if not game.need(Agent, each).hidden]
    vehicle = plain(ride.vehicle.name) if ride.vehicle else "on foot"
    if ride.vehicle and ride.vehicle.damage:
        vehicle += f" (damage {ride.vehicle.damage})"
    return f"{action.name(game, driver)}: {vehicle}{f', with {series(seen)}' if seen else ''}."


def side_of(game: Game, conflict_id: str) -> tuple[Conflict, Side, Side]:
    """The chase, the side of whoever acts, and the other."""
    conflict = game.get(Conflict, conflict_id)
    if conflict is None or conflict.kind != "chase":
        raise Refusal("That chase is over.")
    if not any(game.me.id in side.aboard for side in conflict.sides):
        raise Refusal("You are not in that chase.")
    return conflict, *sides_of(conflict, game.me.id)


def _driven(game: Game, conflict_id: str) -> tuple[Conflict, Side]:
    conflict, side, _ = side_of(game, conflict_id)
    if side.check.roller != game.me.id:
        raise Refusal("That is for the driver.")
    return conflict, side


def _may_change_vehicle(game: Game, conflict: Conflict) -> bool:
    has_begun = conflict.action_id or any(side.ride.acted for side in conflict.sides)
    return game.is_gm or not has_begun


def _known_passengers(game: Game, ride: Ride) -> list[str]:
    return [each for each in ride.passengers if game.is_gm or not game.need(Agent, each).hidden]


@button(rides.CREW)
def _crew_form(game: Game, conflict_id: str) -> Form:
    conflict, side = _driven(game, conflict_id)
    ride, riding = side.ride, as_list(map(game.name_of, _known_passengers(game, side.ride)))
    questions = [Question("passengers", "Passengers", "Codenames", riding, False, limit=600)]
    if _may_change_vehicle(game, conflict):
        names = rides.choices(SpycraftTables.of(game), own_sheet(game))
        now = ride.vehicle.name if ride.vehicle else ""
        options = [Option(name, name, chosen=name == now) for name in names][:MOST_OPTIONS]
        questions.insert(0, Question("vehicle", "Vehicle", options=options, required=False))
    if game.is_gm and ride.vehicle:
        questions.append(number("damage", "Its failed saves", ride.vehicle.damage))
    send = shown.bind(_crewed.of(conflict_id), _crew(game, conflict, ride))
    return Form("Vehicle and crew", questions, send)


def _crew(game: Game, conflict: Conflict, ride: Ride) -> Notice:
    vehicle = ride.vehicle and f"{plain(ride.vehicle.name)}, damage {ride.vehicle.damage}"
    passengers = game.names_of(_known_passengers(game, ride))
    text = f"{vehicle or 'On foot'}. Passengers: {passengers or 'none'}."
    return Notice(text, controls=[Button("Vehicle and crew", rides.CREW.of(conflict.id))])


@button("spycraft.chase-crewed")
def _crewed(game: Game, conflict_id: str) -> Notice:
    conflict, side = _driven(game, conflict_id)
    tables, sheet, ride = SpycraftTables.of(game), own_sheet(game), side.ride
    shown.check(game, _crew(game, conflict, ride))
    before, typed = _described(game, conflict.opening, sheet.id, ride), game.filled.text("vehicle")
    if typed and fold(typed) != fold(ride.vehicle.name if ride.vehicle else ""):
        if not _may_change_vehicle(game, conflict):
            raise Refusal(
                "The chase is under way." + game.with_gm("Only the GM can change your vehicle now.")
            )
        ride.take(tables, rides.named(tables, sheet, typed), sheet)
    elif game.is_gm and game.filled.text("damage"):
        worst = tables.chases.wrecked_at - 1
        ride.set_damage(sheet, entered(game, "damage", "Its damage", 0, worst))
    refit(game, conflict, side)
    named = _boarding(game, game.filled.text("passengers"), ride, conflict.rollers)
    unseen = [each for each in ride.passengers if each not in _known_passengers(game, ride)]
    for each in [each for each in ride.passengers if each not in (*named, *unseen)]:
        rounds.set_down(game, conflict, each, _LEFT)
    new, ride.passengers = [each for each in named if each not in ride.passengers], named + unseen
    for each in new:
        rounds.tell_passenger(game, conflict, each, boards=True)
    rounds.redraw(game, conflict)
    if (line := _described(game, conflict.opening, sheet.id, ride)) != before:
        rounds.tell(game, conflict, line)
    return Notice(line, "Vehicle and crew")


@button(rides.GET_OUT)
def _get_out(game: Game, conflict_id: str) -> Notice:
    conflict, side, _ = side_of(game, conflict_id)
    if game.me.id not in side.ride.passengers:
        raise Refusal("The driver cannot get out." + game.with_gm("The GM can call the chase off."))
    rounds.set_down(game, conflict, game.me.id, _LEFT)
    if not game.me.hidden:
        rounds.tell(game, conflict, f"{game.me.codename} gets out.")
    return Notice(_LEFT)


def _require_gm_at_the_wheel(game: Game) -> None:
    game.require_gm("give an NPC a skill")
    chase = rounds.carrying(game, game.me.id)
    _driven(game, chase.id if chase else "")


@move(rides.SKILL, needs=_require_gm_at_the_wheel)
def _give_skill(game: Game, conflict_id: str, bonus: Annotated[int, Arg.between(0, 50)]) -> Notice:
    """Give a skill

    bonus (Their whole bonus): It stays on their sheet
    """
    conflict, side = _driven(game, conflict_id)
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    skill = pick(checking.read_skill(tables, conflict.skill)[0], tables.skills, "skill")
    sheet.train(tables, skill, bonus)
    refit(game, conflict, side)
    rounds.redraw(game, conflict)
    return Notice(f"{game.me.codename} rolls {plain(skill)} at **{signed(bonus)}**.")


@stage("chase-over")
def _over(game: Game, action: Action, line: str) -> None:
    action.say(line)


def sides_of(conflict: Conflict, agent_id: str) -> tuple[Side, Side]:
    """Their own, and the other."""
    first, second = conflict.sides
    return (first, second) if agent_id in first.aboard else (second, first)


def require_round(game: Game, side: Side) -> None:
    if game.me.id in side.ride.acted:
        raise Refusal("You have acted in this round. The next begins when the drivers have rolled.")


def use_round(game: Game) -> None:
    if chase := rounds.carrying(game, game.me.id):
        side, _ = sides_of(chase, game.me.id)
        side.ride.acted.append(game.me.id)
        side.edge -= penalty(game, side, game.me.id)


def take_back(game: Game, chase: Conflict, agent_id: str) -> None:
    side, _ = sides_of(chase, agent_id)
    if agent_id in side.ride.acted:
        side.ride.acted.remove(agent_id)
        side.edge += penalty(game, side, agent_id)


def penalty(game: Game, side: Side, agent_id: str) -> int:
    is_free = agent_id != side.check.roller or side.ride.free or side.ride.has("Voice activation")
    return 0 if is_free else SpycraftTables.of(game).chases.busy_driver


def measured(game: Game, shot: Shot, targets: list[Agent], *, carries: bool) -> Shot:
    """With the chase's distance in place of any map's. `carries` is false for a blow."""
    chase = rounds.carrying(game, game.me.id)
    if chase is None:
        return replace(shot, off_map=any(rounds.carrying(game, each.id) for each in targets))
    side, other = sides_of(chase, game.me.id)
    require_round(game, side)
    if game.is_gm and shot.feet:
        return replace(shot, off_map=True)
    if targets and all(each.id in side.aboard for each in targets):
        return replace(shot, feet=SQUARE_FEET, off_map=True)
    feet = chase.lead * chase.feet
    if not carries:
        raise Refusal(f"The other side is {feet:,} ft. away. Use a gun, or press **Shoot**.")
    for driver in (each for each in targets if each.id == other.check.roller):
        if other.ride.has("Remote control"):
            name = tracker.public_name(game, driver)
            raise Refusal(f"{name} steers from afar. Press **Shoot** to aim at their vehicle.")
    return replace(shot, feet=feet, off_map=True)


def begin_deed(game: Game, what: str, topic: str, job: str = "") -> Action:
    """A public deed, told where its chase or its fight is, wherever it was typed."""
    action = actions.begin(game, what, public=True, job=job, topic=topic)
    if chase := rounds.carrying(game, game.me.id):
        action.thread_id = chase.opening.thread_id
    elif is_fighting(game, game.me.id) and not actions.is_at_the_table(game):
        action.thread_id = None
    return action

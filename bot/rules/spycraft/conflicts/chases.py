"""Starting a chase, and choosing its vehicles and crews."""

from dataclasses import dataclass

from bot.api import MOST_OPTIONS, Agent, Button, Form, Game, Notice, Option, Question, Refusal
from bot.api import as_list, button, count, fold, pick, plain, series, shown
from bot.rules.spycraft.conflicts import aboard, rides, rounds
from bot.rules.spycraft.conflicts.rides import Ride
from bot.rules.spycraft.conflicts.rounds import Conflict, Side
from bot.rules.spycraft.rolls import actions, gm_questions, running
from bot.rules.spycraft.rolls.actions import Action, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import Terrain, signed

_LEFT = "You are no longer aboard."


@dataclass(frozen=True)
class Crew:
    """What a driver names."""

    vehicle: str | None = None
    passengers: str | None = None


def chase(
    game: Game,
    codename: str,
    fleeing: bool,
    terrain: Terrain | None,
    skill: str,
    crew: Crew | None = None,
) -> Notice:
    tables, sheet, crew = SpycraftTables.of(game), checking.able_sheet(game), crew or Crew()
    other = checking.other_agent(game, codename, unseen_too=True)
    rounds.require_free(game, game.me)
    if rounds.carrying(game, sheet.id):
        raise Refusal("You are a passenger in a chase. Press **Get out** first, in `/play`.")
    predator, prey = (other, game.me) if fleeing else (game.me, other)
    action = actions.begin(game, "chase", public=True, topic=Conflict.TOPIC)
    if sheet_of(game, other.id).down:
        raise Refusal(f"{action.name(game, other.id)} is down, and can neither chase nor flee.")
    hunter, quarry = (action.name(game, each.id) for each in (predator, prey))
    action.title = f"{hunter} chases {quarry}"

    chosen = rides.named(tables, sheet, crew.vehicle) if crew.vehicle else None
    terrain = terrain or (rides.terrain_of(tables, chosen) if chosen else "ground")
    skill, riding = game.sign(skill), {sheet.id: Ride(), other.id: Ride()}
    drives = chase_check(game, sheet.id, skill, Ride()).label.startswith("Drive")
    for driver, ride in riding.items():
        theirs = sheet_of(game, driver)
        ride.take(tables, rides.usual(tables, theirs, terrain) if drives else None, theirs)
    if chosen:
        riding[sheet.id].take(tables, chosen, sheet)
    riding[sheet.id].passengers = _boarding(game, crew.passengers, riding[sheet.id], [*riding])
    for each in (predator, prey):
        if riding[each.id].vehicle:
            action.say(_described(game, action, each.id, riding[each.id]))
    first, second = (
        chase_check(game, each.id, skill, riding[each.id]) for each in (predator, prey)
    )
    if "/" in first.label:  # their own words show now, when they can still be asked about it
        action.say(f"Both roll {first.label}.")
    rounds.start(
        game,
        action,
        "chase",
        (first, second),
        (_over.of(f"**{quarry} is caught.**"), _over.of(f"**{quarry} gets away.**")),
        lead=tables.conflicts.start,
        feet=tables.conflicts.feet[terrain],
        riding=(riding[predator.id], riding[prey.id]),
        skill=skill,
    )
    return running.run(game, action)


def chase_check(game: Game, agent_id: str, skill: str, ride: Ride) -> Check:
    tables, sheet = SpycraftTables.of(game), sheet_of(game, agent_id)
    check = checking.named_check(tables, sheet, skill, game.sign)
    if check.label.startswith("Drive") and ride.has("Heads-up display"):
        check.add("heads-up display", max(0, sheet.modifier("wisdom")))
    if ride.vehicle:
        check.add("damage", -tables.chases.damage_penalty * ride.vehicle.damage)
    return check


def refit(game: Game, conflict: Conflict, side: Side) -> None:
    """After a change to its vehicle or its driver's skill."""
    label = side.check.label
    side.check = chase_check(game, side.check.roller, conflict.skill, side.ride)
    side.check.label = label


def _boarding(game: Game, typed: str | None, ride: Ride, drivers: list[str]) -> list[str]:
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
    return conflict, *aboard.sides(conflict, game.me.id)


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
        names = rides.choices(SpycraftTables.of(game), sheet_of(game, game.me.id))
        now = ride.vehicle.name if ride.vehicle else ""
        options = [Option(name, name, chosen=name == now) for name in names][:MOST_OPTIONS]
        questions.insert(0, Question("vehicle", "Vehicle", options=options, required=False))
    if game.is_gm and ride.vehicle:
        questions.append(gm_questions.number("damage", "Its failed saves", ride.vehicle.damage))
    return Form(
        "Vehicle and crew",
        questions,
        shown.bind(_crewed.of(conflict_id), _crew(game, conflict, ride)),
    )


def _crew(game: Game, conflict: Conflict, ride: Ride) -> Notice:
    vehicle = (
        f"{plain(ride.vehicle.name)}, damage {ride.vehicle.damage}" if ride.vehicle else "On foot"
    )
    text = f"{vehicle}. Passengers: {game.names_of(_known_passengers(game, ride)) or 'none'}."
    return Notice(text, controls=[Button("Vehicle and crew", rides.CREW.of(conflict.id))])


@button("spycraft.chase-crewed")
def _crewed(game: Game, conflict_id: str) -> Notice:
    conflict, side = _driven(game, conflict_id)
    tables, sheet, ride = SpycraftTables.of(game), sheet_of(game, game.me.id), side.ride
    shown.check(game, _crew(game, conflict, ride))
    before, typed = _described(game, conflict.opening, sheet.id, ride), game.filled.text("vehicle")
    if typed and fold(typed) != fold(ride.vehicle.name if ride.vehicle else ""):
        if not _may_change_vehicle(game, conflict):
            raise Refusal("The chase is under way. Only the GM can change your vehicle now.")
        ride.take(tables, rides.named(tables, sheet, typed), sheet)
    elif game.is_gm and game.filled.text("damage"):
        worst = tables.chases.wrecked_at - 1
        ride.set_damage(sheet, gm_questions.entered(game, "damage", "Its damage", 0, worst))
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
        raise Refusal("The driver cannot get out. The GM can call the chase off.")
    rounds.set_down(game, conflict, game.me.id, _LEFT)
    if not game.me.hidden:
        rounds.tell(game, conflict, f"{game.me.codename} gets out.")
    return Notice(_LEFT)


@button(rides.SKILL)
def _skill_form(game: Game, conflict_id: str) -> Form:
    game.require_gm("give an NPC a skill")
    _driven(game, conflict_id)
    question = gm_questions.number("bonus", "Their whole bonus", hint="It stays on their sheet")
    return Form("Give a skill", [question], _skill_given.of(conflict_id))


@button("spycraft.chase-skill-given")
def _skill_given(game: Game, conflict_id: str) -> Notice:
    game.require_gm("give an NPC a skill")
    conflict, side = _driven(game, conflict_id)
    tables, sheet = SpycraftTables.of(game), sheet_of(game, game.me.id)
    skill = pick(side.check.label.partition("/")[0], tables.skills, "skill")
    bonus = gm_questions.entered(game, "bonus", "The bonus", 0, 50)
    sheet.train(tables, skill, bonus)
    refit(game, conflict, side)
    rounds.redraw(game, conflict)
    return Notice(f"{game.me.codename} rolls {plain(skill)} at **{signed(bonus)}**.")


@stage("chase-over")
def _over(game: Game, action: Action, line: str) -> None:
    action.say(line)

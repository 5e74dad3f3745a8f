"""Whole fights, ready to start: who is in them and where they stand."""

from typing import Annotated, Any

from pydantic import Field

from bot.rules.features.fights import autopilot, combatants, temperaments
from bot.rules.features.fights.combatants import MOST_AT_ONCE
from bot.rules.features.fights.fight import MOST_COMBATANTS, Member, current, of
from bot.rules.features.fights.temperaments import Tempered
from bot.rules.features.grid import board, squares
from bot.rules.features.grid.board import Map, Plan
from bot.rules.features.people import roster, templates
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import words
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Notice, Reply
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain, series

__all__ = ["Squad", "begin", "start_button"]
RATE = declare("tactics.rate")
LONGEST_NAME = 60
MOST_ENCOUNTERS = 50


class Squad(Tempered):
    """One NPC, or a group. With no temperament, they have their template's."""

    name: str = Field(max_length=roster.LONGEST_CODENAME)
    role: str = Field(default="", max_length=templates.LONGEST_NAME)
    sheet: dict[str, Any] | None = None  # in place of a role
    number: int = Field(default=1, ge=1, le=MOST_COMBATANTS)
    hidden: bool = False
    spared: bool = False  # it stays away if half of the team have no sheet of their own yet
    at: list[squares.Name] = Field(default_factory=list, max_length=MOST_COMBATANTS)


class Encounter(Model):
    name: Annotated[str, words(LONGEST_NAME, 1)]
    notes: Annotated[str, words(1000)] = ""  # for the GM
    cast: list[Squad] = Field(min_length=1, max_length=MOST_COMBATANTS)
    map: Plan | None = None


class Saved(Entity):
    KIND = "encounter"
    TOPIC = PREPARATION
    encounter: Encounter


def known(game: Game) -> dict[str, Encounter]:
    """By name, the GM's own first."""
    game.require_gm("use encounters")
    own = [each.encounter for each in game.all(Saved)]
    taken = {fold(each.name) for each in own}
    ready = [each for each in of(game).encounters(game) if fold(each.name) not in taken]
    return {each.name: each for each in (*own, *ready)}


def start_button() -> Button:
    return start.button("Start an encounter", style="primary")


Known = Annotated[Encounter, Arg.among(known, "encounter")]


def begin(game: Game, encounter: Encounter, *, with_map: bool = True) -> list[Agent]:
    """Set the whole team against it, whoever acts. Returns its cast."""
    tracker = of(game)
    with game.seen_by(None, is_gm=True):
        if current(game):
            raise Refusal("A fight is already on. The GM ends it with **End fight**.")
        _clear_the_stage(game, encounter)
        tracker.settle_old(game)
        agents = team(game)
        tracker.open(game, default=encounter.name)
        board.put_away(game)
        if encounter.map and with_map:
            board.lay(game, encounter.map)
        is_green = 2 * sum(tracker.is_green(game, agent) for agent in agents) >= len(agents)
        squads = [squad for squad in encounter.cast if not (squad.spared and is_green)]
        cast = [agent for squad in squads or encounter.cast for agent in _cast(game, squad)]
        tracker.enter(game, [*agents, *cast], lurking=True)
        tracker.begin(game)
    return cast


def team(game: Game) -> list[Agent]:
    fit = [a for a in game.roster() if not a.is_npc and of(game).can_fight(game, a)]
    if not fit:
        raise Refusal("No agent is fit to fight. Players join with `/campaign join`.")
    return fit


@move("fight start", by="gm", needs=of)
def start(
    game: Game,
    encounter: Known,
    with_map: bool = True,
    auto: bool | None = None,
    rate: bool = False,
) -> Reply:
    """Start a ready or saved encounter against the team

    encounter: Its name
    with_map: Whether to play it on its map
    auto: Whether the NPCs play by themselves
    rate: Only say whether it is easy, fair or deadly for this team
    """
    if rate:
        return RATE.of(encounter.name, with_map).run(game)
    if auto is not None:
        game.add(autopilot.Autopilot(id=ONLY, everyone=auto))
    cast = begin(game, encounter, with_map=with_map)
    is_auto = autopilot.runs_all(game)
    until = (
        "until they see their chance" if is_auto else "until you press **Act now** on your tracker"
    )
    hidden = series(agent.codename for agent in cast if agent.hidden)
    lines = [
        f"Against the team: {series(agent.codename for agent in cast)}.",
        hidden and f"Lying in wait, {until}: {hidden}.",
        "They play by themselves, and your tracker takes them back." if is_auto else "",
        plain(encounter.notes),
    ]
    return Notice("\n".join(filter(None, lines)), plain(encounter.name), (), board.buttons(game))


@move("fight add", by="gm", needs=of)
def add(
    game: Game,
    role: Annotated[str, Arg.among(templates.names, "template")],
    number: Annotated[int, Arg.between(1, MOST_AT_ONCE)] = 1,
    name: Annotated[str, Arg(roster.LONGEST_CODENAME)] = "",
    hidden: bool = False,
) -> Notice:
    """Make an NPC or a group from a template, and add them to any fight

    role: The template
    number: How many; they share a turn
    name: In place of the template's
    hidden: They lie in wait, with no hint to the players
    """
    agents = combatants.bring_in(game, name or role, number, role, hidden=hidden)
    if current(game):
        of(game).enter(game, agents, lurking=True)
    where = "They are in the fight." if current(game) else "`/fight save` keeps them for later."
    return Notice(where, series(agent.codename for agent in agents))


@move("fight save", by="gm", needs=of)
def save(
    game: Game, name: Annotated[str, Arg.line(LONGEST_NAME)], npcs: combatants.Several | None = None
) -> Notice:
    """Keep NPCs and the map as an encounter, to start in one step

    name: Players see it as the fight's name
    npcs: Who is in it; those of the fight or the map if you leave it out
    """
    fight = current(game)
    if npcs:
        agents = npcs
    else:
        ids = [*(each.agent_id for each in fight.combatants), *fight.lurkers] if fight else []
        agents = [game.need(Agent, each) for each in ids] or list(board.everyone(game))
    members: dict[tuple[str, bool], list[Agent]] = {}
    for npc in (agent for agent in agents if agent.is_npc):
        members.setdefault((combatants.group_name(game, npc) or npc.id, npc.hidden), []).append(npc)
    if not 0 < sum(map(len, members.values())) <= MOST_COMBATANTS:
        raise Refusal(f"An encounter has 1 to {MOST_COMBATANTS} NPCs. Name them in `npcs`.")
    cast = [_squad(game, each) for each in members.values()]
    keep(game, Encounter(name=name, cast=cast, map=board.snapshot(game)))
    counted = (f"{each.number} × {each.name}" if each.number > 1 else each.name for each in cast)
    on_map = ", on this map" if board.laid(game) else ""
    return Notice(f"{series(counted)}{on_map}. `/fight start` begins it.", f"Saved: {plain(name)}")


def keep(game: Game, encounter: Encounter) -> None:
    """It replaces one of the same name."""
    if not fold(encounter.name):
        raise Refusal("An encounter's name has a letter or a digit.")
    if older := called(game, encounter.name):
        game.remove(older)
    if len(game.all(Saved)) >= MOST_ENCOUNTERS:
        raise Refusal(f"A campaign keeps {MOST_ENCOUNTERS} encounters. See `/fight forget`.")
    game.add(Saved(encounter=encounter))


def called(game: Game, name: str) -> Saved | None:
    return game.first(Saved, lambda each: fold(each.encounter.name) == fold(name))


def kept(game: Game) -> dict[str, Entity]:
    """All that the GM has saved, by a name that says what it is."""
    game.require_gm("forget what is saved")
    return {
        **{f"Encounter: {each.encounter.name}": each for each in game.all(Saved)},
        **{f"Template: {each.name}": each for each in game.all(templates.Template)},
        **{f"Map: {each.plan.name}": each for each in game.all(Map)},
    }


@move("fight forget", by="gm", when=kept)
def forget(game: Game, typed: Annotated[str, Arg(suggest=kept, option="name")]) -> Notice:
    """Delete a saved encounter, template or map

    name: Which
    """
    saved = kept(game)
    bare = [name for name in saved if fold(name.partition(":")[2]) == fold(typed)]
    name = bare[0] if len(bare) == 1 else pick(typed, saved, "saved thing")
    if isinstance(entity := saved[name], Map):
        board.discard(game, entity)
        of(game).redraw(game)
    else:
        game.remove(entity)
    game.topics.add(PREPARATION)
    return Notice(f"{plain(name)} is forgotten.")


def _cast(game: Game, squad: Squad) -> list[Agent]:
    agents = combatants.bring_in(game, squad.name, squad.number, squad.role, hidden=squad.hidden)
    for agent in agents if squad.sheet is not None else ():
        templates.give_sheet(game, agent, squad.sheet or {})
    for agent in agents:
        temperaments.give(game, agent, squad.temperament)
        game.need(Member, agent.id).of_encounter = True
    for agent, name in zip(agents, squad.at if board.laid(game) else (), strict=False):
        board.put(game, agent, squares.read(name))
    return agents


def _clear_the_stage(game: Game, encounter: Encounter) -> None:
    """The last encounter's cast leaves. Those from whom this one was saved are made afresh."""
    wanted = {fold(squad.name) for squad in encounter.cast}
    for member in game.all(Member):
        npc = game.need(Agent, member.id)
        is_in_the_way = member.of_encounter or fold(member.group or npc.codename) in wanted
        if npc.is_npc and npc.in_play and is_in_the_way:
            roster.retire(game, npc, "left")


def _squad(game: Game, npcs: list[Agent]) -> Squad:
    if game.get(Member, npcs[0].id) is None:
        game.add(Member(id=npcs[0].id))
    places = (board.square_of(game, npc) for npc in npcs)
    return Squad(
        name=combatants.group_name(game, npcs[0]) or npcs[0].codename,
        sheet=templates.values_of(game, npcs[0]),
        number=len(npcs),
        hidden=npcs[0].hidden,
        at=[str(each) for each in places if each],
    )

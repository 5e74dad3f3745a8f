"""The GM's hand on the map: drawing one, placing tokens, and hiding or revealing."""

from collections.abc import Collection
from typing import Annotated

from bot.rules.features.fights import combatants
from bot.rules.features.fights.fight import current, of
from bot.rules.features.grid import board, layouts, squares, terrain
from bot.rules.features.grid.board import LONGEST_NAME, Map, Plan
from bot.rules.features.maps import encountering, views
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, File, Form, Notice, Question, Reply
from bot.rules.kernel.reading import fold, pick, written
from bot.rules.kernel.text import one_line, plain

__all__ = ["after_laying", "known", "use"]
LONGEST_LAYOUT = 4000
Area = Annotated[str, Arg(500)]


def new(
    game: Game,
    name: str,
    rows: list[str] | None,
    picture: File | None = None,
    *,
    secret: bool,
    walls: Collection[terrain.Edge] = (),
    remark: str = "",
) -> Reply:
    """With no rows, it asks for them."""
    require(game)
    if rows is None:
        hint = ". floor  # wall  + door  o light cover  x heavy cover  = window  @ start"
        questions = [
            Question("name", "Name", default=name, limit=LONGEST_NAME),
            Question("layout", "A line for each row", hint, long=True, limit=LONGEST_LAYOUT),
        ]
        return Form("A new map", questions, _drawn.of(secret))
    name = game.sign(one_line(written(name, "The name", LONGEST_NAME)))
    plan = Plan(name=name, layout=rows, picture=[game.keep(picture)] if picture else [])
    plan.set_walls(walls)
    was_shown = board.shown(game) is not None
    board.lay(game, plan, secret=secret)
    laid = after_laying(game, was_shown)
    return replace(laid, text=f"{laid.text}\n\n{remark}".strip())


def known(game: Game) -> dict[str, Map | Plan]:
    """By name, the GM's own first."""
    require(game)
    own = {fold(each.plan.name): each for each in game.all(Map)}
    ready = [*of(game).maps(game), *(each.map for each in of(game).encounters(game) if each.map)]
    fresh = {each.name: each for each in ready if fold(each.name) not in own}
    return {**{each.plan.name: each for each in own.values()}, **fresh}


@move("map use", by="gm", needs=of)
def use(game: Game, name: Annotated[str, Arg(suggest=known)] = "", secret: bool = False) -> Notice:
    """Put a ready map or one of yours on the table

    name: Which; the one that you are preparing if you leave it out
    secret: Keep it from the players while you prepare it
    """
    offered, was_shown = known(game), board.shown(game) is not None
    if was_shown and not (name or secret):
        raise Refusal("The players have that map already. `/map show` shows it to you.")
    chosen = offered[pick(name, offered, "map")] if name else board.needed(game)
    if isinstance(chosen, Plan):
        board.lay(game, chosen, secret=secret)
    else:
        board.take_out(game, chosen, secret=secret)
    return after_laying(game, was_shown)


@move("map off", by="gm", needs=views.needs_a_map)
def put_away(game: Game) -> Notice:
    """Put the map away, and play on without it"""
    name, was_shown = board.needed(game).plan.name, board.shown(game) is not None
    board.put_away(game)
    of(game).redraw(game, public=was_shown)
    return Notice(f"{plain(name)} is put away, and play goes on without a map. `/map use` has it.")


@move("map place", by="gm", needs=views.needs_a_map)
def place(
    game: Game,
    agents: Annotated[combatants.Several, Arg(option="agent")],
    where: Annotated[str, Arg(500, option="at")],
) -> Notice:
    """Put tokens anywhere, at no cost

    agent: Codenames, a group, agents or NPCs
    at: A square such as C4, several, an area such as C4-E4, or off
    """
    grid = board.needed(game).plan.grid
    was_seen = any(board.is_seen(game, agent) for agent in agents)
    if fold(where) in ("off", "none", "nowhere"):
        for agent in agents:
            board.lift(game, agent)
        return _changed(game, "Off the map.", public=was_seen)
    wanted = [grid.checked(at)] if (at := squares.parse(where)) else grid.area(where)
    if not (wanted := [each for each in wanted if grid[each].cost]):
        raise Refusal("Nobody can stand there. `/map draw` changes the terrain.")
    lines = []
    for number, agent in enumerate(agents):
        at = wanted[number] if number < len(wanted) else board.free_near(game, agent, wanted[-1:])
        if board.square_of(game, agent) not in (None, at or wanted[-1]):
            of(game).leave_position(game, agent)
        board.put(game, agent, at or wanted[-1])
        lines.append(f"{agent.codename} is at {board.square_of(game, agent)}.")
    for agent in agents:
        lines += _make_way(game, agent, agents)
    is_seen = any(board.is_seen(game, agent) for agent in agents)
    return _changed(game, " ".join(lines), public=was_seen or is_seen)


@move("map draw", by="gm", needs=views.needs_a_map)
def draw(
    game: Game,
    name: Annotated[str, Arg(choices=list(terrain.DRAWABLE), option="terrain")],
    area: Area,
) -> Notice:
    """Change the terrain, such as a wall, a door or cover

    terrain: What stands there now
    area: Squares such as C4, or areas such as C4-F9
    """
    plan = board.needed(game).plan
    inside = set(plan.grid.area(area))
    plan.layout = list(plan.grid.painted(inside, terrain.DRAWABLE[name]).rows)
    plan.set_walls([edge for edge in plan.grid.walls if not inside.issuperset(edge)])
    return _changed(game, f"Now {name}: {plain(area)}.", public=False)


@move("map hide", by="gm", needs=views.needs_a_map)
def hide(game: Game, area: Area) -> Notice:
    """Keep part of the map from the players

    area: Such as C4-F9, or all
    """
    plan = board.needed(game).plan
    before = [agent.id for agent, _ in board.standing(game, seen_only=True)]
    plan.veil(plan.fog | set(plan.grid.area(area)))
    vanished = before != [agent.id for agent, _ in board.standing(game, seen_only=True)]
    text = "Players see nothing of that, nor of NPCs who stand in it."
    return _changed(game, text, public=vanished and board.shown(game) is not None)


def _hidden_npcs(game: Game) -> list[str]:
    return [agent.codename for agent in game.roster() if agent.hidden]


@move("map reveal", by="gm", needs=of)
def reveal(game: Game, what: Annotated[str, Arg(500, suggest=_hidden_npcs, free=True)]) -> Notice:
    """Show the players part of the map, or a hidden NPC

    what: An area such as C4-F9, all, or codenames
    """
    if game.named(what) or not (fold(what) == "all" or squares.is_area(what)):
        return encountering.unmask(game, combatants.named(game, what))
    reply = encountering.unveil(game, set(board.needed(game).plan.grid.area(what)))
    return _illustrated(game, reply)


def post(game: Game, drawn: Reply) -> Notice:
    """The players' view, which a cog has drawn, for the table."""
    require(game)
    assert isinstance(drawn, Notice)
    files, controls = list(map(game.keep, drawn.files)), board.buttons(game)[::-1]
    game.announce(Notice(drawn.text, drawn.title, (), controls, files, drawn.picture))
    return Notice("The players' view is at the table.")


def require(game: Game) -> None:
    of(game)
    game.require_gm("change the map")


@button("map.drawn")
def _drawn(game: Game, secret: bool) -> Reply:
    require(game)
    rows = layouts.read(game.filled.text("layout"))
    return new(game, game.filled.text("name"), rows, secret=secret)


def after_laying(game: Game, was_shown: bool) -> Notice:
    found, fight = board.shown(game), current(game)
    if found is None:
        of(game).redraw(game, public=was_shown)
        show = command("Show it to the players", "map use", style="primary")
        return _illustrated(game, Notice(controls=[show]))
    fighting = [*(e.agent_id for e in fight.combatants), *fight.lurkers] if fight else []
    board.find_room(game, [game.need(Agent, each) for each in fighting])
    if not fight and found.plan.known.having(terrain.START):
        board.find_room(game, [agent for agent in game.roster() if not agent.is_npc])
    text = "**Map** shows you your own view of it."
    game.announce(Notice(text, plain(found.plan.name), controls=board.buttons(game)[::-1]))
    return _changed(game, "It is on the table.", public=True)


def _make_way(game: Game, agent: Agent, placed: list[Agent]) -> list[str]:
    """Whoever stood there steps aside, but never for someone unseen."""
    at = board.square_of(game, agent)
    seen = board.standing(game, seen_only=True)
    lines = []
    for other in (a for a, s in seen if s == at and a not in placed and (agent, at) in seen):
        if at and (free := board.free_near(game, other, [at])):
            board.put(game, other, free)
            lines.append(f"{other.codename} makes way, to {free}.")
    return lines


def _changed(game: Game, text: str, *, public: bool) -> Notice:
    of(game).redraw(game, public=public)
    return _illustrated(game, Notice(text))


def _illustrated(game: Game, notice: Notice) -> Notice:
    game.log(Notice(notice.text or "A map for later.", game.deed))
    if board.shown(game) is None:
        game.topics.add(PREPARATION)
    return views.illustrated(game, Notice(notice.text, controls=[*notice.controls, *tools()]))


def tools() -> list[Button]:
    return [
        place.button("Place"),
        draw.button("Draw"),
        hide.button("Hide"),
        reveal.button("Reveal"),
    ]

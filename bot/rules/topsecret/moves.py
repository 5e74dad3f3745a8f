"""What `/play` offers a player and the Administrator, likeliest first."""

from bot.api import MOST_OPTIONS, ONLY, Agent, Button, Game, Menu, Notice, Option, board, button
from bot.api import cards, command, encounters, tracker
from bot.rules.topsecret import views
from bot.rules.topsecret.combat import stance, turns
from bot.rules.topsecret.missions import notes, scenes
from bot.rules.topsecret.models import Operation
from bot.rules.topsecret.rolls import tension
from bot.rules.topsecret.sheet import has_dice, players, sheet_of

CHOOSING = (
    command("Choose your agent", "topsecret agent", style="primary"),
    command("Build my own", "topsecret build"),
)
_SKILLS = ("attribute", "tradecraft")
_ODDS = command("Odds", "topsecret odds", *_SKILLS, "asset", "tension")
_OPPOSED = command("Opposed roll", "topsecret opposed")
_TRACKER = command("Show the tracker", "topsecret fight show")
_SECRET_ROLL = command("Secret roll", "topsecret roll", *_SKILLS, "asset", "task", secret=True)
_CALL = ("topsecret call", *_SKILLS, "agents", "difficulty")


def of_agent(game: Game, agent: Agent) -> list[Button | Menu]:
    if not has_dice(game, agent):
        return [*CHOOSING, _ODDS]
    assets = command("Assets", "topsecret assets")
    deeds = _deeds(game, agent)
    is_unequipped = not (sheet_of(game, agent).assets or stance.in_fight(game, agent))
    return [
        *([assets, *deeds] if is_unequipped else [*deeds, assets]),
        _ODDS,
        *([command("Tension", "topsecret tension")] if tension.is_on(game) else []),
        command("Change agent", "topsecret agent"),
    ]


def of_administrator(game: Game) -> list[Button | Menu]:
    fight, operation = tracker.current(game), game.get(Operation, ONLY)
    found = _running_a_fight(game, fight) if fight else []
    closing = []
    if operation:
        *steering, end = notes.controls(game, operation)
        found += steering
        closing = [command("Your notes", f"topsecret {operation.kind}"), end]
    elif not fight:
        found += scenes.menus(game)
        found += [
            command(f"Your own {kind}", f"topsecret {kind}", "~name", "briefing", "heal")
            for kind in ("scene", "mission")
        ]
    if not fight:
        found.append(command("Drafts", "topsecret drafts"))
    if players(game):
        found.append(command("Call any roll", *_CALL, "task"))
    new_npc = command("New NPC", "topsecret npc", "kind", "name", "number", "hidden", "group")
    found += [new_npc, _SECRET_ROLL]
    if not fight and players(game):
        found.append(encounters.start_button())
    if not fight and len(game.roster()) > 1:
        found.append(command("Set up a fight", "topsecret fight start", "agents", "name", "range"))
    found += closing
    if agents := sorted(game.roster(), key=lambda agent: not agent.is_npc):
        options = [Option(agent.codename, agent.codename) for agent in agents[:MOST_OPTIONS]]
        found += [
            command("Deal damage", "topsecret damage", "agent", "amount", "cause"),
            Menu("Act for someone", _act_for.of(), options),
            command("Edit a sheet", "gm set", "agent", "~field", "value"),
        ]
    if players(game):
        found.append(command("Call an impaired roll", *_CALL, impaired=True))
    if tension.is_on(game):
        found.append(command("Set the tension", "topsecret tension", "level"))
    return [*found, *_map_moves(game), _ODDS]


def _map_moves(game: Game) -> list[Button]:
    if board.laid(game):
        return [Button("Map", board.SHOW.of("")), command("Put the map away", "map off")]
    return [command("Use a map", "map use", "name")]


def _deeds(game: Game, agent: Agent) -> list[Button | Menu]:
    fight = tracker.current(game)
    roll = Button("Roll a task", turns.ROLL_FORM, "primary")
    opposed = [_OPPOSED] if stance.opponents(game) else []
    if fight is None:
        attack = [Button("Attack", turns.ATTACK_FORM, "danger")] if opposed else []
        return [roll, *opposed, *attack, *board.buttons(game)]
    if agent.id in fight.acting:
        described = command("Describe an action", "topsecret act", "action", "describe")
        return [*cards.turn_controls(game, fight), *opposed, described, _TRACKER]
    watching: list[Button | Menu] = [_TRACKER, *board.buttons(game)[1:]]
    return watching if fight.place_of(agent.id) else [roll, *opposed, *watching]


def _running_a_fight(game: Game, fight: tracker.Fight) -> list[Button | Menu]:
    is_npcs_turn = any(agent.is_npc for agent in stance.acting(game))
    return [
        *([*turns.controls(game), *board.buttons(game)[:1]] if is_npcs_turn else []),
        *([tracker.end_turn_button(fight)] if fight.acting else []),
        Button("End fight", cards.END_FIGHT.of(fight.card), "danger"),
        command("Add a fighter", "topsecret fight add", "agents", "range"),
        command("Remove a fighter", "topsecret fight remove", "agent"),
        command("Set a position", "topsecret fight position", "agent", "cover", "range", "points"),
        command("Effect", "fight effect", "targets", "~name", "modifier", "to", "rounds"),
        _TRACKER,
    ]


@button("topsecret.act-for")
def _act_for(game: Game) -> Notice:
    game.require_gm("act as another agent")
    game.agent = game.find_agent(game.filled.text())
    agent, controls = game.me, of_agent(game, game.me)
    if has_dice(game, agent):
        free = command("Free attack", "topsecret attack", "target", "weapon", "aim", free=True)
        controls += [_SECRET_ROLL, free]
    return Notice(views.status(game, agent), f"Acting for {agent.codename}", controls=controls)

"""What people are shown of the state: an agent's sheet, and the Administrator's desk."""

from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.ruleset import Tie
from bot.rules.kernel.state import ONLY
from bot.rules.kernel.text import plain
from bot.rules.topsecret.agents import assets
from bot.rules.topsecret.combat import stance, turns
from bot.rules.topsecret.combat.fight import TRACKER
from bot.rules.topsecret.models import Operation, Stance
from bot.rules.topsecret.rolls import tension
from bot.rules.topsecret.sheet import asset_lines, dice_fields, has_dice, players, sheet_of

CHOOSE_AGENT = declare("topsecret.agents")


def player_mat(game: Game, agent: Agent) -> Notice:
    sheet = sheet_of(game, agent)
    condition = sheet.condition() if agent.status != "dead" else "☠️ Dead"
    points = f"AP {stance.points_left(game, agent)}/{sheet.reflex}"
    buttons = [
        Button("Roll a task", turns.ROLL_FORM, "primary"),
        Button("Attack", turns.ATTACK_FORM, "danger"),
        Button("Assets", assets.offer.of()),
        Button("Change agent", CHOOSE_AGENT),
    ]
    return Notice(
        f"{plain(sheet.role)}\n{condition} · {points}".strip(),
        agent.codename,
        [*dice_fields(sheet), ("Assets", asset_lines(sheet.assets))],
        buttons if agent.in_play else [],
    )


def status(game: Game, agent: Agent) -> str:
    if not has_dice(game, agent):
        return "You have no dice yet."
    parts = [sheet_of(game, agent).condition()]
    if stance.in_fight(game, agent):
        parts += [f"AP {stance.points_left(game, agent)}", *stance.stance_of(game, agent).notes()]
    return " · ".join([*parts, f"a task needs {tension.level(game)}"])


def desk(game: Game) -> list[tuple[str, str]]:
    operation = game.get(Operation, ONLY)
    agents = [f"**{a.codename}** · {sheet_of(game, a).condition()}" for a in players(game)]
    lines = [
        ("Scene", operation.title if operation else "None. `/play` starts one."),
        ("Tension", tension.gauge(game)),
        ("Condition", "\n".join(agents)),
    ]
    return [line for line in lines if line[1]] + TRACKER.desk(game)


def ties(game: Game) -> list[Tie]:
    """Whom each combatant last attacked."""
    return [
        Tie(game.name_of(each.id), game.name_of(each.target_id), "attack", topic=Stance.TOPIC)
        for each in game.all(Stance, lambda each: each.target_id)
    ]

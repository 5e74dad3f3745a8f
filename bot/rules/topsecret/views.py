"""What people are shown of the state: an agent's sheet, and the Administrator's desk."""

from dataclasses import replace

from bot.api import ONLY, Agent, Button, Game, Notice, Tie, button, declare, effects, plain
from bot.rules.topsecret.agents import assets
from bot.rules.topsecret.combat import ranges, stance, turns
from bot.rules.topsecret.combat.firefight import TRACKER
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
        Button(
            "Fight to kill" if sheet.subdues else "Fight to subdue", _subdue.of(not sheet.subdues)
        ),
    ]
    notes = (
        *ranges.notes(game, agent),
        effects.described(game, agent),
        "subdues" if sheet.subdues else "",
    )
    state = " · ".join([condition, points, *filter(None, notes)])
    return Notice(
        f"{plain(sheet.role)}\n{state}".strip(),
        agent.codename,
        [*dice_fields(sheet), ("Assets", asset_lines(sheet.assets))],
        buttons if agent.in_play else [],
    )


def status(game: Game, agent: Agent) -> str:
    if not has_dice(game, agent):
        return "You have no dice yet."
    parts = [sheet_of(game, agent).condition()]
    if stance.in_fight(game, agent):
        parts += [f"AP {stance.points_left(game, agent)}", *ranges.notes(game, agent)]
    parts += [effects.described(game, agent), f"a task needs {tension.level(game)}"]
    return " · ".join(filter(None, parts))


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


@button("topsecret.subdue")
def _subdue(game: Game, subdues: bool) -> Notice:
    sheet_of(game, game.me).subdues = subdues
    return replace(player_mat(game, game.me), in_place=True)

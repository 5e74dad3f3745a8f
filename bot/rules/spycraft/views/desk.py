"""The state of play, for the GM's desk and picture."""

from bot.api import GM, Game, Prompt, Tie, plain, prompts
from bot.rules.spycraft.combat.fights import TRACKER, standing
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.models import Disposition, Mission, Stakeout
from bot.rules.spycraft.rolls import actions, pools
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import sheet_of, team
from bot.rules.spycraft.skills import attitudes, stakeouts
from bot.rules.spycraft.values import CALIBERS


def lines(game: Game) -> list[tuple[str, str]]:
    mission = game.one(Mission)
    where = f"Caliber {CALIBERS[mission.caliber - 1]}" if mission.on_mission else "Downtime"
    when = "in session" if mission.in_session else "between sessions"
    sheets = [(agent.codename, sheet_of(game, agent.id)) for agent in team(game)]
    lines = {
        "Mission": [f"{where}, {when}. You have {pools.dice_count(pools.left(game, GM))}."],
        "Team": [
            f"{name}: {pools.dice_count(sheet.action_dice)} · {standing(sheet)}"
            for name, sheet in sheets
        ],
        "Conflicts": [f"{c.opening.title}: {rounds.track(c)}" for c in game.all(Conflict)],
        "Stakeouts and dispositions": [
            f"{plain(tie.source)} → {plain(tie.target)}: {plain(tie.label)}" for tie in ties(game)
        ],
    }
    return [*((k, "\n".join(v)) for k, v in lines.items() if v), *TRACKER.desk(game)]


def ties(game: Game) -> list[Tie]:
    name = game.name_of
    watches = [
        Tie(
            name(each.watcher),
            stakeouts.subject(game, each),
            "stakeout",
            f"stakeout, {'compromised' if each.noticed else 'unnoticed'}",
            Stakeout.TOPIC,
        )
        for each in game.all(Stakeout)
    ]
    return watches + [
        Tie(
            name(each.npc),
            attitudes.subject(game, each),
            "disposition",
            attitudes.grade(game, each),
            Disposition.TOPIC,
        )
        for each in game.all(Disposition)
    ]


def behind(game: Game, prompt: Prompt) -> str:
    """A roll with its secret figures, or who has yet to seal a strategy."""
    action = game.first(Action, lambda each: prompt in prompts.about(game, each))
    if action and not action.settled:
        rolled = (check for check in action.checks if check.faces)
        whole = (actions.describe(game, action, check, for_gm=True) for check in rolled)
        return "\n".join(line for line in whole if line not in prompt.notice.text)
    if conflict := game.first(Conflict, lambda each: prompt in prompts.about(game, each)):
        choosing = (side.check.roller for side in conflict.sides if not side.sealed)
        return f"Yet to seal a strategy: {game.names_of(choosing)}."
    return ""

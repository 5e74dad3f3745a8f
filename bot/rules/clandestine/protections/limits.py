"""Cooldowns and immunities, and who may work together."""

from datetime import datetime, timedelta

from bot.api import Game, Refusal
from bot.rules.clandestine.models import Cooldown
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.tables import Kind

LARGEST_TEAM = {"aa": 3, "ka": 2}


def start(
    game: Game, kind: str, target: str, length: timedelta, assassin: str = "", room_id: int = 0
) -> datetime:
    for spent in game.all(Cooldown, lambda each: each.until <= game.now):
        game.remove(spent)
    key = f"{kind}:{target}:{assassin}"
    old = game.get(Cooldown, key)
    until = game.now + length
    if old and old.until > until:
        return old.until
    game.add(
        Cooldown(id=key, kind=kind, target=target, assassin=assassin, until=until, room_id=room_id)
    )
    return until


def running(game: Game) -> list[Cooldown]:
    return game.all(Cooldown, lambda each: each.until > game.now)


def in_the_way(game: Game, kind: str, target: str, assassins: list[str]) -> list[Cooldown]:
    return [
        each
        for each in running(game)
        if (each.kind, each.target) == (kind, target) and each.assassin in ("", *assassins)
    ]


def check_team(game: Game, kind: Kind, assassins: list[str], target_id: str) -> None:
    """All of this can be read in the registry, so a refusal gives nothing away."""
    if target_id in assassins:
        raise Refusal("An assassin cannot be their own target.")
    if len(set(assassins)) < len(assassins):
        raise Refusal("Name each assassin once.")
    if len(assassins) > LARGEST_TEAM[kind]:
        raise Refusal(f"{LARGEST_TEAM[kind]} assassins at most may work together on that.")
    for assassin in assassins:
        if not sheet_of(game, assassin).licensed:
            raise Refusal(
                f"{game.name_of(assassin)} holds no assassin's licence. "
                "`/aa registry` shows who does."
            )
    if kind == "ka" or len(assassins) == 1:
        return
    name, target = game.name_of(target_id), sheet_of(game, target_id)
    if not target.supernatural:
        raise Refusal(f"A mass AA is only for supernaturals, and {name} is mortal.")
    if len(assassins) == 2:
        return
    team = [sheet_of(game, assassin).forum_dice for assassin in assassins]
    if target.forum_dice.number < 5:
        raise Refusal(f"Three assassins need a target with 5 dice, and {name} has {target.dice}.")
    if any(own.number > 2 or own.sides > 70 for own in team):
        raise Refusal("In a team of three, every assassin must have 2d70 or lower.")
    if target.forum_dice.sides <= max(own.sides for own in team):
        raise Refusal(
            f"Three assassins need a target whose dice have more sides than any of theirs, "
            f"and {name} has {target.dice}."
        )

"""The agents whom the GM lets someone kill, mission or no mission."""

from collections.abc import Sequence

from bot.api import Agent, Game, Refusal, fold, listed
from bot.rules.crosses.sheet import MOST_TARGETS, SpySheet


def read_targets(game: Game, typed: Sequence[str], before: Sequence[str]) -> list[str]:
    """Each entry that is new holds one or more codenames."""

    def spelling_of(name: str) -> str | None:
        return agent.codename if (agent := game.named(name)) else None

    def codenames(entry: str) -> list[str]:
        return [game.find_agent(each, anyone=True).codename for each in listed(entry, spelling_of)]

    found = (name for each in typed for name in ([each] if each in before else codenames(each)))
    targets = list(dict.fromkeys(found))
    if len(targets) > MOST_TARGETS:
        raise Refusal(f"An agent has {MOST_TARGETS} targets at most.")
    return targets


def follow(game: Game, agent: Agent, former: str) -> None:
    def is_former(name: str) -> bool:
        return fold(name) == fold(former)

    for sheet in game.all(SpySheet, lambda sheet: any(map(is_former, sheet.targets))):
        sheet.targets = [agent.codename if is_former(name) else name for name in sheet.targets]

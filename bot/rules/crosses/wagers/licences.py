"""The agents whom the GM lets someone kill, mission or no mission."""

from collections.abc import Sequence

from bot.rules.crosses.sheet import MOST_TARGETS, SpySheet
from bot.rules.kernel import names
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.reading import fold


def read_targets(game: Game, typed: Sequence[str], before: Sequence[str]) -> list[str]:
    """Each entry that is new holds one or more codenames."""

    def spelling_of(name: str) -> str | None:
        return agent.codename if (agent := game.named(name)) else None

    def codenames(entry: str) -> list[str]:
        listed = names.listed(entry, spelling_of)
        return [game.find_agent(name, anyone=True).codename for name in listed]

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

"""A wager between its sealing and its answer."""

from pydantic import Field

from bot.rules.crosses.sheet import Kind
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game

NAMES: dict[Kind, str] = {
    "combat": "killing",
    "confuse": "confusion",
    "hack": "hack",
    "theft": "theft",
}
VERBS: dict[Kind, str] = {"combat": "kill", "confuse": "confuse", "hack": "hack", "theft": "rob"}


class Wager(Entity):
    """Everything that counts, as it stood when the wager was sealed."""

    KIND = "crosses-wager"
    TOPIC = "wager"
    kind: Kind
    attacker: str
    defender: str
    number: int
    pair: tuple[int, int]
    attack_skill: int
    defence_skill: int
    item: str = ""
    pockets: dict[str, int] = Field(default_factory=dict)
    unopposed: bool = False
    by_mafia: bool = False  # the attacker is then only its client
    mission: str = ""
    prompt_id: str = ""  # release 1 kept its prompt here


def being_robbed(game: Game, agent: Agent) -> bool:
    """They were asked for their number, so this is no secret from them."""
    return bool(game.first(Wager, lambda w: w.kind == "theft" and w.defender == agent.id))

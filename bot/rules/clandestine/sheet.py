"""A character's figures."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, field_validator

from bot.api import Agent, Call, Choice, Entity, Game, Notice, Refusal, Sheet, characters, plain
from bot.api import prompts, words
from bot.rules.clandestine.rolls.dice import RANGE, ForumDice
from bot.rules.clandestine.tables import MOST_ENHANCERS, ClandestineSettings, EnhancerName

Temper: TypeAlias = Literal["", "timid", "bold", "loyal"]
MOST = 10**12
MOST_NAMES = 10
SEALED = "A sealed message"
SEALED_NEWS = "Sealed news that you should read"
SEALED_QUESTION = "A sealed question waits for your answer"


class Character(Sheet):
    KIND = "clandestine-sheet"
    dice: str = "2d20"
    supernatural: bool = False
    xp: int = Field(default=0, ge=0, le=MOST)
    gold: int = Field(default=0, ge=0, le=MOST)
    assassin: bool = False
    registration: Annotated[str, words(20)] = ""
    suspended: bool = False
    on_duty: bool = False
    enhancers: list[EnhancerName] = Field(default_factory=list, max_length=MOST_ENHANCERS)
    names: list[Annotated[str, words(80, least=1)]] = Field(
        default_factory=list, max_length=MOST_NAMES
    )  # others that they post under
    enhancer: Annotated[str, words(40)] = ""  # the one that is ready
    temper: Temper = ""  # by which an NPC answers for themselves

    @field_validator("dice")
    @classmethod
    def _forum_dice(cls, typed: str) -> str:
        if dice := ForumDice.parse(typed):
            return str(dice)
        raise ValueError(RANGE)

    @property
    def forum_dice(self) -> ForumDice:
        return ForumDice.read(self.dice)

    @property
    def licensed(self) -> bool:
        return self.assassin and not self.suspended

    @property
    def licence(self) -> str:
        return plain(self.registration) + (" (suspended)" if self.suspended else "")

    @property
    def figures(self) -> str:
        """Such as "2d20, mortal"."""
        return f"{self.dice}, {'supernatural' if self.supernatural else 'mortal'}"


def sheet_of(game: Game, agent_id: str) -> Character:
    return game.one(Character, agent_id)


def answers_alone(game: Game, agent_id: str) -> bool:
    agent, sheet = game.peek_at(Agent, agent_id), game.peek_at(Character, agent_id)
    return bool(agent and agent.is_npc and agent.in_play and sheet and sheet.temper)


def licensed_me(game: Game) -> Agent:
    sheet = sheet_of(game, game.me.id)
    if not sheet.assassin:
        raise Refusal("That is for registered assassins. Apply with `/aa register`.")
    if sheet.suspended:
        raise Refusal("Your licence is suspended. Only the Minister can restore it.")
    return game.me


def characters_of(game: Game, user_id: int | None) -> list[Agent]:
    """Only to look at: all that this person plays or has played. A GM's are the NPCs."""
    is_gm = user_id in game.campaign.gms
    return [each for each in game.peek(Agent) if each.user_id == (None if is_gm else user_id)]


def report_same_player(game: Game, agent_ids: Iterable[str], deed: str) -> None:
    """To the Minister alone, if one person plays two of these."""
    characters.flag(game, [game.need(Agent, each) for each in agent_ids if each], deed)


def has_walked_out(agent: Agent) -> bool:
    """Their player has left, which is no escape from what had begun."""
    return agent.status == "left" and not (agent.is_npc or agent.died)


def tell_each(
    game: Game, agent_ids: list[str], notice: Notice, alerted: Collection[str] = ()
) -> None:
    """A title here may name a target or a plot, so the lock screen gets a cover.

    It sounds for the `alerted`, who must hear of it, unless they caused it.
    """
    for agent_id in dict.fromkeys(agent_ids):
        agent = game.need(Agent, agent_id)
        is_their_doing = agent is game.agent and not game.is_gm
        sounds = agent_id in alerted and not is_their_doing
        cover = notice.cover or (SEALED_NEWS if sounds else SEALED)
        game.tell(agent, replace(notice, cover=cover), sounds=sounds)


def propose(
    game: Game,
    agent_id: str,
    offer: Notice,
    about: Entity,
    accept: Call,
    decline: Call,
    lapse: Call,
) -> None:
    """Ask someone to take on a contract or a ward."""
    choices = [Choice("Accept", accept, "success"), Choice("Decline", decline, "danger")]
    within = timedelta(days=game.one(ClandestineSettings).offer_days)
    offer = replace(offer, cover=SEALED_QUESTION)
    prompts.ask(game, [agent_id], offer, choices, within=within, on_timeout=lapse, about=about)


def redraw_for(game: Game, agent_ids: Iterable[str], card: Notice) -> None:
    """Edit a card that they already have. The GM has seen whatever changed it."""
    for agent_id in agent_ids:
        game.tell(game.need(Agent, agent_id), replace(card, cover=SEALED), mirrored=False)


def serial(game: Game, prefix: str, taken: set[str]) -> str:
    """A random number, since running ones would tell how many others were issued."""
    while (number := f"{prefix}-{int(game.new_id(), 36) % 900_000 + 100_000}") in taken:
        pass
    return number

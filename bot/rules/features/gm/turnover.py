"""Clearing a finished story away, all but what the next season keeps."""

from collections.abc import Collection

from bot.rules.features.casebook import past_cases
from bot.rules.features.fights.encounters import Saved
from bot.rules.features.gm.debrief import Debrief
from bot.rules.features.grid.board import Map
from bot.rules.features.mail.cells import Cell
from bot.rules.features.mail.replies import Draft
from bot.rules.features.mail.speech import Portrait
from bot.rules.features.mail.writing import Talking, Unanswered
from bot.rules.features.people import joining, roster
from bot.rules.features.people.notes import Note
from bot.rules.features.waiting import pace
from bot.rules.features.waiting.pending import Presence
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.memory import Clue
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.ruleset import HouseTables, Settings, Sheet
from bot.rules.kernel.timers import Timer

# What these packages store is the table's, and lasts, but for the kinds below.
_FEATURES = ("casebook", "gm", "mail", "people", "safety", "waiting")
_LASTING = (
    "bot.rules.kernel.",
    "bot.rules.dice.",
    *(f"bot.rules.features.{e}." for e in _FEATURES),
)
_KINDS = (Cell, Clue, Draft, joining.Arrivals, Mail, Presence, Prompt, Talking, Timer, Unanswered)


def maps_kept(game: Game) -> int:
    return len(game.peek(Map))


def clear(game: Game, kept: Collection[str], present: Collection[int], *, maps: bool) -> None:
    """`kept` are agents' ids, and `present` the players who are in the server."""
    agents = game.all(Agent)
    took_part = (a for a in agents if a.user_id and (a.status != "left" or _was_here(game, a)))
    cases = [past_cases.close(game, agent) for agent in took_part]
    sheets = [sheet for a in agents if a.id in kept and (sheet := _fresh_sheet(game, a))]
    for kind in KINDS.values():
        if _is_of_the_story(game, kind) and not (maps and kind in (Map, Saved)):
            _drop(game, kind)
    for entity in (*cases, *sheets):
        game.add(entity)
    for agent in agents:
        _carry_over(game, agent, is_kept=agent.id in kept, is_here=agent.user_id in present)
    # What the GM left out of one debrief stays out of the next, should it be quoted.
    debrief, gone = game.one(Debrief), {a.id for a in agents if not game.get(Agent, a.id)}
    debrief.left_out = [each for each in debrief.left_out if each not in gone]
    debrief.lies, debrief.editions, debrief.first_entry = [], 0, game.number


def drop_house_rules(game: Game) -> None:
    """What every game's settings have stays, such as the pace and who may join."""
    _drop(game, HouseTables)
    old = game.one(game.rules.settings)
    game.add(game.rules.settings(**{name: getattr(old, name) for name in Settings.model_fields}))
    if old.pace:
        pace.apply(game, old.pace)


def _was_here(game: Game, agent: Agent) -> bool:
    return game.peek_at(Presence, agent.id) is not None


def _fresh_sheet(game: Game, agent: Agent) -> Sheet | None:
    sheet = game.get(game.rules.sheet, agent.id) and game.rules.kept_sheet(game, agent)
    return sheet.model_copy(update={"id": agent.id, "order": 0}, deep=True) if sheet else None


def _is_of_the_story(game: Game, kind: type[Entity]) -> bool:
    if kind.__module__.startswith(_LASTING):
        return kind in _KINDS
    return game.rules.owns(kind) and not (kind.LASTS or issubclass(kind, Settings))


def _drop(game: Game, kind: type[Entity]) -> None:
    """No listener hears of it, since what it would settle goes too."""
    if kind.IS_RECORD:
        game.drop_all(kind)
    for entity in game.peek(kind):
        game.put_back(kind, entity.id, None)


def _carry_over(game: Game, agent: Agent, *, is_kept: bool, is_here: bool) -> None:
    roster.end_absence(game, agent)
    agent.start_over_card = ""
    if agent.user_id and not is_here:
        joining.step_down(game, agent.user_id)
        agent.status = "left"
    if is_kept:
        return
    # Erasing must still find a player's agent, and a name that came free would show an NPC.
    is_a_secret = game.rules.anonymous and not (game.campaign.run_by_bot or agent.hidden)
    if agent.user_id or agent.consented_at or is_a_secret:
        agent.status, agent.died = "left", True
    else:
        for kind in (Agent, Note, Portrait):
            game.put_back(kind, agent.id, None)

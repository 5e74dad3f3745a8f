"""Taking steps back: their state is restored, and their messages are withdrawn or corrected."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.engine import letters
from bot.engine.engine import Engine
from bot.engine.letters import LETTER, Letter, random_id
from bot.history import steps
from bot.history.steps import Step, StoredLetter
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.campaign import Agent, Campaign, Mirror, Trouble
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import ANY, Change
from bot.rules.kernel.text import count, series, shorten, timestamp
from bot.rules.kernel.timers import Timer
from bot.store import statements
from bot.store.database import Write

UNDO = "undo"  # the topic of an undo's own entry
DEEPEST = 200  # journal entries
# These stand for things outside the game: Discord's channels, the clock and the revealed seed.
_BEYOND_UNDO = {Campaign.KIND, Mirror.KIND, Trouble.KIND}
_ALWAYS_SEARCHED = {Agent.KIND, Prompt.KIND, Timer.KIND}
_WITHDRAWN = Notice("*Withdrawn by the GM.*")


class _OvertakenError(Exception):
    """Someone acted between reading the journal and undoing."""


@dataclass(frozen=True)
class Plan:
    recent: list[Step]  # newest first
    targets: list[Step]

    @property
    def dependents(self) -> list[Step]:
        chosen = {step.number for step in self.targets}
        later = [s for s in self.recent if s.number not in chosen and _still_counts(s)]
        return [s for s in later if any(_depends(s, target) for target in self.targets)]


async def recent_steps(engine: Engine, campaign_id: str) -> list[Step]:
    found = []
    async for step in steps.newest_first(engine.database, campaign_id):
        found.append(step)
        if len(found) == DEEPEST:
            break
    return found


def undoable(recent: Sequence[Step]) -> list[Step]:
    return [step for step in recent if _still_counts(step) and _can_undo(step)]


def plan(recent: list[Step], first: int, last: int) -> Plan:
    targets = [step for step in undoable(recent) if first <= step.number <= last]
    if not targets or (targets[-1].number, targets[0].number) != (first, last):
        raise Refusal("That has already been undone, or lies too far back.")
    return Plan(recent, targets)


def describe(game: Game, step: Step) -> str:
    agent = game.get(Agent, step.row.agent_id or "")
    who = "GM" if "gm" in step.topics else agent.codename if agent else ""
    titles = [letter.notice.title for letter in step.story if letter.notice.title != step.row.name]
    about = next(filter(None, titles), "")
    return " · ".join(filter(None, (who, step.row.name, about)))


def already_told(game: Game, targets: Sequence[Step]) -> list[str]:
    sent = {
        each.row.destination
        for step in targets
        for each in step.letters
        if each.row.state == "sent"
    }
    agents = game.all(Agent, lambda a: a.status != "left" and letters.to_user(a.user_id) in sent)
    channels = [
        f"<#{place.partition(':')[2]}>" for place in sorted(sent) if place.startswith("channel")
    ]
    return [*{agent.user_id: agent.codename for agent in agents}.values(), *channels]


def check_independent(game: Game, undoing: Plan) -> None:
    if later := undoing.dependents:
        lines = "\n".join(f"• {describe(game, step)}" for step in later[:10])
        raise Refusal(f"Later play depends on that, and must be undone first:\n{lines}")


async def carry_out(
    engine: Engine, campaign_id: str, cause: Cause, first: int, last: int
) -> Notice:
    while True:
        undoing = plan(await recent_steps(engine, campaign_id), first, last)
        number = undoing.recent[0].number + 1
        corrections = await _corrections(engine, undoing.targets)
        writes = [
            *_voiding(campaign_id, undoing.targets),
            *(letters.write(letter, number, void=True) for letter in corrections),
        ]
        try:
            reply = await engine.act(campaign_id, cause, _Undo(undoing, number), writes)
        except _OvertakenError:
            continue
        engine.on_letters({letter.destination for letter in corrections})
        return reply


@dataclass(frozen=True)
class _Undo:
    plan: Plan
    number: int

    def __call__(self, game: Game) -> Notice:
        game.require_gm("undo")
        if game.number != self.number:
            raise _OvertakenError
        check_independent(game, self.plan)
        targets = self.plan.targets
        lines = [f"• {timestamp(step.at, 't')} {describe(game, step)}" for step in targets]
        told = already_told(game, targets)
        for step in targets:
            for change in step.changes:
                _restore(game, change)
        # A restored deadline that is already past would fire before the GM could act again.
        prompts.redraw_moved(game, timers.grant_grace(game, every_timer=True))
        game.topics.add(UNDO)
        corrected = f"\nCorrections go to {series(told)}." if told else ""
        notice = Notice("\n".join(lines) + corrected, f"Undid {count(len(targets), 'step')}")
        game.log(notice)
        return replace(notice, in_place=True)


def _restore(game: Game, change: Change) -> None:
    kind = KINDS[change.kind]
    if current := game.get(kind, change.id):
        game.remove(current)
    if change.before is not None:
        game.add(kind.model_validate_json(change.before))


def _still_counts(step: Step) -> bool:
    return not step.row.undone and UNDO not in step.topics


def _can_undo(step: Step) -> bool:
    if not (step.changes or step.row.dice != "[]") or "final" in step.topics:
        return False
    return not any(c.kind in _BEYOND_UNDO or _is_leaving_or_return(c) for c in step.changes)


def _is_leaving_or_return(change: Change) -> bool:
    """Being here is a player's own choice. An NPC's is the GM's."""
    if change.kind != Agent.KIND:
        return False
    versions = [Agent.model_validate_json(body) for body in (change.before, change.after) if body]
    return len({agent.status == "left" for agent in versions if not agent.is_npc}) > 1


def _depends(later: Step, earlier: Step) -> bool:
    if later.number < earlier.number or not later.changes:
        return False
    consulted = {tuple(key) for key in json.loads(later.row.consulted)}
    return any(
        (change.kind, change.id) in consulted
        # A search may have come out as it did because this was no longer there.
        or (
            change.after is None
            and change.kind not in _ALWAYS_SEARCHED
            and (change.kind, ANY) in consulted
        )
        for change in earlier.changes
    )


def _correctable(targets: Sequence[Step]) -> list[StoredLetter]:
    """The GM's copies stay, as the record of what happened."""
    stored = (each for step in reversed(targets) for each in step.letters)
    return [each for each in stored if each.kind != "gm" or each.letter.notice.card]


def _voiding(campaign_id: str, targets: Sequence[Step]) -> list[Write]:
    writes: list[Write] = [
        (
            statements.CHANGE_ENTRY,
            {"of_campaign": campaign_id, "of_number": step.number, "undone": True},
        )
        for step in targets
    ]
    for each in _correctable(targets):
        writes.append((statements.MARK_LETTER, {"letter_id": each.row.id, "void": True}))
        writes.append((statements.WITHDRAW_LETTER, {"letter_id": each.row.id}))
    return writes


async def _corrections(engine: Engine, targets: Sequence[Step]) -> list[Letter]:
    """Each message goes back to its last look. Edits are silent, so whoever saw it is told."""
    now, undone = engine.clock(), _correctable(targets)
    undone_ids = {each.row.id for each in undone}
    found = []
    seen: defaultdict[str, list[Letter]] = defaultdict(list)
    for (destination, card), each in {(e.row.destination, e.row.card): e for e in undone}.items():
        looks = await engine.database.read(
            statements.EARLIER_LOOKS, destination=destination, card=card, most=len(undone) + 1
        )
        earlier = next(
            (LETTER.validate_json(r.body) for r in looks if r.id not in undone_ids), None
        )
        notice = replace(earlier.notice if earlier else _WITHDRAWN, card=each.letter.card)
        found.append(
            replace(each.letter, notice=notice, reference=random_id(), corrects=not earlier)
        )
    for each in undone:
        if each.row.state == "sent" and each.kind != "gm":
            seen[each.row.destination].append(each.letter)
    return found + [_apology(sent, now) for sent in seen.values()]


def _apology(sent: list[Letter], now: datetime) -> Letter:
    titles = dict.fromkeys(letter.notice.title or "A message" for letter in sent)
    lines = "\n".join(f"• {title}" for title in titles)
    text = shorten(f"These messages no longer stand as they were sent:\n{lines}", 2000)
    notice = Notice(text, "The GM has undone something")
    return Letter(sent[0].campaign_id, sent[0].destination, notice, now, reference=random_id())

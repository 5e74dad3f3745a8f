"""Taking steps back: their state is restored, and their messages are withdrawn or corrected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.engine import letters, rows
from bot.engine.destinations import Destination, Kind
from bot.engine.engine import Engine
from bot.history import corrections, steps
from bot.history.steps import Step
from bot.rules.features.handouts import announcements
from bot.rules.features.mail.speech import Speech
from bot.rules.features.mail.writing import Unanswered
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.campaign import GM, Agent, Campaign, Mirror, Trouble
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.mail import Mail
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.state import ANY, Change
from bot.rules.kernel.text import count, series, timestamp
from bot.rules.kernel.timers import Timer
from bot.store import statements
from bot.store.database import Write

UNDO = "undo"  # the topic of an undo's own entry
DEEPEST = 200  # steps of play. Mail and plain rolls do not count, and talk in a room is no step
_MOST_READ = 10_000  # journal entries
_MOST_TALK_OFFERED = 8
# These stand for things outside the game: Discord's channels, the clock and the revealed seed.
_BEYOND_UNDO = {Campaign.KIND, Mirror.KIND, Trouble.KIND}
_TALK = {Mail.KIND, Unanswered.KIND, Speech.KIND}
_ALWAYS_SEARCHED = {Agent.KIND, Prompt.KIND, Timer.KIND}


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
    found, moves = [], 0
    async for step in steps.newest_first(engine.database, campaign_id, overheard=False):
        if step.number < engine.directory[campaign_id].season_began:
            break
        found.append(step)
        moves += _still_counts(step) and _can_undo(step) and not _is_talk(step)
        if moves == DEEPEST or len(found) == _MOST_READ:
            break
    return found


def worth_offering(recent: Sequence[Step], most: int) -> list[Step]:
    """The latest steps, with so little talk among them that the rulings stay in the list."""
    found = undoable(recent)
    older_talk = {step.number for step in list(filter(_is_talk, found))[_MOST_TALK_OFFERED:]}
    crowded = len(found) > most
    return [step for step in found if not (crowded and step.number in older_talk)][:most]


def undoable(recent: Sequence[Step]) -> list[Step]:
    """A step that cannot be undone keeps those on which it depends."""
    found: list[Step] = []
    fixed: list[Step] = []
    for step in filter(_still_counts, recent):
        if _can_undo(step) and not any(_depends(later, step) for later in fixed):
            found.append(step)
        elif of_play(step):
            fixed.append(step)
    return found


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
    sent = {each.letter.to for each in corrections.correctable(targets) if each.row.state == "sent"}
    sent |= {Destination.user(step.row.user_id) for step in targets}
    agents = game.all(Agent, lambda a: a.user_id and Destination.user(a.user_id) in sent)
    players = {agent.user_id: agent.codename for agent in agents if agent.status != "left"}
    return [*players.values(), *(f"<#{to.id}>" for to in sorted(sent) if to.kind is Kind.CHANNEL)]


def check_independent(game: Game, undoing: Plan) -> None:
    if later := undoing.dependents:
        lines = "\n".join(f"• {describe(game, step)}" for step in later[:10])
        raise Refusal(f"Later play depends on that, and must be undone first:\n{lines}")


async def carry_out(
    engine: Engine, campaign_id: str, cause: Cause, first: int, last: int
) -> Notice:
    read = partial(engine.database.read, campaign_id=campaign_id)
    while True:
        (newest,) = await read(statements.LAST_ENTRY)
        number = newest.number + 1
        undoing = plan(await recent_steps(engine, campaign_id), first, last)
        for npc_id in (c.id for step in undoing.targets for c in _new_agents(step)):
            if await read(statements.OVERHEARD_CONSULTING, entity_id=npc_id, before=number, most=1):
                raise Refusal("That agent has spoken in a room since. `/gm remove` takes them out.")
        put_right = await corrections.of(engine.database, undoing.targets)
        writes = [
            *_voiding(campaign_id, undoing.targets),
            *(letters.write(each.letter, number, void=True) for each in put_right),
        ]
        try:
            undo = _Undo(undoing, number, put_right)
            reply = await engine.act(campaign_id, cause, undo, writes)
        except _OvertakenError:
            continue
        engine.on_letters({each.letter.destination for each in put_right})
        return reply


@dataclass(frozen=True)
class _Undo:
    plan: Plan
    number: int
    put_right: Sequence[corrections.Correction]

    def __call__(self, game: Game) -> Notice:
        game.require_gm("undo")
        if game.number != self.number:
            raise _OvertakenError
        check_independent(game, self.plan)
        targets = self.plan.targets
        lines = [f"• {timestamp(step.at, 't')} {describe(game, step)}" for step in targets]
        told = already_told(game, targets)
        sheets = corrections.sheets_as_seen(game, targets)
        were_open = {prompt.id: prompt for prompt in game.all(Prompt)}
        for step in targets:
            for change in of_play(step):
                _revert(game, change)
        asked_again = game.all(Prompt, lambda prompt: prompt.id not in were_open)
        for prompt in were_open.values():
            if not game.get(Prompt, prompt.id) and all(map(_is_there(game), prompt.who)):
                prompts.retire_copies(game, prompt, "Withdrawn by the GM.")
                for timer in prompts.timers_of(game, prompt):
                    game.remove(timer)
        for timer in (each for prompt in asked_again for each in prompts.timers_of(game, prompt)):
            timer.due = max(timer.due, game.now + timer.length)
        held = announcements.hold_overdue(game)
        # A restored deadline that is already past would fire before the GM could act again.
        timers.grant_grace(game, every_timer=True)
        corrections.tell_everyone(
            game, targets, self.put_right, sheets, [p.id for p in asked_again]
        )
        for prompt in asked_again:
            prompts.reopen(game, prompt)
        if any(each.is_doubtful for each in self.put_right):
            game.rules.after_edit(game)
        game.topics.add(UNDO)
        corrected = f"\nCorrections go to {series(told)}." if told else ""
        if held:
            corrected += (
                "\nWhat was timed is held: `/gm announcements` sends, changes or cancels it."
            )
        notice = Notice("\n".join(lines) + corrected, f"Undid {count(len(targets), 'step')}")
        game.log(notice)
        return replace(notice, in_place=True)


def _is_there(game: Game) -> Callable[[str], bool]:
    return lambda actor_id: actor_id == GM or bool(game.get(Agent, actor_id))


def of_play(step: Step) -> list[Change]:
    return [change for change in step.changes if not KINDS[change.kind].HOUSEKEEPING]


def _revert(game: Game, change: Change) -> None:
    """Only the fields that the step changed, since talk in a room may have changed others."""
    kind, body = KINDS[change.kind], change.before
    current = game.get(kind, change.id)
    if change.before and change.after:
        if current is None:
            return
        before, after = (
            kind.model_validate_json(each).model_dump(mode="json")
            for each in (change.before, change.after)
        )
        changed = {name: value for name, value in before.items() if value != after[name]}
        body = rows.as_json(current.model_dump(mode="json") | changed)
    game.put_back(kind, change.id, body)


def _is_talk(step: Step) -> bool:
    return all(change.kind in _TALK for change in of_play(step))


def _new_agents(step: Step) -> list[Change]:
    return [c for c in step.changes if c.kind == Agent.KIND and c.before is None]


def _still_counts(step: Step) -> bool:
    return not step.row.undone and UNDO not in step.topics


def _can_undo(step: Step) -> bool:
    if not (of_play(step) or step.row.dice != "[]") or "final" in step.topics:
        return False
    return not any(c.kind in _BEYOND_UNDO or _is_leaving_or_return(c) for c in step.changes)


def _is_leaving_or_return(change: Change) -> bool:
    """Being here is a player's own choice. An NPC's is the GM's."""
    if change.kind != Agent.KIND:
        return False
    versions = [Agent.model_validate_json(body) for body in (change.before, change.after) if body]
    is_handed_over = len({agent.user_id for agent in versions}) > 1
    return is_handed_over or len({a.status == "left" for a in versions if not a.is_npc}) > 1


def _depends(later: Step, earlier: Step) -> bool:
    if later.number < earlier.number or not of_play(later):
        return False
    consulted = later.consulted
    return any(
        (change.kind, change.id) in consulted
        # A search may have come out as it did because this was no longer there.
        or (
            change.after is None
            and change.kind not in _ALWAYS_SEARCHED
            and (change.kind, ANY) in consulted
        )
        # Mail that changed nothing else stands whatever is undone, while its people exist.
        for change in (_new_agents(earlier) if _is_talk(later) else of_play(earlier))
    )


def _voiding(campaign_id: str, targets: Sequence[Step]) -> list[Write]:
    writes: list[Write] = [
        (
            statements.CHANGE_ENTRY,
            {"of_campaign": campaign_id, "of_number": step.number, "undone": True},
        )
        for step in targets
    ]
    for each in corrections.correctable(targets):
        writes.append((statements.MARK_LETTER, {"letter_id": each.row.id, "void": True}))
        writes.append((statements.WITHDRAW_LETTER, {"letter_id": each.row.id}))
    return writes

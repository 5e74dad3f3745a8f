"""What people are told of an undo: their messages are put right, and they read what is now so."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.engine.destinations import Destination, Kind
from bot.engine.letters import LETTER, Letter, random_id
from bot.history.steps import Step, StoredLetter
from bot.rules.features.people import characters
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import shorten, timestamp
from bot.store import statements
from bot.store.database import Database

_TITLE = "The GM has undone something"
_WITHDRAWN = Notice("*Withdrawn by the GM.*")
_LONGEST_LIST = 1000


@dataclass(frozen=True)
class Correction:
    letter: Letter
    title: str  # of the message as it was sent
    was_seen: bool
    is_withdrawn: bool  # otherwise it goes back to an earlier look
    is_doubtful: bool = False  # that look was drawn after the undone step, and may still show it


def correctable(targets: Sequence[Step]) -> list[StoredLetter]:
    """The GM's copies stay, as the record of what happened."""
    stored = (each for step in reversed(targets) for each in step.letters)
    lasting = (each for each in stored if not each.letter.fleeting)
    return [each for each in lasting if each.kind != Kind.GMS or each.letter.notice.card]


async def of(database: Database, targets: Sequence[Step]) -> list[Correction]:
    """Each message goes back to its last look."""
    undone = correctable(targets)
    undone_ids = {each.row.id for each in undone}
    seen = {(each.row.destination, each.row.card) for each in undone if each.row.state == "sent"}
    found = []
    for (destination, card), each in {(e.row.destination, e.row.card): e for e in undone}.items():
        which = {"destination": destination, "card": card}
        first = min(
            e.row.id for e in undone if (e.row.destination, e.row.card) == (destination, card)
        )
        looks = await database.read(
            statements.EARLIER_LOOKS, **which, first=first, most=len(undone) + 1
        )
        standing = next((row for row in looks if row.id not in undone_ids), None)
        earlier = standing and LETTER.validate_json(standing.body)
        if not await database.read(statements.LOOK_BEFORE, **which, id=first):
            earlier = None  # the message itself is undone, whatever has redrawn it since
        sent = each.letter
        look = earlier.notice if earlier else _struck(sent.notice) if sent.is_reply else _WITHDRAWN
        letter = replace(
            sent.silenced(),
            notice=replace(look, card=sent.card, plain=sent.notice.plain),
            reference=random_id(),
            corrects=not earlier,
        )
        title = sent.notice.title or "A message"
        is_doubtful = bool(earlier and standing and standing.id > first)
        was_seen = (destination, card) in seen
        found.append(Correction(letter, title, was_seen, not earlier, is_doubtful))
    return found


def sheets_as_seen(game: Game, targets: Sequence[Step]) -> dict[str, Notice]:
    """Each player's own view, so that telling them what changed in it gives nothing away."""
    involved = {agent_id for step in targets for agent_id in step.agents}
    found = {}
    for agent in game.all(Agent, lambda a: a.id in involved and a.user_id and a.status != "left"):
        with suppress(Refusal), game.seen_by(agent):
            found[agent.id] = game.rules.show_sheet(game, agent)
    return found


def tell_everyone(
    game: Game,
    targets: Sequence[Step],
    corrections: Sequence[Correction],
    sheets_before: Mapping[str, Notice],
    asked_again: Sequence[str],
) -> None:
    """Edits are silent, so whoever saw a message, acted or has a changed sheet gets a new one."""
    fields: defaultdict[Destination, list[tuple[str, str]]] = defaultdict(list)
    for step in reversed(targets):
        if step.row.user_id and "gm" not in step.topics:
            deed = f"{step.row.name}, at {timestamp(step.at, 't')}"
            fields[Destination.user(step.row.user_id)].append(("Your move is taken back", deed))
    for each in corrections:
        is_asked_again = each.letter.card.startswith(tuple(asked_again))
        if each.was_seen and not (each.letter.is_reply or is_asked_again):
            name = "No longer stands" if each.is_withdrawn else "Changed back, and stands as it is"
            fields[each.letter.to].append((name, each.title))
    for agent_id, now in sheets_as_seen(game, targets).items():
        if changed := _differences(sheets_before.get(agent_id, now), now):
            agent = game.need(Agent, agent_id)
            whose = f"{agent.codename}'s" if characters.others(game, agent) else "Your"
            fields[Destination.user(agent.user_id)] += [
                (f"{whose} sheet now reads", line) for line in changed
            ]
    involved = {agent_id for step in targets for agent_id in step.agents}
    playing = game.all(Agent, lambda a: a.user_id and a.status != "left")
    players = {a.user_id: a for a in sorted(playing, key=lambda a: a.id in involved)}
    for to, lines in fields.items():
        notice = Notice(title=_TITLE, fields=_grouped(lines))
        if to.kind is Kind.CHANNEL:
            game.announce(notice, to.id)
        elif to.kind is Kind.USER and to.id in players:
            game.tell(players[to.id], notice, sounds=True)


def _struck(roll: Notice) -> Notice:
    lines = "\n".join(f"~~{line}~~" for line in roll.text.splitlines())
    return Notice(f"{lines}\n*Undone by the GM: it does not count.*", roll.title)


def _differences(before: Notice, now: Notice) -> list[str]:
    had, has = dict(before.fields), dict(now.fields)
    return [
        *(line for line in now.text.splitlines() if line not in before.text.splitlines()),
        *(f"{name}: {text}" for name, text in has.items() if had.get(name) != text),
        *(f"{name}: none" for name in had if name not in has),
    ]


def _grouped(lines: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    by_name: defaultdict[str, list[str]] = defaultdict(list)
    for name, line in dict.fromkeys(lines):
        by_name[name].append(f"• {line}")
    return [(name, shorten("\n".join(each), _LONGEST_LIST)) for name, each in by_name.items()]

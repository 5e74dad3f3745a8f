"""All that play waits for, and what of it needs the GM. It only looks."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from bot.rules.features.fights import tracker
from bot.rules.features.mail.writing import Unanswered
from bot.rules.features.people import computer
from bot.rules.features.people.notified import Notified
from bot.rules.features.waiting import pace
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.game import Game
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.text import one_line, shorten
from bot.rules.kernel.timers import Timer
from bot.rules.kernel.waits import Wait

ABSENCE = timedelta(hours=12)  # after which `/play` says what they missed


class Presence(Entity):
    """When a player last did something, to the hour. It is under their agent's id."""

    KIND = "presence"
    HOUSEKEEPING = True
    at: datetime
    excused: bool = False  # the GM has seen that they are quiet
    real_at: datetime | None = None  # the same moment by the real clock
    absence: tuple[datetime, datetime] | None = None  # when their last began and ended

    @property
    def last(self) -> datetime:
        return self.real_at or self.at


@dataclass(frozen=True)
class Task:
    """One line of the GM's desk."""

    key: str
    sort: Literal["ruling", "npc", "question", "stalled", "quiet", "waiting"]
    actor_id: str  # whom it waits for, or who wrote
    since: datetime
    wait: Wait | None = None
    mail: tuple[Unanswered, ...] = ()

    @property
    def needs_gm(self) -> bool:
        return self.sort != "waiting"


def waits(game: Game) -> list[Wait]:
    if game.campaign.status == "ended":
        return []
    deadlines = {timer.id: timer.due for timer in game.peek(Timer)}
    asked = [
        Wait(
            prompt.id,
            prompt.who,
            shorten(prompt.notice.title or one_line(prompt.notice.text), 100),
            [*prompts.buttons(prompt), *prompt.notice.controls],
            None if prompt.discreet else prompt.channel_id,
            prompt.notice.text,
            deadlines.get(f"{prompt.id}:due"),
            prompt.notice.cover,
            in_reply=prompt.in_reply,
        )
        for prompt in game.peek(Prompt)
        if computer.answer_key(prompt) not in deadlines
    ]
    return [*asked, *tracker.waits(game), *game.rules.waits(game)]


def items(game: Game, open_waits: list[Wait]) -> list[Task]:
    """Oldest first."""
    agents = {agent.id: agent for agent in game.peek(Agent)}
    began = {each.id: each.since for each in game.peek(Notified)}
    patience, now = pace.patience(game), game.now
    found = []
    for wait in open_waits:
        since = began.get(wait.key, now)
        for actor_id in wait.who:
            agent = agents.get(actor_id)
            item = Task(f"{wait.key}:{actor_id}", "waiting", actor_id, since, wait)
            if agent is None or agent.is_npc:
                item = Task(item.key, "npc" if agent else "ruling", actor_id, since, wait)
            elif not wait.deadline and (agent.away or now - since >= patience.stall):
                item = Task(item.key, "stalled", actor_id, since, wait)
            found.append(item)
    if game.campaign.status != "ended":
        found += _questions(game, agents)
        waiting = {item.actor_id for item in found if item.mail}  # so they are not quiet
        found += [
            Task(f"quiet:{seen.id}", "quiet", seen.id, seen.at)
            for seen in watched(game)
            if now - seen.at >= patience.quiet and seen.id not in waiting
        ]
    return sorted(found, key=lambda item: item.since)


def watched(game: Game) -> list[Presence]:
    """The players whose silence would be news."""
    expected = {a.id for a in game.peek(Agent) if a.in_play and not (a.is_npc or a.away)}
    return [seen for seen in game.peek(Presence) if seen.id in expected and not seen.excused]


def _questions(game: Game, agents: dict[str, Agent]) -> list[Task]:
    threads: defaultdict[str, list[Unanswered]] = defaultdict(list)
    for mail in game.peek(Unanswered):
        sender, addressee = agents.get(mail.sender), agents.get(mail.addressee)
        can_answer = mail.addressee == GM or (addressee and addressee.in_play)
        if can_answer and sender and not sender.is_npc and sender.status != "left":
            gone = ":gone" if mail.writer_has_gone else ""
            threads[f"mail:{mail.sender}:{mail.addressee}{gone}"].append(mail)
    return [
        Task(key, "question", mail[0].sender, mail[0].at, mail=tuple(mail))
        for key, mail in threads.items()
    ]

"""Searching a campaign's log."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from dateutil import parser

from bot.history import steps
from bot.history.steps import Step
from bot.rules.features.mail import PRIVATE
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.text import echo
from bot.store.database import Database

PAGE = 8


@dataclass(frozen=True)
class Query:
    agent_id: str = ""
    topic: str = ""
    day: date | None = None
    text: str = ""

    def matches(self, step: Step) -> bool:
        return (
            self.agent_id in ("", *step.agents)
            and self.topic in ("", *step.topics)
            and self.day in (None, step.at.date())
            and bool(step.story)
            and _searchable(self.text) in _searchable(f"{step.row.detail}\n{step.text}")
        )


def topics(rules: Ruleset) -> list[str]:
    own = {kind.TOPIC for name, kind in KINDS.items() if name.startswith(rules.key)}
    return ["mail", PRIVATE, "dice", "gm", "campaign", "undo", *sorted(own - {""})]


async def find(database: Database, campaign_id: str, query: Query, before: int) -> list[Step]:
    """Newest first: a page, and one more if there are others."""
    found = []
    async for step in steps.newest_first(database, campaign_id, before):
        if query.matches(step):
            found.append(step)
        if len(found) > PAGE:
            break
    return found


def read_day(typed: str, now: datetime) -> date:
    relative = {"today": 0, "yesterday": 1}
    if fold(typed) in relative:
        return now.date() - timedelta(days=relative[fold(typed)])
    text = tidy(typed)
    orders = (False,) if text[:4].isdigit() else (False, True)  # a year first is always ISO order
    try:
        days = {parser.parse(text, default=now, dayfirst=d, ignoretz=True).date() for d in orders}
    except (ValueError, OverflowError) as error:
        raise Refusal(
            f"I cannot read {echo(typed)} as a date. Try 2026-03-04 or 4 March."
        ) from error
    if len(days) > 1:
        first, second = (f"{day.day} {day:%B}" for day in sorted(days))
        raise Refusal(f"{echo(typed)} could be {first} or {second}. Spell out the month.")
    return days.pop()


def _searchable(text: str) -> str:
    return tidy(text.replace("\\", "").replace("**", "")).casefold()

"""Searching a campaign's log."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from bot.history import steps
from bot.history.steps import Step
from bot.rules.kernel import dates
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import PREPARATION, PRIVATE
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.reading import tidy
from bot.rules.kernel.ruleset import Ruleset
from bot.store.database import Database

PAGE = 8


@dataclass(frozen=True)
class Query:
    agent_id: str = ""
    topic: str = ""
    day: date | None = None
    text: str = ""
    zone: tzinfo = UTC  # in which `day` is meant

    def matches(self, step: Step) -> bool:
        return (
            self.agent_id in ("", *step.agents)
            and self.topic in ("", *step.topics)
            and self.day in (None, step.at.astimezone(self.zone).date())
            and bool(step.story)
            and _searchable(self.text) in _searchable(f"{step.row.detail}\n{step.text}")
        )


def topics(rules: Ruleset) -> list[str]:
    own = {kind.TOPIC for name, kind in KINDS.items() if name.startswith(rules.key)}
    story = ("announcement", "handout", "cell", "speech", PREPARATION)
    return ["mail", PRIVATE, "dice", "gm", "campaign", "undo", *story, *sorted(own - {""})]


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
    return dates.past_day(typed, now.date())


def _searchable(text: str) -> str:
    return tidy(unsigned(text).replace("\\", "").replace("**", "")).casefold()

"""Whether a typed answer names the right choice."""

import re
from collections import Counter
from difflib import SequenceMatcher

from bot.api import Agent, Game, fold
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.cases.shape import Job
from bot.rules.crosses.intelligence import matching
from bot.rules.crosses.models import Mission

_HEDGES = re.compile(
    r"\b(not|never|no|nor|neither|except|innocent|cleared|honest|or|unless|but"
    r"|(is|was|did|does|do|has|ca|could|wo)n ?t)\b"
)
_MISSPELT = 0.8


def judge(game: Game, mission: Mission, typed: str) -> bool | None:
    """None where the case cannot tell."""
    mark, job = game.get(Agent, mission.target), loaded.job_of(game, mission)
    if mark and mark.status == "dead" and (job or game.campaign.run_by_bot):
        return True
    if not (job and job.right):
        return False if mark and game.campaign.run_by_bot else None
    chosen = choice_in(job, typed)
    return None if chosen is None else fold(chosen) == fold(job.right)


def choice_in(job: Job, typed: str) -> str | None:
    """The one choice that it names, by any word that no other choice has."""
    if exact := [name for name in job.names if fold(name) == fold(typed)]:
        return exact[0]
    said = matching.words(typed)
    own = [matching.telling_words(choice) | _numbers(choice) for choice in job.choices]
    uses = Counter(word for each in own for word in each)
    asked = matching.telling_words(job.question)
    named = [
        name
        for name, words in zip(job.names, own, strict=True)
        if any(_is_in(word, said) for word in words - asked if uses[word] == 1)
    ]
    return named[0] if len(named) == 1 and not _HEDGES.search(matching.spaced(typed)) else None


def _numbers(choice: str) -> set[str]:
    return set(re.findall(r"\d+", choice))


def _is_in(word: str, said: list[str]) -> bool:
    if word.isdigit() or len(word) < 5:
        return word in said
    return any(SequenceMatcher(None, word, each).ratio() >= _MISSPELT for each in said)

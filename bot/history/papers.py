"""The debrief's handouts: how each travelled, with every forgery beside its original."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.history.declassifying import Censor
from bot.history.steps import Step
from bot.history.timeline import Paper
from bot.pictures import ties
from bot.rules.features.handouts import trace
from bot.rules.features.handouts.models import Handout, Passage
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.text import plain, quote

MOST_PICTURES = 12  # each takes a moment to draw; the rest are told in words


def papers(
    shown: Iterable[Step], handouts: Sequence[Handout], cast: Sequence[Agent], censor: Censor
) -> Iterator[Paper]:
    """Only the steps that the debrief shows count."""
    names = {agent.id: agent.codename for agent in cast}
    ways = defaultdict(list)
    for change in (c for step in shown for c in step.changes if c.kind == Passage.KIND):
        each = Passage.model_validate_json(change.after or "")
        if {each.source, each.target} <= {GM, *names} and censor.allows(each.way):
            ways[each.id.partition("-")[0]].append(each)
    drawn = 0
    for original in (each for each in handouts if each.id in ways):
        passages = ways[original.id]
        made = {each.handout_id for each in passages if each.way == "forgery"}
        forgeries = [each for each in handouts if each.id in made]
        arrows = trace.arrows(passages, forgeries, names)
        has_travelled = any(each.source != GM for each in passages)
        drawn += has_travelled
        picture = ties.draw([], arrows).data if has_travelled and drawn <= MOST_PICTURES else None
        versions = [
            (censor.text(caption), censor.text(quote(each.text)))
            for caption, each in trace.versions(original, forgeries, names)
        ]
        way = "\n".join(map(trace.told, arrows))
        yield Paper(censor.text(plain(original.title)), way, versions, picture)

"""What an NPC of the case knew outlives them, so that no case depends on one staying alive."""

from collections import defaultdict

from bot.api import Agent, Game, fold
from bot.rules.crosses.cases import clock, knowledge, loaded
from bot.rules.crosses.intelligence.database import Entry


def settle(game: Game, agent: Agent) -> None:
    case, role = loaded.case(game), loaded.role_of(game, agent)
    if loaded.progress(game).is_over:
        return
    if game.campaign.solo and not agent.is_npc:
        clock.close_soon(game, None)
    by_subject: defaultdict[str, list[str]] = defaultdict(list)
    for fact in case.facts if case and role else ():
        if fact.holder == role and fact.opens != "confusion":
            by_subject[fact.subject].append(fact.text)
    for subject, texts in by_subject.items():
        title = knowledge.papers_title(game, agent, subject)
        entry = next((each for each in game.all(Entry) if fold(each.title) == fold(title)), None)
        if entry is None:
            entry = game.add(Entry(title=title, keywords=(subject,)))
            game.one(loaded.Progress).estates.append(entry.id)
        new = [text for text in texts if text not in entry.text]  # two may leave unsigned ones
        entry.text = "\n\n".join(filter(None, [entry.text, *new]))

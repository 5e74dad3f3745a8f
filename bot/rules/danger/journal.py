"""What an agent's casebook holds of this game: missions, and who is who in them."""

from bot.api import Agent, Button, Game, Item, casebook, count, plain, quote
from bot.rules.danger import buttons, deck, scoreboard
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Mission, PastMission
from bot.rules.danger.sheet import Bond, subject

_MOST_PAST = 10


def missions(game: Game, agent: Agent) -> list[Item]:
    now = game.one(Mission)
    found = [_item(now, scoreboard.progress(game))] if now.begun and not now.over else []
    for number in range(now.number, max(now.number - _MOST_PAST, 0), -1):
        if past := game.get(PastMission, str(number)):
            done = past.mission
            won = f" {subject(game, done.winner)} won." if done.winner else ""
            found.append(_item(done, f"{done.phase.capitalize()}.{won}"))
    return found


def _item(mission: Mission, state: str) -> Item:
    story = [Button("Recap", buttons.RECAP.of(mission.number))] if mission.beats else []
    return Item(mission.heading, f"{quote(mission.briefing)}\n{state}".strip(), story)


def file_briefing(game: Game, agent: Agent) -> None:
    mission, known = game.one(Mission), Deck.shipped()
    if parts := mission.parts:
        villain, place = known.villains[parts.villain], known.places[parts.place]
        for subject_of_it, also in ((villain, [villain.henchman]), (place, [villain.name])):
            title, about = deck.worded(subject_of_it.name, parts), [subject_of_it.name, *also]
            casebook.learn(game, agent, title, subject_of_it.about, mission.title, about)


def file_bond(game: Game, agent: Agent, bond: Bond) -> None:
    name = bond.name(game)
    text = f"To you: {plain(bond.type)}. The Bond began with {count(bond.points, 'point')}."
    casebook.learn(game, agent, name, text, "A Bond", [name])

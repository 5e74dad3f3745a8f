"""From joining to a first roll in one press: a ready agent, a way in and an opening event."""

from bot.api import Game, Notice, Refusal, move, unsigned
from bot.rules.danger import agents, buttons, dealing, deck, insertions, opening, terms
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Chain, Link, Mission
from bot.rules.danger.sheet import SCORES, Score, built_agents, check_visible, glance, turn_to
from bot.rules.danger.tables import DangerTables

SOLO_STARTS = {
    "Half an hour": "one short mission against me. Write your moves, or let me tell them.",
    "An hour": "a longer one, with time for Bonds and Signatures.",
}


@move(buttons.LEAD_WITH, when=lambda game: not glance(game, game.me.id).insertion)
def lead_with(game: Game, score: Score) -> Notice | None:
    """Take a ready agent, go in and make a first move"""
    turn_to(game, lambda sheet: not sheet.insertion)
    check_visible(me := game.me)
    if glance(game, me.id).insertion:
        raise Refusal("You are already in this mission. `/play` has your next move.")
    if not glance(game, me.id).agency:
        agents.build(game, _ready_agent(game, score))
    mission = game.one(Mission)
    if mission.over or not mission.begun:
        return agents.first_step(game, me)
    insertions.enter(game, deck.way_in(game))
    if chain := game.first(Chain):
        now = terms.challenge_offer(game, chain, me.id)
        text = f"A roll is open in {chain.place(game)}, so yours comes next.\n{now.text}"
        return Notice(text, "You are in", controls=now.controls)
    if not glance(game, me.id).level(score):
        raise Refusal(f"Your {score.title()} is at zero. Lead with another score.")
    return opening.start(game, Link(who=me.id, text=deck.deed(game, score), score=score))


def _ready_agent(game: Game, best: Score) -> dict[str, str]:
    """As the form would be filled in. No two at a table are alike, while the deck lasts."""
    ready, sheets = Deck.shipped().agents, [sheet for _, sheet in built_agents(game)]
    taken = {unsigned(text) for s in sheets for text in (s.agency, *map(s.signature, SCORES))}
    order = sorted(SCORES, key=lambda score: score != best)
    shares = zip(order, agents.even_shares(DangerTables.of(game)).split(), strict=True)
    return {
        "agency": deck.unlike(game, ready.agencies, taken),
        "scores": " ".join(f"{score} {level}" for score, level in shares),
        **{score: deck.unlike(game, ready.signatures[score], taken) for score in SCORES},
    }


def start_solo(game: Game, choice: str, seed: str) -> Notice:
    dealing.post(game, Deck.shipped().lengths[choice], seed)
    text = "Your briefing is in your DMs. Choose there how you go in."
    return Notice(text, f"You are {game.me.codename}")

"""Who may challenge a roll, at what price, and the buttons that offer it."""

from dataclasses import replace

from bot.api import GM, Button, Game, Notice, shown
from bot.rules.danger import buttons, card, dice
from bot.rules.danger.models import MOST_LINKS, Chain, Mission
from bot.rules.danger.sheet import DangerSheet, glance
from bot.rules.danger.signatures import signatures_ready, why_no_signature


def price(game: Game, chain: Chain, who: str) -> int:
    """In score points, to challenge the standing roll."""
    mission = game.one(Mission)
    if mission.privileged(who):
        return 0
    return int(bool(chain.last.sixes) or mission.privileged(chain.last.who))


def obstacle(game: Game, chain: Chain, who: str) -> str:
    """Why they cannot challenge the standing roll, if they cannot."""
    if who == chain.last.who:
        return "You cannot challenge your own roll."
    if len(chain.links) >= MOST_LINKS:
        return f"A chain ends after {MOST_LINKS} rolls."
    if who == GM:
        if chain.last.signature:
            return "Only a Signature can challenge a Signature, and the GM has none."
        return "That costs a score point, and the GM has none." if price(game, chain, GM) else ""
    sheet, cost = game.one(DangerSheet, who), price(game, chain, who)
    if chain.last.signature and (reason := why_no_signature(game, sheet)):
        return f"Only a Signature can challenge a Signature. {reason}"
    if cost and not sheet.scores_left():
        return "That costs a score point, and all your scores are at zero."
    return why_no_signature(game, sheet, paid=bool(cost)) if chain.last.signature else ""


def may_sign(game: Game, chain: Chain, who: str) -> bool:
    """Whether they have a Signature with which to challenge."""
    if who == GM or chain.bond:
        return False
    return bool(signatures_ready(game, glance(game, who), paid=bool(price(game, chain, who))))


def offer(game: Game, chain: Chain, *controls: Button) -> Notice:
    """The roll and what it costs to challenge, with buttons that act on nothing else."""
    terms = "" if chain.spending else summary(game, chain)
    return shown.bound(replace(card.bare(game, chain, terms), controls=controls))


def challenge_offer(game: Game, chain: Chain, who: str) -> Notice:
    if chain.spending or obstacle(game, chain, who):
        return offer(game, chain)
    return offer(game, chain, *challenge_buttons(chain, may_sign(game, chain, who)))


def summary(game: Game, chain: Chain) -> str:
    mission = game.one(Mission)
    cost = "costs a score point" if price(game, chain, GM) else "is free"
    if chain.last.sixes and chain.last.who != mission.winner and mission.privileged(mission.winner):
        cost += f" (free for {game.name_of(mission.winner)})"
    needs = "needs a Signature, " if chain.last.signature else ""
    return f"**Any challenge?** It {needs}{cost} and rolls {dice.pool_of(chain.next_pool)}."


def challenge_buttons(chain: Chain, can_sign: bool) -> list[Button]:
    found = [] if chain.last.signature else [buttons.CHALLENGE]
    return [*found, buttons.SIGNATURE] if can_sign else found

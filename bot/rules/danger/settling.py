"""How a chain ends: points, a Bond, a death, or the GM's veto."""

from bot.api import GM, Agent, Game, count, plain, roster
from bot.rules.danger import bonds, buttons, card, death, journal, missions, scoreboard
from bot.rules.danger.models import Beat, Chain, Link, Mission, remember, standing
from bot.rules.danger.sheet import HIGHEST_LEVEL, MOST_POINTS, Character, DangerSheet
from bot.rules.danger.sheet import in_play, subject


def is_fatal(game: Game, link: Link) -> bool:
    if link.clean or link.who == GM or game.need(Agent, link.who).status == "dead":
        return False
    return not game.one(DangerSheet, link.who).scores_left()


def settle(game: Game, chain: Chain) -> None:
    game.remove(chain)
    earlier = list(game.outgoing)
    held, opener = standing(chain.links), chain.links[0].who
    beat = Beat(kind="event", who=opener, links=chain.links, bond=chain.bond)
    if held is None:
        lines = ["**It goes wrong**, and nothing comes of it."]
    elif chain.bond:
        beat.kind, beat.points = "bond", max(chain.last.dice)
        lines = [_bind(game, opener, chain.bond, held.bond_type, beat.points)]
    else:
        beat.points = held.sixes if in_play(game, held.who) else 0
        lines = [_score(game, held, beat.points)]
    is_winners = held and game.one(Mission).privileged(held.who) and in_play(game, held.who)
    completes = chain.final and is_winners
    if completes:
        beat.kind = "final"
        lines.append("**The mission is complete.**")
    elif chain.final:
        lines.append("The goal slips away, and the winner must try again.")
    remember(game, beat, chain.channel_id)
    if held and held is not chain.last:
        lines.insert(0, f"{subject(game, chain.last.who)}'s twist goes wrong.")
    if dies := is_fatal(game, chain.last):
        lines.append(f"☠️ With every score at zero, **{game.name_of(chain.last.who)} dies**.")
        _kill(game, game.need(Agent, chain.last.who))
    if completes:
        missions.finish(game, "completed")
    else:
        missions.review(game, redraw=bool(beat.points or dies))
    _last_look(game, chain, "\n".join([*lines, scoreboard.race(game)]))
    # The card is drawn last, but where nobody was waited for it is new, and goes above its results.
    look = game.outgoing.pop()
    game.outgoing.insert(sum(out in earlier for out in game.outgoing), look)


def strike(game: Game, chain: Chain) -> None:
    """As if it had never been declared."""
    game.remove(chain)
    for link in chain.links:
        if link.who != GM:
            _refund(game, link)
    _last_look(game, chain, "**Struck out by the GM.** Points and Signatures are given back.")


def _kill(game: Game, agent: Agent) -> None:
    if agent.in_play:
        roster.retire(game, agent, "dead")
    else:  # leaving dodges nothing
        agent.died = True
        death.mourn(game, agent)


def _score(game: Game, link: Link, points: int) -> str:
    text = f"**{subject(game, link.who)}'s event stands**"
    if not points:
        return f"{text}."
    text += f": +{count(points, 'mission point')}"
    if link.who == GM:
        game.one(Mission).gm_points += points
        return f"{text}."
    sheet = game.one(DangerSheet, link.who)
    sheet.mission_points = min(sheet.mission_points + points, MOST_POINTS)
    if link.score and sheet.restore(link.score):
        text += f", and {link.score.title()} rises to {sheet.level(link.score)}"
    return f"{text}."


def _bind(game: Game, who: str, other: Character, bond_type: str, points: int) -> str:
    bond = bonds.form(game, game.one(DangerSheet, who), other, bond_type, points)
    journal.file_bond(game, game.need(Agent, who), bond)
    was = f" It used to be “{plain(bond.past_types[-1])}”." if bond.past_types else ""
    return (
        f"**{game.name_of(who)} is bound to {plain(other.name(game))}: {plain(bond_type)}**, "
        f"worth {count(points, 'point')}, the highest die of the last roll.{was}"
    )


def _refund(game: Game, link: Link) -> None:
    sheet = game.one(DangerSheet, link.who)
    if link.signature and link.score in sheet.used_signatures:
        sheet.used_signatures.remove(link.score)
    for spend in link.spends:
        if spend.score:
            sheet.restore(spend.score)
        elif spend.bond and (bond := bonds.find(game, sheet, spend.bond)):
            bond.points = min(bond.points + 1, HIGHEST_LEVEL)


def _last_look(game: Game, chain: Chain, outcome: str) -> None:
    is_over = game.campaign.status == "ended"
    controls = [] if is_over else [*scoreboard.next_moves(game), buttons.SCORE]
    game.announce(card.draw(game, chain, outcome, controls), chain.channel_id)

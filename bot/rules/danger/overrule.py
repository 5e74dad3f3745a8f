"""The GM's last word: on the open roll, the points, the winner and the mission itself."""

from typing import Annotated

from bot.api import GM, Arg, Button, Form, Game, Notice, Question, Refusal, button, fold, move
from bot.api import quote, shown, written
from bot.rules.danger import buttons, missions, rooms, scoreboard, settling, terms, turns
from bot.rules.danger.models import Beat, Chain, open_chain, remember, under_way
from bot.rules.danger.scoreboard import standings
from bot.rules.danger.sheet import MOST_POINTS

LONGEST_FAILURE = 1000


@move("danger overrule settle", by="gm", needs=open_chain)
def settle(game: Game) -> Notice:
    """Settle the open roll now, as the dice lie"""
    settling.settle(game, open_chain(game))
    return Notice("Settled as the dice lay.")


def rulings(game: Game, chain: Chain) -> Notice:
    choices = (("Settle the roll", False), ("Strike the roll out", True))
    controls = (Button(label, _rule_on.of(chain.id, strikes)) for label, strikes in choices)
    return terms.offer(game, chain, *controls)


@button("danger.overrule-roll")
def _rule_on(game: Game, chain_id: str, strikes: bool) -> Notice:
    game.require_gm("overrule a roll")
    chain = game.get(Chain, chain_id)
    if chain is None:
        raise Refusal("That roll is no longer open.")
    shown.check(game, rulings(game, chain))
    return turns.strike(game) if strikes else settle(game)


def _is_in_play(game: Game) -> bool:
    return under_way(game).begun


@move("danger overrule points", by="gm", label="Set your points", rank=50, when=_is_in_play)
def set_points(game: Game, points: Annotated[int, Arg.between(0, MOST_POINTS)]) -> Notice:
    """Set your own mission points

    points: The new figure
    """
    mission = under_way(game)
    before, mission.gm_points = mission.gm_points, points
    missions.review(game)
    return Notice(f"The GM's mission points: {before} → {points}.")


Contender = Annotated[str, Arg(suggest=lambda game: map(game.name_of, standings(game)))]


@move("danger overrule winner", by="gm", label="Name the winner", rank=52, when=_is_in_play)
def name_winner(game: Game, agent: Contender) -> Notice:
    """Start overdrive now, or change its winner

    agent: A codename, or GM
    """
    mission = under_way(game)
    winner = GM if fold(agent) in ("gm", "thegm") else game.find_agent(agent).id
    if winner not in standings(game):
        raise Refusal(f"{game.name_of(winner)} is not on the scoreboard.")
    if winner == mission.winner:
        raise Refusal(f"The winner is {game.name_of(winner)} already.")
    missions.crown(game, winner, "By the GM's ruling:")
    turns.review(game)
    return Notice(f"Overdrive, with {game.name_of(winner)} as the winner.")


@move("danger abort", by="gm", **buttons.behind(buttons.ABORT), rank=54, when=_is_in_play)
def abort(game: Game) -> Form:
    """Narrate the mission's failure, and end it"""
    early = under_way(game).winner != GM
    hint = "You have not won on points: this ends the mission with no winner." if early else ""
    question = Question("text", "How does it fail?", hint, long=True, limit=LONGEST_FAILURE)
    return Form("Abort the mission", [question], shown.bind(_narrated.of(), _as_it_stands(game)))


def _as_it_stands(game: Game) -> Notice:
    """Which mission would end, and whose win."""
    mission = under_way(game)
    return Notice(scoreboard.state(game), f"Mission {mission.number}", controls=[buttons.ABORT])


@button("danger.aborted")
def _narrated(game: Game) -> Notice:
    abort.admit(game)
    shown.check(game, _as_it_stands(game))
    text = game.sign(written(game.filled.text("text"), "The failure", LONGEST_FAILURE))
    rooms.post_in(game, game.campaign.table_id)
    fail(game, text)
    game.skip_log()
    return Notice("The mission is over, and its recap is at the table.")


def fail(game: Game, text: str) -> None:
    if chain := game.first(Chain):
        settling.strike(game, chain)
    game.announce(Notice(quote(text), "The mission fails"))
    remember(game, Beat(kind="abort", who=GM, text=text))
    missions.finish(game, "aborted")

"""The GM's last word: on the open roll, the points, the winner and the mission itself."""

from bot.api import GM, Button, Form, Game, Notice, Question, Refusal, button, fold, quote, shown
from bot.api import written
from bot.rules.danger import rooms
from bot.rules.danger.events import settling, terms, turns
from bot.rules.danger.mission import briefings, overdrive
from bot.rules.danger.mission.points import standings
from bot.rules.danger.models import Beat, Chain, remember
from bot.rules.danger.views import buttons, scoreboard

LONGEST_FAILURE = 1000


def settle(game: Game) -> Notice:
    game.require_gm("cut a roll short")
    settling.settle(game, turns.open_chain(game))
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


def set_points(game: Game, points: int) -> Notice:
    game.require_gm("set the GM's points")
    mission = briefings.under_way(game)
    before, mission.gm_points = mission.gm_points, points
    overdrive.review(game)
    return Notice(f"The GM's mission points: {before} → {points}.")


def name_winner(game: Game, codename: str) -> Notice:
    game.require_gm("name the winner")
    mission = briefings.under_way(game)
    winner = GM if fold(codename) in ("gm", "thegm") else game.find_agent(codename).id
    if winner not in standings(game):
        raise Refusal(f"{game.name_of(winner)} is not on the scoreboard.")
    if winner == mission.winner:
        raise Refusal(f"The winner is {game.name_of(winner)} already.")
    overdrive.crown(game, winner, "By the GM's ruling:")
    turns.review(game)
    return Notice(f"Overdrive, with {game.name_of(winner)} as the winner.")


@button(buttons.ABORT.call)
def ask_failure(game: Game) -> Form:
    game.require_gm("abort the mission")
    mission = briefings.under_way(game)
    early = mission.winner != GM
    hint = "You have not won on points: this ends the mission with no winner." if early else ""
    question = Question("text", "How does it fail?", hint, long=True, limit=LONGEST_FAILURE)
    return Form("Abort the mission", [question], shown.bind(_narrated.of(), _as_it_stands(game)))


@button("danger.aborted")
def _narrated(game: Game) -> Notice:
    game.require_gm("abort the mission")
    shown.check(game, _as_it_stands(game))
    return abort(game, game.filled.text("text"))


def _as_it_stands(game: Game) -> Notice:
    """Which mission would end, and whose win."""
    mission = briefings.under_way(game)
    return Notice(scoreboard.state(game), f"Mission {mission.number}", controls=[buttons.ABORT])


def abort(game: Game, typed: str) -> Notice:
    game.require_gm("abort the mission")
    briefings.under_way(game)
    text = game.sign(written(typed, "The failure", LONGEST_FAILURE))
    rooms.post_in(game, game.campaign.table_id)
    if chain := game.first(Chain):
        settling.strike(game, chain)
    game.announce(Notice(quote(text), "The mission fails"))
    remember(game, Beat(kind="abort", who=GM, text=text))
    overdrive.finish(game, "aborted")
    game.skip_log()
    return Notice("The mission is over, and its recap is at the table.")

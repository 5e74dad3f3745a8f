"""A scene has about three rolls, so the rest of a large team lends a hand."""

from bot.api import ONLY, Agent, Button, Game, Notice, Refusal, button, missions, prompts, series
from bot.rules.topsecret.models import Attempt, Modifier, Operation
from bot.rules.topsecret.rolls import attempts, tasks
from bot.rules.topsecret.sheet import has_dice, sheet_of
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, Approach

_SMALLEST_TEAM = 4


def idle(game: Game, operation: Operation) -> list[Agent]:
    """Those of a large team who have not rolled in it yet."""
    present = [each for each in missions.players(game) if not each.away]
    is_large = len(present) >= _SMALLEST_TEAM
    return [each for each in present if is_large and each.id not in operation.rolled]


def buttons(game: Game) -> list[Button]:
    operation = game.need(Operation, ONLY)
    return [Button("Lend a hand", _lend.of(operation.card))] if idle(game, operation) else []


def add_to(game: Game, attempt: Attempt) -> None:
    if (operation := game.get(Operation, ONLY)) and operation.help:
        attempt.modifiers.append(Modifier(label="Help", amount=operation.help))


def use_up(game: Game, agent: Agent, approach: Approach) -> None:
    """The roll that may end it waits, for a word, on those who have had none."""
    operation = game.need(Operation, ONLY)
    others = [each.codename for each in idle(game, operation) if each is not agent]
    if others and operation.leads_to_an_end(approach):
        warning = f"This may be the last roll. Yet to try, or **Lend a hand**: {series(others)}."
        game.ask_first(warning, "Roll it now")
    operation.rolled += [] if agent.id in operation.rolled else [agent.id]
    operation.help = 0


@button("topsecret.lend-a-hand")
def _lend(game: Game, card: str) -> Notice:
    operation, me = game.get(Operation, ONLY), game.me
    if not (operation and operation.card == card and prompts.about(game, operation, "choice")):
        raise Refusal("That moment has passed.")
    if me not in idle(game, operation):
        raise Refusal("Helping is for those of a team of four or more who have not rolled yet.")
    if not has_dice(game, me):
        raise Refusal("Choose your agent first, in `/play`.")
    sheet = sheet_of(game, me)
    skills = max(ATTRIBUTES, key=sheet.die), max(TRADECRAFTS, key=sheet.die)
    attempt = attempts.with_best_asset(game, me, skills, "easy")
    task = "Lending a hand: a success adds 1 to the team's next roll"

    def count(succeeded: bool) -> None:
        operation.help += succeeded

    verdict = tasks.resolve(game, attempt, task, None, card=game.new_id(), then=count)
    operation.rolled.append(me.id)
    if me.id not in operation.goes:
        missions.spotlight.take(game, operation, me)
    missions.ask_afresh(game, operation)
    return verdict

"""What walking on a map costs: a move and a run each buy some squares."""

from itertools import product

from bot.api import Agent, Game, tracker
from bot.rules.topsecret.combat import stance
from bot.rules.topsecret.tables import TopSecretTables

_MOST_OF_EACH = 12  # in one walk, should a house rule make them free


def strides(game: Game, agent: Agent) -> list[tracker.Stride]:
    """A run, a move, and as far as their points go."""
    tables, left = TopSecretTables.of(game), stance.points_left(game, agent)
    paid = stance.stance_of(game, agent).steps
    ways = [
        ("Run", tables.costs.run, tables.movement.run),
        ("Move", tables.costs.move, tables.movement.move),
    ]
    found = [
        tracker.Stride(f"{way} · {cost} AP", paid + far) for way, cost, far in ways if cost <= left
    ]
    most = paid + max(squares for cost, squares, _ in _purchases(game) if cost <= left)
    if all(most > each.squares for each in found):
        found.append(tracker.Stride(f"Flat out · {left} AP", most))
    return found


def pay(game: Game, agent: Agent, squares: int) -> str:
    """The cheapest way, and a run where that costs no more, since it earns a defence die."""
    own = stance.stance_of(game, agent)
    owed = squares - own.steps
    enough = (each for each in _purchases(game) if each[1] >= owed)
    cost, bought, runs = min(enough, key=lambda each: (each[0], not each[2], each[1]))
    stance.spend(game, agent, cost, "That way")
    stance.break_cover(game, agent)
    own.steps, own.ruled_range = bought - owed, ""
    if own.gait != "evading":
        own.gait = "running" if runs else own.gait or "moving"
    return f"{'running, ' if runs else ''}{cost} AP"


def _purchases(game: Game) -> list[tuple[int, int, bool]]:
    """Each mix of runs and moves: its points, its squares, and whether it holds a run."""
    costs, lengths = TopSecretTables.of(game).costs, TopSecretTables.of(game).movement
    return [
        (runs * costs.run + moves * costs.move, runs * lengths.run + moves * lengths.move, runs > 0)
        for runs, moves in product(range(_MOST_OF_EACH + 1), repeat=2)
    ]

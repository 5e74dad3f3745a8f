"""Using an item up. The answer never depends on anything hidden from its user."""

from collections.abc import Callable

from bot.api import Agent, Game, Notice, Refusal, characters
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.crossing.tally import Crosses
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.items.shop import ALWAYS_ON
from bot.rules.crosses.missions import assignments, endings
from bot.rules.crosses.sheet import Items, label, other_agent, own_sheet

_COPIES = "You get a copy of the mail that they send to other agents"


def use(game: Game, item: str, codename: str | None) -> Notice:
    own_sheet(game)
    key = Items.key(item, "item")
    if key in ALWAYS_ON:
        raise Refusal(f"A {label(key)} works by itself for as long as you own one.")
    target = game.find_agent(codename) if codename else game.me
    if key in _ON_ONESELF and target is not game.me:
        raise Refusal(f"A {label(key)} is for you alone. Leave `target` out.")
    on_whom = "" if target is game.me else f" on {target.codename}"
    used = Goods(items={key: 1})
    purse.check_spend(game, game.me, used)
    # The effect comes first, since the debrief files a step under the first thing that it changes.
    text = _ON_ONESELF[key](game) if key in _ON_ONESELF else _ON_AN_AGENT[key](game, target)
    purse.lose(game, game.me, used, f"Used{on_whom}")
    characters.flag(game, [game.me, target], f"A {label(key)}")
    assignments.note_deed(
        game, assignments.current_id(game, game.me), f"used a {label(key)}{on_whom}"
    )
    return Notice(text, f"{label(key)} used{on_whom}")


def _tap(game: Game, target: Agent, *, free: bool) -> None:
    if target is game.me:
        raise Refusal("Name the agent to tap, in the `target` option.")
    taps.plant(game, game.me, other_agent(game, target.codename), free=free)


def _wire_tap(game: Game, target: Agent) -> str:
    _tap(game, target, free=False)
    if not tally.total(game, target, game.me):
        raise Refusal(f"{target.codename} has not crossed you. Only a Free wire tap would do.")
    return f"{_COPIES}, until they next complete a mission. You will not be told when."


def _free_wire_tap(game: Game, target: Agent) -> str:
    _tap(game, target, free=True)
    return f"{_COPIES}. You will not be told if the tap is destroyed."


def _de_bugger(game: Game, target: Agent) -> str:
    taps.destroy_on(game, target)
    return f"If there were taps on {target.codename}, there are none now."


def _safe_haven(game: Game) -> str:
    agent = game.me
    if mission := assignments.current(game, agent):
        endings.drop(game, mission, "You went to ground.")
    for crosses in game.all(Crosses, lambda crosses: crosses.offender == agent.id):
        game.remove(crosses)
    reports.forgive_waiting(game, agent)
    taps.destroy_on(game, agent)
    for tap in taps.planted_by(game, agent):
        game.remove(tap)
    return "Your crosses are all forgotten. Your mission, your taps and all taps on you are gone."


def _bail_out(game: Game) -> str:
    mission = assignments.own_mission(game)
    if mission.stable:
        raise Refusal("You made this one stable, so you cannot bail out of it.")
    for crosses in tally.earned_on(game, mission):
        game.remove(crosses)
    reports.forgive_waiting(game, game.me, mission)
    endings.drop(game, mission, "You bailed out.")
    return f"You are out of the {mission.noun}, and any crosses that you earned on it are gone."


def _stable_contract(game: Game) -> str:
    mission = assignments.own_mission(game)
    if mission.stable:
        raise Refusal(f"Your {mission.noun} is already stable.")
    mission.stable = True
    return f"From now on nobody can steal your {mission.noun}, and you cannot bail out of it."


_ON_AN_AGENT: dict[str, Callable[[Game, Agent], str]] = {
    "wire_tap": _wire_tap,
    "free_wire_tap": _free_wire_tap,
    "de_bugger": _de_bugger,
}
_ON_ONESELF: dict[str, Callable[[Game], str]] = {
    "safe_haven": _safe_haven,
    "bail_out": _bail_out,
    "stable_contract": _stable_contract,
}

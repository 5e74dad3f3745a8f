"""Sealing a wager, and waiting for the defender's number."""

from datetime import datetime, timedelta

from bot.rules.core import prompts
from bot.rules.core.calls import step
from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Entity
from bot.rules.core.errors import Refusal
from bot.rules.core.game import Game
from bot.rules.core.notices import Notice
from bot.rules.core.prompts import Choice
from bot.rules.core.reading import fold, pick
from bot.rules.crosses import contests, outcomes, tally
from bot.rules.crosses.outcomes import NAMES, Wager
from bot.rules.crosses.sheet import Items, SpySheet, active_sheet, label
from bot.rules.crosses.tables import CrossesSettings, Kind

CATALOGUE = {label(key): key for key in Items.model_fields}


class Cooldown(Entity):
    KIND = "crosses-cooldown"
    until: datetime


def attack(game: Game, kind: Kind, codename: str, number: int, item: str | None) -> Notice:
    attacker, defender = game.me, game.find_agent(codename)
    if attacker is defender:
        raise Refusal("You cannot attack yourself.")
    own, theirs = active_sheet(game, attacker), active_sheet(game, defender)
    wanted = _check(game, kind, own, defender, number, item)
    _start_cooldown(game, kind, attacker, defender)
    attack_skill, defence_skill = contests.skill_levels(kind, own.skills, theirs.skills)
    wager = Wager(
        kind=kind,
        attacker=attacker.id,
        defender=defender.id,
        number=number,
        pair=theirs.pair(kind),
        attack_skill=attack_skill,
        defence_skill=defence_skill,
        item=wanted,
        unopposed=kind == "hack" and not theirs.items.personal_file_bug,
    )
    game.add(wager)
    if kind == "hack":
        outcomes.resolve(game, wager, contests.closer(wager.pair, number))
    else:
        _ask_defender(game, wager, reveal=bool(own.disadvantages.too_slow))
    return Notice(
        f"Your {NAMES[kind]} against **{defender.codename}** is sealed with a **{number}**. "
        "I will DM you the outcome.",
        title="Wager sealed",
    )


def _check(
    game: Game, kind: Kind, own: SpySheet, defender: Agent, number: int, item: str | None
) -> str:
    """Refusals rest only on what the attacker knows. Returns the item to steal."""
    low, high = own.pair(kind)
    if number not in (low, high):
        raise Refusal(f"Your numbers for that are {low} and {high}.")
    if kind == "hack" and not own.items.computer:
        raise Refusal("You need a computer to hack.")
    if kind == "combat" and fold(defender.codename) not in map(fold, own.targets):
        crosses, needed = tally.total(game, defender, game.me), tally.threshold(own)
        if crosses < needed:
            raise Refusal(
                f"Combat needs a mission that names {defender.codename}, or {needed} crosses "
                f"from them. They have crossed you {crosses} times."
            )
    if kind != "theft":
        if item:
            raise Refusal("Only a theft names an item.")
        return ""
    if not item:
        raise Refusal("Name the item that you want to steal, in the `item` option.")
    return CATALOGUE[pick(item, CATALOGUE, "item")]


def _start_cooldown(game: Game, kind: Kind, attacker: Agent, defender: Agent) -> None:
    key = f"{attacker.id}:{defender.id}:{kind}"
    if (last := game.get(Cooldown, key)) and last.until > game.now:
        raise Refusal(f"You can try that on {defender.codename} again {game.when(last.until)}.")
    hours = game.one(CrossesSettings).attack_cooldown_hours
    game.add(Cooldown(id=key, until=game.now + timedelta(hours=hours)))


def _ask_defender(game: Game, wager: Wager, *, reveal: bool) -> None:
    time = timedelta(hours=game.one(CrossesSettings).wager_hours)
    text = "Wager one of your numbers. The closer it is to theirs, the safer you are."
    if reveal:
        text += f"\nThey are too slow: you see that their number is **{wager.number}**."
    prompts.ask(
        game,
        [wager.defender],
        Notice(text, title=f"Someone attempts a {NAMES[wager.kind]} on you"),
        [Choice(str(number), _defend.of(wager.id, number), "primary") for number in wager.pair],
        within=time,
        remind_after=time / 2,
        on_timeout=_defend_at_random.of(wager.id),
    )


@step("crosses.defend")
def _defend(game: Game, wager_id: str, number: int) -> Notice:
    outcomes.resolve(game, game.need(Wager, wager_id), number)
    game.skip_log()
    return Notice(f"You played **{number}**.")


@step("crosses.defend-at-random")
def _defend_at_random(game: Game, wager_id: str) -> None:
    wager = game.need(Wager, wager_id)
    outcomes.resolve(game, wager, game.dice.choice(wager.pair))

"""Sealing a wager, and waiting for the defender's number."""

from datetime import datetime, timedelta
from typing import Annotated

from bot.api import Agent, Arg, Choice, Entity, Game, Notice, Refusal, characters, computer, money
from bot.api import move, prompts, step
from bot.rules.crosses import happenings
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods, dollars
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import NAMES, Wager
from bot.rules.crosses.sheet import (
    PAIRS,
    Items,
    Kind,
    Number,
    Rival,
    SpySheet,
    label,
    own_sheet,
    rivals,
)
from bot.rules.crosses.tables import CrossesSettings, CrossesTables, Result
from bot.rules.crosses.wagers import contests, outcomes, standing_orders

_RULINGS: dict[Result, str] = {
    "file-exposed": "It fails, file exposed",
    "exposed": "It fails, seen",
    "failure": "It fails unseen",
    "success": "It succeeds",
    "clean-sweep": "It takes everything",
}


class Cooldown(Entity):
    KIND = "crosses-cooldown"
    TOPIC = "wager"  # the first thing that an attack changes, and all that a hack may leave
    until: datetime


def kinds_open(game: Game) -> list[Kind]:
    """Those that the agent has the means or the grounds for."""
    needed = {"combat": tally.killable(game, game.me), "hack": own_sheet(game).items.computer}
    return [kind for kind in PAIRS if needed.get(kind, True)]


def _cooldown(game: Game, kind: Kind, defender: Agent) -> Cooldown | None:
    last = game.get(Cooldown, _cooldown_id(game.me.id, defender.id, kind))
    return last if last and last.until > game.now else None


def _targets(game: Game) -> list[str]:
    """For the kind that is chosen, or else for any."""

    def fits(other: Agent) -> bool:
        kinds = (kind for kind in kinds_open(game) if game.filled.text("kind") in ("", kind))
        allowed = (k for k in kinds if k != "combat" or other in tally.killable(game, game.me))
        return any(not _cooldown(game, kind, other) for kind in allowed)

    return rivals(game, fits)


def _loot(game: Game) -> list[tuple[str, str]]:
    """The whole catalogue, and never what anyone holds."""
    return Items.suggested(game) if game.filled.text("kind") in ("", "theft") else []


Target = Annotated[Rival, Arg(suggest=_targets)]
Loot = Annotated[str, Arg(suggest=_loot)]


@move("spy attack", by="agent", needs=own_sheet, when=_targets)
def attack(game: Game, kind: Kind, target: Target, number: Number, item: Loot = "") -> Notice:
    """Seal a wager against another agent

    kind: What you attempt
    target: Their codename
    number: One of your two numbers for that kind
    item: For a theft: an item, or a unique handout's title in quotation marks
    """
    own = own_sheet(game)
    wanted = _check(game, kind, own, target, number, item)
    wager = _seal(game, kind, target, number)
    wager.item, wager.paper = next(iter(wanted.items), ""), next(iter(wanted.papers), "")
    if kind == "hack":
        outcomes.resolve(game, wager, contests.closer(wager.pair, number))
    else:
        _ask_defender(game, wager, reveal=own.disadvantages.too_slow)
    happenings.spend_move(game)
    text = f"You play **{number}** in your {NAMES[kind]} against **{target.codename}**."
    return Notice(f"{text} I will DM you the outcome.", "Wager sealed")


def _has_connection(game: Game) -> None:
    if not own_sheet(game).skills.mafia_connection:
        raise Refusal("You need the Mafia connection skill. See `/spy learn`.")


def _mafia_targets(game: Game) -> list[str]:
    def fits(other: Agent) -> bool:
        return other in tally.crossed_enough(game, game.me) and not _cooldown(game, "combat", other)

    return rivals(game, fits)


def _can_send_mafia(game: Game) -> bool:
    return bool(_mafia_targets(game)) and own_sheet(game).cash >= CrossesTables.of(game).mafia_fee


@move("spy mafia", by="agent", needs=_has_connection, when=_can_send_mafia)
def hire_mafia(
    game: Game, target: Annotated[Rival, Arg(suggest=_mafia_targets)], fee: int | None = None
) -> Notice:
    """Pay the Mafia to kill someone who has crossed you enough

    target: Who is to die
    fee: Dollars, spent win or lose; their minimum if left out
    """
    tables = CrossesTables.of(game)
    tally.require_crosses(game, target, "The Mafia needs")
    paid = Goods(cash=dollars(tables.mafia_fee if fee is None else fee))
    if paid.cash < tables.mafia_fee:
        raise Refusal(f"The Mafia takes {money(tables.mafia_fee)} at least.")
    wager = _seal(game, "combat", target, 0)
    purse.spend(game, game.me, paid, f"The Mafia, for {target.codename}")
    # A random one of a random pair is any of the ten numbers alike.
    wager.number = game.dice.roll(10) - 1
    wager.attack_skill, wager.by_mafia, wager.fee = tables.mafia_assassin, True, paid.cash
    _ask_defender(game, wager, reveal=False)
    text = f"They keep your {paid} whatever happens to **{target.codename}**."
    return Notice(f"{text} I will DM you the news.", "The Mafia takes the job")


def settle_against(game: Game, defender: Agent) -> None:
    """Leaving dodges nothing: their standing orders play at once."""
    for wager in game.all(Wager, lambda wager: wager.defender == defender.id):
        for prompt in prompts.about(game, wager):
            prompts.expire(game, prompt.id)


def behind(game: Game, wager: Wager) -> str:
    """What the defender is not told, for the GM's desk."""
    attacker = outcomes.attacker_of(game, wager)
    attack, defence = map(label, contests.SKILLS[wager.kind])
    loot = "" if wager.wanted.empty else f" They want: {wager.wanted}."
    return (
        f"{attacker} played **{wager.number}**, with {attack} {wager.attack_skill} against "
        f"{defence} {wager.defence_skill}.{loot}"
    )


def _check(game: Game, kind: Kind, own: SpySheet, defender: Agent, number: int, item: str) -> Goods:
    """Refusals rest only on what the attacker knows. Returns what they would steal."""
    low, high = own.pair(kind)
    if number not in (low, high):
        raise Refusal(f"Your numbers for that are {low} and {high}.")
    if kind == "hack" and not own.items.computer:
        raise Refusal("You need a computer to hack. See `/spy shop`.")
    if kind == "combat" and not tally.is_licensed(game, game.me, defender):
        tally.require_crosses(game, defender, "Combat needs a mission that names them, or")
    if kind != "theft":
        if item:
            raise Refusal("Only a theft names an item.")
        return Goods()
    if not item:
        raise Refusal("Name the item that you want to steal, in the `item` option.")
    wanted = papers.read(game, item)
    if wanted.cash or sum(wanted.items.values()) + len(wanted.papers) != 1:
        raise Refusal("A theft names one item, or one unique handout. Cash cannot be stolen.")
    return wanted


def _seal(game: Game, kind: Kind, defender: Agent, number: int) -> Wager:
    _start_cooldown(game, kind, defender)
    theirs = game.need(SpySheet, defender.id)
    attack_skill, defence_skill = contests.skill_levels(kind, own_sheet(game).skills, theirs.skills)
    wager = Wager(
        kind=kind,
        attacker=game.me.id,
        defender=defender.id,
        number=number,
        pair=theirs.pair(kind),
        attack_skill=attack_skill,
        defence_skill=defence_skill,
        pockets=theirs.items.held(),
        papers=[copy.id for copy in papers.things_of(game, defender)],
        unopposed=kind == "hack" and not theirs.items.personal_file_bug,
        mission=assignments.current_id(game, game.me),
    )
    characters.flag(game, [game.me, defender], f"A {NAMES[kind]}")
    return game.add(wager)


def _cooldown_id(attacker_id: str, defender_id: str, kind: Kind) -> str:
    return f"{attacker_id}:{defender_id}:{kind}"


def _start_cooldown(game: Game, kind: Kind, defender: Agent) -> None:
    for over in game.all(Cooldown, lambda cooldown: cooldown.until <= game.now):
        game.remove(over)
    if last := _cooldown(game, kind, defender):
        raise Refusal(f"You can try that on {defender.codename} again {game.when(last.until)}.")
    hours = game.one(CrossesSettings).attack_cooldown_hours
    key = _cooldown_id(game.me.id, defender.id, kind)
    game.add(Cooldown(id=key, until=game.now + timedelta(hours=hours)))


def _ask_defender(game: Game, wager: Wager, *, reveal: bool) -> None:
    allowed, defender = game.one(CrossesSettings).wager_time, game.need(Agent, wager.defender)
    if loaded.is_overt(game, defender) and loaded.mode_of(game, defender) == "auto":
        computer.later(game, _defend_in_absence.of(wager.id))
        return
    time = standing_orders.time_to_answer(game, defender, allowed)
    text = (
        "Wager one of your numbers. The closer it is to theirs, the safer you are. "
        "`/spy odds` helps you choose."
    )
    if reveal:
        text += f"\nThey are too slow: you see that their number is **{wager.number}**."
    rows = CrossesTables.of(game).contests[wager.kind]
    wager.due = game.now + allowed  # for whoever is back: any later would show the absence
    prompts.ask(
        game,
        [wager.defender],
        Notice(text, title=f"Someone attempts a {NAMES[wager.kind]} on you"),
        [Choice(str(number), _defend.of(wager.id, number), "primary") for number in wager.pair],
        within=time,
        remind_after=time / 2 if time == allowed else None,
        on_timeout=_defend_in_absence.of(wager.id),
        overrules=[
            *(Choice(_RULINGS[row.result], _force.of(wager.id, row.margin)) for row in rows[:4]),
            Choice("Call it off", _cancel.of(wager.id)),
        ],
        about=wager,
    )


@step("crosses.defend")
def _defend(game: Game, wager_id: str, number: int) -> Notice:
    outcomes.resolve(game, game.need(Wager, wager_id), number)
    game.skip_log()
    return Notice(f"You played **{number}**.")


@step("crosses.defend-at-random")
def _defend_in_absence(game: Game, wager_id: str) -> None:
    wager = game.need(Wager, wager_id)
    defender = game.need(Agent, wager.defender)
    if defender.status == "dead":
        outcomes.call_off(game, wager, f"{defender.codename} is no longer in play.")
        return
    number = standing_orders.standing_number(game, wager)
    text = f"You did not answer, so your **{number}** was played for you."
    game.tell(defender, Notice(text, "Your standing order played"))
    outcomes.resolve(game, wager, number)


@step("crosses.force-wager")
def _force(game: Game, wager_id: str, margin: int) -> None:
    wager = game.need(Wager, wager_id)
    outcomes.carry_out(game, wager, CrossesTables.of(game).outcome(wager.kind, margin))


@step("crosses.cancel-wager")
def _cancel(game: Game, wager_id: str) -> None:
    wager = game.need(Wager, wager_id)
    defender = game.need(Agent, wager.defender)
    text = f"The GM called off the {NAMES[wager.kind]}"
    refund = "You may try again at once."
    if cooldown := game.get(Cooldown, _cooldown_id(wager.attacker, defender.id, wager.kind)):
        game.remove(cooldown)
    if wager.by_mafia:
        fee = Goods(cash=wager.fee)
        purse.receive(game, game.need(Agent, wager.attacker), fee, "Back from the Mafia")
        refund = f"Your {fee} is back. {refund}"
    outcomes.call_off(game, wager, f"{text} against {defender.codename}. {refund}")
    game.tell(defender, Notice(f"{text} against you.", "Called off"))

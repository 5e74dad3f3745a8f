"""Spending action dice on a roll: boosts, threats and errors, one decision at a time."""

from datetime import timedelta

from bot.api import GM, Agent, Choice, Game, Refusal
from bot.rules.spycraft.models import COMBAT, GmPool, SpycraftSettings
from bot.rules.spycraft.rolls import gm_questions, pools
from bot.rules.spycraft.rolls.actions import Action, Ask, Tap, stage
from bot.rules.spycraft.rolls.checks import Boost, Check
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.values import Offers

_MOST_RULED = 5  # at a time, so that their buttons fit the desk
_DOUBLE_TAP = timedelta(seconds=1.5)
_ACTIVATE = "Activate threat"


def next_decision(game: Game, action: Action) -> Ask | None:
    """Whoever is behind decides first, and errors come last. With none left, the roll stands."""
    in_turn = sorted(enumerate(action.checks), key=lambda pair: pair[1].succeeded)
    if action.called and (question := offer_to_all(game, action)):
        return question
    for position, check in [] if action.called else in_turn:
        if question := offer_dice(game, action, check, position):
            return question
    for position, check in in_turn:
        if question := _offer_error(game, action, check, position):
            return question
    return None


def rulings(game: Game, action: Action) -> list[Choice]:
    """What the GM's desk can force on an action that waits."""
    rolled = [] if action.settled else [check for check in action.checks if check.faces]
    outcomes: dict[str, int | None] = {}
    if rolled and action.called:
        waiting = [(n, c) for n, c in enumerate(rolled) if c in undecided(game, action)]
        return [
            *(
                Choice(f"{game.name_of(check.roller)} {verb}", _rule_one.of(position, succeeds))
                for position, check in waiting[:_MOST_RULED]
                for verb, succeeds in (("succeeds", True), ("fails", False))
            ),
            Choice("Call it off", gm_questions.call_off.of()),
        ]
    if len(rolled) == 2:
        names = ("The system" if check.machine else game.name_of(check.roller) for check in rolled)
        outcomes = {f"{name} wins": position for position, name in enumerate(names)}
    elif rolled and action.check.kind == "damage":
        outcomes = {"No damage": None}
    elif rolled:
        outcomes = {"It succeeds": 0, "It fails": None}
    forced = [Choice(label, _rule.of(winner)) for label, winner in outcomes.items()]
    return [*forced, Choice("Call it off", gm_questions.call_off.of())]


def note_tap(game: Game, action: Action, label: str) -> None:
    """A card is redrawn so soon that the second of two quick taps can land on its new button."""
    last = action.last_tap
    tap = Tap(by=game.actor_id, label=label, line=len(action.lines), at=game.real_now)
    action.last_tap = tap
    is_same = last and (last.by, last.label, last.line) == (tap.by, tap.label, tap.line)
    if last and is_same and abs(tap.at - last.at) < _DOUBLE_TAP:
        game.ask_first("Your die is spent, and that looked like a double tap.", "Spend another")


def boost(game: Game, action: Action, check: Check, payer: str) -> None:
    pools.spend(game, payer)
    own = payer == pools.holder(game, check.roller)
    number = 2 if check.doubled and own else 1
    sides = pools.sides(game, payer)
    faces = [face for _ in range(number) for face in pools.explode(game.dice.roll, sides)]
    label = "double action die" if number == 2 else "action die"
    check.boosts.append(Boost(label=label if own else f"{game.name_of(payer)}'s die", faces=faces))
    for other in action.sides:
        other.stands = other.stands and other.won is not True  # they may now be behind


def activate(game: Game, check: Check, payer: str) -> None:
    pools.spend(game, payer)
    check.critical = True


def may_activate(check: Check) -> bool:
    return check.threat and not (check.critical or check.uncritical)


def helpers(game: Game, action: Action, check: Check) -> list[str]:
    return [each for each in pools.pointmen_for(game, check.roller) if action.seen_by(game, each)]


def undecided(game: Game, action: Action) -> list[Check]:
    """In a called check, those whose rollers may still spend a die."""
    return [
        check
        for position, check in enumerate(action.checks)
        if offer_dice(game, action, check, position) and game.need(Agent, check.roller).in_play
    ]


def offer_to_all(game: Game, action: Action) -> Ask | None:
    checks = undecided(game, action)
    if not checks:
        return None
    # A button is known by its place, so the one that comes and goes is last.
    choices = [Choice("Boost", _own_roll.of("boost"), "primary")]
    choices.append(Choice("Accept", _own_roll.of("accept")))
    if any(map(may_activate, checks)):
        choices.append(Choice(_ACTIVATE, _own_roll.of("activate"), "success"))
    text = "\n".join(_terms(game, each, pools.left(game, each.roller)) for each in checks)
    who = [check.roller for check in checks]
    return Ask(who, text, choices, accept_all.of(), quick=True, together=True)


def nothing_left(game: Game, who: list[str], position: int | None) -> Ask:
    """For a roll that waited while its dice went elsewhere. A called check has no `position`."""
    text = "\n".join(f"{game.name_of(each)} has no action dice left." for each in who)
    if position is None:
        own = Choice("Accept", _own_roll.of("accept"))
        return Ask(who, text, [own], accept_all.of(), quick=True, together=True)
    return Ask(who, text, [Choice("Accept", accept.of(position))], accept.of(position), quick=True)


def _spends_dice(game: Game, check: Check) -> bool:
    return check.roller != GM and not sheet_of(game, check.roller).minor


def offer_dice(game: Game, action: Action, check: Check, position: int) -> Ask | None:
    if check.stands or check.fumble or not _spends_dice(game, check):
        return None
    if not is_wanted(game, action, check):
        return None
    holder = pools.holder(game, check.roller)
    left = pools.left(game, holder)
    stand = Choice("Accept", accept.of(position))
    critical = Choice(_ACTIVATE, _activate.of(position), "success")
    if not action.seen_by(game, holder):
        if not (check.blind_offer and may_activate(check) and left):
            return None
        text = "Your secret check is a threat. Spend a die on the critical, before you hear?"
        return Ask([holder], text, [critical, stand], stand.call, aside=action.title)
    choices = [critical] if may_activate(check) else []
    if check.worth_boosting:
        choices.append(Choice("Boost", _boost.of(position), "primary"))
    if not (choices and (left or helpers(game, action, check))):
        return None
    text = "The GM may spend an action die." if holder == GM else _terms(game, check, left)
    choices = [*(choices if left else []), stand]
    if (tap := action.last_tap) and tap.at == game.real_now and tap.line != len(action.lines):
        choices.reverse()  # a second tap in the same place must spend nothing on the next roll
    return Ask([holder], text, choices, stand.call, quick=True)


def _terms(game: Game, check: Check, left: int) -> str:
    name = game.name_of(check.roller)
    if not left:
        return f"{name} has no action dice, but a Pointman may help."
    dice = f"{1 + check.doubled}d{pools.sides(game, check.roller)}"
    uses = ["make the threat a critical"] if may_activate(check) else []
    uses += [f"add {dice}"] if check.worth_boosting else []
    return f"{name} has {pools.dice_count(left)}. One can {' or '.join(uses)}."


def _offer_error(game: Game, action: Action, check: Check, position: int) -> Ask | None:
    if not check.error or check.error_judged:
        return None
    rival = next((each.roller for each in action.sides if each is not check), GM)
    if pools.holder(game, check.roller) == GM:
        other_side = [agent.id for agent in team(game)]
    else:
        other_side = [pools.holder(game, rival)]
    who = [
        each
        for each in other_side
        if action.seen_by(game, each)
        and pools.left(game, each) >= check.error_cost
        and _offers_on(game, action, each) != "never"
    ]
    if not who:
        return None
    let_pass = Choice("Let it pass", _let_pass.of(position))
    text = (
        f"{'The GM' if who == [GM] else 'An opposing agent'} may make the error a critical "
        f"failure, for {pools.dice_count(check.error_cost)}."
    )
    payer = who[0] if len(who) == 1 else ""  # or else whoever presses
    choices = [Choice("Activate error", _activate_error.of(position, payer), "danger"), let_pass]
    return Ask(who, text, choices, let_pass.call, quick=True)


@stage("boost")
def _boost(game: Game, action: Action, position: int) -> None:
    check = action.checks[position]
    note_tap(game, action, "Boost")
    boost(game, action, check, pools.holder(game, check.roller))


@stage("activate-threat")
def _activate(game: Game, action: Action, position: int) -> None:
    check = action.checks[position]
    note_tap(game, action, _ACTIVATE)
    activate(game, check, pools.holder(game, check.roller))


@stage("accept")
def accept(game: Game, action: Action, position: int) -> None:
    action.checks[position].stands = True


@stage("accept-all")
def accept_all(game: Game, action: Action) -> None:
    for check in action.checks:
        check.stands = True


@stage("own-roll")
def _own_roll(game: Game, action: Action, deed: str) -> None:
    """In a called check, for whoever pressed. Its buttons stay, so Boost is for the first die."""
    check = next(each for each in action.checks if each.roller == game.actor_id)
    if deed == "accept":
        check.stands = True
    elif deed == "boost" and check.worth_boosting and check.boosts:
        raise Refusal("Your roll has had a die. For another, press **Boost again** on its card.")
    elif deed == "boost" and check.worth_boosting:
        boost(game, action, check, check.roller)
    elif deed == "activate" and may_activate(check):
        activate(game, check, check.roller)
    else:
        raise Refusal("A die would do nothing of that kind for your roll.")


@stage("rule-one")
def _rule_one(game: Game, action: Action, position: int, succeeds: bool) -> None:
    _decide(action.checks[position], succeeds)


def _decide(check: Check, succeeds: bool) -> None:
    check.ruled, check.fumble = succeeds, False
    check.critical = check.critical and succeeds
    check.stands = check.error_judged = True


@stage("activate-error")
def _activate_error(game: Game, action: Action, position: int, payer: str) -> None:
    check = action.checks[position]
    pools.spend(game, pools.holder(game, payer or game.actor_id), check.error_cost)
    check.error_judged = check.fumble = True
    if check.clockwork:
        face = game.dice.roll(6)
        check.fumble = face % 2 == 1
        action.say(f"Clockwork action: d6 ({face}), {'no help' if check.fumble else 'it holds'}.")


@stage("rule")
def _rule(game: Game, action: Action, winner: int | None) -> None:
    for position, check in enumerate(action.checks):
        _decide(check, position == winner)


@stage("let-error-pass")
def _let_pass(game: Game, action: Action, position: int) -> None:
    action.checks[position].error_judged = True


def offers_keeper(game: Game, holder_id: str) -> GmPool | AgentSheet:
    """Where their choice is stored."""
    return game.one(GmPool) if holder_id == GM else sheet_of(game, holder_id)


def offers_chosen_by(game: Game, holder_id: str) -> Offers:
    return offers_keeper(game, holder_id).dice_offers or game.one(SpycraftSettings).dice_offers


def _offers_on(game: Game, action: Action, holder_id: str) -> Offers:
    if action.accepted and holder_id == pools.holder(game, action.owner):
        return "never"
    return offers_chosen_by(game, holder_id)


def is_wanted(game: Game, action: Action, check: Check) -> bool:
    """Whether a roll waits for a die. That never rests on how far it is from a secret DC."""
    if check.vital and not check.succeeded:
        return True
    holder = pools.holder(game, check.roller)
    is_victim = check.kind == "save" and action.logged_as == COMBAT  # of their own accepted attack
    offers = offers_chosen_by(game, holder) if is_victim else _offers_on(game, action, holder)
    if action.opposed and check.cap and check.total_with(check.cap) < _needed(action, check):
        return False  # its cap is below the opposing roll
    if offers in ("always", "never"):
        return offers == "always"
    if check.threat and not check.critical:
        return True
    return offers == "close calls" and _is_close(game, action, check)


def _is_close(game: Game, action: Action, check: Check) -> bool:
    """A failure that one action die could turn without exploding."""
    if check.succeeded:
        return False
    if check.dc_secret:
        return True
    reach = pools.sides(game, pools.holder(game, check.roller)) * (1 + check.doubled)
    reach = max([reach, *(pools.sides(game, each) for each in helpers(game, action, check))])
    return check.total_with(reach) >= _needed(action, check)


def _needed(action: Action, check: Check) -> int:
    """A tie counts as within reach, since who wins one would tell of the other's bonus."""
    rivals = action.checks[:1] if action.opposed else action.sides
    return next((each.total for each in rivals if each is not check), check.dc or 0)

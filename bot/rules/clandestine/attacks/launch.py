"""Starting an attempt: the licence, the contract, every limit, and gathering the team."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import timedelta

from bot.api import Agent, Button, Choice, Game, Notice, Refusal, command, fold, pick, prompts
from bot.api import series, step
from bot.rules.clandestine.attacks import ambush, attempts
from bot.rules.clandestine.attacks.attempts import STATEMENT
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import MOCK, Attempt, ClosedContract, Contract
from bot.rules.clandestine.protections import duty, guards, limits, presence, rooms
from bot.rules.clandestine.sheet import SEALED_QUESTION, licensed_me, report_same_player, sheet_of
from bot.rules.clandestine.tables import ClandestineTables, Kind, away_time

_LONGEST_CARRIED = 20  # of a codename, in a button


@dataclass(frozen=True)
class Plan:
    kind: Kind
    target: str | None
    number: str | None
    statement: str | None
    partners: list[str]
    admitted: Collection[int]  # the players who can open the room
    speakers: Collection[int] | None = None  # those who have spoken there lately, if known


def approved(game: Game, kind: Kind) -> list[Contract]:
    me = game.me.id
    return game.all(Contract, lambda c: c.kind == kind and c.number and me in c.assassins)


def numbers(game: Game, kind: Kind) -> list[tuple[str, str]]:
    """To suggest, each with its label."""
    own = [(f"{c.number} on {game.name_of(c.target)}", c.number) for c in approved(game, kind)]
    return [*own, ("MW: a mock war", MOCK)] if kind == "aa" else own


def attempt(game: Game, plan: Plan) -> Notice:
    me, sheet = game.me, sheet_of(game, game.me.id)
    target = _named_target(game, plan)
    is_mock = fold(plan.number or "") in (fold(MOCK), "mockwar")
    if not is_mock:
        _check_not_closed(game, plan)
    if not (target or is_mock or approved(game, plan.kind)):
        return _how_to(plan.kind)
    if target and _may_mean_practice(game, plan, target):
        return _offer_mock_war(game, plan, target)
    if not sheet.licensed:
        why = "while suspended" if sheet.assassin else "without being a registered assassin"
        return justice.report(game, plan.kind, target, why)
    if is_mock:
        if plan.kind == "ka" or target is None:
            raise Refusal("A mock war is an AA with a target: `/aa attempt target contract:MW`.")
        team = [me.id, *(game.find_agent(each).id for each in plan.partners)]
        return _start(game, plan, target, team, None)
    contract = _contract(game, plan, target)
    target = game.need(Agent, contract.target) if contract else target
    held = target and captives.holding(game, target.id)
    if plan.kind == "aa" and held and me.id in held.kidnappers:
        return justice.report(game, plan.kind, target, "while holding them captive")
    if not (contract and target):
        return justice.report(game, plan.kind, target, "without an approved contract")
    if plan.partners:
        raise Refusal("The contract names the team. Partners are added only in a mock war.")
    return _start(game, plan, target, list(dict.fromkeys([me.id, *contract.assassins])), contract)


def _may_mean_practice(game: Game, plan: Plan, target: Agent) -> bool:
    """They gave no number, have no contract on this target, and should not know better."""
    if plan.kind == "ka" or plan.number or sheet_of(game, game.me.id).suspended:
        return False
    hired_for = [contract.target for contract in approved(game, "aa")]
    return target.id not in (*hired_for, *(held.captive for held in captives.in_charge(game)))


def _offer_mock_war(game: Game, plan: Plan, target: Agent) -> Notice:
    name = target.codename
    text = (
        f"You have no approved contract on {name}, so nothing has happened. A **mock war** needs "
        "none: it is the same attempt, for practice, and nobody dies."
    )
    if not sheet_of(game, game.me.id).licensed:
        text += " Even for that, you need a licence."
        return Notice(
            text, f"Practise on {name}?", controls=[justice.apply.button(style="primary")]
        )
    mock = mock_war_button()
    if len(name) <= _LONGEST_CARRIED and "," not in name and not (plan.partners or plan.statement):
        mock = command(mock.label, "aa attempt", target=name, contract=MOCK)
    hire = hiring.hire_to_kill.button("Sign a contract")
    return Notice(text, f"Practise on {name}?", controls=[replace(mock, style="primary"), hire])


def mock_war_button() -> Button:
    asked = ("target", "statement", "partner", "second_partner")
    return command("Mock war", "aa attempt", *asked, contract=MOCK)


def _how_to(kind: Kind) -> Notice:
    mock = " A mock war needs no contract: `/aa attempt target contract:MW`." * (kind == "aa")
    return Notice(
        "An attempt needs a licence (`/aa register`) and a contract that the Minister has "
        f"approved (`/{kind} contract`). `/aa contracts` shows how far yours have got.{mock}",
        title=f"You have no approved {kind.upper()} contract",
    )


def _named_target(game: Game, plan: Plan) -> Agent | None:
    """A contract lets its assassin name even a hidden NPC."""
    if not plan.target:
        return None
    marked = (game.need(Agent, contract.target) for contract in approved(game, plan.kind))
    known = next((each for each in marked if fold(each.codename) == fold(plan.target)), None)
    return known or game.find_agent(plan.target)


def _start(
    game: Game, plan: Plan, target: Agent, team: list[str], contract: Contract | None
) -> Notice:
    me = game.me
    rooms.check_allows(game, plan.kind)
    rooms.check_not_barred(game)
    _check_unengaged(game)
    if game.first(Attempt, lambda other: me.id in other.awaited and other.target == target.id):
        raise Refusal("Your partner has already called you to it. Press **Join in** in your DMs.")
    if not target.in_play:
        raise Refusal(f"{target.codename} is no longer in play.")
    for each in (target.id, *team):
        if not _is_present(game, plan, each):
            raise Refusal(f"{game.name_of(each)} is not in this room.{_barred_until(game, each)}")
    presence.check(game, target, plan.speakers)
    guard = guards.guard_of(game, target.id)
    statement = game.sign(plan.statement or "")
    game.can_flood = True
    started = Attempt(
        room_id=rooms.here(game),
        forum_id=rooms.forum_here(game),
        since=game.real_now,
        kind=plan.kind,
        number=contract.number if contract else MOCK,
        contract_id=contract.id if contract else "",
        target=target.id,
        assassins=team,
        guard=guard if guard and guard not in team and _is_present(game, plan, guard) else "",
        awaited=team[1:],
        statements={me.id: statement} if statement else {},
    )
    _check_limits(game, started)
    game.add(started)
    if started.awaited:
        rooms.keep_private(game, started.room_id, plan.admitted)
        return _muster(game, started)
    title = attempts.title(game, started)
    game.log(Notice(f"Contract {started.number}, in <#{started.room_id}>.", title))
    _begin(game, started)
    return Notice(
        "The perception roll comes first. Nobody is told your name until you are seen or strike.",
        title=f"{title} has begun",
    )


def _check_not_closed(game: Game, plan: Plan) -> None:
    """A late press on a contract that was theirs is no offence."""
    me, number = game.me.id, fold(plan.number or "")
    if number and game.first(
        ClosedContract, lambda each: fold(each.number) == number and me in each.assassins
    ):
        raise Refusal("That contract has closed. `/aa contracts` says how.")


def _contract(game: Game, plan: Plan, target: Agent | None) -> Contract | None:
    found = [c for c in approved(game, plan.kind) if target is None or c.target == target.id]
    if plan.number and found:
        typed = f"{plan.kind}-{plan.number}" if fold(plan.number).isdigit() else plan.number
        number = pick(typed, (each.number for each in found), "approved contract of yours")
        found = [each for each in found if each.number == number]
    if len(found) > 1:
        options = series((f"{c.number} on {game.name_of(c.target)}" for c in found), "or")
        raise Refusal(f"Say which in the `contract` option: {options}.")
    return found[0] if found else None


def _is_present(game: Game, plan: Plan, agent_id: str) -> bool:
    agent, bar = game.need(Agent, agent_id), rooms.bar_here(game, agent_id)
    can_open = agent.is_npc or agent.user_id in plan.admitted or game.campaign.solo
    return can_open and (bar is None or bar.returned)


def _barred_until(game: Game, agent_id: str) -> str:
    bar = rooms.bar_here(game, agent_id)
    return f" They may return {game.when(bar.until)}." if bar else " They cannot open it."


def _check_unengaged(game: Game) -> None:
    """Only their own affairs count. That a target is busy elsewhere would be someone's secret."""
    me = game.me.id
    captives.check_at_large(game, me)
    if busy := attempts.under_way_by(game, me):
        raise Refusal(f"Finish your {attempts.title(game, busy)} first.")


def _check_limits(game: Game, started: Attempt) -> None:
    target = game.need(Agent, started.target)
    if not target.in_play or not (started.is_mock or game.get(Contract, started.contract_id)):
        raise Refusal(f"{target.codename} is no longer in play, or the contract has closed.")
    limits.check_team(game, started.kind, started.assassins, target.id)
    duty.check_off_duty(game, target)
    presence.check_not_away(game, target)
    kind = MOCK if started.is_mock else started.kind
    waits = limits.in_the_way(game, kind, target.id, started.assassins)
    ends = [e.until for e in waits if e.assassin or rooms.could_see(game, e.room_id)]
    is_stopped = bool(waits)
    if held := captives.holding(game, target.id):
        is_known = game.me.id in held.talkers or rooms.could_see(game, held.room_id)
        ends += [held.until] if is_known else []
        is_stopped |= is_known or not started.is_mock  # or a mock war would be a free probe
    if ends:
        raise Refusal(f"You cannot target {target.codename} before {game.when(max(ends))}.")
    if is_stopped:  # a time would tell what had happened, and when
        raise Refusal(f"You cannot target {target.codename} just now. The Minister can say more.")


def _muster(game: Game, started: Attempt) -> Notice:
    title = attempts.title(game, started)
    call = Notice(
        f"**{game.me.codename}** is ready in <#{started.room_id}>. It begins once all join.",
        title=f"Join the {title}?",
        cover=SEALED_QUESTION,
    )
    for partner in started.awaited:
        join, stay_out = _join.of(started.id, partner), _stay_out.of(started.id, partner)
        choices = [
            Choice("Join in", join, "success"),
            Choice("Join with a statement", join, questions=[STATEMENT]),
            Choice("Stay out", stay_out, "danger"),
        ]
        prompts.ask(
            game,
            [partner],
            call,
            choices,
            within=attempts.turn_time(game),
            on_timeout=stay_out,
            about=started,
            if_away=away_time(game),
        )
    text = (
        f"It begins when {game.names_of(started.awaited)} can join. The target knows nothing yet."
    )
    return Notice(text, title=title)


@step("clandestine.join-attempt")
def _join(game: Game, attempt_id: str, partner: str) -> Notice:
    started = game.need(Attempt, attempt_id)
    licensed_me(game)
    _check_unengaged(game)
    _check_limits(game, started)
    started.awaited.remove(partner)
    rooms.keep_private(game, started.room_id)
    if statement := attempts.statement(game):
        started.statements[partner] = statement
    if started.awaited:
        return Notice(f"You are in. It now waits for {game.names_of(started.awaited)}.")
    _begin(game, started)
    return Notice(f"You are in, and it has begun in <#{started.room_id}>.")


@step("clandestine.stay-out")
def _stay_out(game: Game, attempt_id: str, partner: str) -> None:
    attempts.call_off(game, game.need(Attempt, attempt_id), f"{game.name_of(partner)} stayed out")


def _begin(game: Game, started: Attempt) -> None:
    started.since, started.read_up_to = game.real_now, game.cause.source or 0
    guard = started.guard
    is_absent = guard and (game.need(Agent, guard).away or captives.holding(game, guard))
    if is_absent or guard != guards.guard_of(game, started.target):
        started.guard = ""
    started.first_guard = started.guard
    if not started.is_mock:
        present = [*started.assassins, started.target, started.guard]
        report_same_player(game, present, f"The {attempts.title(game, started)}")
    if started.kind == "ka":
        wait = timedelta(hours=ClandestineTables.of(game).clocks.retry_hours)
        limits.start(game, "ka", started.target, wait, room_id=started.room_id)
    ambush.begin(game, started)

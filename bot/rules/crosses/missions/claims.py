"""Answers to missions, the holder's own and a thief's, and the GM's verdict on them."""

from bot.api import Agent, Choice, Game, Notice, Option, Question, Refusal, approvals, characters
from bot.api import plain, quote, shorten, step, written
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import dollars
from bot.rules.crosses.missions import assignments, card, endings
from bot.rules.crosses.models import Claim, Mission
from bot.rules.crosses.sheet import other_agent

_AFTERWARDS = (Option("on", "It goes on", chosen=True), Option("over", "It is over"))
_PART_PAYMENT = (
    Question("amount", "Dollars", "From you, even on a contract", limit=20),
    Question("reason", "Why?", "They read it, and it goes in their ledger", limit=200),
    Question("then", "The job", options=_AFTERWARDS),
)


def awaited(game: Game, mission: Mission) -> bool:
    return bool(game.get(Claim, f"{mission.holder}:{mission.holder}"))


def answer(game: Game, text: str) -> Notice:
    mission = assignments.own_mission(game)
    _file(game, game.me, mission, text, f"{game.me.codename} answers their {mission.noun}")
    card.rest(game, mission)
    return Notice("I will DM you the GM's verdict.", "Answer sent")


def steal(game: Game, codename: str, text: str) -> Notice:
    """Alike whether the mark has a mission, a stable one or none."""
    holder = other_agent(game, codename)
    title = f"{game.me.codename} tries to steal {holder.codename}'s mission"
    _file(game, holder, assignments.current(game, holder), text, title)
    characters.flag(game, [game.me, holder], "An answer to another's mission")
    return Notice("I will DM you the GM's verdict.", "Answer sent")


def _file(game: Game, holder: Agent, mission: Mission | None, text: str, title: str) -> None:
    claimant = game.me
    key = f"{claimant.id}:{holder.id}"
    if game.get(Claim, key):
        raise Refusal("Your last answer is still with the GM. Wait for their verdict.")
    claim = Claim(
        id=key,
        claimant=claimant.id,
        holder=holder.id,
        mission=mission.id if mission else "",
        answer=game.sign(written(text, "The answer")),
        barred="" if holder is claimant else _bar(claimant, holder, mission),
    )
    game.add(claim)
    fields = [("It cannot succeed", claim.barred)] if claim.barred else []
    if mission:
        known = [
            ("Question", quote(mission.question)),
            ("Your solution", quote(mission.solution)),
            ("Reward", assignments.reward_of(mission)),
            (f"{holder.codename} has", plain(shorten("; ".join(mission.deeds), 900))),
        ]
        fields += [field for field in known if field[1]]
    final = Choice("Reject and fail", _reject.of(key, True), "danger")
    part = Choice("Pay in part", _pay_in_part.of(key), questions=_PART_PAYMENT)
    approvals.ask(
        game,
        claim,
        Notice(quote(claim.answer), title, fields),
        approve=None if claim.barred else _approve.of(key),
        reject=_reject.of(key, False),
        more=[final, part] if holder is claimant else [],
    )


def _bar(thief: Agent, holder: Agent, mission: Mission | None) -> str:
    if mission is None:
        return f"{holder.codename} is not on a mission."
    if mission.stable:
        return "The mission is stable."
    return "A client cannot steal their own contract." if mission.client == thief.id else ""


@step("crosses.approve-claim")
def _approve(game: Game, claim_id: str) -> Notice:
    claim = game.need(Claim, claim_id)
    mission = game.get(Mission, claim.mission)
    if mission is None:
        raise Refusal("That mission is already over. Press **Reject**.")
    first = game.first(Claim, lambda other: other.mission == mission.id and not other.barred)
    if first and first is not claim:
        raise Refusal(f"{game.name_of(first.claimant)} answered first. Rule on their answer first.")
    game.remove(claim)
    game.skip_log()
    claimant = game.need(Agent, claim.claimant)
    if claim.claimant == mission.holder:
        endings.complete(game, mission, claim.answer)
    else:
        endings.steal(game, mission, claimant, claim.answer)
    return Notice(f"{claimant.codename} is paid.")


@step("crosses.pay-in-part")
def _pay_in_part(game: Game, claim_id: str) -> Notice:
    claim, filled = game.need(Claim, claim_id), game.filled
    amount = dollars(filled.number("amount", "The amount"))
    reason = game.sign(written(filled.text("reason"), "The reason"))
    _reject(game, claim_id, filled.text("then") == "over")
    return purse.pay_one(game, game.need(Agent, claim.claimant), amount, reason)


@step("crosses.reject-claim")
def _reject(game: Game, claim_id: str, final: bool) -> Notice:
    claim = game.need(Claim, claim_id)
    game.remove(claim)
    game.skip_log()
    claimant, mission = game.need(Agent, claim.claimant), game.get(Mission, claim.mission)
    if claim.claimant != claim.holder or mission is None:
        text = f"Your answer to {game.name_of(claim.holder)}'s mission earned you nothing."
        game.tell(claimant, Notice(text, "No reward"))
    elif final:
        endings.fail(game, mission, "The GM did not accept your answer, and takes no other.")
    elif card.is_overdue(game, mission):
        endings.fail(game, mission, "Your answer was wrong, and there is no time for another.")
    else:
        text = f"{quote(claim.answer)}\n\nThat is not it. You can answer again before the deadline."
        game.tell(claimant, Notice(text, "Answer rejected"))
        card.resume(game, mission)
    return Notice("Rejected.")

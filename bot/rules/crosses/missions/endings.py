"""How a mission ends: the payout or the refund, and the clean-up of crosses and taps."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.api import GM, Agent, Arg, Game, Notice, Refusal, money, move, one_line, plain, quote
from bot.api import shorten
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.happenings import JobOver
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import Claim, Closed, Mission
from bot.rules.crosses.sheet import LONGEST_SECRET, Managed, SpySheet, in_field

WORKED_ON = "Worked on “"  # how a job is entered in a sensitive file
_LOST = "Your job is over"
_DEEDS_IN_AN_ENTRY = 30


def complete(game: Game, mission: Mission, answer: str) -> None:
    holder = game.need(Agent, mission.holder)
    _close(game, mission, "Completed.")
    reports.forgive_one_each(game, mission)
    taps.end_with(game, mission)
    fields = _pay(game, mission, holder, answer, mission.deeds)
    if mission.forgives:
        client = game.need(Agent, mission.client)
        tally.forgive(game, tally.between(game, holder, client), mission.forgives)
        fields.append(("Crosses forgiven", f"Up to {mission.forgives}"))
    if mission.spent:
        fields.append(("Expenses", money(mission.spent)))
    after = "Anyone you crossed on it forgets one cross. What you did is in your sensitive file."
    is_judged = answer and loaded.job_of(game, mission)
    right = f"\nYou were right: **{plain(shorten(answer, 200))}**" if is_judged else ""
    text = f"{quote(mission.question)}{right}\n-# {after}"
    game.tell(holder, Notice(text, f"{mission.noun.capitalize()} complete", fields))
    game.emit(JobOver(mission, holder))


def steal(game: Game, mission: Mission, thief: Agent, answer: str) -> None:
    holder = game.need(Agent, mission.holder)
    _close(game, mission, "Stolen.")
    fields = _pay(game, mission, thief, answer, [f"stole the job from {holder.codename}"])
    title = f"You stole {holder.codename}'s job"
    game.tell(thief, Notice(quote(mission.question), title, fields, cover="A verdict"))
    text = f"{quote(mission.question)}\n\nSomeone else gave the answer first, and took the reward."
    game.tell(holder, Notice(text, f"{mission.noun.capitalize()} stolen", cover=_LOST), sounds=True)
    game.emit(JobOver(mission, thief))


def fail(game: Game, mission: Mission, why: str) -> None:
    drop(game, mission, why)
    notice = Notice(f"{quote(mission.question)}\n\n{why}", f"{mission.noun.capitalize()} failed")
    game.tell(game.need(Agent, mission.holder), replace(notice, cover=_LOST), sounds=True)


def drop(game: Game, mission: Mission, note: str, to_client: str = "It was not done.") -> None:
    """End it unpaid. The client never learns of a Bail out or a Safe haven."""
    _close(game, mission, note)
    if mission.client:
        purse.receive(game, game.need(Agent, mission.client), mission.reward, "Back from escrow")
        papers.refund(game, mission)
        text = f"{to_client} Back from escrow: {assignments.reward_of(mission)}."
        tell_client(game, mission, "Contract closed", text)
    game.emit(JobOver(mission))


def _employed(game: Game) -> list[str]:
    return in_field(game, lambda agent: game.first(Mission, lambda each: each.holder == agent.id))


Ending = Literal["complete", "fail", "cancel"]


@move("handler close", by="gm", when=_employed)
def overrule(
    game: Game, agent: Annotated[Managed, Arg(suggest=_employed)], ending: Ending
) -> Notice:
    """End an agent's mission by your own ruling

    agent: Whose mission
    ending: Complete pays; cancel also withdraws their open offers
    """
    found = game.all(
        Mission, lambda m: m.holder == agent.id and (m.stage == "active" or ending == "cancel")
    )
    if not found:
        raise Refusal(f"{agent.codename} is not on a mission.")
    for mission in found:
        if ending == "complete":
            claim = game.get(Claim, f"{agent.id}:{agent.id}")
            complete(game, mission, claim.answer if claim else "")
        elif mission.stage == "active":
            fail(game, mission, "The GM ruled so." if ending == "fail" else "It was called off.")
        else:
            drop(game, mission, "Withdrawn.")
    return Notice(f"{agent.codename} is free for another mission.")


def leave_all(game: Game, agent: Agent) -> None:
    """Contracts that they issued stand: withdrawing one now would name its client."""
    for mission in game.all(Mission, lambda mission: mission.holder == agent.id):
        drop(game, mission, f"{agent.codename} is out of play.")
    for claim in game.all(Claim, lambda claim: claim.claimant == agent.id):
        game.remove(claim)


def tell_client(game: Game, mission: Mission, title: str, text: str) -> None:
    client = game.get(Agent, mission.client)
    if client and client.in_play:
        fields = [("Offered to", game.name_of(mission.holder))]
        game.tell(client, Notice(f"{quote(mission.question)}\n\n{text}", title, fields))


def _close(game: Game, mission: Mission, note: str) -> None:
    """A thief's claim is left to the GM, or its answer would time the mission's end."""
    game.remove(mission, note)
    claim = game.get(Claim, f"{mission.holder}:{mission.holder}")
    if claim and mission.stage == "active":
        game.remove(claim)


def _pay(
    game: Game, mission: Mission, winner: Agent, answer: str, deeds: list[str]
) -> list[tuple[str, str]]:
    job = shorten(one_line(mission.question), 200)
    paid = purse.earn(game, winner, mission.reward, f"Reward: {job}", from_gm=not mission.client)
    papers.pay_out(game, mission, winner)
    sheet = game.need(SpySheet, winner.id)
    for at in range(0, len(deeds) or 1, _DEEDS_IN_AN_ENTRY):
        entry = "; ".join([f"{WORKED_ON}{job}”", *deeds[at : at + _DEEDS_IN_AN_ENTRY]])
        sheet.sensitive.append(shorten(entry, LONGEST_SECRET))
    game.add(Closed(id=f"{winner.id}:{mission.id}", question=mission.question, answer=answer))
    text = f"The answer:\n{quote(answer)}" if answer else "The GM rules it done."
    if promise := mission.reward.promise:
        text += f"\n\nNow keep your promise to {winner.codename}:\n{quote(promise)}"
        whose = game.name_of(mission.client or GM)
        owed = Notice(quote(promise), f"{winner.codename} is owed a promise by {whose}")
        game.tell_gms(owed)
    tell_client(game, mission, "Contract fulfilled", text)
    return [("Paid", str(paid)), ("Cash", money(sheet.cash))]

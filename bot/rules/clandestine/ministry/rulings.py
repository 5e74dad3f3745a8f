"""The Minister's commands that overrule play."""

from bot.api import Agent, Anyone, Game, Living, Notice, Refusal, count, move
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts, hiring
from bot.rules.clandestine.contracting.hiring import Assassin
from bot.rules.clandestine.ministry import justice
from bot.rules.clandestine.models import Attempt, Bar
from bot.rules.clandestine.protections import limits, rooms
from bot.rules.clandestine.tables import Kind


@move("minister licence", by="gm", when=Game.roster, label="Rule on a licence", rank=21)
def licence(game: Game, agent: Living, ruling: justice.Ruling) -> Notice:
    """Register an assassin, or suspend, restore or revoke a licence

    agent: Whose licence
    ruling: What becomes of it
    """
    return justice.rule_on_licence(game, agent.id, ruling)


def _dead(game: Game) -> list[Agent]:
    return game.all(Agent, lambda agent: agent.status == "dead")


@move("minister resurrect", by="gm", when=_dead, label="Resurrect", rank=4)
def resurrect(game: Game, agent: Anyone) -> Notice:
    """Bring a dead character back

    agent: Who returns
    """
    return justice.resurrect(game, agent.id)


@move(
    "minister contract",
    by="gm",
    when=hiring.for_hire,
    label="Issue a contract",
    rank=20,
    asks=("kind", "employer", "target", "assassin", "partner"),
)
def issue(
    game: Game,
    kind: Kind,
    employer: Living,
    target: Living,
    assassin: Living,
    partner: Assassin | None = None,
    second_partner: Assassin | None = None,
) -> Notice:
    """Issue an approved contract, without reason or logs

    kind: An assassination (aa) or a kidnapping (ka)
    employer: Who hires. It may be the assassin
    target: Whom it is on
    assassin: Who carries it out
    partner: A second assassin
    second_partner: A third
    """
    contract = hiring.draw_up(game, kind, employer, target, [assassin, partner, second_partner])
    contract.accepted = list(contract.assassins)
    return contracts.approve(game, contract)


@move("minister stop", by="gm", when=lambda g: g.first(Attempt), label="Stop an attempt", rank=1)
def stop(game: Game, agent: Anyone) -> Notice:
    """Call off an attempt or a match, with no winner

    agent: Anyone who is in it
    """
    found = game.all(
        Attempt, lambda attempt: agent.id in (attempt.target, *attempt.engaged, *attempt.gone)
    )
    if not found:
        raise Refusal(f"{agent.codename} is in no attempt or match.")
    for attempt in found:
        attempts.stop(game, attempt.id)
    return Notice(f"Stopped: {count(len(found), 'attempt')}.")


def _has_limits(game: Game) -> bool:
    return bool(limits.running(game) or game.first(Bar))


@move("minister lift", by="gm", when=_has_limits, private=True, label="Lift limits", rank=24)
def lift(game: Game, agent: Living) -> Notice:
    """Clear a character's cooldowns, immunity and barred rooms

    agent: As a target and as an assassin
    """
    cooldowns = [each for each in limits.running(game) if agent.id in (each.target, each.assassin)]
    bars = rooms.bars_on(game, agent.id)
    held = captives.holding(game, agent.id)
    waits = bool(held and held.next_match > game.now)
    if held and waits:
        held.next_match = game.now
        captives.show(game, held)
    if not (cooldowns or bars or waits):
        raise Refusal(f"{agent.codename} has no cooldown, immunity or barred room.")
    for cooldown in cooldowns:
        game.remove(cooldown)
    for bar in bars:
        rooms.lift_bar(game, bar.id)
        text = f"The Minister lets you back into <#{bar.room_id}>."
        game.tell(agent, Notice(text, "A bar is lifted"))
    return Notice(
        f"Lifted: {count(len(cooldowns) + waits, 'cooldown')} and {count(len(bars), 'bar')}."
    )

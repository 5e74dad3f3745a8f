"""Two rolls against each other: opposed tasks, hand to hand and shots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.api import Agent, Choice, Game, Notice, Refusal, plain, series, step, tactics
from bot.rules.topsecret.combat import stance, wounds
from bot.rules.topsecret.models import Attempt, Contest, Modifier, Wound
from bot.rules.topsecret.rolls import attempts, tension, threads
from bot.rules.topsecret.rolls.attempts import Rolled
from bot.rules.topsecret.sheet import AgentSheet, sheet_of
from bot.rules.topsecret.tables import TopSecretSettings

_VERBS = {"opposed": "against", "melee": "attacks", "ranged": "fires at"}


@dataclass(frozen=True)
class Harm:
    """A winner's damage die, and what effects make of it."""

    victim_id: str
    die: int
    modifiers: list[Modifier]
    subdues: bool
    has_npc_figures: bool

    @property
    def damage(self) -> int:
        return max(self.die + sum(each.amount for each in self.modifiers), 0)

    def working(self, *, for_gms: bool) -> str:
        terms = ", ".join([f"{self.die} rolled", *map(str, self.modifiers)])
        if self.has_npc_figures and not for_gms:
            terms = f"with {series(each.label for each in self.modifiers)}"
        return f"**{self.damage} damage**" + (f" ({terms})" if self.modifiers else "")


@dataclass(frozen=True)
class Exchange:
    """A contest that has been rolled."""

    contest: Contest
    rolls: tuple[Rolled, Rolled]
    harm: Harm | None


def require_none_waiting(game: Game, attacker_id: str) -> None:
    if game.first(Contest, lambda contest: contest.attack.agent_id == attacker_id):
        raise Refusal("Your last roll still waits for its opponent. Try again once it is made.")


def declare(game: Game, contest: Contest, thread_id: int | None) -> Notice:
    """Roll at once, unless the defender has something to decide."""
    attacker, defender = _agents(game, contest)
    require_none_waiting(game, attacker.id)
    is_secret = stance.is_unseen(game, attacker) or stance.is_unseen(game, defender)
    contest.thread_id = threads.BY_DM if is_secret else thread_id
    contest.together = stance.is_shared_turn(game)
    game.add(contest)
    choices = _choices(game, contest, sheet_of(game, defender))
    is_asked = game.one(TopSecretSettings).npcs_ask and not tactics.plays(game, defender)
    if len(choices) == 1 or (defender.is_npc and not is_asked):
        return _resolve(game, contest)
    question = f"**{defender.codename}**, you resist with {contest.defence.skills}."
    heading = title(game, contest, for_gms=defender.is_npc)
    whole = Notice(f"{plain(contest.task)}\n{question}".strip(), heading, card=contest.id)
    overrules = [
        Choice("Attacker wins", _rule.of(contest.id, attacker.id)),
        Choice("Defender wins", _rule.of(contest.id, defender.id)),
        Choice("Call it off", _rule.of(contest.id, "")),
    ]
    threads.ask(game, defender, contest, (whole, Notice(question, heading)), choices, overrules)
    name = stance.name_for(game, defender, for_gms=game.is_gm)
    return Notice(f"Both sides roll {threads.place(contest.thread_id)} once {name} answers.")


def _choices(game: Game, contest: Contest, sheet: AgentSheet) -> list[Choice]:
    choices = [Choice("Defend", _defend.of(contest.id, None, False), "primary")]
    if sheet.fortune:
        choices.append(Choice("Defend with Fortune", _defend.of(contest.id, None, True), "success"))
    if contest.kind == "melee" and sheet.carried("melee"):
        choices.append(Choice("Defend unarmed", _defend.of(contest.id, "none", False)))
    if contest.kind == "melee" and choices[1:] and not sheet.subdues:
        choices.append(Choice("Defend to subdue", _defend.of(contest.id, None, False, True)))
    if contest.kind == "opposed" and sheet.assets:
        tradecraft = contest.defence.parts[1].label
        choices += [
            Choice(f"Use {asset.label}", _defend.of(contest.id, asset.name, False))
            for asset in sheet.tools_for(tradecraft)
        ]
        questions = attempts.extra_questions(game, sheet, ("difficult", "easy"))
        choices.append(Choice("More options", _defend_by_form.of(contest.id), questions=questions))
    return choices


@step("topsecret.defend")
def _defend(
    game: Game, contest_id: str, asset: str | None, fortune: bool, subdues: bool = False
) -> Notice:
    contest = game.need(Contest, contest_id)
    defender = game.need(Agent, contest.defence.agent_id)
    attribute, tradecraft, *third = contest.defence.parts
    extra = attempts.extra_of(game, defender, asset) if asset else next(iter(third), None)
    skills = attribute.label, tradecraft.label
    contest.defence = attempts.from_sheet(
        game, defender, skills, extra, fortune, kind=contest.kind, defends=True
    )
    contest.defence.subdues |= subdues
    return wounds.with_next_escape(game, _resolve(game, contest, briefly=True))


@step("topsecret.defend-form")
def _defend_by_form(game: Game, contest_id: str) -> Notice:
    return _defend(game, contest_id, game.filled.text("asset"), attempts.spends_fortune(game))


@step("topsecret.rule-contest")
def _rule(game: Game, contest_id: str, winner_id: str) -> None:
    """Only the damage is rolled, so no Fortune is spent and the tension stays."""
    contest = game.need(Contest, contest_id)
    game.remove(contest)
    winner, loser = contest.attack, contest.defence
    if winner_id == loser.agent_id:
        winner, loser = loser, winner
    name = stance.name_for(game, game.need(Agent, winner.agent_id), for_gms=False)
    outcome = f"🏁 **{name} wins**" if winner_id else "Called off"
    ruling, harm = f"{outcome}, by the Administrator's ruling.", None
    if winner_id and _can_wound(contest, winner):
        pulse, _, *weapon = winner.parts
        harm = _harm(game, contest, winner, loser, game.dice.roll((weapon or [pulse])[0].sides))
        ruling += f" {harm.working(for_gms=False)}."
    text = f"{plain(contest.task)}\n\n{ruling}".strip()
    public = Notice(text, title(game, contest, for_gms=False))
    _announce(game, contest, public, ruling)
    if contest.thread_id == threads.BY_DM:
        game.log(public)
    _hurt(game, contest, harm, public)
    wounds.settle(game)


def throw(game: Game, contest: Contest) -> Exchange:
    game.remove(contest)
    game.topics.add(Contest.TOPIC)  # one that is rolled at once leaves no entity
    rolls = attempts.roll(game, contest.attack), attempts.roll(game, contest.defence)
    tension.follow(game, (each.result for each in rolls if not _agent(game, each.attempt).is_npc))
    winner, loser = sorted(rolls, key=lambda each: -each.total)
    harm = None
    if winner.total > loser.total and _can_wound(contest, winner.attempt):
        # The weapon die as it fell or, with bare hands, the Pulse die with its burst.
        die = winner.result.others[-1] if winner.attempt.parts[2:] else winner.result.attribute
        harm = _harm(game, contest, winner.attempt, loser.attempt, die)
    return Exchange(contest, rolls, harm)


def _resolve(game: Game, contest: Contest, *, briefly: bool = False) -> Notice:
    """`briefly` is for a defender, who may not read the room, nor what was typed there."""
    before = tension.level(game)
    exchange, gauge = throw(game, contest), tension.gauge(game, before)
    later = " It lands when this shared turn ends." if exchange.harm and contest.together else ""
    public, whole = (_report(game, exchange, f"{later}\n{gauge}", for_gms=e) for e in (False, True))
    summary = verdict(game, exchange, for_gms=False) + later
    _announce(game, contest, public, summary, exchange.rolls)
    game.log(whole)
    _hurt(game, contest, exchange.harm, public)
    among_npcs = all(agent.is_npc for agent in _agents(game, contest))
    # One that has waited may be holding up a turn.
    wounds.settle(game, in_secret=among_npcs and contest.thread_id == threads.BY_DM and not briefly)
    if briefly:
        return Notice(summary)
    return attempts.shown_to_actor(game, public, whole, summary, contest.thread_id)


def _announce(
    game: Game, contest: Contest, public: Notice, outcome: str, rolls: Sequence[Rolled] = ()
) -> None:
    threads.announce(game, replace(public, card=contest.id), contest.thread_id)
    for agent in _agents(game, contest):
        dice = (each.told() for each in rolls if each.attempt.agent_id == agent.id)
        own = Notice("\n".join([outcome, *dice]), public.title, card=contest.id)
        threads.tell_outsider(game, agent, contest.thread_id, own)


def _can_wound(contest: Contest, winner: Attempt) -> bool:
    return contest.kind == "melee" or (contest.kind == "ranged" and winner is contest.attack)


def _harm(game: Game, contest: Contest, winner: Attempt, loser: Attempt, die: int) -> Harm:
    more = stance.modifiers(game, _agent(game, winner), "damage", [contest.kind])
    armor = stance.modifiers(game, _agent(game, loser), "armor", [contest.kind])
    less = [Modifier(label=each.label, amount=-each.amount) for each in armor]
    is_npcs = (more and _agent(game, winner).is_npc) or (less and _agent(game, loser).is_npc)
    return Harm(loser.agent_id, die, [*more, *less], winner.subdues, bool(is_npcs))


def wound_of(contest: Contest, harm: Harm | None, report: Notice) -> Wound | None:
    if not (harm and harm.damage):
        return None
    return Wound(
        agent_id=harm.victim_id,
        damage=harm.damage,
        report=report,
        together=contest.together,
        thread_id=contest.thread_id,
        subdues=harm.subdues,
    )


def _hurt(game: Game, contest: Contest, harm: Harm | None, public: Notice) -> None:
    if wound := wound_of(contest, harm, replace(public, card=contest.id)):
        if contest.together:  # it lands later, when that message has scrolled away
            wound.report = Notice(title=public.title, card=game.new_id())
        if contest.thread_id == threads.BY_DM:
            (wound.dealer_id,) = {*contest.agent_ids} - {wound.agent_id}
            wound.secret = stance.is_unseen(game, game.need(Agent, wound.agent_id))
        game.add(wound)


def _agent(game: Game, attempt: Attempt) -> Agent:
    return game.need(Agent, attempt.agent_id)


def _agents(game: Game, contest: Contest) -> list[Agent]:
    return [game.need(Agent, each) for each in contest.agent_ids]


def title(game: Game, contest: Contest, *, for_gms: bool) -> str:
    attacker, defender = (stance.name_for(game, e, for_gms=for_gms) for e in _agents(game, contest))
    return f"{attacker} {_VERBS[contest.kind]} {defender}"


def verdict(game: Game, exchange: Exchange, *, for_gms: bool) -> str:
    kind, (first, second) = exchange.contest.kind, exchange.rolls
    score = f"{first.total} against {second.total}"
    winner = _agent(game, max(first, second, key=lambda each: each.total).attempt)
    name = stance.name_for(game, winner, for_gms=for_gms)
    if exchange.harm:
        deed = "Hit" if kind == "ranged" else f"{name} wins"
        return f"🎯 **{deed}**, {score}: {exchange.harm.working(for_gms=for_gms)}."
    if kind == "ranged":
        return f"💨 **Miss**, {score}."
    if first.total == second.total:
        return f"⚖️ **A tie**, {score}: {'no damage' if kind == 'melee' else 'no change'}."
    return f"🏁 **{name} wins**, {score}."


def _report(game: Game, exchange: Exchange, footnote: str, *, for_gms: bool) -> Notice:
    later, _, gauge = footnote.partition("\n")
    blocks = [plain(exchange.contest.task), verdict(game, exchange, for_gms=for_gms) + later]
    for rolled in exchange.rolls:
        agent = _agent(game, rolled.attempt)
        name = stance.name_for(game, agent, for_gms=for_gms)
        working = f"\n{rolled.told()}" if for_gms or not agent.is_npc else ""
        blocks.append(f"__{name}__ rolls **{rolled.total}**{working}")
    blocks.append(attempts.small(gauge))
    return Notice("\n".join(filter(None, blocks)), title(game, exchange.contest, for_gms=for_gms))

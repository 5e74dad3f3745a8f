"""Two rolls against each other: opposed tasks, hand to hand and shots."""

from dataclasses import replace

from bot.rules.kernel.calls import step
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.text import plain
from bot.rules.topsecret.combat import stance, wounds
from bot.rules.topsecret.models import Attempt, Contest, Wound
from bot.rules.topsecret.rolls import attempts, tension, threads
from bot.rules.topsecret.rolls.attempts import Rolled
from bot.rules.topsecret.sheet import AgentSheet, asset_label, sheet_of
from bot.rules.topsecret.tables import TopSecretSettings

_VERBS = {"opposed": "against", "melee": "attacks", "ranged": "fires at"}


def declare(game: Game, kind: str, attack: Attempt, defence: Attempt, task: str = "") -> Notice:
    """Roll at once, unless the defender has something to decide."""
    if game.first(Contest, lambda contest: contest.attack.agent_id == attack.agent_id):
        raise Refusal("Your last roll still waits for its opponent. Try again once it is made.")
    contest = game.add(
        Contest(
            kind=kind,
            attack=attack,
            defence=defence,
            task=task,
            together=stance.is_shared_turn(game),
            thread_id=threads.current(game),
        )
    )
    defender = game.need(Agent, defence.agent_id)
    settings = game.one(TopSecretSettings)
    choices = _choices(game, contest, sheet_of(game, defender))
    if len(choices) == 1 or (defender.is_npc and not settings.npcs_ask):
        return _resolve(game, contest)
    question = f"**{defender.codename}**, you resist with {defence.skills}."
    title = _title(game, contest, for_gms=defender.is_npc)
    threads.ask(
        game,
        defender,
        contest,
        Notice(f"{plain(task)}\n{question}".strip(), title, card=contest.id),
        choices,
        thread_id=contest.thread_id,
        for_outsider=Notice(question, title),
        on_timeout=_defend.of(contest.id, None, False),
        overrules=[
            Choice("Attacker wins", _rule.of(contest.id, attack.agent_id)),
            Choice("Defender wins", _rule.of(contest.id, defender.id)),
            Choice("Call it off", _rule.of(contest.id, "")),
        ],
    )
    name = attempts.name_for(game, defender, for_gms=game.is_gm)
    place = "in this thread" if contest.thread_id else "at the table"
    return Notice(f"Both sides roll {place} once {name} answers.")


def damage_of(kind: str, winner: Rolled) -> int:
    """The weapon die as it fell or, with bare hands, the Pulse die with its burst."""
    armed = len(winner.attempt.parts) == 3
    return winner.result.others[-1] if kind == "ranged" or armed else winner.result.attribute


def _choices(game: Game, contest: Contest, sheet: AgentSheet) -> list[Choice]:
    choices = [Choice("Defend", _defend.of(contest.id, None, False), "primary")]
    if sheet.fortune:
        choices.append(Choice("Defend with Fortune", _defend.of(contest.id, None, True), "success"))
    if contest.kind == "melee" and sheet.carried("melee"):
        choices.append(Choice("Defend unarmed", _defend.of(contest.id, "none", False)))
    if contest.kind == "opposed" and sheet.assets:
        tradecraft = contest.defence.parts[1].label
        choices += [
            Choice(f"Use {asset_label(asset)}", _defend.of(contest.id, asset.name, False))
            for asset in sheet.tools_for(tradecraft)
        ]
        questions = [
            attempts.asset_question(game, sheet, ("difficult", "easy")),
            *attempts.fortune_questions(sheet),
        ]
        choices.append(Choice("More options", _defend_by_form.of(contest.id), questions=questions))
    return choices


@step("topsecret.defend")
def _defend(game: Game, contest_id: str, asset: str | None, fortune: bool) -> Notice:
    contest = game.need(Contest, contest_id)
    defender = game.need(Agent, contest.defence.agent_id)
    attribute, tradecraft, *third = contest.defence.parts
    extra = attempts.extra_of(game, defender, asset) if asset else next(iter(third), None)
    contest.defence = attempts.from_sheet(
        game, defender, attribute.label, tradecraft.label, extra, fortune=fortune
    )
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
    name = attempts.name_for(game, game.need(Agent, winner.agent_id), for_gms=False)
    verdict = f"🏁 **{name} wins**" if winner_id else "Called off"
    ruling = f"{verdict}, by the Administrator's ruling."
    text = f"{plain(contest.task)}\n\n{ruling}".strip()
    public = Notice(text, _title(game, contest, for_gms=False))
    _announce(game, contest, public, ruling)
    hits = contest.kind == "melee" or (contest.kind == "ranged" and winner is contest.attack)
    if winner_id and hits:
        pulse, _, *weapon = winner.parts
        _hurt(game, contest, loser, game.dice.roll((weapon or [pulse])[0].sides), public)
    wounds.settle(game)


def _resolve(game: Game, contest: Contest, *, briefly: bool = False) -> Notice:
    """`briefly` is for a defender, who may not read the room, nor what was typed there."""
    game.remove(contest)
    game.topics.add(Contest.TOPIC)  # one that is rolled at once leaves no entity
    rolls = attempts.roll(game, contest.attack), attempts.roll(game, contest.defence)
    gauge = tension.move(game, (each.result for each in rolls if not _agent(game, each).is_npc))
    public, whole = (_report(game, contest, rolls, gauge, for_gms=each) for each in (False, True))
    summary = _verdict(game, contest, rolls, for_gms=False)
    _announce(game, contest, public, summary)
    game.log(whole)
    winner, loser = sorted(rolls, key=lambda each: -each.result.total)
    if _wounds(contest, rolls):
        _hurt(game, contest, loser.attempt, damage_of(contest.kind, winner), public)
    wounds.settle(game)
    return Notice(summary) if briefly else attempts.shown_to_actor(game, public, whole, summary)


def _announce(game: Game, contest: Contest, public: Notice, outcome: str) -> None:
    game.announce(replace(public, card=contest.id), contest.thread_id)
    for side in (contest.attack, contest.defence):
        own = Notice(outcome, public.title, card=contest.id)
        threads.tell_outsider(game, game.need(Agent, side.agent_id), contest.thread_id, own)


def _hurt(game: Game, contest: Contest, loser: Attempt, damage: int, public: Notice) -> None:
    report = replace(public, card=contest.id)
    if contest.together:  # it lands later, when that message has scrolled away
        report = Notice(title=public.title, card=game.new_id())
    game.add(
        Wound(
            agent_id=loser.agent_id,
            damage=damage,
            report=report,
            together=contest.together,
            thread_id=contest.thread_id,
        )
    )


def _wounds(contest: Contest, rolls: tuple[Rolled, Rolled]) -> bool:
    margin = rolls[0].result.total - rolls[1].result.total
    return margin != 0 if contest.kind == "melee" else contest.kind == "ranged" and margin > 0


def _agent(game: Game, rolled: Rolled) -> Agent:
    return game.need(Agent, rolled.attempt.agent_id)


def _title(game: Game, contest: Contest, *, for_gms: bool) -> str:
    attacker, defender = (
        attempts.name_for(game, game.need(Agent, side.agent_id), for_gms=for_gms)
        for side in (contest.attack, contest.defence)
    )
    return f"{attacker} {_VERBS[contest.kind]} {defender}"


def _verdict(game: Game, contest: Contest, rolls: tuple[Rolled, Rolled], *, for_gms: bool) -> str:
    winner, loser = sorted(rolls, key=lambda each: -each.result.total)
    score = f"{rolls[0].result.total} against {rolls[1].result.total}"
    name = attempts.name_for(game, _agent(game, winner), for_gms=for_gms)
    if _wounds(contest, rolls):
        deed = "Hit" if contest.kind == "ranged" else f"{name} wins"
        later = " It lands when this shared turn ends." if contest.together else ""
        return f"🎯 **{deed}**, {score}: **{damage_of(contest.kind, winner)} damage**.{later}"
    if contest.kind == "ranged":
        return f"💨 **Miss**, {score}."
    if winner.result.total == loser.result.total:
        return f"⚖️ **A tie**, {score}: {'no damage' if contest.kind == 'melee' else 'no change'}."
    return f"🏁 **{name} wins**, {score}."


def _report(
    game: Game, contest: Contest, rolls: tuple[Rolled, Rolled], gauge: str, *, for_gms: bool
) -> Notice:
    blocks = [plain(contest.task)]
    for rolled in rolls:
        agent = _agent(game, rolled)
        name = attempts.name_for(game, agent, for_gms=for_gms)
        working = f"\n{rolled.working()}" if for_gms or not agent.is_npc else ""
        blocks.append(f"__{name}__ rolls **{rolled.result.total}**{working}")
    blocks.append(f"{_verdict(game, contest, rolls, for_gms=for_gms)}\n{gauge}".strip())
    return Notice("\n\n".join(filter(None, blocks)), _title(game, contest, for_gms=for_gms))

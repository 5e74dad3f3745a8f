"""A rival works on the case, and against the players, from what they know and nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.api import Agent, Game, Refusal, computer, on, step, timers, writing
from bot.rules.crosses.cases import following, knowledge, leads, loaded
from bot.rules.crosses.cases.knowledge import Known
from bot.rules.crosses.cases.shape import Fact, Part
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.happenings import Changed, Crossed, Read
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import gear
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments, claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.crosses.playing import sources
from bot.rules.crosses.sheet import field_sheet, in_field, own_sheet
from bot.rules.crosses.wagers import attacks

_FEE = 3000
_QUIET_START = 4  # turns, in which the players find their feet
_CONFIDES = 4  # once in so many turns


@dataclass(frozen=True)
class Deed:
    why: str
    make: Callable[[Game], object]
    takes_time: bool = True  # as it would a player in a solo game
    once: str = ""  # it is not tried again


@on(Changed)
def _set_out(game: Game, _changed: Changed) -> None:
    case = loaded.case(game)
    for role, part in case.parts.items() if case else ():
        npc = loaded.cast_as(game, role)
        if npc and _is_racing(game, npc) and not game.peek_at(timers.Timer, f"rival:{npc.id}"):
            for fact in _confidences(game, npc):
                game.emit(Read(npc, fact.text))
            _rest(game, npc, part)


def _is_racing(game: Game, npc: Agent) -> bool:
    """Their turns run out even in a case that has no deadline."""
    case, progress = loaded.case(game), loaded.progress(game)
    if not (case and progress.began and npc.in_play) or progress.is_over:
        return False
    has_time = knowledge.of(game, npc).turns < case.moves
    return has_time and loaded.is_rival(game, npc) and sources.takes_care_of(game, npc)


def _rest(game: Game, npc: Agent, part: Part, *, took_time: bool = True) -> None:
    beats = int(took_time)
    while took_time and game.dice.roll(100) <= part.idle:
        beats += 1
    computer.later(game, _play.of(npc.id), f"rival:{npc.id}", loaded.beat(game) * beats)


@step("crosses.rival")
def _play(game: Game, npc_id: str) -> None:
    npc = game.need(Agent, npc_id)
    part = loaded.part_of(game, npc)
    if not (part and _is_racing(game, npc)):
        return
    took_time = True
    with game.seen_by(npc):
        deeds = list(_deeds(game, part))
    for deed in deeds:
        if deed.once:
            game.one(Known, npc.id).notes.append(deed.once)
        if computer.make(game, npc, deed.make, deed.why):
            took_time = deed.takes_time
            break
    game.one(Known, npc.id).turns += took_time
    _rest(game, npc, part, took_time=took_time)


def _deeds(game: Game, part: Part) -> Iterator[Deed]:
    """Best first."""
    done = knowledge.of(game, game.me).notes
    is_under_way = knowledge.of(game, game.me).turns >= _QUIET_START
    mischief = _mischief(game) if is_under_way and game.dice.roll(100) <= part.mischief else []
    every = [*_answering(game), *_prying(game, part), *_confiding(game, part)]
    every += [*_bargaining(game), *mischief]
    yield from (each for each in every if each.once not in done)
    every_lead = knowledge.open_leads(game, game.me)
    alike = [each for each in every_lead if each.serves == every_lead[0].serves]
    looked_up = [each for each in alike if not each.ask]  # before they forget why
    for lead in [game.dice.choice(looked_up or alike), *every_lead] if alike else ():
        key = knowledge.key_of(game, lead)
        yield Deed("It is their next lead.", _call(following.follow, key))


def _call(rule: Callable[..., object], *given: object, **named: object) -> Callable[[Game], object]:
    return lambda game: rule(game, *given, **named)


def _answering(game: Game) -> Iterator[Deed]:
    job = loaded.job_of(game, assignments.current(game, game.me))
    left = knowledge.possible(job, knowledge.of(game, game.me).tells) if job else []
    if job and job.reasons and len(left) == 1:
        yield Deed("Their clues leave one answer.", _call(claims.answer, left[0]), False)


def _confidences(game: Game, npc: Agent) -> list[Fact]:
    case, role = loaded.case(game), loaded.role_of(game, npc)
    return (
        [each for each in case.facts if (each.holder, each.opens) == (role, "tap")] if case else []
    )


def _prying(game: Game, part: Part) -> Iterator[Deed]:
    """At one agent in a turn. What each one's secret is about is gossip, which the case gives."""
    known, agents = knowledge.of(game, game.me), map(game.find_agent, in_field(game))
    fresh = (
        e for e in agents if knowledge.of(game, e).subject and f"pry {e.id}" not in known.notes
    )
    if (
        part.confidant
        and f"pried {known.turns}" not in known.notes
        and (victim := next(fresh, None))
    ):
        yield Deed("They have heard a rumour.", _call(_pry, victim), False, f"pry {victim.id}")


def _pry(game: Game, victim: Agent) -> object:
    known = game.one(Known, game.me.id)
    known.notes.append(f"pried {known.turns}")
    text = sources.phrase(game, game.me, "pry", subject=knowledge.of(game, victim).subject)
    if loaded.mode_of(game, game.me) == "draft":  # the bot's words would give them away
        sources.propose(game, game.me, victim, text)
        return None
    return writing.send(game, [victim.id], text)


def _confiding(game: Game, part: Part) -> Iterator[Deed]:
    """Now and then. A case with lessons is staged: there they do it once, as soon as tapped."""
    case, turn = loaded.case(game), knowledge.of(game, game.me).turns
    friend, facts = loaded.cast_as(game, part.confidant), _confidences(game, game.me)
    is_due, once = turn % _CONFIDES == _CONFIDES - 1, f"told {turn}"
    if case and case.lessons:
        is_due, once = any(tap.target == game.me.id for tap in taps.live(game)), "told"
    if friend and facts and is_due:
        lines = [sources.phrase(game, game.me, "confide"), *(each.text for each in facts)]
        write = _call(writing.send, [friend.id], "\n\n".join(lines))
        yield Deed("They report.", write, False, once)


def _bargaining(game: Game) -> Iterator[Deed]:
    if not own_sheet(game).items.computer and any(e.reasons for e in loaded.jobs(game).values()):
        yield Deed("They need it to search.", _call(gear.buy, "computer"), False)
    for bargain, fact in leads.bargains(game, game.me):
        if fact.opens == "price":
            yield Deed("They meet the price.", _call(following.pay, bargain.id), False)
        else:
            yield Deed("They trade their oldest clue.", _call(_trade, bargain.id), False)


def _trade(game: Game, key: str) -> object:
    """Once, since the answer may be hours in coming."""
    notes = game.one(Known, game.me.id).notes
    if f"trade {key}" in notes:
        raise Refusal("They have sent one.")
    notes.append(f"trade {key}")
    return following.trade(game, key, [*following.tradable(game)][-1])


def _mischief(game: Game) -> list[Deed]:
    me, sheet, found = game.me, own_sheet(game), []
    others = [game.find_agent(name) for name in in_field(game)]
    agents = [each for each in others if not ((p := loaded.part_of(game, each)) and p.name)]
    tapped = {tap.target for tap in taps.planted_by(game, me)}
    for foe in (e for e in agents if tally.total(game, e, me) and e.id not in tapped):
        if not sheet.items.wire_tap:
            found.append(Deed("They want a tap.", _call(gear.buy, "wire tap"), False, "buy"))
        found.append(Deed("That one crossed them.", _call(gear.use, "wire tap", foe.codename)))
    if sheet.items.free_wire_tap and (sellers := [e for e in others if e not in agents]):
        name = game.dice.choice(sellers).codename
        found.append(Deed("To hear what others buy.", _call(gear.use, "free wire tap", name)))
    if not agents:
        return found
    mark, number = game.dice.choice(agents), game.dice.choice(sheet.pair("theft"))
    rob = _call(attacks.attack, "theft", mark.codename, number, "wire tap")
    tricks = [Deed("A tap is worth stealing.", rob, once=f"rob {mark.id}")]
    mission = assignments.current(game, me)
    if mission and (job := loaded.job_of(game, mission)) and not job.finale:
        hire = _call(_hire, mark, mission)
        tricks.append(Deed("Someone else may know.", hire, once=f"hire {mission.job}"))
    return [*found, game.dice.choice(tricks)]


def _hire(game: Game, agent: Agent, own: Mission) -> object:
    time = loaded.errand(game)
    reply = offers.issue.rule(
        game, agent, own.question, "To save time", Goods(cash=_FEE), time=time
    )
    contract = game.all(Mission, lambda each: each.client == game.me.id)[-1]
    contract.job, contract.solution = own.job, own.solution  # which only a GM reads
    return reply


@on(Crossed)
def _bear_a_grudge(game: Game, crossed: Crossed) -> None:
    npc = crossed.victim
    if sources.takes_care_of(game, npc) and crossed.offender in tally.crossed_enough(game, npc):
        after = loaded.beat(game)
        computer.later(game, _strike.of(npc.id, crossed.offender.id), f"grudge:{npc.id}", after)


@step("crosses.strike")
def _strike(game: Game, npc_id: str, foe_id: str) -> None:
    npc, foe = game.need(Agent, npc_id), game.need(Agent, foe_id)
    sheet = field_sheet(game, npc)
    if not (sheet and sources.takes_care_of(game, npc)) or loaded.progress(game).is_over:
        return
    why = f"{foe.codename} has crossed them once too often."
    if not computer.make(game, npc, _call(attacks.hire_mafia, foe.codename), why):
        number = game.dice.choice(sheet.pair("combat"))
        if sheet.skills.assassin:
            computer.make(game, npc, _call(attacks.attack, "combat", foe.codename, number), why)

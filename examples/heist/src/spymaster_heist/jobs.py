"""A heist from start to finish: the informer, the sealed moves, the split and the winner."""

from datetime import timedelta

from bot.api import Agent, Choice, Game, Notice, Refusal, move, prompts, step, text

from spymaster_heist import views
from spymaster_heist.models import Job, Move
from spymaster_heist.sheet import Thief
from spymaster_heist.tables import HeistSettings, HeistTables

SMALLEST_CREW = 3
SHARES = {"grab": 2, "watch": 1}


def _between_heists(game: Game) -> None:
    if game.first(Job):
        raise Refusal("A heist is under way. `/gm desk` shows whom it waits for.")


@move("heist start", by="gm", needs=_between_heists, label="Start")
def start(game: Game) -> Notice:
    """Pick the informer and open the first job"""
    crew = [agent for agent in game.roster() if not agent.hidden]
    if len(crew) < SMALLEST_CREW:
        raise Refusal(f"A crew needs {SMALLEST_CREW} thieves. `/gm npc` can fill a place.")
    for former in game.all(Thief):
        former.informer = False
    informer = game.dice.choice(crew)
    for agent in crew:
        thief = game.one(Thief, agent.id)
        thief.loot, thief.informer = HeistTables.of(game).stake, agent is informer
        game.tell(agent, views.sheet(game, agent))  # everyone, so that a DM gives nothing away
    ids = [agent.id for agent in crew]
    game.announce(Notice(f"One of {game.names_of(ids)} is an informer.", "The heist is on"))
    _open(game, 1, ids)
    return Notice(f"The informer is {informer.codename}.")


def _open(game: Game, number: int, crew: list[str]) -> None:
    job = game.add(Job(number=number, target=HeistTables.of(game).targets[number - 1], crew=crew))
    time = timedelta(minutes=game.one(HeistSettings).minutes)
    card = views.briefing(job)
    for who in crew:
        grab, watch = _seal.of(job.id, who, "grab"), _seal.of(job.id, who, "watch")
        choices = [Choice("Grab", grab), Choice("Keep watch", watch)]
        prompts.ask(game, [who], card, choices, within=time, on_timeout=watch, about=job)


@step("heist.seal")
def _seal(game: Game, job_id: str, who: str, chosen: Move) -> Notice:
    job = game.need(Job, job_id)
    job.moves[who] = chosen
    _settle_if_ready(game, job)
    return Notice("Your move is sealed. The table sees them all once everyone has chosen.")


def drop(game: Game, agent: Agent) -> None:
    """The crew goes on without them, and is not told whether they were the informer."""
    if job := game.first(Job, lambda job: agent.id in job.crew):
        job.crew.remove(agent.id)
        if len(job.crew) > 1:
            _settle_if_ready(game, job)
        else:
            game.remove(job, "The crew has broken up.")
            _finish(game, job.crew)


def _settle_if_ready(game: Game, job: Job) -> None:
    if any(who not in job.moves for who in job.crew):
        return
    crew = [game.one(Thief, who) for who in job.crew]
    is_guarded = any(job.moves[thief.id] == "watch" and not thief.informer for thief in crew)
    game.announce(_split(game, job, crew) if is_guarded else _alarm(game, job, crew))
    game.remove(job)
    if job.number < len(HeistTables.of(game).targets):
        _open(game, job.number + 1, job.crew)
    else:
        _finish(game, job.crew)


def _split(game: Game, job: Job, crew: list[Thief]) -> Notice:
    share = job.target.haul // sum(SHARES[job.moves[who]] for who in job.crew)
    fates = {}
    for thief in crew:
        cut = share * SHARES[job.moves[thief.id]]
        thief.loot += cut
        fates[thief.id] = f"and takes {text.money(cut)}."
    return views.outcome(game, job, "A clean getaway", fates)


def _alarm(game: Game, job: Job, crew: list[Thief]) -> Notice:
    reward, fates = HeistTables.of(game).reward, {}
    for thief in crew:
        if job.moves[thief.id] == "watch":
            fates[thief.id] = "and slips away."
        elif thief.alibi:
            fates[thief.id] = f"but has an alibi:\n{text.quote(thief.alibi)}"
            thief.alibi = ""
        else:
            fates[thief.id] = "and loses half their loot."
            thief.loot //= 2
        if thief.informer:
            thief.loot += reward
            paid = Notice(f"The police pay you {text.money(reward)}.", "Your reward")
            game.tell(game.need(Agent, thief.id), paid)
    return views.outcome(game, job, "The alarm rings", fates)


def _finish(game: Game, crew: list[str]) -> None:
    loot = {who: game.one(Thief, who).loot for who in crew}
    winners = [who for who in crew if loot[who] == max(loot.values())]
    game.announce(views.ending(game, loot, winners))

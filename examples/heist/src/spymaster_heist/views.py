"""What people are shown. A view changes nothing."""

from bot.api import Agent, Game, Notice, text

from spymaster_heist.models import Job
from spymaster_heist.sheet import Thief


def sheet(game: Game, agent: Agent) -> Notice:
    thief = game.one(Thief, agent.id)
    role = "You are the informer. Your watch never counts." if thief.informer else "You are loyal."
    alibi = text.quote(thief.alibi) or "None. Offer one with `/heist alibi`."
    return Notice(role, agent.codename, [("Loot", text.money(thief.loot)), ("Alibi", alibi)])


def briefing(job: Job) -> Notice:
    return Notice(
        f"The haul is {text.money(job.target.haul)}. Grab for two shares, or keep watch for one. "
        "If no loyal thief keeps watch, the alarm rings. If you say nothing, you keep watch.",
        f"Job {job.number}: {text.plain(job.target.name)}",
    )


def outcome(game: Game, job: Job, headline: str, fates: dict[str, str]) -> Notice:
    did = {"grab": "grabbed", "watch": "kept watch"}
    lines = (f"**{game.name_of(who)}** {did[job.moves[who]]}, {fates[who]}" for who in job.crew)
    return Notice("\n".join(lines), f"{headline} at {text.plain(job.target.name)}")


def ending(game: Game, loot: dict[str, int], winners: list[str]) -> Notice:
    informers = [thief.id for thief in game.all(Thief, lambda thief: thief.informer)]
    known = [who for who in informers if not game.need(Agent, who).hidden]
    lines = (f"**{game.name_of(who)}**: {text.money(dollars)}" for who, dollars in loot.items())
    named = {"Won by": winners, "The informer": known}
    fields = [(label, game.names_of(ids) or "Nobody") for label, ids in named.items()]
    return Notice("\n".join(lines), "The heist is over", fields)

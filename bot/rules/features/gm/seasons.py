"""`/campaign season`: choosing what the next story keeps, and starting it.

It goes on in the same campaign, so every kept word still names the entry in which it was typed.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.rules.features.gm import lifecycle, turnover
from bot.rules.features.gm.debrief import Debrief
from bot.rules.features.people import characters, roster
from bot.rules.kernel import names, shown
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import PRIVATE, Agent, Campaign
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import NewSeason
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, Item, Notice, screen
from bot.rules.kernel.text import count, plain, series, shorten

START = declare("season.start")  # the dice get a new seed, so a cog answers
Part: TypeAlias = Literal["agents", "cast", "maps", "rules"]
Name = Annotated[str, Arg(lifecycle.LONGEST_NAME)]


class Plan(Entity):
    KIND = "next-season"
    HOUSEKEEPING = True
    name: str = ""
    dropped: list[Part] = Field(default_factory=list)
    left_out: list[str] = Field(default_factory=list)  # agents' ids


def _has_ended(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("`/solo` starts another solo game.")
    if game.campaign.status != "ended":
        raise Refusal("This story is still being played. `/campaign end` ends it first.")


@move(
    "campaign season",
    by="lead",
    needs=_has_ended,
    ended=True,
    call="season.plan",
    label="Next season",
)
def prepare(game: Game, name: Name = "") -> Notice:
    """After the end, start the next story with the agents, cast, maps and house rules you keep

    name: A new name for the campaign
    """
    if name:
        _plan(game).name = lifecycle.campaign_name(name)
    outline = _outline(game)
    start = Button(
        f"Start season {game.campaign.season + 1}", shown.bind(START, outline), "success"
    )
    items = [Item(title, text, _switch(game, title)) for title, text in outline.fields]
    more = [_leave_out.button("Leave someone out")] if game.is_gm else []
    text = "The rest of this story is cleared away, and the dice get a new seal."
    text += " `/gm story` saves its handouts and news first." if game.is_gm else ""
    if game.is_gm and not game.one(Debrief).editions:
        text += " **Its debrief is not published, and cannot be afterwards.**"
        more.insert(0, command("Debrief", "campaign debrief"))
    return screen(prepare.of(), outline.title, text, items, more, first=[start])


@move("season.keep", by="lead", needs=_has_ended, ended=True)
def _keep(game: Game, part: Part, is_kept: bool) -> Notice:
    """Choose what the next season keeps"""
    plan = _plan(game)
    plan.dropped = [each for each in plan.dropped if each != part] + ([] if is_kept else [part])
    return prepare.rule(game)


def _as_typed(game: Game) -> dict[str, str]:
    left_out = game.all(Agent, lambda agent: agent.id in game.one(Plan).left_out)
    return {"codenames": names.as_list(agent.codename for agent in left_out)}


@move("season.leave-out", by="gm", needs=_has_ended, ended=True, shows=_as_typed)
def _leave_out(game: Game, codenames: Annotated[str, Arg(4000)] = "") -> Notice:
    """Leave someone out of the next season

    codenames: Agents and NPCs, with commas
    """
    typed = names.listed(codenames, lambda name: ((a := game.named(name)) and a.codename) or None)
    _plan(game).left_out = [game.find_agent(each, anyone=True).id for each in typed]
    return prepare.rule(game)


def start(game: Game, table_id: int, present: Collection[int]) -> Notice:
    """`present` are those of its players who are still in the server."""
    prepare.admit(game)
    game.allow("ended")
    shown.check(game, prepare.rule(game), _outline(game))
    plan, campaign = game.one(Plan), game.campaign
    were_playing = {agent.user_id for agent in game.all(Agent, lambda a: a.status != "left")}
    kept = {agent.id for agent in _kept(game)}
    turnover.clear(game, kept, present, maps="maps" not in plan.dropped)
    game.remove(plan)
    campaign.time_paused += game.real_now - (campaign.stopped_at or game.real_now)
    campaign.status, campaign.stopped_at, campaign.closing = "running", None, False
    campaign.season, campaign.season_began = campaign.season + 1, game.number
    campaign.name, campaign.table_id = plan.name or campaign.name, table_id
    if "rules" in plan.dropped:
        turnover.drop_house_rules(game)
    lifecycle.invite(game)
    game.emit(NewSeason())
    title = f"Season {campaign.season} of {plain(campaign.name)} begins"
    _tell_players(game, title, sorted(each for each in present if each in were_playing))
    first = game.rules.gm_first_step(game) if game.is_gm else game.rules.founder_first_step(game)
    if game.is_gm:
        game.tell_gms(replace(first, title=title))
    game.skip_log()
    text = "The players have been told, and the table has **Join** for newcomers."
    text += "" if game.is_gm else f" {first.text}"
    controls = [*first.controls[:4], command("My moves", "play")]
    return Notice(text.strip(), title, controls=controls, in_place=True)


def _tell_players(game: Game, title: str, user_ids: list[int]) -> None:
    campaign = game.campaign
    gms = series(f"<@{each}>" for each in campaign.gms)
    reader = f", and the GM, {gms}, reads all that you send me for it" if gms else ""
    lead = f"The table is <#{campaign.table_id}>{reader}. `/campaign leave` takes you out."
    for user_id in user_ids:
        own = characters.of(game, user_id)
        for agent in own:
            with game.seen_by(agent):
                step = Notice(
                    game.rules.status(game, agent), controls=[command("My moves", "play")]
                )
                if game.get(game.rules.sheet, agent.id) is None:
                    step = game.rules.first_step(game, agent)
            text = f"You play {agent.codename} again. {lead} Your casebook has your past cases."
            welcome = replace(step, title=title, text=f"{text}\n\n{step.text}".strip(), cover="")
            game.tell(agent, welcome, sounds=agent is own[0])
        if not own:
            join = Button("Join", roster.enlist.of(), "primary")
            text = "Your last agent is not in it. You can join under a new codename."
            game.tell_person(user_id, Notice(text, title, controls=[join]))


def _plan(game: Game) -> Plan:
    game.topics |= {Campaign.TOPIC, PRIVATE}
    game.skip_log()
    return game.one(Plan)


def _kept(game: Game) -> list[Agent]:
    """One whose player has left stays theirs to come back to. The bot's NPCs were its case's."""
    plan = game.one(Plan)

    def stays(agent: Agent) -> bool:
        if agent.is_npc:
            return agent.in_play and game.is_gm and "cast" not in plan.dropped
        return agent.status != "dead" and not agent.died and "agents" not in plan.dropped

    return game.all(Agent, lambda agent: stays(agent) and agent.id not in plan.left_out)


_PARTS: dict[str, Part] = {
    "Agents": "agents",
    "Cast": "cast",
    "Maps": "maps",
    "House rules": "rules",
}


def _outline(game: Game) -> Notice:
    """A founder is shown no name and no number, since who is an NPC may be a secret."""
    plan, kept = game.one(Plan), [each for each in _kept(game) if each.in_play]

    def named(*, npcs: bool) -> str:
        found = series(agent.codename for agent in kept if agent.is_npc == npcs)
        return shorten(found, 600) or "nobody"

    stay = {"Agents": named(npcs=False) if game.is_gm else "the living, with their sheets"}
    if game.is_gm:
        stay["Cast"] = named(npcs=True)
        if maps := turnover.maps_kept(game):
            stay["Maps"] = f"{count(maps, 'map')}, with the saved fights"
    stay["House rules"] = "the settings and tables"
    fields = [
        (title, "Not kept" if _PARTS[title] in plan.dropped else f"Kept: {text}")
        for title, text in stay.items()
    ]
    name = plain(plan.name or game.campaign.name)
    return Notice(title=f"Season {game.campaign.season + 1} of {name}", fields=fields)


def _switch(game: Game, title: str) -> list[Button]:
    is_dropped = _PARTS[title] in game.one(Plan).dropped
    label = f"{'Keep' if is_dropped else 'Drop'} the {title.lower()}"
    return [Button(label, _keep.of(_PARTS[title], is_dropped))]

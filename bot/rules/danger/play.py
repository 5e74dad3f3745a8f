"""What `/play` and the GM's desk show beside the open moves, and whom play waits for."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import GM, ONLY, Agent, Button, Game, Menu, Wait, characters, command, count, moves
from bot.api import series, shorten
from bot.rules.danger import buttons, card, dealing, death, missions, overrule, recap
from bot.rules.danger import scoreboard, settling, terms, turns
from bot.rules.danger.models import Chain, Habits, Mission
from bot.rules.danger.scoreboard import standings
from bot.rules.danger.sheet import DangerSheet, glance, subject
from bot.rules.danger.tables import DangerTables

Controls = Sequence[Button | Menu]
_RANK_OF_SHARED = 60  # the moves that every game has begin here
_MOST_NPCS = 5


def status(game: Game, agent: Agent) -> str:
    sheet = game.one(DangerSheet, agent.id)
    if not sheet.agency:
        return "Your agent is not built yet."
    figures = [scoreboard.scores_line(sheet), count(sheet.mission_points, "mission point")]
    figures += [count(sheet.bond_points, "Bond point")] if sheet.bond_points else []
    chain = game.first(Chain)
    now = card.last_roll(game, chain) if chain else scoreboard.state(game)
    if chain and chain.last.who == agent.id and settling.is_fatal(game, chain.last):
        now += " ☠️ **If it stays so, you die.**"
    figures += ["you always pass"] if game.one(Habits, agent.id).passes else []
    return f"{' · '.join(figures)}. {now}".strip()


def next_step(game: Game, agent: Agent) -> str:
    sheet, mission, chain = glance(game, agent.id), game.one(Mission), game.first(Chain)
    if not sheet.agency:
        return "choose what you are best at"
    if mission.over or not mission.begun:
        return "deal a mission" if dealing.offer.is_open(game) else "wait for the briefing"
    if not sheet.insertion:
        return "tell how you get in"
    if chain:
        return "nothing waits for you while this roll is open"
    if mission.phase == "overdrive":
        return "play on, until the winner ends the mission"
    if not sheet.scores_left():
        return "your scores are spent, so form a Bond or make a free challenge"
    return "say what happens next"


def of_agent(game: Game, agent: Agent) -> Controls:
    sheet, chain = glance(game, agent.id), game.first(Chain)
    if agent.hidden or not (agent.in_play and sheet.agency):
        return _around(game, buttons.LEADS if agent.in_play and not agent.hidden else ())
    first = terms.challenge_offer(game, chain, agent.id).controls if chain else []
    last = [] if chain else scoreboard.purchases(game, sheet)
    last += _successors(game, agent)
    if not game.campaign.solo:
        last.append(turns.pass_button(game, turns.seat_of(game, agent.id)))
        if dealing.set_length.is_open(game) and not missions.is_unbriefed(game):
            last.append(replace(dealing.set_length.button("Change the length"), lower=True))
    if game.one(Mission).over or not sheet.insertion:
        last.append(Button("Rebuild your agent", buttons.BUILD.call, lower=True))
    return _around(game, first, last)


def of_gm(game: Game) -> Controls:
    last = [*_npcs(game), turns.pass_button(game, GM)]
    first: Controls = []
    if chain := game.first(Chain):
        offers = terms.challenge_offer(game, chain, GM), overrule.rulings(game, chain)
        first = [control for offer in offers for control in offer.controls]
    if not missions.is_unbriefed(game):
        last.append(Button("Edit the mission", buttons.BRIEF.call))
    elif DangerTables.of(game).missions:
        last.insert(0, missions.brief.button("Ready-made mission", "title", style="secondary"))
    last.append(command("Edit a sheet", "gm set", "agent", "~field", "value"))
    return _around(game, first, last)


def _around(game: Game, first: Controls = (), last: Controls = ()) -> Controls:
    """`/play` would put every computed button ahead of the game's open moves."""
    own = [each.button() for each in moves.offered(game) if each.rank < _RANK_OF_SHARED]
    if game.one(Mission).number > 1:
        own.append(replace(recap.show.button("Earlier mission", "mission"), lower=True))
    return [*first, *own, *last, replace(command("Odds", "danger odds", "dice"), lower=True)]


def _successors(game: Game, agent: Agent) -> list[Button]:
    """`/play` switches only to the living, so the dead's one move is offered beside theirs."""
    return [
        Button(f"Replace {game.name_of(dead)}", buttons.SUCCESSOR.call, "primary", dead)
        for dead in death.unreplaced(game)
        if characters.has_room(game, agent.user_id)
    ]


def _npcs(game: Game) -> list[Button]:
    npcs = [agent for agent in game.roster() if agent.is_npc and not agent.hidden]
    npcs.sort(key=lambda npc: not game.one(DangerSheet, npc.id).agency)  # those who roll, first
    its_screen = command("", "play").call
    return [Button(f"Play {a.codename}", its_screen, acting_as=a.id) for a in npcs[:_MOST_NPCS]]


def waits(game: Game) -> list[Wait]:
    """Between rolls. A roll's own waits are prompts, in `turns`."""
    mission = game.peek_at(Mission, ONLY) or Mission()
    players = [a for a in game.peek(Agent) if a.in_play and not (a.is_npc or a.hidden)]
    if mission.begun and not mission.over:
        return [*_insertions(game, mission, players), *_successor(game, mission)]
    if game.campaign.run_by_bot or not any(glance(game, each.id).agency for each in players):
        return []
    key, title = f"danger-brief-{mission.number + mission.over}", "The agents need a mission"
    text = "Write a briefing, or have me deal one."
    return [Wait(key, [GM], title, [buttons.BRIEF, buttons.DEAL], text=text)]


def _insertions(game: Game, mission: Mission, players: list[Agent]) -> list[Wait]:
    """Once the first event opens, play has gone on without them."""
    outside = [a.id for a in players if not (a.away or glance(game, a.id).insertion)]
    if mission.events or game.campaign.solo or not (mission.briefing and outside):
        return []
    key, title = f"danger-insert-{mission.number}", f"Briefed: {mission.heading}"
    text = "Tell how your agent gets in."
    return [Wait(key, outside, title, [buttons.INSERT], game.campaign.table_id, text)]


def _successor(game: Game, mission: Mission) -> list[Wait]:
    """Only a dead winner's successor can end the mission."""
    dead = game.peek_at(Agent, mission.winner)
    if dead is None or dead.status != "dead" or dead.is_npc:
        return []
    heir = death.heir_of(game, dead)
    title = f"{dead.codename} is dead, and a successor must finish the mission"
    control = buttons.BUILD if heir else buttons.SUCCESSOR
    return [Wait(f"danger-heir-{dead.id}", [(heir or dead).id], title, [control])]


def desk(game: Game) -> list[tuple[str, str]]:
    chain = game.first(Chain)
    points = (f"{subject(game, who)} {n}" for who, n in standings(game).items())
    outside = [a.codename for a in game.roster() if not (a.is_npc or glance(game, a.id).insertion)]
    passing = [who for who in standings(game) if game.one(Habits, who).passes]
    found = [
        (game.one(Mission).heading, f"{scoreboard.progress(game)}\n{scoreboard.state(game)}"),
        ("Mission points", " · ".join(points)),
        ("On the table", card.title(game, chain) if chain else ""),
        ("Always passing", game.names_of(passing)),
        ("Not inserted yet", series(outside)),
    ]
    return [(name, shorten(text.strip(), 1000)) for name, text in found if text]

"""What `/play` shows: how an agent stands, and what they or the GM can do now.

A prompt brings its own buttons: those of a roll, and the winner's last word.
"""

from dataclasses import replace

from bot.api import GM, Agent, Button, Game, Notice, characters, command, count
from bot.rules.danger.agents import death
from bot.rules.danger.events import passing, settling, terms, turns
from bot.rules.danger.mission import overrule
from bot.rules.danger.models import Chain, Mission
from bot.rules.danger.sheet import DangerSheet
from bot.rules.danger.tables import DangerSettings, DangerTables
from bot.rules.danger.views import buttons, card, scoreboard

_CARD = command("Bring the card down", "danger card")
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
    figures += ["you always pass"] if passing.is_standing(game, agent.id) else []
    return f"{' · '.join(figures)}. {now}".strip()


def of_agent(game: Game, agent: Agent) -> list[Button]:
    sheet, mission = game.one(DangerSheet, agent.id), game.one(Mission)
    if agent.hidden:
        return _views(game)
    if not sheet.agency:
        return [buttons.BUILD, *_views(game)]
    is_outside = not sheet.insertion and not mission.over
    found = [buttons.INSERT] if is_outside and mission.begun else []
    if chain := game.first(Chain):
        found = [*_buttons(terms.challenge_offer(game, chain, agent.id)), *found, _CARD]
    elif not mission.over:
        found += [buttons.EVENT] if sheet.scores_left() else []
        found += [buttons.BOND] if sheet.bond_points < game.one(DangerSettings).bond_limit else []
        found += scoreboard.purchases(game, sheet)
    rebuild = [Button("Rebuild your agent", buttons.BUILD.call)]
    switch = passing.switch(game, turns.seat_of(game, agent.id))
    found += _successors(game, agent)
    return [*found, *_views(game), switch, *(rebuild if is_outside or mission.over else [])]


def of_the_dead(game: Game, agent: Agent) -> list[Button]:
    return [*([] if agent.is_npc else [buttons.SUCCESSOR]), *_views(game)]


def of_gm(game: Game) -> list[Button]:
    mission, found = game.one(Mission), []
    is_briefed = bool(mission.briefing) and not mission.over
    if chain := game.first(Chain):
        found += [
            *_buttons(terms.challenge_offer(game, chain, GM)),
            *_buttons(overrule.rulings(game, chain)),
            _CARD,
        ]
    if not is_briefed:
        found.append(buttons.BRIEF)
        if DangerTables.of(game).missions:
            found.append(command("Ready-made mission", "danger mission", "title"))
    if not (chain or mission.over):
        found.append(buttons.EVENT)
    found += [*_npcs(game), *_views(game), passing.switch(game, GM)]
    found += [Button("Edit the mission", buttons.BRIEF.call)] if is_briefed else []
    if mission.begun and not mission.over:
        found += [
            command("Set your points", "danger overrule points", "points"),
            command("Name the winner", "danger overrule winner", "agent"),
            *([] if mission.winner == GM else [buttons.ABORT]),
        ]
    return [*found, command("Edit a sheet", "gm set", "agent", "~field", "value")]


def _buttons(screen: Notice) -> list[Button]:
    return [each for each in screen.controls if isinstance(each, Button)]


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
    return [
        replace(command(f"Play {npc.codename}", "play"), acting_as=npc.id)
        for npc in npcs[:_MOST_NPCS]
    ]


def _views(game: Game) -> list[Button]:
    mission = game.one(Mission)
    return [
        buttons.SCORE,
        command("Bonds", "danger bonds"),
        *([command("Recap", "danger recap")] if mission.beats else []),
        *([command("Earlier mission", "danger recap", "mission")] if mission.number > 1 else []),
        command("Odds", "danger odds", "dice"),
    ]

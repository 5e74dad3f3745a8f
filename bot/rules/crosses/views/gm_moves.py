"""The GM's moves in `/play`."""

from bot.api import Agent, Button, Game, Menu, Notice, Option, button, command, declare, menus
from bot.api import play_screen, roster
from bot.rules.crosses.scenario import drafts, starter
from bot.rules.crosses.sheet import field_sheet
from bot.rules.crosses.tables import CrossesTables

LOAD = Button("Load the starter campaign", starter.load.of(), "primary")
_PLAY = declare("crosses.play-npc")
_MISSION = ("handler mission", "agent", "question", "reward")
_STARTER = (
    command("Starter mission", "handler offer", "agent", "mission"),
    command("Starter briefing", "handler deal", "agent"),
)
_FOR_AGENTS = (
    command("New mission", *_MISSION, "answer", "time"),
    command("Order a killing", *_MISSION, "target", "employer"),
    command("New briefing", "handler brief", "agent"),
    command("Award XP", "handler xp", "agent", "points", "reason"),
    command("Pay", "handler pay", "agent", "amount", "reason"),
)
_RULINGS = (
    command("End a mission", "handler close", "agent", "ending"),
    command("Change crosses", "handler crosses", "offender", "victim", "change", "tell"),
    command("End a tap", "handler untap", "tapper", "target"),
    command("Warn", "handler warn", "agent", "reason", style="danger"),
    command("Edit a sheet", "gm set", "agent", "~field", "value"),
)


def of(game: Game) -> list[Button | Menu]:
    is_loaded, is_drafted = starter.is_loaded(game), bool(game.first(drafts.Draft))
    moves: list[Button | Menu] = [LOAD] if CrossesTables.of(game).starter and not is_loaded else []
    if any(field_sheet(game, agent) for agent in game.roster()):
        moves += [
            *(_STARTER if is_loaded or is_drafted else ()),
            *_FOR_AGENTS,
            Button("Rulings", _rulings.of()),
        ]
    moves += [Button("NPCs", _npcs.of()), command("Database", "handler database", "title")]
    moves.append(command("Drafts", "handler drafts"))
    return [*moves, command("Story guide", "handler starter")] if is_loaded else moves


@button("crosses.rulings")
def _rulings(game: Game) -> Notice:
    game.require_gm()
    return Notice("An open wager is forced or called off from the desk.", "Rulings", (), _RULINGS)


@button("crosses.npcs")
def _npcs(game: Game) -> Notice:
    game.require_gm()
    options = [Option(agent.id, agent.codename) for agent in game.roster() if agent.is_npc]
    choosers = menus("Play an NPC", _PLAY, options)
    text = "A new NPC is in the field at once. Choose one here to play or rebuild them."
    return Notice(text, "Your NPCs", controls=[*choosers, roster.new_npc_button()])


@button(_PLAY)
def _play(game: Game, _menu: int) -> Notice:
    game.require_gm()
    game.agent = game.need(Agent, game.filled.text())
    return play_screen.show(game)

"""Spycraft, as the shared mechanisms see it."""

from collections.abc import Iterable
from dataclasses import replace
from importlib import import_module
from typing import ClassVar

from bot.api import GM, Agent, Button, Game, Menu, Notice, Prompt, Ruleset, Sheet, Tie, import_all
from bot.api import Item as Entry
from bot.api import missions, pick, plain, prompts
from bot.rules.spycraft import play
from bot.rules.spycraft.agents import entries, forms, npcs, ready, showing
from bot.rules.spycraft.combat.fights import TRACKER, drop_the_beaten, show_change, standing
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear.items import Item, standard_kit
from bot.rules.spycraft.models import COMBAT, PACES, Mission, SpycraftSettings, Stakeout, Wish
from bot.rules.spycraft.operations import director
from bot.rules.spycraft.operations.script import Approach
from bot.rules.spycraft.rolls import actions, pools, running
from bot.rules.spycraft.rolls.actions import Action
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.skills import attitudes, ciphers, stakeouts
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import CALIBERS


class Spycraft(Ruleset):
    key = "spycraft"
    title = "Spycraft 2.0 house rules"
    colour = 0x7F8FA6
    command = "/spycraft"
    sheet = AgentSheet
    settings = SpycraftSettings
    tables = SpycraftTables
    paces = PACES
    pace_words: ClassVar = {
        "live": "A roll waits 5 minutes for an action die, and a choice half an hour.",
        "post": "A roll waits 12 hours for an action die, and a choice a day.",
    }
    pitch = (
        "You are a team of spies in an action film: surveillance, break-ins, gunfights and car "
        "chases. Pick a ready agent and play, with no book. A mission takes about an evening."
    )
    plays_without_gm = True
    solo_starts: ClassVar = {
        "The Tide Table": "Find a missing informant before her ship sails. About 20 minutes.",
        "Dead Air": "A dead radio station is calling old spies out to be shot. About 30 minutes.",
    }
    story = missions.Prepared[Approach]
    usual_die = "1d20"
    while_away = (
        "After a minute your rolls stand, your strategies are drawn at random and other choices "
        "take their default. The GM plays or ends your turns."
    )
    player_help = (
        "• `/play` has all of these as buttons.\n"
        "• `/spycraft agent` gives you a ready agent. `sheet` or `spreadsheet` enters your own.\n"
        "• `/spycraft check` rolls: in public at the table, in private elsewhere.\n"
        "• `/spycraft dice` chooses which rolls wait for your action dice.\n"
        "• `/spycraft gear …` gears you up, and `request` calls for more.\n"
        "• Legwork: `research`, `canvass`, `stakeout`, `subterfuge`, `cipher`.\n"
        "• Fights: `attack`, `strafe`, `grenade`, `bomb`, `reload`, `recover`, `gear wear`.\n"
        "• Conflicts: `chase`, `hack`.\n"
        "• `/spycraft rule` explains a house rule, and `weapon` a weapon."
    )
    gm_help = (
        "For a game tonight, **run a ready mission**: your card has its notes, rolls and fights, "
        "it needs no book, and **Narrate it for me** hands it to the bot.\n\nFor your own:\n"
        "1. `/control mission` issues cash and kit.\n"
        "2. `/control session` deals action dice, and at its end gives XP.\n"
        "3. `/control npc` makes an NPC or a group. Play them with `acting_as` in any command.\n"
        "4. `/fight start` begins a ready encounter, and `/control fight` one of your own.\n"
        "5. `/control call` asks everyone for a check. `xp` and `rest` close a session.\n\n"
        "`/play` has all of these as buttons, and `/gm desk` decides any roll that waits. Keep the "
        "book at hand: I ask you in the GM channel for the numbers that only it has."
    )

    def warm_up(self) -> None:
        import_module("openpyxl")

    def first_step(self, game: Game, agent: Agent) -> Notice:
        if game.get(AgentSheet, agent.id) is None:  # house tables may have their own kit
            sheet_of(game, agent.id).gear = standard_kit(SpycraftTables.of(game))
        missions.admit(game, agent)
        return ready.welcome(game)

    def gm_first_step(self, game: Game) -> Notice:
        return replace(super().gm_first_step(game), controls=director.for_gm(game))

    def founder_first_step(self, game: Game) -> Notice:
        start = Button("Start a mission", ready.CHOOSE_A_MISSION)
        return Notice(
            "When all have picked an agent, anyone can start a mission.", controls=[start]
        )

    def start_solo(self, game: Game, choice: str, seed: str) -> Notice:
        return director.start_solo(game, choice, seed)

    def save_story(self, game: Game) -> missions.Prepared[Approach]:
        return missions.Prepared[Approach](missions=missions.drafted(game))

    def load_story(self, game: Game, story: missions.Prepared[Approach]) -> str:
        return missions.load(game, story.missions)

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return forms.show(game, agent)

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        missions.admit(game, agent)
        return Notice(
            f"{play.status(game, agent)}\nYour sheet and gear are as you left them. Any conflict, "
            "stakeout or request of yours has ended. `/play` shows what you can do."
            + game.with_gm("The GM can put you back in a fight.")
        )

    def status(self, game: Game, agent: Agent) -> str:
        return play.status(game, agent)

    def next_step(self, game: Game, agent: Agent) -> str:
        return play.next_step(game, agent)

    def missions(self, game: Game, agent: Agent) -> list[Entry]:
        legwork = [*stakeouts.in_casebook(game, agent), *ciphers.in_casebook(game, agent)]
        work = missions.known_to(game, agent)
        now = int(missions.current(game) is not None)
        return [*work[:now], *legwork, *work[now:]]

    def figures(self, game: Game, agent: Agent) -> dict[str, int]:
        return showing.figures(SpycraftTables.of(game), sheet_of(game, agent.id))

    def moves(self, game: Game, agent: Agent) -> list[Button | Menu]:
        return play.of_agent(game)

    def gm_moves(self, game: Game) -> list[Button | Menu]:
        return play.of_gm(game)

    def desk(self, game: Game) -> list[tuple[str, str]]:
        mission, ties = game.one(Mission), self.ties(game)
        where = f"Caliber {CALIBERS[mission.caliber - 1]}" if mission.on_mission else "Downtime"
        when = "in session" if mission.in_session else "between sessions"
        sheets = {agent.codename: sheet_of(game, agent.id) for agent in team(game)}
        lines = {
            "Mission": [f"{where}, {when}. You have {pools.dice_count(pools.left(game, GM))}."],
            "Team": [
                f"{name}: {pools.dice_count(sheet.action_dice)} · {standing(sheet)}"
                for name, sheet in sheets.items()
            ],
            "Conflicts": [f"{c.opening.title}: {rounds.track(c)}" for c in game.all(Conflict)],
            "Stakeouts and dispositions": [
                f"{plain(tie.source)} → {plain(tie.target)}: {plain(tie.label)}" for tie in ties
            ],
        }
        return [*((k, "\n".join(v)) for k, v in lines.items() if v), *TRACKER.desk(game)]

    def ties(self, game: Game) -> list[Tie]:
        return [*stakeouts.ties(game), *attitudes.ties(game)]

    def behind(self, game: Game, prompt: Prompt) -> str:
        """A roll with its secret figures, or who has yet to seal a strategy."""
        action = game.first(Action, lambda each: prompt in prompts.about(game, each))
        if action and not action.settled:
            rolled = (check for check in action.checks if check.faces)
            whole = (actions.describe(game, action, check, for_gm=True) for check in rolled)
            return "\n".join(line for line in whole if line not in prompt.notice.text)
        if conflict := game.first(Conflict, lambda each: prompt in prompts.about(game, each)):
            choosing = (side.check.roller for side in conflict.sides if not side.sealed)
            return f"Yet to seal a strategy: {game.names_of(choosing)}."
        return ""

    def npc_roles(self, game: Game) -> list[str]:
        return list(SpycraftTables.of(game).npcs)

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        return npcs.ready(game, npc, role)

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        return npcs.fresh_sheet(game, npc)

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        """Only what the edit adds, since a name may have left the tables."""
        assert isinstance(sheet, AgentSheet)
        tables, old = SpycraftTables.of(game), sheet_of(game, sheet.id)
        if sheet.class_name not in ("", old.class_name):
            sheet.class_name = pick(sheet.class_name, tables.classes, "class")
        for name in _skills_named(sheet) - _skills_named(old):
            pick(name, tables.skills, "skill")
        for arms in (sheet.proficiencies, sheet.basics, sheet.weapon_focuses):
            arms[:] = [entries.arm_named(tables, name) or name for name in arms]
        for item in sheet.gear:
            if item not in old.gear:
                _check_item(tables, item, old)
        pools.deal_anew(game, old, sheet)

    def after_edit(self, game: Game) -> None:
        drop_the_beaten(game)
        show_change(game, *(change.id for change in game.changes()))
        rounds.stop_fallen_drivers(game)
        running.recount(game)

    def on_exit(self, game: Game, agent: Agent) -> None:
        TRACKER.drop(game, agent)
        missions.on_exit(game, agent)
        for conflict in game.all(Conflict, lambda conflict: agent.id in conflict.rollers):
            rounds.end(game, conflict, "One side is out of play, so it is over.")
        if chase := rounds.carrying(game, agent.id):
            rounds.set_down(game, chase, agent.id, "You are out of the chase.")
        # A shot or a grenade that is in the air still lands.
        for action in game.all(Action, lambda each: each.owner == agent.id and each.job):
            if action.logged_as != COMBAT or action.if_called_off:
                running.call_off(game, action, "They are out of play, so it is called off.")
        for wish in game.all(Wish, lambda each: each.agent == agent.id):
            game.remove(wish, "They are out of play.")
        for stakeout in game.all(Stakeout, lambda each: agent.id in (each.watcher, each.target)):
            game.remove(stakeout)


def _check_item(tables: SpycraftTables, item: Item, old: AgentSheet) -> None:
    """These are looked up in the tables, so they take the tables' spelling."""
    listed: dict[str, Iterable[str]] = {
        "weapon": tables.weapons,
        "quality": tables.qualities,
        "upgrade": tables.upgrades,
        "package": tables.gear.packages,
    }
    for field, options in listed.items():
        name = getattr(item, field)
        if name and all(getattr(each, field) != name for each in old.gear):
            setattr(item, field, pick(name, options, field))


def _skills_named(sheet: AgentSheet) -> set[str]:
    return {*sheet.skills, *sheet.bonuses, *sheet.class_skills, *sheet.focuses}


RULESET = Spycraft()
import_all("bot.rules.spycraft")

"""Danger Agents, as the shared mechanisms see it."""

from dataclasses import replace
from typing import ClassVar

from bot.api import Agent, Game, Notice, Prompt, Refusal, Ruleset, Sheet, import_all, prompts
from bot.rules.danger import agents, bonds, buttons, card, dealing, death, journal, play
from bot.rules.danger import quick_start, turns
from bot.rules.danger.models import Chain
from bot.rules.danger.sheet import DangerSheet
from bot.rules.danger.tables import PACES, DangerSettings, DangerTables


class DangerAgents(Ruleset):
    key = "danger"
    title = "Danger Agents"
    colour = 0xF39C12
    command = "/danger"
    sheet = DangerSheet
    settings = DangerSettings
    tables = DangerTables
    paces = PACES
    pace_words: ClassVar = {
        "live": "Each roll waits a minute for a challenge, and longer for whoever is writing one.",
        "post": "Each roll waits 12 hours for a challenge, or until everyone has passed.",
    }
    pitch = (
        "A storytelling contest between spies: say what happens, roll, and top each other's "
        "stories for sixes. It needs no preparation, and takes from half an hour to an evening."
    )
    has_secrets = False
    plays_without_gm = True
    solo_starts = quick_start.SOLO_STARTS
    while_away = (
        "No roll waits for your challenge, though you may still make one. "
        "A roll of your own is soon kept as it lies."
    )
    player_help = (
        "`/play` shows what you can do now, as buttons.\n"
        "Have the most mission points when the table reaches the goal.\n"
        "`/danger create` builds your agent, and `/danger insert` gets them into the mission.\n"
        "`/danger event`: say what happens, and roll. Each ⭐ six scores if your event stands. "
        "💥 Matching dice, sixes aside, are a complication.\n"
        "On the card, spend points to add, reroll or remove a die, or **Challenge** someone's "
        "roll with one die more. Challenging sixes costs a score point. "
        "**Always pass** stops me asking you.\n"
        "`/danger bond` ties you to a character, for more points to spend. "
        "`/danger bonds` shows them all.\n"
        "With enough mission points earned, each Signature ignores matches once.\n"
        "A complication kills you if all your scores are zero. `/danger buy` gets a point back.\n"
        "`/danger score`, `/danger odds`, `/danger recap` and `/danger card` show where things "
        "stand."
    )
    gm_help = (
        "**Deal a mission** gives you a briefing, or write your own with **Brief a mission**. "
        "Say how long you want to play, and I set the goal.\n"
        "You play too: open events, and **Challenge** any roll without sixes. If you lead "
        "outright at the goal, you win, and narrate how the mission fails.\n"
        "`/play` has all your moves. With it you can settle or strike out a roll, set your "
        "points, name the winner and edit a sheet."
    )

    first_step = staticmethod(agents.first_step)
    show_sheet = staticmethod(agents.show_sheet)
    start_solo = staticmethod(quick_start.start_solo)
    next_step = staticmethod(play.next_step)
    missions = staticmethod(journal.missions)
    status = staticmethod(play.status)
    moves = moves_when_dead = staticmethod(play.of_agent)
    gm_moves = staticmethod(play.of_gm)
    waits = staticmethod(play.waits)
    desk = staticmethod(play.desk)
    ties = staticmethod(bonds.ties)
    npc_roles = staticmethod(agents.agencies)
    ready_npc = staticmethod(agents.ready_npc)

    def gm_first_step(self, game: Game) -> Notice:
        return replace(super().gm_first_step(game), controls=[buttons.DEAL, buttons.BRIEF])

    def founder_first_step(self, game: Game) -> Notice:
        text = "Choose how long you want to play, and I deal a mission. Otherwise it is an evening."
        return Notice(text, controls=dealing.length_buttons())

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        turns.review(game)
        return replace(super().welcome_back(game, agent), controls=self.moves(game, agent))

    def behind(self, game: Game, prompt: Prompt) -> str:
        """The desk shows only the start of a long card."""
        chain = game.first(Chain, lambda chain: prompt.about == prompts.key_of(chain))
        return card.last_roll(game, chain) if chain else ""

    def on_away(self, game: Game, agent: Agent) -> None:
        turns.reconsider(game, agent.id, passes=True)

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        kept = {"agency", "maximum", "signatures"}
        fresh = DangerSheet(**game.one(DangerSheet, npc.id).model_dump(include=kept))
        fresh.refill()
        return fresh

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        assert isinstance(sheet, DangerSheet)
        before = game.one(DangerSheet, sheet.id)
        if before.agency and not sheet.agency:
            raise Refusal("An agent needs an agency. To take one out of play, use `/gm remove`.")
        if bonds.repeats(game, sheet) > bonds.repeats(game, before):  # erased names are all alike
            raise Refusal("An agent has one Bond with each character.")

    def after_edit(self, game: Game) -> None:
        death.note_revivals(game)
        turns.review(game)

    def on_exit(self, game: Game, agent: Agent) -> None:
        if game.campaign.status == "ended":
            return
        if agent.status == "dead":
            death.mourn(game, agent)
        self.after_edit(game)


RULESET = DangerAgents()
import_all("bot.rules.danger")

"""Danger Agents, as the shared mechanisms see it.

Some modules are imported only to register the steps that `buttons` declares.
"""

from dataclasses import replace

from bot.api import Agent, Button, Game, Notice, Prompt, Refusal, Ruleset, Sheet, Tie, Wait, events
from bot.api import import_all, on, prompts
from bot.rules.danger import moves
from bot.rules.danger.agents import bonds, buying, creation, death  # noqa: F401
from bot.rules.danger.events import challenges, opening, turns  # noqa: F401
from bot.rules.danger.mission import briefings, insertions, waits  # noqa: F401
from bot.rules.danger.models import Chain
from bot.rules.danger.sheet import DangerSheet
from bot.rules.danger.tables import PACES, DangerSettings, DangerTables
from bot.rules.danger.views import agent_sheet, bond_list, buttons, card, desk


class DangerAgents(Ruleset):
    key = "danger"
    title = "Danger Agents"
    colour = 0xF39C12
    command = "/danger"
    sheet = DangerSheet
    settings = DangerSettings
    tables = DangerTables
    paces = PACES
    usual_pace = "live"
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
        "`/play` shows what you can do now, as buttons.\n"
        "`/danger mission` posts a briefing and a goal: 15 to 20 points fill an evening.\n"
        "You play too: open events with `/danger event`, and **Challenge** any roll without "
        "sixes. If you lead outright at the goal, end the mission with `/danger abort`.\n"
        "Each roll waits 60 seconds in live play, and 12 hours by post: set `pace` in "
        "`/campaign settings`.\n"
        "You have the last word: `/danger overrule settle`, `/danger overrule strike`, "
        "`/danger overrule points` and `/danger overrule winner`. "
        "`/gm set` edits `action`, `gadgets`, `style`, `mission_points` and Bonds."
    )

    def first_step(self, game: Game, agent: Agent) -> Notice:
        if game.one(DangerSheet, agent.id).agency:
            return agent_sheet.show(game, agent)
        text = f"Next, give {agent.codename} an agency, three scores and three Signatures."
        return Notice(text, controls=[buttons.BUILD])

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return self.first_step(game, agent)

    def gm_first_step(self, game: Game) -> Notice:
        return Notice(self.gm_help, f"Running {self.title}", controls=[buttons.BRIEF])

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        turns.review(game)
        return replace(super().welcome_back(game, agent), controls=self.moves(game, agent))

    def status(self, game: Game, agent: Agent) -> str:
        return moves.status(game, agent)

    def moves(self, game: Game, agent: Agent) -> list[Button]:
        return moves.of_agent(game, agent)

    def moves_when_dead(self, game: Game, agent: Agent) -> list[Button]:
        return moves.of_the_dead(game, agent)

    def gm_moves(self, game: Game) -> list[Button]:
        return moves.of_gm(game)

    def waits(self, game: Game) -> list[Wait]:
        return waits.open_waits(game)

    def behind(self, game: Game, prompt: Prompt) -> str:
        """The desk shows only the start of a long card."""
        chain = game.first(Chain, lambda chain: prompt.about == prompts.key_of(chain))
        return card.last_roll(game, chain) if chain else ""

    def on_away(self, game: Game, agent: Agent) -> None:
        turns.reconsider(game, agent.id, passes=True)

    def desk(self, game: Game) -> list[tuple[str, str]]:
        return desk.lines(game)

    def ties(self, game: Game) -> list[Tie]:
        return bond_list.ties(game)

    def npc_roles(self, game: Game) -> list[str]:
        return creation.agencies(game)

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        return creation.ready_npc(game, npc, role)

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


@on(events.Back)
def _reconsider(game: Game, back: events.Back) -> None:
    turns.reconsider(game, back.agent.id, passes=False)


RULESET = DangerAgents()
import_all("bot.rules.danger")

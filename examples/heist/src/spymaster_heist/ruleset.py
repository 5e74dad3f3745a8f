"""Heist, as Spymaster sees it."""

from typing import ClassVar

from bot.api import Agent, Game, Notice, Ruleset, text

from spymaster_heist import alibis, jobs, views  # noqa: F401  (alibis declares its move)
from spymaster_heist.sheet import Thief
from spymaster_heist.tables import HeistSettings, HeistTables


class Heist(Ruleset):
    key = "heist"
    title = "Heist"
    colour = 0x16A085
    command = "/heist"
    sheet = Thief
    settings = HeistSettings
    tables = HeistTables
    cogs = "spymaster_heist.cogs"
    scene = "spymaster_heist.scene"
    paces: ClassVar = {"live": {"minutes": 3}, "post": {"minutes": 1440}}
    usual_pace = "post"
    player_help = (
        "Have the most loot after the last job. In each job you secretly **Grab** or **Keep "
        "watch**. If no loyal thief watches, the alarm rings: whoever grabbed loses half their "
        "loot, and the informer among you is paid. `/heist alibi` can save you from one alarm."
    )
    gm_help = "`/heist start` picks the informer and runs the jobs. You judge the alibis."

    def first_step(self, game: Game, agent: Agent) -> Notice:
        return Notice(f"{self.player_help}\n\nYou are in the next heist that the GM starts.")

    def gm_first_step(self, game: Game) -> Notice:
        return Notice(self.gm_help, "Running Heist", controls=[jobs.start.button()])

    def status(self, game: Game, agent: Agent) -> str:
        return f"Loot: {text.money(game.one(Thief, agent.id).loot)}."

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return views.sheet(game, agent)

    def kept_sheet(self, game: Game, agent: Agent) -> Thief:
        return Thief(loot=game.one(Thief, agent.id).loot)

    def on_exit(self, game: Game, agent: Agent) -> None:
        if game.campaign.status != "ended":
            jobs.drop(game, agent)


RULESET = Heist()

"""Crosses, as the shared mechanisms see it."""

from dataclasses import replace

from bot.rules.core.campaign import Agent
from bot.rules.core.game import Game
from bot.rules.core.mail import Mail
from bot.rules.core.notices import Notice
from bot.rules.core.ruleset import Ruleset
from bot.rules.crosses import creation
from bot.rules.crosses.sheet import SpySheet, whole_file
from bot.rules.crosses.tables import CrossesSettings, CrossesTables


class Crosses(Ruleset):
    key = "crosses"
    title = "Crosses"
    colour = 0xC0392B
    command = "/spy"
    anonymous = True
    sheet = SpySheet
    settings = CrossesSettings
    tables = CrossesTables
    player_help = (
        "`/spy create` builds your agent.\n"
        "`/spy attack` seals a wager: combat, confuse, hack or theft."
    )
    gm_help = (
        "Approve agents here as they arrive. To allow a killing, name the victim in the "
        "attacker's `targets` with `/gm set`."
    )

    def first_step(self, game: Game, agent: Agent) -> Notice:
        return Notice("Next, build your agent with `/spy create`.")

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        sheet = game.get(SpySheet, agent.id)
        return whole_file(agent, sheet) if sheet else self.first_step(game, agent)

    def on_exit(self, game: Game, agent: Agent) -> None:
        creation.withdraw(game, agent)

    def dress_mail(self, game: Game, mail: Mail, recipient: Agent, notice: Notice) -> Notice:
        sheet = game.get(SpySheet, recipient.id)
        if not (sheet and sheet.confused):
            return notice
        sheet.confused = False
        duty = ("You are confused", "Answer this mail truthfully. It cannot count as a cross.")
        return replace(notice, fields=[*notice.fields, duty])


RULESET = Crosses()

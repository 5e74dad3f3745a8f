"""The GM's own characters."""

from bot.rules.features import roster
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.spycraft.agents import forms
from bot.rules.spycraft.sheet import sheet_of


def npc(
    game: Game, codename: str, figures: dict[str, int | bool | None], hidden: bool | None
) -> Notice:
    """Create one, or change the figures that are given."""
    game.require_gm("create an NPC")
    agent = game.named(codename) or roster.add_npc(game, codename)
    if not agent.is_npc:
        raise Refusal(f"{agent.codename} is a player's agent. Use `/gm set` for them.")
    agent.hidden = agent.hidden if hidden is None else hidden
    sheet = sheet_of(game, agent.id)
    for field, value in figures.items():
        if value is not None:
            setattr(sheet, field, value)
    game.agent = agent
    game.rules.after_edit(game)
    return forms.show(game, agent)

"""Top Secret, as the shared mechanisms see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from bot.api import Agent, Button, Game, Menu, Notice, Pace, Prompt, Ruleset, Sheet, Tie, Wait
from bot.api import import_all
from bot.rules.topsecret import moves, views, waits
from bot.rules.topsecret.agents import changes, creation
from bot.rules.topsecret.combat import fight, stance, volleys, wounds
from bot.rules.topsecret.combat.firefight import TRACKER
from bot.rules.topsecret.missions import drafts, notes, npcs, scenes
from bot.rules.topsecret.missions.drafts import Prepared
from bot.rules.topsecret.rolls import called, threads
from bot.rules.topsecret.sheet import AgentSheet, has_dice, hp_after_new_pulse, sheet_of
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, TopSecretSettings, TopSecretTables


class TopSecret(Ruleset):
    key = "topsecret"
    title = "Top Secret: New World Order"
    colour = 0x1F9D7A
    command = "/topsecret"
    sheet = AgentSheet
    settings = TopSecretSettings
    tables = TopSecretTables
    story = Prepared
    paces: ClassVar[Mapping[Pace, Mapping[str, Any]]] = {
        "live": {"answer_minutes": 5},
        "post": {"answer_minutes": 24 * 60},
    }
    while_away = (
        "After a minute your rolls are made for you, and Fortune is spent only to save your life. "
        "The Administrator plays or ends your turns."
    )
    player_help = (
        "`/play` has every move as a button.\n"
        "`/topsecret agent` picks a ready agent or builds one, and `assets` chooses your three.\n"
        "`/topsecret roll`: attribute + tradecraft + asset must reach 13, or the tension. "
        "The attribute die's top face **bursts** and rolls again. Its 1 is a **blowback**: "
        "tension rises and your next roll is impaired.\n"
        "`/topsecret opposed` pits you against someone, and `attack` shoots or strikes.\n"
        "In a fight, spend your action points with the tracker's buttons. "
        "`/topsecret fight show` finds it, and `/map show` any map.\n"
        "**Fortune**, once a scene: keep the higher of two attribute dice, or ignore one hit.\n"
        "`/topsecret odds` gives your chances."
    )
    gm_help = (
        "You are the Administrator, and `/play` has your every move as a button.\n"
        "Once players have agents, start a `/topsecret scene` "
        "(15 minutes) or `mission`: your card has its notes, rolls, map and fight. "
        "`/topsecret drafts` prepares your own.\n"
        "`/topsecret call` asks players for a roll. `roll` with `secret` shows only you.\n"
        "`/topsecret npc` makes NPCs. Act for one with `acting_as`.\n"
        "`/topsecret fight start`, `add`, `remove`, `position` and `end` run combat. "
        "On an NPC's turn the tracker's buttons are yours. "
        "`/fight` has ready encounters, groups and effects.\n"
        "`/topsecret damage` and `tension` do as they say, and `/gm set` changes `hp`, "
        "`fortune`, `impaired` or any die."
    )

    def first_step(self, game: Game, agent: Agent) -> Notice:
        return creation.show(game, agent)

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return creation.show(game, agent)

    def gm_first_step(self, game: Game) -> Notice:
        return replace(super().gm_first_step(game), controls=scenes.menus(game))

    def status(self, game: Game, agent: Agent) -> str:
        return views.status(game, agent)

    def figures(self, game: Game, agent: Agent) -> dict[str, str]:
        names = (*ATTRIBUTES, *TRADECRAFTS) if has_dice(game, agent) else ()
        return {name: f"1d{sheet_of(game, agent).die(name)}" for name in names}

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        sheet = creation.show(game, agent)
        if not has_dice(game, agent):
            return sheet
        lost = (
            "Your sheet is as you left it. Rolls and requests that waited are gone, "
            "and the Administrator can add you to a fight."
        )
        return replace(sheet, text=f"{lost}\n\n{sheet.text}")

    def moves(self, game: Game, agent: Agent) -> Sequence[Button | Menu]:
        return moves.of_agent(game, agent)

    def gm_moves(self, game: Game) -> Sequence[Button | Menu]:
        return moves.of_administrator(game)

    def waits(self, game: Game) -> Sequence[Wait]:
        return waits.for_dice(game)

    def behind(self, game: Game, prompt: Prompt) -> str:
        return waits.behind(game, prompt) or volleys.behind(game, prompt)

    def desk(self, game: Game) -> list[tuple[str, str]]:
        return views.desk(game)

    def ties(self, game: Game) -> list[Tie]:
        return views.ties(game)

    def npc_roles(self, game: Game) -> Sequence[str]:
        return [template.name for template in TopSecretTables.of(game).npcs]

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        return npcs.ready(game, npc, role)

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        return npcs.fresh_sheet(game, npc)

    def save_story(self, game: Game) -> Prepared:
        return drafts.save(game)

    def load_story(self, game: Game, story: Prepared) -> str:
        return drafts.load(game, story)

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        # Hit points follow a new Pulse die.
        assert isinstance(sheet, AgentSheet)
        before = game.one(AgentSheet, sheet.id)
        if sheet.pulse != before.pulse:
            sheet.hp = hp_after_new_pulse(before, sheet.pulse)

    def after_edit(self, game: Game) -> None:
        wounds.follow_edits(game)
        fight.follow_edits(game)
        notes.follow_edits(game)

    def on_new_deadline(self, game: Game, prompt: Prompt) -> None:
        threads.show_aside(game, prompt)

    def on_exit(self, game: Game, agent: Agent) -> None:
        is_unseen, awaited = stance.is_unseen(game, agent), wounds.pending(game)
        changes.withdraw(game, agent)
        called.cancel(game, agent)
        if agent.status == "left":
            wounds.land_on(game, agent)
        wounds.cancel(game, agent)
        TRACKER.drop(game, agent)
        if not is_unseen or awaited != wounds.pending(game):  # it edits the table's tracker
            wounds.settle(game)


RULESET = TopSecret()
import_all("bot.rules.topsecret")

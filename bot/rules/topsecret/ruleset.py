"""Top Secret, as the shared mechanisms see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from bot.api import ONLY, Agent, Button, Game, Menu, Notice, Pace, Prompt, Ruleset, Sheet, Tie, Wait
from bot.api import Item, effects, import_all, missions, prompts, tracker
from bot.rules.topsecret import buttons, models
from bot.rules.topsecret.agents import changes, creation
from bot.rules.topsecret.combat import ranges, stance, volleys, wounds
from bot.rules.topsecret.combat.firefight import TRACKER
from bot.rules.topsecret.missions import npcs, scenes
from bot.rules.topsecret.models import CalledRoll, Contest, Operation, Request, Wound
from bot.rules.topsecret.rolls import called, tension, threads
from bot.rules.topsecret.sheet import (
    AgentSheet,
    asset_lines,
    condition_line,
    dice_fields,
    has_dice,
    hp_after_new_pulse,
    players,
    sheet_of,
)
from bot.rules.topsecret.tables import ATTRIBUTES, TRADECRAFTS, Approach, TopSecretSettings
from bot.rules.topsecret.tables import TopSecretTables

Prepared = missions.Prepared[Approach]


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
    pace_words: ClassVar[Mapping[Pace, str]] = {
        "live": "Players get 5 minutes to choose or to roll, and then the dice fall without them.",
        "post": "Players get a day to choose or to roll, and are told when a scene begins.",
    }
    pitch = (
        "You are secret agents on a job: talk, sneak or shoot your way through it, three dice at "
        "a time. A scene lasts about 15 minutes, and a mission an hour or two."
    )
    plays_without_gm = True
    solo_starts = scenes.SOLO_STARTS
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
        "**Narrate it for me** hands it to the bot, and `/topsecret drafts` prepares your own.\n"
        "`/topsecret call` asks players for a roll. `roll` with `secret` shows only you.\n"
        "`/topsecret npc` makes NPCs. Act for one with `acting_as`.\n"
        "`/topsecret fight start`, `add`, `remove`, `position` and `end` run combat. "
        "On an NPC's turn the tracker's buttons are yours. "
        "`/fight` has ready encounters, groups and effects.\n"
        "`/topsecret damage` and `tension` do as they say, and `/gm set` changes `hp`, "
        "`fortune`, `impaired` or any die."
    )

    def first_step(self, game: Game, agent: Agent) -> Notice:
        missions.admit(game, agent)
        return creation.show(game, agent)

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return creation.show(game, agent)

    def gm_first_step(self, game: Game) -> Notice:
        return replace(super().gm_first_step(game), controls=missions.menus(game))

    def founder_first_step(self, game: Game) -> Notice:
        return Notice("The first scene begins as soon as someone has picked an agent.")

    def start_solo(self, game: Game, choice: str, seed: str) -> Notice:
        return scenes.start_solo(game, choice, seed)

    def next_step(self, game: Game, agent: Agent) -> str:
        operation = game.get(Operation, ONLY)
        if not has_dice(game, agent):
            return "Choose your agent"
        if stance.is_subdued(game, agent):
            return "You are out of the fight"
        if tracker.current(game) and stance.in_fight(game, agent):
            return "Your turn is coming"
        if game.campaign.run_by_bot:
            return "The story goes on at the table" if operation else "Play a scene"
        return "Say what you do, or roll for it" if operation else "Wait for your briefing"

    def missions(self, game: Game, agent: Agent) -> Sequence[Item]:
        return missions.known_to(game, agent)

    def status(self, game: Game, agent: Agent) -> str:
        if not has_dice(game, agent):
            return "You have no dice yet."
        parts = [sheet_of(game, agent).condition()]
        if stance.in_fight(game, agent):
            parts += [f"AP {stance.points_left(game, agent)}", *ranges.notes(game, agent)]
        parts += [effects.described(game, agent), f"a task needs {tension.level(game)}"]
        return " · ".join(filter(None, parts))

    def figures(self, game: Game, agent: Agent) -> dict[str, str]:
        names = (*ATTRIBUTES, *TRADECRAFTS) if has_dice(game, agent) else ()
        return {name: f"1d{sheet_of(game, agent).die(name)}" for name in names}

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        sheet = self.first_step(game, agent)
        if not has_dice(game, agent):
            return sheet
        lost = (
            "Your sheet is as you left it. Rolls and requests that waited are gone."
            + game.with_gm("The Administrator can add you to a fight.")
        )
        return replace(sheet, text=f"{lost}\n\n{sheet.text}")

    def moves(self, game: Game, agent: Agent) -> Sequence[Button | Menu]:
        return buttons.of_agent(game, agent)

    def gm_moves(self, game: Game) -> Sequence[Button | Menu]:
        return buttons.of_administrator(game)

    def waits(self, game: Game) -> Sequence[Wait]:
        """A scene's rolls and fights leave out whoever has no dice."""
        if all(each.narrated for each in game.peek(Operation)):  # its choices deal them dice
            return []
        return [
            Wait(
                f"dice:{agent.id}",
                [agent.id],
                "A scene is under way: choose your agent",
                buttons.CHOOSING,
                text="Rolls and fights go on without you until you have dice.",
            )
            for agent in game.peek(Agent)
            if agent.in_play
            and not (agent.is_npc or agent.away)
            and not (game.peek_at(AgentSheet, agent.id) or game.peek_at(Request, agent.id))
        ]

    def behind(self, game: Game, prompt: Prompt) -> str:
        kinds = (Contest, models.Volley, Wound, CalledRoll, Request)
        subjects = {prompts.key_of(each): each for kind in kinds for each in game.all(kind)}
        match subjects.get(prompt.about):
            case models.Volley() as volley:
                return volleys.behind(game, volley)
            case Contest(attack=attack, defence=defence):
                return f"{_side(game, attack)}\n{_side(game, defence)}"
            case Wound(agent_id=agent_id, damage=damage):
                return f"{_condition(game, agent_id)} · {damage} damage waits"
            case CalledRoll(agent_id=agent_id) if not game.need(Agent, agent_id).is_npc:
                return f"{_condition(game, agent_id)} · needs {tension.level(game)}"
            case Request(id=agent_id) if sheet := game.get(AgentSheet, agent_id):
                return "Now: " + " · ".join(dice for _, dice in dice_fields(sheet))
        return ""

    def desk(self, game: Game) -> list[tuple[str, str]]:
        operation = game.get(Operation, ONLY)
        agents = [condition_line(game, agent) for agent in players(game)]
        lines = [
            ("Scene", operation.title if operation else "None. `/play` starts one."),
            ("Tension", tension.gauge(game)),
            ("Condition", "\n".join(agents)),
        ]
        return [line for line in lines if line[1]] + TRACKER.desk(game)

    def ties(self, game: Game) -> list[Tie]:
        """Whom each combatant last attacked."""
        return [
            Tie(
                game.name_of(each.id),
                game.name_of(each.target_id),
                "attack",
                topic=models.Stance.TOPIC,
            )
            for each in game.all(models.Stance, lambda each: each.target_id)
        ]

    def npc_roles(self, game: Game) -> Sequence[str]:
        return [template.name for template in TopSecretTables.of(game).npcs]

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        if not role:
            return "A d6 for everything. A `role` gives an NPC better dice, and gear."
        template = npcs.template(game, role)
        npcs.equip(game, npc, template)
        dice = (line for _, line in dice_fields(template))
        return "\n".join([*dice, asset_lines(template.assets)])

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        sheet = game.one(AgentSheet, npc.id)
        marks = dict.fromkeys(("impaired", "committed", "offstage"), False)
        return sheet.model_copy(update={"hp": sheet.pulse, **marks})

    def save_story(self, game: Game) -> Prepared:
        return Prepared(missions=missions.drafted(game))

    def load_story(self, game: Game, story: Prepared) -> str:
        return missions.load(game, story.missions)

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        # Hit points follow a new Pulse die.
        assert isinstance(sheet, AgentSheet)
        before = game.one(AgentSheet, sheet.id)
        if sheet.pulse != before.pulse:
            sheet.hp = hp_after_new_pulse(before, sheet.pulse)

    def after_edit(self, game: Game) -> None:
        wounds.follow_edits(game)
        TRACKER.follow_edits(game)
        operation = game.get(Operation, ONLY)
        if operation and any(change.id in operation.cast for change in game.changes()):
            missions.redraw(game)

    def on_new_deadline(self, game: Game, prompt: Prompt) -> None:
        threads.show_aside(game, prompt)

    def on_exit(self, game: Game, agent: Agent) -> None:
        is_unseen, awaited = stance.is_unseen(game, agent), wounds.pending(game)
        changes.withdraw(game, agent)
        called.cancel(game, agent)
        missions.on_exit(game, agent)
        if agent.status == "left":
            wounds.land_on(game, agent)
        wounds.call_off_contests(game, agent)
        for wound in game.all(Wound, lambda wound: wound.agent_id == agent.id):
            game.remove(wound, "Called off.")  # what they have dealt still lands
        TRACKER.drop(game, agent)
        if not is_unseen or awaited != wounds.pending(game):  # it edits the table's tracker
            wounds.settle(game)


def _condition(game: Game, agent_id: str) -> str:
    return condition_line(game, game.need(Agent, agent_id))


def _side(game: Game, attempt: models.Attempt) -> str:
    notes = ("with Fortune" if attempt.fortune else "", attempt.hindrance)
    return " · ".join(filter(None, (_condition(game, attempt.agent_id), attempt.formula, *notes)))


RULESET = TopSecret()
import_all("bot.rules.topsecret")

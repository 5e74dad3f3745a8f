"""Spycraft on the shared runner of missions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.api import Agent, Button, Game, Menu, Notice, Option, Question, Refusal, button, combatants
from bot.api import Dice, Item, one_line, plain, quote, screen
from bot.api import count, missions, play_screen, series, shown, tracker, without_gm
from bot.rules.spycraft.agents import ready
from bot.rules.spycraft.combat import recovery
from bot.rules.spycraft.combat.fights import TRACKER, standing
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.missions import deal_dice, gain_xp, start_afresh
from bot.rules.spycraft.models import Mission, SpycraftSettings
from bot.rules.spycraft.operations import attempts
from bot.rules.spycraft.operations.script import GIFTS, Approach, Draft, Operation, Script
from bot.rules.spycraft.rolls import pools
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import LONGEST_NAME, signed

_SOLO_AGENT = "Pointman", 5  # the most action dice, and some skill at everything
_SEASONED = {"base_attack": "attack", "defense": "defense", "damage_save": "damage_save"}
_DCS = range(10, 31, 2)
_KINDS = {
    "check": "A check",
    "stakeout": "A stakeout",
    "hack": "A hack",
    "chase": "A chase, after someone",
    "flight": "A chase, away from someone",
}


class Control(missions.Director[Approach]):
    approach, mission, operation, draft = Approach, Script, Operation, Draft
    gifts = GIFTS

    def ready(self, game: Game, kind: str) -> Sequence[Script]:
        return SpycraftTables.of(game).missions

    def patience(self, game: Game) -> timedelta:
        return game.one(SpycraftSettings).choice_time

    # Approaches

    def attempt(self, game: Game, agent: Agent, approach: Approach, key: str) -> Notice | None:
        _give_sheets(game, [agent])
        attempts.begin(game, agent, approach, key)
        return None

    def is_waiting(self, game: Game, key: str) -> bool:
        return attempts.is_waiting(game, key)

    def fitness(self, game: Game, agent: Agent, approach: Approach) -> float:
        return attempts.check_for(game, agent, approach).bonus if approach.terms else 0

    def advice(self, game: Game, best: Agent, approach: Approach) -> str:
        check = attempts.check_for(game, best, approach)
        skill = "" if approach.kind == "check" else f" in {check.label.partition('/')[0]}"
        who = f"best: {best.codename}," if self.team(game)[1:] else "you have"
        needs = f"needs {check.dc} · " if check.dc else ""
        beyond = ", and only a 20 will do" if check.cap and (check.dc or 0) > check.cap else ""
        return f"{needs}{who} {signed(check.bonus)}{skill}{beyond}"

    def give(self, game: Game, agents: Sequence[Agent], name: str, amount: int) -> str:
        """A mishap takes vitality, and only a fight wounds."""
        names, verb = series(f"**{each.codename}**" for each in agents), "" if agents[1:] else "s"
        if name == "xp":
            return "\n".join(_reward(game, agent, amount) for agent in agents)
        for sheet in (sheet_of(game, agent.id) for agent in agents):
            if name == "damage":
                sheet.vitality = max(0, min(sheet.vitality - amount, sheet.max_vitality))
            else:
                pools.gain(game, sheet.id, max(amount, -sheet.action_dice))
        what = f"{abs(amount)} vitality" if name == "damage" else pools.dice_count(abs(amount))
        is_gain = (amount < 0) == (name == "damage")
        return f"{names} {'gain' if is_gain else 'lose'}{verb} {what}."

    def questions(self, game: Game) -> Sequence[Question]:
        dcs = [Option(str(dc), str(dc), chosen=dc == _DCS[2]) for dc in _DCS]
        kinds = [Option(key, label, chosen=key == "check") for key, label in _KINDS.items()]
        hint = "A check's skill or save, if any. A place, a system, or one of the cast to chase"
        return [
            Question("kind", "What kind", options=kinds),
            Question("subject", "Of what", hint, required=False, limit=LONGEST_NAME),
            Question("dc", "DC", "For first-level agents. It rises with their level", options=dcs),
        ]

    def fields(self, game: Game, answers: Mapping[str, str]) -> Mapping[str, object]:
        """A stakeout's lookouts and a system's power follow from the DC. A chase has none."""
        kind, subject = (
            answers.get("kind", "check"),
            game.sign(one_line(answers.get("subject", ""))),
        )
        dc = game.filled.number("dc", "The DC")
        if kind != "check" and not subject:
            raise Refusal("Say what it is of: a place, a system, or one of the cast.")
        if kind in ("chase", "flight"):
            return {"kind": "chase", "against": subject, "fleeing": kind == "flight"}
        above = dc - _DCS[1]
        if kind == "check":
            return {"skill": subject, "dc": dc}
        return {"kind": kind, "place": subject, "lookouts": above, "power": max(above // 2, 1)}

    # The stage

    def on_begin(self, game: Game, operation: missions.Operation[Approach]) -> str:
        state = game.one(Mission)
        start_afresh(game, state.caliber, on_mission=True)
        if state.in_session and not game.campaign.run_by_bot:
            return "Your cash is issued and your kit restocked."
        settings = game.one(SpycraftSettings)
        if game.campaign.run_by_bot and not state.session and settings.dice_offers == "always":
            settings.dice_offers = "close calls"  # or every hit would wait on its damage
        for agent in team(game) if game.campaign.run_by_bot else ():
            recovery.make_whole(sheet_of(game, agent.id))
        deal_dice(game)
        return "You have fresh action dice. They must last, and each one can save a roll."

    def cast(self, game: Game, member: missions.CastMember) -> Agent:
        """Those who differ only in their number share a turn. All keep up with the team's level."""
        role = member.template if member.template in game.rules.npc_roles(game) else ""
        group = found[1] if (found := re.fullmatch(r"(.+) \d+", member.name)) else ""
        (npc,) = combatants.bring_in(game, member.name, 1, role, hidden=member.hidden, group=group)
        tables, sheet = SpycraftTables.of(game), sheet_of(game, npc.id)
        more = {key: int(n * attempts.levels_gained(game)) for key, n in tables.seasoning}
        for field, key in _SEASONED.items():
            setattr(sheet, field, min(getattr(sheet, field) + more[key], 99))
        sheet.vitality = sheet.max_vitality = min(sheet.max_vitality + more["vitality"], 9999)
        sheet.skills = {skill: min(ranks + more["dc"], 99) for skill, ranks in sheet.skills.items()}
        sheet.basics = [item.weapon for item in sheet.gear if item.weapon and more["basics"]]
        return npc

    def billing(self, game: Game, npc: Agent) -> str:
        return f"{super().billing(game, npc)}: {TRACKER.gm_line(game, npc)}"

    def start_fight(
        self, game: Game, operation: missions.Operation[Approach], enemies: Sequence[Agent]
    ) -> Notice:
        _give_sheets(game, self.team(game))
        for npc in enemies if not operation.scene.map else ():
            npc.hidden = False  # with no map, they were only waiting in the wings
        return super().start_fight(game, operation, enemies)

    def come_round(self, game: Game, agent: Agent) -> None:
        _patch_up(sheet_of(game, agent.id))

    def call_off(self, game: Game) -> None:
        attempts.call_off(game)

    def after_part(self, game: Game) -> None:
        """With nobody to rule on a rest, a team that goes on gets its breath back."""
        operation, tables = missions.current(game), SpycraftTables.of(game)
        if not (operation and operation.narrated and missions.players(game)):
            return
        lines = []
        for agent in team(game):
            sheet = sheet_of(game, agent.id)
            before = standing(sheet)
            _patch_up(sheet)
            inventory.refill(tables, sheet)
            lines += [f"**{agent.codename}**"] * (standing(sheet) != before)
        if lines:
            game.announce(Notice(f"A breather: vitality is back for {series(lines)}."))

    def after_ending(self, game: Game, operation: missions.Operation[Approach]) -> Sequence[Button]:
        if game.campaign.solo and not team(game):
            without_gm.finish(game)
            return [Button("Play again", play_screen.SOLO.of(game.rules.key), "primary")]
        return starts(game, but=operation.mission.name)


Control("spycraft")


def _patch_up(sheet: AgentSheet) -> None:
    mended = max(0, (sheet.full_wounds + 1) // 2 - sheet.wounds)
    recovery.restore(sheet, sheet.max_vitality, mended, sheet.stress)


def _reward(game: Game, agent: Agent, amount: int) -> str:
    """With no GM, a mission is a session, so leftover dice earn their XP with it."""
    sheet, spare = sheet_of(game, agent.id), ""
    if game.campaign.run_by_bot and not missions.current(game) and sheet.action_dice:
        more = sheet.action_dice * SpycraftTables.of(game).action_dice.xp_each
        spare = f", with {more} for {count(sheet.action_dice, 'unspent die', 'unspent dice')}"
        amount += more
        pools.gain(game, agent.id, -sheet.action_dice)
    verb = "earns" if amount > 0 else "loses"
    return f"**{agent.codename}** {verb} {abs(amount):,} XP{spare}{gain_xp(game, agent, amount)}."


def _give_sheets(game: Game, agents: Sequence[Agent]) -> None:
    """Under narration, whoever has not chosen gets a ready agent that the team lacks."""
    operation = missions.current(game)
    for agent in agents if operation and operation.narrated else ():
        if not sheet_of(game, agent.id).class_name and (wanted := ready.lacking(game)):
            ready.give(game, agent, wanted[0], ready.usual_level(game))
            text = f"You had not chosen an agent, so you are the {wanted[0]}. `/sheet` shows them."
            game.tell(agent, Notice(text))


def starts(game: Game, but: str = "") -> list[Button]:
    """Where the bot runs the game, a button for each mission. One just played is not the lead."""
    scripts = list(enumerate(SpycraftTables.of(game).missions))[:5]
    return [
        Button(
            f"Start {each.name}",
            shown.bind(_start.of(position), missions.under_way(game)),
            "secondary" if each.name == but else "primary",
        )
        for position, each in sorted(scripts, key=lambda pair: pair[1].name == but)
    ]


@button(ready.CHOOSE_A_MISSION)
def _shelf(game: Game) -> Notice:
    if not (game.campaign.run_by_bot and game.agent):  # a GM's own missions may be among them
        game.require_lead("choose a mission")
    teasers = {f"Start {e.name}": e.briefing for e in SpycraftTables.of(game).missions}
    items = [
        Item(plain(e.label.removeprefix("Start ")), quote(teasers[e.label].partition("\n")[0]), [e])
        for e in starts(game)
    ]
    text = "Wait until everyone has joined, since the opposition is sized to the team."
    return screen(_shelf.of(), "Choose a mission", text, items)


@button("spycraft.start-mission")
def _start(game: Game, position: int) -> Notice:
    if missions.current(game) or not (game.campaign.run_by_bot and game.agent):
        game.require_lead("start a mission")
    for script in SpycraftTables.of(game).missions[position : position + 1]:
        return missions.start_once(game, script, "mission")
    raise Refusal("That mission is no longer in the tables.")


def for_gm(game: Game) -> list[Button | Menu]:
    """The card's controls, or the ready missions. **Start a mission** is the GM's own kind."""
    if tracker.current(game):
        return []
    if operation := missions.current(game):
        return missions.controls(game, operation)
    return [replace(each, label="Run a ready mission") for each in missions.menus(game)]


def start_solo(game: Game, name: str, seed: str) -> Notice:
    """A seed chooses the mission and the agent."""
    (agent_class, level), scripts = _SOLO_AGENT, SpycraftTables.of(game).missions
    (script,) = (each for each in scripts if each.name == name)
    if seed:
        shared = Dice(seed, 0)
        script, agent_class = shared.choice(scripts), shared.choice(ready.classes(game))
    ready.give(game, game.me, agent_class, level)
    missions.begin(game, script)
    text = (
        f"You are a level {level} {agent_class}. {ready.shipped().agents[agent_class].name} is "
        "your real name. Your briefing is in your DMs, with your first choice."
    )
    other = Button("Choose another agent", ready.take.of())
    return Notice(text, f"Your codename is {game.me.codename}", controls=[other])

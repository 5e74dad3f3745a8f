"""Initiative, on the shared tracker."""

from bot.rules.features import tracker
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.spycraft.combat import weapons
from bot.rules.spycraft.sheet import AgentSheet, sheet_of, team
from bot.rules.spycraft.skills import checking
from bot.rules.spycraft.tables import SpycraftTables
from bot.rules.spycraft.values import signed

FROM_TRACKER = declare("spycraft.tracker")


def standing(sheet: AgentSheet) -> str:
    figures = [f"vitality {sheet.vitality}/{sheet.max_vitality}"]
    figures.append(f"wounds {sheet.wounds}/{sheet.full_wounds}")
    figures = [f"damage save {signed(sheet.damage_save)}"] if sheet.minor else figures
    figures += [f"stress {sheet.stress}"] if sheet.stress else []
    return " · ".join([*figures, *sheet.conditions()])


class SpycraftTracker(tracker.Tracker):
    def line(self, game: Game, agent: Agent) -> str:
        return ", ".join(sheet_of(game, agent.id).conditions())

    def gm_line(self, game: Game, agent: Agent) -> str:
        sheet = sheet_of(game, agent.id)
        return f"Defense {sheet.defense} · {standing(sheet)}"

    def controls(self, game: Game) -> list[Button]:
        return [Button(label, FROM_TRACKER.of(label)) for label in ("Attack", "Check")]

    def on_turn(self, game: Game, agent: Agent) -> None:
        """Each round of a stun costs a turn. Whoever can move gets up."""
        sheet = sheet_of(game, agent.id)
        if sheet.turn_lost:
            sheet.stunned = max(0, sheet.stunned - 1)
        sheet.turn_lost = bool(sheet.stunned)
        sheet.sprawled = sheet.sprawled and (sheet.turn_lost or sheet.down)

    def on_end(self, game: Game) -> None:
        for sheet in game.all(AgentSheet, lambda s: s.stunned or s.sprawled or s.turn_lost):
            sheet.stunned, sheet.sprawled, sheet.turn_lost = 0, False, False


TRACKER = SpycraftTracker("spycraft")


def initiative_bonus(tables: SpycraftTables, sheet: AgentSheet) -> int:
    fitted = (each for item in sheet.gear for each in weapons.fittings(tables, item).values())
    return sheet.initiative + max((each.initiative for each in fitted), default=0)


def start(game: Game, adding: str | None, leaving: str | None, name: str | None) -> Notice:
    """Start a fight with the team and those named, or change who is in the one under way."""
    game.require_gm("start a fight")
    named = [game.find_agent(each) for each in checking.codenames(game, adding)]
    absent = [game.find_agent(each) for each in checking.codenames(game, leaving)]
    fight = tracker.current(game)
    if fight is None:
        TRACKER.open(game, game.sign(name or ""))
        named = [*team(game), *named]
    joining = {agent.id: agent for agent in named if agent not in absent}
    if not (fight or joining):
        raise Refusal("Name who fights, in the `add` option.")
    lines = []
    for agent in joining.values():
        bonus = initiative_bonus(SpycraftTables.of(game), sheet_of(game, agent.id))
        face = game.dice.roll(20)
        TRACKER.join(game, agent, face + bonus, bonus)
        lines.append(f"{agent.codename}: d20 ({face}) {signed(bonus)} = **{face + bonus}**")
    for agent in absent:
        TRACKER.drop(game, agent)
    if fight is None:
        TRACKER.begin(game)
    elif tracker.current(game):
        TRACKER.repost(game)
    return Notice("\n".join(lines) or "The tracker is up to date.", "Initiative")

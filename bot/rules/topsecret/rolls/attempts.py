"""One character's roll: which dice, what it does to their sheet, and how it reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.api import Agent, Game, Notice, Option, Question, Refusal, echo, effects, fold, pick, plain
from bot.rules.topsecret.combat import stance
from bot.rules.topsecret.models import Attempt, Part
from bot.rules.topsecret.rolls import dice, threads
from bot.rules.topsecret.sheet import AgentSheet, own_sheet, sheet_of
from bot.rules.topsecret.tables import (
    ATTRIBUTES,
    DIFFICULTIES,
    TRADECRAFTS,
    Asset,
    TopSecretSettings,
    TopSecretTables,
)

CARRIED_OVER = "carried over"
RULED_IMPAIRED = "the situation"


@dataclass(frozen=True)
class Rolled:
    attempt: Attempt
    result: dice.Result
    notes: list[str]

    @property
    def total(self) -> int:
        return self.result.total + self.attempt.bonus

    def working(self) -> str:
        """Each die and each effect on a line of its own."""
        return "\n".join([*self._terms(), *self.notes])

    def told(self) -> str:
        """What befell the roll, and then its dice in small print."""
        return "\n".join([*self.notes, small(" · ".join(self._terms()))])

    def _terms(self) -> list[str]:
        result, (first, *others) = self.result, self.attempt.parts
        shown = f"**{result.kept}**"
        if len(result.tries) == 2:
            shown += f" ~~{sum(result.tries) - result.kept}~~"
        shown += "".join(f" + **{face}**" for face in result.bursts)
        lines = [f"{first.label} d{first.sides}: {shown}"]
        for part, face in zip(others, result.others, strict=True):
            lines.append(f"{plain(part.label)} d{part.sides}: **{face}**")
        return [*lines, *map(str, self.attempt.modifiers)]


def small(line: str) -> str:
    return line and f"-# {line}"


def asset_part(asset: Asset) -> Part:
    return Part(label=asset.name, sides=asset.die)


def read_extra(
    tables: TopSecretTables, sheet: AgentSheet | None, typed: str, *, any_die: bool = False
) -> Part | None:
    """The third die: an asset, the decision die, or none."""
    assets = {asset.name: asset for asset in sheet.kit()} if sheet else {}
    sides = dice.sides_of(typed)
    if sides and any_die:
        return Part(label="Asset", sides=sides)
    if any_die and not assets and fold(typed) not in DIFFICULTIES:
        raise Refusal(f"Give the asset as a die from d4 to d12, or none, not {echo(typed)}.")
    decision = {"difficult": tables.decision.difficult, "easy": tables.decision.easy}
    by_sides = {each: name for name, each in decision.items()}
    name = by_sides.get(sides or 0) or pick(typed, [*assets, *DIFFICULTIES], "asset")
    if name in assets:
        return asset_part(assets[name])
    return Part(label=f"Decision ({name})", sides=decision[name]) if name in decision else None


def from_sheet(
    game: Game,
    agent: Agent,
    skills: Sequence[str],
    extra: Part | None,
    fortune: bool = False,
    hindrance: str = "",
    kind: str = "",
    defends: bool = False,
) -> Attempt:
    """With their effects. `kind` is melee or ranged in an attack."""
    sheet, (attribute, tradecraft) = sheet_of(game, agent), skills
    if fortune and not sheet.fortune:
        raise Refusal(f"{agent.codename} has no Fortune left. It returns with the next scene.")
    names = pick(attribute, ATTRIBUTES, "attribute"), pick(tradecraft, TRADECRAFTS, "tradecraft")
    parts = [Part(label=name, sides=sheet.die(name)) for name in names]
    parts += [extra] if extra else []
    touch: effects.Touch = "defense" if defends else "attack"
    touch = touch if kind in ("melee", "ranged") else "checks"
    has_effect = stance.IMPAIRED.name.lower() in stance.named_effects(game, agent)
    return Attempt(
        agent_id=agent.id,
        parts=parts,
        fortune=fortune,
        hindrance=hindrance or ("an effect" if has_effect else ""),
        modifiers=stance.modifiers(game, agent, touch, (*names, kind)),
        subdues=kind == "melee" and sheet.subdues,
    )


def extra_of(game: Game, agent: Agent, typed: str | None) -> Part | None:
    tables, sheet = TopSecretTables.of(game), sheet_of(game, agent)
    return read_extra(tables, sheet, typed or "difficult", any_die=game.is_gm)


def roll(game: Game, attempt: Attempt) -> Rolled:
    """Throw the dice, using up Fortune and any impairment, and leaving one after a blowback."""
    agent = game.get(Agent, attempt.agent_id)
    sheet = sheet_of(game, agent) if agent else None
    fortune = attempt.fortune and (sheet is None or sheet.fortune > 0)
    hindrance = attempt.hindrance or (CARRIED_OVER if sheet and sheet.impaired else "")
    lean = dice.lean_of(impaired=bool(hindrance), fortune=fortune)
    first, *others = (part.sides for part in attempt.parts)
    most_bursts = game.one(TopSecretSettings).most_bursts
    result = dice.throw(game.dice.roll, first, others, lean, most_bursts)
    notes = []
    if fortune:
        notes.append(f"🍀 Fortune {'cancels the impairment' if hindrance else 'keeps the higher'}")
    elif hindrance:
        notes.append(f"⚠️ Impaired ({hindrance}): keeps the lower")
    if result.bursts:
        notes.append("💥 **Burst!**")
    if result.blowback:
        notes.append("🔻 **Blowback!**" + (" Next roll impaired" if sheet else ""))
    if sheet:
        sheet.fortune -= fortune
        sheet.impaired, sheet.committed = result.blowback, True
    return Rolled(attempt, result, notes)


def shown_to_actor(
    game: Game, public: Notice, whole: Notice, summary: str, thread_id: int | None
) -> Notice:
    """Someone who is looking at the room where it is played need not read the roll twice."""
    if game.is_gm and thread_id == threads.BY_DM:
        return replace(whole, text=f"{whole.text}\n\nThe table does not see this roll.")
    if game.is_gm:
        return whole
    is_there = game.cause.channel_id == (thread_id or game.campaign.table_id)
    return Notice(summary) if is_there else public


def extra_questions(game: Game, sheet: AgentSheet, decisions: Sequence[str]) -> list[Question]:
    """The third die, and Fortune. The first of the decision dice is chosen to begin with."""
    decision = TopSecretTables.of(game).decision
    labels = {
        "difficult": f"No asset, a difficult task: d{decision.difficult}",
        "easy": f"No asset, an easy task: d{decision.easy}",
        "none": "No third die",
    }
    options = [Option(name, labels[name], chosen=name == decisions[0]) for name in decisions]
    carried = [Option(a.name, a.label, a.uses) for a in sheet.kit()]
    return [Question("asset", "Asset", options=[*carried, *options]), *fortune_questions(sheet)]


def fortune_questions(sheet: AgentSheet) -> list[Question]:
    options = [
        Option("no", "Keep it", "It can still save you from a hit", chosen=True),
        Option("yes", "Spend it", "Roll the attribute die twice and keep the higher"),
    ]
    return [Question("fortune", "Fortune", options=options)] if sheet.fortune else []


def spends_fortune(game: Game) -> bool:
    return game.filled.text("fortune") == "yes"


def _skills(names: Sequence[str], game: Game) -> Sequence[str | tuple[str, str]]:
    if sheet := own_sheet(game):
        return [(f"{name} d{sheet.die(name)}", name) for name in names]
    return dice.DICE if game.agent is None else names


def third_dice(game: Game) -> list[str | tuple[str, str]]:
    carried = [(asset.label, asset.name) for asset in (own_sheet(game) or AgentSheet()).kit()]
    return [*carried, *DIFFICULTIES, *(dice.DICE if game.is_gm else ())]


attributes, tradecrafts = partial(_skills, ATTRIBUTES), partial(_skills, TRADECRAFTS)


def with_best_asset(game: Game, agent: Agent, skills: Sequence[str], difficulty: str) -> Attempt:
    tools = sheet_of(game, agent).tools_for(skills[1])
    extra = extra_of(game, agent, difficulty)
    if tools and not (extra and extra.sides > tools[0].die):
        extra = asset_part(tools[0])
    return from_sheet(game, agent, skills, extra)

"""A GM's direct edits: any agent's sheet, and the campaign's settings."""

from typing import Annotated

from bot.rules.features.gm import fields
from bot.rules.features.mail import addressees
from bot.rules.features.people import roster
from bot.rules.features.waiting import pace
from bot.rules.kernel.arguments import Arg, everyone
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Renamed
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, pick, yes_or_no

_ROOM_IN_A_BUTTON = 45
_AGENT_FIELDS = ("codename", "alive", "hidden", "barred")


def field_names(game: Game) -> list[str]:
    agent = game.named(game.filled.text("agent"))
    sheet = game.one(game.rules.sheet, agent.id) if agent else game.rules.sheet()
    return [*fields.names(sheet), *_AGENT_FIELDS]


@move("gm set", by="gm")
def set_field(
    game: Game,
    codename: Annotated[str, Arg(suggest=everyone, option="agent")],
    field: Annotated[str, Arg(suggest=field_names, free=True)],
    value: Annotated[str, Arg(4000)],
) -> Notice:
    """Change any field of an agent's sheet

    agent: Whose sheet; several codenames, a cell or everyone for an award
    field: Such as cash, xp or alive
    value: The new value, or += or -= a change; commas separate a list; "none" empties it
    """
    agents = addressees.named(game, codename)
    try:
        changes = [(agent.codename, _set(game, agent, field, value)) for agent in agents]
    except fields.SetOrChange as doubt:
        ways = [
            command(label, "gm set", agent=codename, field=field, value=each)
            for label, each in doubt.answers.items()
        ]
        fits = (
            "," not in codename + field and len(ascii(codename + field + value)) < _ROOM_IN_A_BUTTON
        )
        raise doubt.showing(Notice(controls=ways if fits else [])) from None
    game.rules.after_edit(game)
    (name, change), *others = changes
    notice = Notice(title="Sheets", fields=changes) if others else Notice(change, f"{name}'s sheet")
    game.log(notice)
    return notice


def _set(game: Game, agent: Agent, field: str, value: str) -> str:
    if fold(field) in _AGENT_FIELDS:
        return _set_agent_field(game, agent, fold(field), value)
    edit = fields.edit(game.one(game.rules.sheet, agent.id), field, value, game.sign)
    game.rules.check_sheet(game, edit.entity)
    game.add(edit.entity)
    return str(edit)


def setting_names(game: Game) -> list[str]:
    return fields.names(game.rules.settings())


@move("campaign settings", acting_as=False, label="Settings", rank=86, when=lambda g: not g.agent)
def settings(
    game: Game,
    name: Annotated[str, Arg(suggest=setting_names, option="setting")] | None = None,
    value: Annotated[str, Arg(200)] | None = None,
) -> Notice:
    """Read the campaign's house rules or, as the GM, change one

    setting: Which one
    value: GM: its new value
    """
    current = game.one(game.rules.settings)
    if value is None:
        wanted = [pick(name, setting_names(game), "setting")] if name else setting_names(game)
        values, described = current.model_dump(mode="json"), type(current).model_fields
        return Notice(
            "A GM changes one with `/campaign settings setting value`.",
            title="Settings",
            fields=[
                (f"{key}: {fields.shown(values[key])}", described[key].description or "")
                for key in wanted
                if key in described
            ],
        )
    game.require_lead("change a setting")
    if game.campaign.solo:
        raise Refusal("A solo game keeps its settings, so that scores compare.")
    if name is None:
        raise Refusal("Say which setting that value is for.")
    edit = fields.edit(current, name, value)
    game.add(edit.entity)
    if edit.field == "pace" and edit.entity.pace:
        return Notice(f"{edit}\n{pace.apply(game, edit.entity.pace)}", title="Settings")
    game.rules.after_edit(game)
    return Notice(str(edit), title="Settings")


def _set_agent_field(game: Game, agent: Agent, field: str, value: str) -> str:
    if field == "codename":
        former, agent.codename = agent.codename, roster.free_codename(game, value, agent)
        game.emit(Renamed(agent, former))
        return f"**codename** is now {agent.codename}"
    wanted = yes_or_no(value, field)
    if field == "hidden":
        if not agent.is_npc:
            raise Refusal("Only an NPC can be hidden.")
        agent.hidden = wanted
    elif field == "barred":
        if (agent.is_npc and not agent.barred) or agent.status != "left":
            raise Refusal("Only a player who has left can be barred. `/gm remove` does both.")
        agent.barred, agent.barred_account = wanted, agent.barred_account if wanted else ""
    elif wanted:
        roster.revive(game, agent)
    elif agent.in_play:
        game.tell(agent, Notice(f"By the GM's ruling, {agent.codename} is dead."))
        roster.retire(game, agent, "dead")
    return f"**{field}** is now {fields.shown(wanted)}"

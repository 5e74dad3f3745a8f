"""A GM's direct edits: any agent's sheet, and the campaign's settings."""

import re

from bot.rules.features import addressees, fields, pace, roster
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, pick, tidy, yes_or_no

_AGENT_FIELDS = ("codename", "alive", "hidden", "barred")


def field_names(game: Game, codename: str) -> list[str]:
    game.require_gm()
    agent = game.named(codename)
    sheet = game.one(game.rules.sheet, agent.id) if agent else game.rules.sheet()
    return [*fields.names(sheet), *_AGENT_FIELDS]


def set_field(game: Game, codename: str, field: str, value: str) -> Notice:
    """`codename` may list several, or name a group."""
    game.require_gm("edit a sheet")
    agents = addressees.named(game, codename)
    changes = [(agent.codename, _set(game, agent, field, value)) for agent in agents]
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
    return f"{edit}{_how_to_adjust(edit.before, edit.after, value)}"


def _how_to_adjust(before: str, after: str, typed: str) -> str:
    """A figure that can be negative takes "-3" as its value, where others subtract it."""
    found = re.fullmatch(r"([+-]) ?(\d{1,3})", tidy(typed))
    if not found or before in ("0", "none") or after != str(int(found[1] + found[2])):
        return ""
    sign, verb = found[1], "add" if found[1] == "+" else "subtract"
    return f"\nThat set it to {after}. To {verb} instead, `/gm undo` and write `{sign}={found[2]}`."


def setting_names(game: Game) -> list[str]:
    return fields.names(game.rules.settings())


def settings(game: Game, name: str | None, value: str | None) -> Notice:
    """Anyone may read the settings. A GM changes one by giving its name and a value."""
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
    game.require_gm("change a setting")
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
        game.rules.on_rename(game, agent, former)
        return f"**codename** is now {agent.codename}"
    wanted = yes_or_no(value, field)
    if field == "hidden":
        if not agent.is_npc:
            raise Refusal("Only an NPC can be hidden.")
        agent.hidden = wanted
    elif field == "barred":
        if agent.is_npc or agent.status != "left":
            raise Refusal("Only a player who has left can be barred. `/gm remove` does both.")
        agent.barred = wanted
    elif wanted:
        roster.revive(game, agent)
    elif agent.in_play:
        game.tell(agent, Notice(f"By the GM's ruling, {agent.codename} is dead."))
        roster.retire(game, agent, "dead")
    return f"**{field}** is now {fields.shown(wanted)}"

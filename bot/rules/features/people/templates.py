"""NPCs' sheets that a GM keeps to use again, beside the roles that a game ships."""

from typing import Annotated, Any

from pydantic import ValidationError

from bot.rules.kernel.arguments import Anyone, Arg
from bot.rules.kernel.authors import words
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, written
from bot.rules.kernel.text import one_line, plain

__all__ = ["equip", "names"]
LONGEST_NAME = 40
MOST_TEMPLATES = 100


class Template(Entity):
    KIND = "npc-template"
    TOPIC = PREPARATION
    name: Annotated[str, words(LONGEST_NAME, 1)]
    sheet: dict[str, Any]


def names(game: Game) -> list[str]:
    """The GM's own first."""
    game.require_gm()
    own = {fold(each.name): each.name for each in game.all(Template)}
    return [*own.values(), *(each for each in game.rules.npc_roles(game) if fold(each) not in own)]


def called(game: Game, name: str) -> Template | None:
    return game.first(Template, lambda each: fold(each.name) == fold(name))


def equip(game: Game, npc: Agent, role: str) -> str:
    """From the GM's template of that name, or else from the game's role. Says what they got."""
    template = called(game, role)
    if template is None:
        return game.rules.ready_npc(game, npc, role)
    give_sheet(game, npc, template.sheet)
    return f"The sheet of your template {plain(template.name)}."


def values_of(game: Game, npc: Agent) -> dict[str, Any] | None:
    """Their sheet, unhurt and under no id."""
    sheet = game.rules.npc_sheet(game, npc)
    return sheet.model_dump(mode="json", exclude={"id", "order"}) if sheet else None


def give_sheet(game: Game, npc: Agent, values: dict[str, Any]) -> None:
    try:
        sheet = game.rules.sheet.model_validate({**values, "id": npc.id, "order": 0})
    except ValidationError as error:
        problem = error.errors()[0]
        where = plain(".".join(map(str, problem["loc"]))[:100])
        raise Refusal(f"The sheet of {npc.codename} is damaged at {where}.") from error
    game.rules.check_sheet(game, sheet)
    game.add(sheet)


@move("fight template", by="gm", when=lambda game: game.first(Agent, lambda a: a.is_npc))
def save(game: Game, npc: Anyone, name: Annotated[str, Arg(LONGEST_NAME)] = "") -> Notice:
    """Keep an NPC's sheet, to make more like them

    npc: Whose sheet
    name: In place of their codename
    """
    if not npc.is_npc:
        raise Refusal(f"{npc.codename} is a player's agent. A template is made from an NPC.")
    name = game.sign(one_line(written(name or npc.codename, "The name", LONGEST_NAME)))
    keep(game, Template(name=name, sheet=values_of(game, npc) or {}))
    return Notice(f"**{plain(name)}** is saved. Choose it wherever an NPC's `role` is asked for.")


def keep(game: Game, template: Template) -> None:
    """It replaces one of the same name."""
    if not fold(template.name):
        raise Refusal("A template's name has a letter or a digit.")
    if older := called(game, template.name):
        game.remove(older)
    if len(game.all(Template)) >= MOST_TEMPLATES:
        raise Refusal(f"A campaign keeps {MOST_TEMPLATES} templates at most. See `/fight forget`.")
    game.add(template)

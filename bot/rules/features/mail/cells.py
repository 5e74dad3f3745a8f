"""Cells: named groups of agents who write to each other.

A cell is known only to its members, so two may share a name, and no refusal tells of one.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from bot.rules.kernel import names
from bot.rules.kernel.arguments import Anyone, Arg, others
from bot.rules.kernel.authors import words
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Notice, Option, menus
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.text import echo, plain

LONGEST_NAME = 40
MOST_MEMBERS = 25
MOST_FOUNDED = 10  # by one agent
MOST_OF_THE_GM = 50
WRITE, TALK = declare("cell.write"), declare("cell.talk")  # mail and live talk build on cells
_OPEN = declare("cell.open")
_RESERVED = {"gm", "thegm", "gms", "gamemaster", "table", "thetable", "everyone", "all"}


class Cell(Entity):
    KIND = "cell"
    TOPIC = "cell"
    name: Annotated[str, words(LONGEST_NAME)]
    founder: str  # an agent's id, or GM
    members: list[str] = Field(default_factory=list)
    moles: list[str] = Field(default_factory=list)  # they read its mail, and no member knows
    departed: list[str] = Field(default_factory=list)  # only a GM can bring them back
    # Those who said no are among the departed too. No member can tell them from the silent.
    invited: list[str] = Field(default_factory=list)


def known(game: Game) -> dict[str, Cell]:
    """This agent's cells, or all for a GM, each under a label that names nothing else."""
    actor_id, alike = game.actor_id, defaultdict(list)
    for cell in game.all(Cell, lambda cell: actor_id in (GM, *cell.members)):
        alike[fold(cell.name)].append(cell)
    return {
        f"{cell.name} (cell {number})" if same[1:] or game.named(cell.name) else cell.name: cell
        for same in alike.values()
        for number, cell in enumerate(same, 1)
    }


def called(game: Game, typed: str) -> Cell | None:
    """Quotation marks mean an agent."""
    if '"' in typed or (game.agent and not game.agent.in_play):
        return None
    found = {
        label: cell
        for label, cell in known(game).items()
        if fold(typed) in (fold(label), fold(cell.name), fold(f"{cell.name} cell"))
    }
    if len(found) > 1:
        raise Refusal(f"{echo(typed)} names several cells: {plain('; '.join(found))}.")
    return next(iter(found.values()), None)


def find(game: Game, typed: str) -> Cell:
    return called(game, typed) or known(game)[pick(typed, known(game), "cell")]


def own(game: Game, cell_id: str) -> Cell:
    actor_id, cell = game.actor_id, game.get(Cell, cell_id)
    if cell is None or actor_id not in (GM, *cell.members):
        raise Refusal("You are not in that cell.")
    return cell


def present(game: Game, agent_ids: Sequence[str]) -> list[Agent]:
    """Those in play, in an order that tells nothing."""
    found = game.all(Agent, lambda agent: agent.id in agent_ids and agent.in_play)
    return sorted(found, key=lambda agent: fold(agent.codename))


def write_button(cell: Cell) -> Button:
    return Button(f"Write to {cell.name}", WRITE.of(cell.id), "primary")


def _agents(game: Game, typed: str) -> list[Agent]:
    listed = names.listed(typed, lambda name: a.codename if (a := game.named(name)) else None)
    if not listed:
        raise Refusal("Name the members by their codenames, with commas between them.")
    return [game.find_agent(name) for name in listed]


Known = Annotated[Cell, Arg(read=find, suggest=known, option="name")]
Members = Annotated[list[Agent], Arg(read=_agents, suggest=others, several=True)]


@move("cell create", paused=True, floods=True)
def create(game: Game, name: Annotated[str, Arg.line(LONGEST_NAME)], members: Members) -> Notice:
    """Found a cell: mail to its name reaches all who agree to join

    name: Only its members and the GM see it
    members: Their codenames, with commas
    """
    founder = game.actor_id
    if not fold(name) or fold(name) in _RESERVED or game.named(name) or called(game, name):
        raise Refusal(f"{echo(name)} already names something else. Choose another name.")
    most = MOST_OF_THE_GM if founder == GM else MOST_FOUNDED
    if len(game.all(Cell, lambda cell: cell.founder == founder)) >= most:
        raise Refusal(f"You can found {most} cells at most.")
    cell = game.add(Cell(name=name, founder=founder))
    _admit(game, cell, [*([game.me] if game.agent else []), *members])
    if len(cell.members + cell.moles + cell.invited) < 2:
        raise Refusal("A cell has two members or more.")
    return _screen(game, cell)


@move("cell add", paused=True, floods=True, when=known)
def add(game: Game, cell: Known, members: Members, unseen: bool = False) -> Notice:
    """Invite agents into one of your cells

    name: The cell
    members: Their codenames, with commas
    unseen: GM: as moles, who read its mail while no member knows
    """
    if unseen:
        game.require_gm("plant a mole")
    for agent in members:
        if agent.id in cell.members:
            raise Refusal(f"{agent.codename} is already in {plain(cell.name)}.")
        if agent.id in cell.invited and not game.is_gm:
            raise Refusal(f"{agent.codename} has been invited already. Only the GM can ask again.")
        if agent.id in cell.departed and not game.is_gm:
            raise Refusal(f"{agent.codename} has left it. Only the GM can bring them back.")
    _admit(game, cell, members, unseen=unseen)
    return _screen(game, cell)


@move("cell remove", by="gm", when=known)
def remove(game: Game, cell: Known, agent: Anyone) -> Notice:
    """Take a member or a mole out of a cell

    name: The cell
    agent: Who goes
    """
    if agent.id in cell.invited:
        cell.invited.remove(agent.id)
        return Notice(f"{agent.codename} is no longer invited to {plain(cell.name)}.")
    if agent.id not in cell.members + cell.moles:
        raise Refusal(f"{agent.codename} is not in {plain(cell.name)}.")
    game.tell(agent, Notice(f"You are no longer in {plain(cell.name)}."))
    _part(game, cell, agent)
    return Notice(f"{agent.codename} is out of {plain(cell.name)}.")


@move("cell leave", by="agent", when=known)
def _leave_by_name(game: Game, cell: Known) -> Notice:
    """Leave a cell

    name: The cell
    """
    return leave(game, cell.id)


@button("cell.leave")
def leave(game: Game, cell_id: str) -> Notice:
    game.allow("paused")
    cell = own(game, cell_id)
    _part(game, cell, game.me)
    return Notice(f"You have left {plain(cell.name)}. Its mail no longer reaches you.")


@move("cell list", label="Cells", rank=84)
def show(game: Game) -> Notice:
    """List your cells, and write or talk to one

    acting_as: GM: whose cells; by default, all
    """
    cells, new = list(known(game).items()), create.button("New cell")
    if len(cells) == 1:
        screen = _screen(game, cells[0][1])
        return replace(screen, controls=[*screen.controls, new])
    options = [Option(cell.id, label) for label, cell in cells]
    return Notice(
        "" if cells else "None yet.",
        "Your cells" if game.agent else "The cells",
        [(plain(label), _who(game, cell, in_full=not game.agent)) for label, cell in cells],
        [*menus("Open a cell", _OPEN, options), new],
    )


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return _screen(game, own(game, game.filled.text()))


@button("cell.answer")
def answer(game: Game, cell_id: str, joins: bool) -> Notice:
    game.allow("paused")
    me, cell = game.me, game.get(Cell, cell_id)
    if cell is None or me.id not in cell.invited or me.id in cell.departed:
        raise Refusal("That invitation is no longer open.")
    if not joins:
        game.is_between_us = True
        cell.departed.append(me.id)
        return Notice("You stay out. The cell is not told.", uses_up=answer.name)
    _seat(game, cell, me)
    return Notice(f"You have joined {plain(cell.name)}.", uses_up=answer.name)


def _admit(game: Game, cell: Cell, agents: Sequence[Agent], *, unseen: bool = False) -> None:
    """A hidden NPC is always a mole, since a member's name is shown."""
    chosen = present(game, [agent.id for agent in agents])
    for listed in (cell.departed, cell.invited):
        listed[:] = [each for each in listed if not any(each == agent.id for agent in chosen)]
    for agent in sorted(chosen, key=lambda agent: agent is not game.agent):
        # In an anonymous game, an instant yes would give an NPC away.
        is_the_gms = agent.is_npc and game.is_gm and not game.rules.anonymous
        if unseen or agent.hidden:
            cell.moles += [] if agent.id in cell.moles else [agent.id]
            text = f"You read the mail of {plain(cell.name)}. Its members do not know."
            game.tell(agent, Notice(text))
        elif agent is game.agent or is_the_gms:
            _seat(game, cell, agent)
        else:
            _invite(game, cell, agent)
    if len(present(game, cell.members + cell.invited)) > MOST_MEMBERS:
        raise Refusal(f"A cell has {MOST_MEMBERS} members at most, with those who are invited.")


def _invite(game: Game, cell: Cell, agent: Agent) -> None:
    cell.invited.append(agent.id)
    if withheld := game.is_blocked_by(agent):
        cell.departed.append(agent.id)
    controls = [
        Button("Join the cell", answer.of(cell.id, True), "success"),
        Button("No, thank you", answer.of(cell.id, False)),
    ]
    text = f"From {game.name_of(game.actor_id)}. None of its mail reaches you unless you join."
    title = f"An invitation to the cell {plain(cell.name)}"
    members = "; ".join(each.codename for each in present(game, cell.members)) or "None yet."
    invitation = Notice(text, title, [("Members", members)], controls)
    game.tell(agent, invitation, sender=game.actor_id, withheld=withheld)
    if agent.is_npc and not game.is_gm:
        game.outgoing[-1] = replace(game.outgoing[-1], needs_gm=True, notifies=(GM,))


def _seat(game: Game, cell: Cell, agent: Agent) -> None:
    name = plain(cell.name)
    for member in present(game, cell.members):
        game.tell(member, Notice(f"{agent.codename} has joined.", f"New in {name}"))
    cell.members.append(agent.id)
    cell.moles = [each for each in cell.moles if each != agent.id]
    cell.invited = [each for each in cell.invited if each != agent.id]
    text = f"Mail to {name} reaches every member, and the GM reads it all."
    game.tell(agent, replace(_card(game, cell), text=text, title=f"You are in the cell {name}"))


def _part(game: Game, cell: Cell, agent: Agent) -> None:
    if agent.id in cell.moles:
        cell.moles.remove(agent.id)
        return
    cell.members.remove(agent.id)
    cell.departed.append(agent.id)
    for member in present(game, cell.members):
        game.tell(member, Notice(f"{agent.codename} has left {plain(cell.name)}."))
    if not cell.members:
        game.remove(cell)


def _card(game: Game, cell: Cell) -> Notice:
    controls = [
        write_button(cell),
        Button("Talk live", TALK.of(cell.id)),
        Button("Leave the cell", leave.of(cell.id), "danger"),
    ]
    return Notice("", f"The cell {plain(cell.name)}", [("Members", _who(game, cell))], controls)


def _screen(game: Game, cell: Cell) -> Notice:
    card = _card(game, cell)
    if game.agent:
        return card
    fields = [("Members", _who(game, cell, in_full=True))]
    return replace(card, fields=fields, controls=[write_button(cell)])


def _who(game: Game, cell: Cell, *, in_full: bool = False) -> str:
    listed = [agent.codename for agent in present(game, cell.members)]
    listed += [f"{mole.codename} (unseen)" for mole in present(game, cell.moles) if in_full]
    listed += [f"{agent.codename} (invited)" for agent in present(game, cell.invited)]
    return "; ".join(listed) or "Nobody is left."

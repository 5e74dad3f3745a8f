"""Opening an event, the final event or a Bond. A command that lacks something opens a form."""

from functools import partial
from hashlib import sha256
from typing import Annotated

from bot.api import GM, MOST_OPTIONS, Arg, Form, Game, Notice, Option, Question, Refusal, Reply
from bot.api import authors, button, count, move, prompts, roster, series, shown
from bot.rules.danger import bonds, buttons, card, deck, declaring, dice
from bot.rules.danger import insertions, rooms, scoreboard, turns
from bot.rules.danger.models import LONGEST_NARRATION, Chain, Link, Mission, under_way
from bot.rules.danger.sheet import SCORES, Character, DangerSheet, Score, own_sheet, turn_to
from bot.rules.danger.signatures import signatures_ready
from bot.rules.danger.tables import LONGEST_NAME, DangerSettings, DangerTables

Narration = Annotated[str, Arg(LONGEST_NARRATION)]
BondType = Annotated[str, Arg(LONGEST_NAME, suggest=lambda game: DangerTables.of(game).bond_types)]
_MOST_QUESTIONS = 5


def check_may_open(game: Game, final: bool = False) -> Mission:
    if game.actor_id != GM:
        own_sheet(game)
    mission = under_way(game)
    if final and not mission.privileged(game.actor_id):
        raise Refusal("The final event belongs to the agent who leads when overdrive begins.")
    if chain := game.first(Chain):
        raise Refusal(
            f"One at a time: **{card.title(game, chain)}** is still open in "
            f"{chain.place(game)}. `/danger card` brings it back into view."
        )
    return mission


def _check_may_bond(game: Game) -> DangerSheet:
    if game.actor_id == GM:
        raise Refusal("Bonds belong to agents. The GM can challenge one, with another type.")
    check_may_open(game)
    sheet, limit = own_sheet(game), game.one(DangerSettings).bond_limit
    if sheet.bond_points >= limit:
        raise Refusal(
            f"You hold {count(sheet.bond_points, 'Bond point')}. Spend them on rolls until you "
            f"hold fewer than {limit}, and you can form a Bond again."
        )
    return sheet


def _may_open_event(game: Game) -> object:
    return check_may_open(game) and (game.actor_id == GM or own_sheet(game).scores_left())


@move("danger event", **buttons.behind(buttons.EVENT), rank=20, when=_may_open_event)
def event(
    game: Game,
    score: Score | None = None,
    text: Narration = "",
    signature: bool = False,
    keep: bool | None = None,
) -> Reply:
    """Say what happens, and roll for it. From a DM, it shows at the table

    score: What it rests on
    text: What happens: get nearer the goal, but not to it
    signature: Use up that score's Signature, and ignore matches
    keep: Keep clean dice at once, without spending. I remember your choice
    """
    if not (score or text):
        turn_to(game, lambda sheet: sheet.agency)
    check_may_open(game)
    declaring.note_keeping(game, keep)
    basis = (declaring.SIGNED if signature else "") + score if score else ""
    if basis and text and not insertions.questions(game):
        return _open_event(game, basis, text, final=False)
    return _event_form(game, basis, text, final=False)


@move("danger final", call=buttons.FINAL.call, when=partial(check_may_open, final=True))
def final_event(game: Game) -> Form:
    """As the winner in overdrive, open the event that completes the mission"""
    game.turn_to([game.one(Mission).winner])
    check_may_open(game, final=True)
    return _event_form(game, "", "", final=True)


def _event_form(game: Game, basis: str, text: str, final: bool) -> Form:
    usable, signed = list(SCORES), []
    if game.actor_id != GM:
        sheet = own_sheet(game)
        usable = usable if final else sheet.scores_left()
        signed = [each for each in signatures_ready(game, sheet) if each in usable]
    if not usable:
        raise Refusal(
            "With every score at zero you cannot open an event. You can still make a free "
            "challenge, form a Bond, or buy a point back with `/danger buy`."
        )
    hint = "This one completes the mission." if final else "Get nearer the goal, but not to it."
    questions = [
        *insertions.questions(game),
        declaring.score_question(game, usable, signed, basis),
        _narration(game, hint, text),
        *declaring.keep_questions(game),
    ]
    send = shown.bind(_declared.of(final), _stakes(game))
    return Form("The final event" if final else "A new event", questions, send)


@button("danger.declared")
def _declared(game: Game, final: bool) -> Notice | None:
    check_may_open(game, final)
    shown.check(game, _stakes(game))
    insertions.insert_if_needed(game)
    declaring.note_keeping(game)
    return _open_event(game, game.filled.text("score"), game.filled.text("text"), final)


@move("danger bond", **buttons.behind(buttons.BOND), rank=22, when=_check_may_bond)
def bond(
    game: Game, target: bonds.Known = "", type_: BondType = "", outcome: Narration = ""
) -> Reply:
    """Form a Bond with a character, or refill an empty one. From a DM, it shows at the table

    target: An agent, a known NPC, or a new name to invent one
    type: What they are to you
    outcome: What you want to happen
    """
    if not (target or type_ or outcome):
        turn_to(game, lambda sheet: sheet.agency)
    sheet = _check_may_bond(game)
    if target:
        bonds.check_may_form(game, sheet, bonds.character(game, target))
    insertion = insertions.questions(game)
    if target and type_ and outcome and not (insertion or declaring.is_deadly(game, _pool(game))):
        return _open_bond(game, bonds.character(game, target), type_, outcome)
    names = [] if target else bonds.known_names(game)[:MOST_OPTIONS]
    options = [Option(_menu_value(name), name) for name in names]
    known = [Question("known", "With whom?", required=False, options=options)] if names else []
    whom, hint = "Or with someone new" if known else "With whom?", "A new name invents an NPC."
    ideas = series(DangerTables.of(game).bond_types[:4], "or")
    such_as = ideas and f"Such as {ideas}."
    questions = [
        *insertion,
        *known,
        Question("target", whom, hint, target, required=not known, limit=roster.LONGEST_CODENAME),
        Question("type", "What are they to you?", such_as, type_, limit=LONGEST_NAME),
        _narration(game, "The outcome that you want.", outcome),
        *declaring.keep_questions(game),  # the one to go, if the form is full
    ]
    send = shown.bind(_proposed.of(), _stakes(game))
    return Form("A new Bond", questions[:_MOST_QUESTIONS], send)


@button("danger.proposed")
def _proposed(game: Game) -> Notice | None:
    _check_may_bond(game)
    shown.check(game, _stakes(game))
    insertions.insert_if_needed(game)
    declaring.note_keeping(game)
    picked, new = game.filled.text("known"), game.filled.text("target")
    known = {_menu_value(name): name for name in bonds.known_names(game)}.get(picked, "")
    if picked and not known:
        raise Refusal("That name is no longer in the list. Pick another, or type one.")
    if known and new and bonds.key(known) != bonds.key(new):
        raise Refusal("A Bond is with one character: pick a name or type one, but not both.")
    other = bonds.character(game, new) if new else bonds.character(game, known, was=known)
    return _open_bond(game, other, game.filled.text("type"), game.filled.text("text"))


def _narration(game: Game, hint: str, default: str) -> Question:
    asked = declaring.narration(game, "What happens?", hint, default)
    return rooms.saying_where(game, game.table_id, declaring.with_warning(game, asked, _pool(game)))


def _stakes(game: Game) -> Notice:
    """What an opening's form is bound to. Others' events may come and go while it is written."""
    risk = " ☠️ **A complication kills you.**" if declaring.is_deadly(game, _pool(game)) else ""
    text = f"An opening rolls {dice.pool_of(_pool(game))}.{risk}"
    return Notice(text, f"Mission {game.one(Mission).number}", controls=scoreboard.next_moves(game))


def _menu_value(name: str) -> str:
    """The journal keeps a pick as the picker's words, so it must not spell another's."""
    return sha256(bonds.key(name).encode()).hexdigest()[:16] if authors.entries_in(name) else name


def _open_event(game: Game, basis: str, text: str, final: bool) -> Notice | None:
    # A winner with nothing left must still be able to end the game.
    if final and not text and game.campaign.run_by_bot:
        text = deck.ending(game, success=True)
    link = declaring.declare(game, basis, text, zero_will_do=final)
    rooms.post_in(game, game.table_id)
    return start(game, link, final=final)


def _open_bond(game: Game, other: Character, kind: str, outcome: str) -> Notice | None:
    sheet = own_sheet(game)
    bonds.check_may_form(game, sheet, other)
    bond_type = bonds.read_type(game, sheet, other, kind)
    text = declaring.narrated(game, outcome)
    rooms.post_bond_in(game, game.table_id)
    return start(game, Link(who=sheet.id, text=text, bond_type=bond_type), other)


def start(
    game: Game, link: Link, other: Character | None = None, final: bool = False
) -> Notice | None:
    mission, room = game.one(Mission), game.table_id
    had_begun = mission.begun
    mission.events += other is None
    if link.who == GM:
        mission.gm_event = mission.events
    if not had_begun:
        scoreboard.refresh(game)
    chain = Chain(
        number=mission.events, bond=other, final=final, channel_id=room, card=game.new_id()
    )
    if final:  # the winner is called again if it fails
        prompts.close_about(game, mission)
    turns.roll(game, game.add(chain), link, _pool(game))
    return None if game.campaign.solo else turns.your_roll(game, chain)


def _pool(game: Game) -> int:
    return game.one(DangerSettings).opening_dice

"""Opening an event, the final event or a Bond. A command that lacks something opens a form."""

from hashlib import sha256

from bot.api import GM, MOST_OPTIONS, Form, Game, Notice, Option, Question, Refusal, authors, button
from bot.api import prompts, roster, series, shown
from bot.rules.danger import rooms
from bot.rules.danger.agents import bonds
from bot.rules.danger.agents.signatures import signatures_ready
from bot.rules.danger.events import declaring, dice, turns
from bot.rules.danger.mission import briefings, insertions
from bot.rules.danger.models import Chain, Link, Mission
from bot.rules.danger.sheet import SCORES, Character, DangerSheet, own_sheet, read_score, turn_to
from bot.rules.danger.tables import DangerSettings, DangerTables
from bot.rules.danger.views import buttons, card, scoreboard

_MOST_QUESTIONS = 5


def event(
    game: Game,
    score: str | None,
    text: str | None,
    signature: bool = False,
    final: bool = False,
    keep: bool | None = None,
) -> Form | Notice:
    _check_may_open(game, final)
    declaring.note_keeping(game, keep)
    basis = (declaring.SIGNED if signature else "") + read_score(score) if score else ""
    insertion = insertions.insertion_questions(game)
    if basis and text and not insertion:
        return _open_event(game, basis, text, final)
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
        *insertion,
        declaring.score_question(game, usable, signed, basis),
        _narration(game, hint, text or ""),
        *declaring.keep_questions(game),
    ]
    send = shown.bind(_declared.of(final), _stakes(game))
    return Form("The final event" if final else "A new event", questions, send)


@button(buttons.EVENT.call)
def ask_event(game: Game) -> Form | Notice:
    turn_to(game, lambda sheet: sheet.agency)
    return event(game, None, None)


@button(buttons.FINAL.call)
def ask_final(game: Game) -> Form | Notice:
    game.turn_to([game.one(Mission).winner])
    return event(game, None, None, final=True)


@button("danger.declared")
def _declared(game: Game, final: bool) -> Notice:
    _check_may_open(game, final)
    shown.check(game, _stakes(game))
    insertions.insert_if_needed(game)
    declaring.note_keeping(game)
    return _open_event(game, game.filled.text("score"), game.filled.text("text"), final)


def bond(game: Game, target: str | None, kind: str | None, outcome: str | None) -> Form | Notice:
    sheet = _check_may_bond(game)
    if target:
        bonds.check_may_form(game, sheet, bonds.character(game, target))
    insertion = insertions.insertion_questions(game)
    if target and kind and outcome and not (insertion or declaring.is_deadly(game, _pool(game))):
        return _open_bond(game, bonds.character(game, target), kind, outcome)
    names = [] if target else bonds.known_names(game)[:MOST_OPTIONS]
    options = [Option(_menu_value(name), name) for name in names]
    known = [Question("known", "With whom?", required=False, options=options)] if names else []
    ideas = series(DangerTables.of(game).bond_types[:4], "or")
    questions = [
        *insertion,
        *known,
        Question(
            "target",
            "Or with someone new" if known else "With whom?",
            "A new name invents an NPC.",
            target or "",
            required=not known,
            limit=roster.LONGEST_CODENAME,
        ),
        declaring.type_question("What are they to you?", ideas and f"Such as {ideas}.", kind or ""),
        _narration(game, "The outcome that you want.", outcome or ""),
        *declaring.keep_questions(game),  # the one to go, if the form is full
    ]
    return Form(
        "A new Bond", questions[:_MOST_QUESTIONS], shown.bind(_proposed.of(), _stakes(game))
    )


@button(buttons.BOND.call)
def ask_bond(game: Game) -> Form | Notice:
    turn_to(game, lambda sheet: sheet.agency)
    return bond(game, None, None, None)


@button("danger.proposed")
def _proposed(game: Game) -> Notice:
    _check_may_bond(game)
    shown.check(game, _stakes(game))
    insertions.insert_if_needed(game)
    declaring.note_keeping(game)
    known, new = _picked_name(game), game.filled.text("target")
    if known and new and bonds.key(known) != bonds.key(new):
        raise Refusal("A Bond is with one character: pick a name or type one, but not both.")
    other = bonds.character(game, new) if new else bonds.character(game, known, was=known)
    return _open_bond(game, other, game.filled.text("type"), game.filled.text("text"))


def _narration(game: Game, hint: str, default: str) -> Question:
    asked = declaring.narration("What happens?", hint, default)
    return rooms.saying_where(game, game.table_id, declaring.with_warning(game, asked, _pool(game)))


def _stakes(game: Game) -> Notice:
    """What an opening's form is bound to. Others' events may come and go while it is written."""
    risk = " ☠️ **A complication kills you.**" if declaring.is_deadly(game, _pool(game)) else ""
    text = f"An opening rolls {dice.pool_of(_pool(game))}.{risk}"
    return Notice(text, f"Mission {game.one(Mission).number}", controls=scoreboard.next_moves(game))


def _menu_value(name: str) -> str:
    """The journal keeps a pick as the picker's words, so it must not spell another's."""
    return sha256(bonds.key(name).encode()).hexdigest()[:16] if authors.entries_in(name) else name


def _picked_name(game: Game) -> str:
    picked = game.filled.text("known")
    names = {_menu_value(name): name for name in bonds.known_names(game)}
    if picked and picked not in names:
        raise Refusal("That name is no longer in the list. Pick another, or type one.")
    return names.get(picked, "")


def _open_event(game: Game, basis: str, text: str, final: bool) -> Notice:
    # A winner with nothing left must still be able to end the game.
    link = declaring.declare(game, basis, text, zero_will_do=final)
    rooms.post_in(game, game.table_id)
    game.one(Mission).events += 1
    return _start(game, link, final=final)


def _open_bond(game: Game, other: Character, kind: str, outcome: str) -> Notice:
    sheet = own_sheet(game)
    bonds.check_may_form(game, sheet, other)
    bond_type = bonds.read_type(game, sheet, other, kind)
    text = game.sign(declaring.read_narration(outcome))
    rooms.post_bond_in(game, game.table_id)
    return _start(game, Link(who=sheet.id, text=text, bond_type=bond_type), other)


def _start(game: Game, link: Link, other: Character | None = None, final: bool = False) -> Notice:
    chain = Chain(
        number=game.one(Mission).events,
        bond=other,
        final=final,
        channel_id=game.table_id,
        card=game.new_id(),
    )
    if final:  # the winner is called again if it fails
        prompts.close_about(game, game.one(Mission))
    turns.roll(game, game.add(chain), link, _pool(game))
    return turns.your_roll(game, chain)


def _pool(game: Game) -> int:
    return game.one(DangerSettings).opening_dice


def _check_may_open(game: Game, final: bool = False) -> None:
    if game.actor_id != GM:
        own_sheet(game)
    mission = briefings.under_way(game)
    if final and not mission.privileged(game.actor_id):
        raise Refusal("The final event belongs to the agent who leads when overdrive begins.")
    if chain := game.first(Chain):
        raise Refusal(
            f"One at a time: **{card.title(game, chain)}** is still open in "
            f"{chain.place(game)}. `/danger card` brings it back into view."
        )


def _check_may_bond(game: Game) -> DangerSheet:
    if game.actor_id == GM:
        raise Refusal("Bonds belong to agents. The GM can challenge one, with another type.")
    _check_may_open(game)
    sheet = own_sheet(game)
    bonds.check_room(game, sheet)
    return sheet

"""Starting a mission: the GM's briefing, and each agent's insertion."""

from collections.abc import Iterable

from bot.rules.danger import board, buttons, endgame
from bot.rules.danger.model import Beat, Draft, Mission, remember
from bot.rules.danger.sheet import LONGEST_INSERTION, DangerSheet, in_play, own_sheet
from bot.rules.danger.tables import HIGHEST_GOAL, LONGEST_BRIEFING, LONGEST_TITLE, DangerTables
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice, Question
from bot.rules.kernel.reading import fold, written
from bot.rules.kernel.text import quote


def under_way(game: Game) -> Mission:
    mission = game.one(Mission)
    if mission.over:
        raise Refusal("The mission is over. The GM briefs the next with `/danger mission`.")
    return mission


@button(buttons.BRIEF.call)
def ask_briefing(game: Game) -> Form | Notice:
    return brief(game, None, None, None)


def brief(game: Game, title: str | None, briefing: str | None, goal: int | None) -> Form | Notice:
    """Start the next mission, or change the one under way. What is missing is asked for."""
    game.require_gm("brief a mission")
    current = game.one(Mission)
    known = Mission() if current.over else current
    if briefing or (known.briefing and (title or goal)):
        return _post(game, title or known.title, briefing or known.briefing, goal or known.goal)
    starters = DangerTables.of(game).missions
    starter = next((name for name in starters if title and fold(name) == fold(title)), "")
    questions = [
        Question(
            "title",
            "Title",
            default=starter or title or known.title,
            required=False,
            limit=LONGEST_TITLE,
        ),
        Question(
            "briefing",
            "What must the agents achieve?",
            default=starters.get(starter, known.briefing),
            long=True,
            limit=LONGEST_BRIEFING,
        ),
        Question(
            "goal",
            "Mission points to end it",
            "15 to 20 fill an evening. 50 takes several.",
            default=str(goal or known.target(game)),
            limit=10,
        ),
    ]
    return Form("Edit the mission" if known.briefing else "A new mission", questions, _briefed.of())


@button("danger.briefed")
def _briefed(game: Game) -> Notice:
    game.require_gm("brief a mission")
    filled = game.filled
    goal = filled.number("goal", "The goal")
    return _post(game, filled.text("title"), filled.text("briefing"), goal)


def _post(game: Game, title: str, briefing: str, goal: int | None) -> Notice:
    if goal is not None and not 1 <= goal <= HIGHEST_GOAL:
        raise Refusal(f"The goal is from 1 to {HIGHEST_GOAL:,} mission points.")
    mission = _next_mission(game) if game.one(Mission).over else game.one(Mission)
    before = mission.target(game)
    starters = DangerTables.of(game).missions
    title = title.strip() and written(title, "The title", LONGEST_TITLE)
    briefing = written(briefing, "The briefing", LONGEST_BRIEFING)
    mission.title = _sign_if_new(game, title, [mission.title, *starters])
    mission.briefing = _sign_if_new(game, briefing, [mission.briefing, *starters.values()])
    mission.goal = goal or before
    if mission.phase == "overdrive" and mission.goal > max(before, board.total(game)):
        endgame.leave_overdrive(game)
    words = DangerTables.of(game).insertion_words
    game.announce(
        Notice(
            f"{quote(mission.briefing)}\n\nThe mission ends when the table has scored "
            f"**{mission.goal}** mission points in all, and whoever has the most wins. "
            f"Agents: tell us how you get in, in {words} words at most.",
            title=f"Briefing: {board.title_of(mission)}",
            controls=[buttons.INSERT],
            card=f"danger-briefing-{mission.number}",
        )
    )
    endgame.review(game)
    game.skip_log()
    return Notice(f"The briefing is at the table, with a goal of {mission.goal}.")


def _sign_if_new(game: Game, text: str, offered: Iterable[str]) -> str:
    was = next((each for each in offered if unsigned(each).strip() == unsigned(text)), "")
    return game.sign(text, was)


def _next_mission(game: Game) -> Mission:
    """Each mission is a game of its own. Only the agents and their Bonds go on."""
    for sheet in game.all(DangerSheet):
        sheet.refill()
        sheet.mission_points = sheet.spent_points = 0
        sheet.used_signatures, sheet.insertion = [], ""
        sheet.replaced = sheet.replaced or not in_play(game, sheet.id)
    for draft in game.all(Draft):
        game.remove(draft)
    last = game.one(Mission)
    return game.add(Mission(id=last.id, order=last.order, number=last.number + 1))


@button(buttons.INSERT.call)
def ask_insertion(game: Game) -> Form | Notice:
    if game.agent and game.agent.in_play and not game.one(DangerSheet, game.agent.id).agency:
        return game.rules.first_step(game, game.agent)
    _check_outside(game)
    return Form("Your insertion", insertion_questions(game), _inserted.of())


@button("danger.inserted")
def _inserted(game: Game) -> Notice:
    return insert(game, game.filled.text("insertion"))


def insert(game: Game, typed: str, was: str = "") -> Notice:
    sheet = _check_outside(game)
    text = written(typed, "Your insertion", LONGEST_INSERTION)
    words = sum(bool(fold(word)) for word in text.split())
    if words > (most := DangerTables.of(game).insertion_words):
        raise Refusal(f"An insertion has {most} words at most, and yours has {words}.")
    sheet.insertion = text = game.sign(text, was)
    remember(game, Beat(kind="insertion", who=sheet.id, text=text), game.table_id)
    game.announce(Notice(quote(text), f"{game.me.codename} goes in"), game.table_id)
    board.refresh(game)
    game.skip_log()
    return Notice("You are in. Make something happen.", controls=board.next_moves(game))


def insertion_questions(game: Game, default: str = "") -> list[Question]:
    """For any form of an agent who is not in the mission yet, so that nobody is sent away."""
    if game.actor_id == GM or own_sheet(game).insertion:
        return []
    hint = f"{DangerTables.of(game).insertion_words} words at most."
    label = "How does your agent get into the mission?"
    return [Question("insertion", label, hint, default, long=True, limit=LONGEST_INSERTION)]


def insert_if_needed(game: Game, was: str = "") -> None:
    if insertion_questions(game):
        insert(game, game.filled.text("insertion"), was)


def _check_outside(game: Game) -> DangerSheet:
    sheet = own_sheet(game)
    under_way(game)
    if sheet.insertion:
        raise Refusal("You are already in this mission. Go on with `/danger event`.")
    return sheet

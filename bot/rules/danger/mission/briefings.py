"""The GM's briefing, which starts a mission or changes the one under way."""

from collections.abc import Iterable

from bot.api import Form, Game, Notice, Question, Refusal, button, fold, plain, quote, shown
from bot.api import unsigned, written
from bot.rules.danger import rooms
from bot.rules.danger.agents import death
from bot.rules.danger.agents.signatures import points_needed
from bot.rules.danger.events import turns
from bot.rules.danger.mission import overdrive
from bot.rules.danger.mission.points import total
from bot.rules.danger.models import Draft, Mission
from bot.rules.danger.sheet import DangerSheet, in_play
from bot.rules.danger.tables import HIGHEST_GOAL, LONGEST_BRIEFING, LONGEST_TITLE, DangerTables
from bot.rules.danger.views import briefing_card, buttons


def under_way(game: Game) -> Mission:
    mission = game.one(Mission)
    if mission.over:
        raise Refusal("The mission is over. The GM briefs the next with `/danger mission`.")
    return mission


@button(buttons.BRIEF.call)
def ask_briefing(game: Game) -> Form | Notice:
    return brief(game, None, None, None)


def brief(
    game: Game,
    title: str | None,
    briefing: str | None,
    goal: int | None,
    signatures: int | None = None,
) -> Form | Notice:
    """Start the next mission, or change the one under way. What is missing is asked for."""
    game.require_gm("brief a mission")
    current = game.one(Mission)
    known = Mission() if current.over else current
    is_edit = known.briefing and (title or goal or signatures is not None)
    signatures = known.signature_points if signatures is None else signatures
    if briefing or is_edit:
        text = briefing or known.briefing
        return _post(game, title or known.title, text, goal or known.goal, signatures)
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
        Question(
            "signatures",
            "Mission points to unlock Signatures",
            "Leave it empty to suit the goal: by the usual tables a fifth of it, and 10 at most.",
            default="" if signatures is None else str(signatures),
            required=False,
            limit=10,
        ),
    ]
    heading = "Edit the mission" if known.briefing else "A new mission"
    return Form(heading, questions, shown.bind(_briefed.of(), _as_briefed(game)))


@button("danger.briefed")
def _briefed(game: Game) -> Notice:
    game.require_gm("brief a mission")
    shown.check(game, _as_briefed(game))
    filled = game.filled
    goal = filled.number("goal", "The goal")
    named = filled.text("signatures")
    signatures = filled.number("signatures", "The figure for Signatures") if named else None
    return _post(game, filled.text("title"), filled.text("briefing"), goal, signatures)


def _as_briefed(game: Game) -> Notice:
    """What the form would replace."""
    mission = game.one(Mission)
    if mission.over:
        return Notice(title=f"Mission {mission.number} is over", controls=[buttons.BRIEF])
    terms = f"The goal is {mission.target(game)}, and Signatures unlock at {points_needed(game)}."
    title = f"Mission {mission.number} {plain(mission.title)}".strip()
    return Notice(f"{quote(mission.briefing)}\n\n{terms}".strip(), title, controls=[buttons.BRIEF])


def _post(
    game: Game, title: str, briefing: str, goal: int | None, signatures: int | None
) -> Notice:
    if goal is not None and not 1 <= goal <= HIGHEST_GOAL:
        raise Refusal(f"The goal is from 1 to {HIGHEST_GOAL:,} mission points.")
    if signatures is not None and not 0 <= signatures <= HIGHEST_GOAL:
        raise Refusal(f"Signatures unlock at 0 to {HIGHEST_GOAL:,} mission points.")
    rooms.post_in(game, game.campaign.table_id)
    mission = _next_mission(game) if game.one(Mission).over else game.one(Mission)
    before = mission.target(game)
    starters = DangerTables.of(game).missions
    title = title.strip() and written(title, "The title", LONGEST_TITLE)
    briefing = written(briefing, "The briefing", LONGEST_BRIEFING)
    mission.title = _sign_if_new(game, title, [mission.title, *starters])
    mission.briefing = _sign_if_new(game, briefing, [mission.briefing, *starters.values()])
    mission.goal, mission.signature_points = goal or before, signatures
    if mission.phase == "overdrive" and mission.goal > max(before, total(game)):
        overdrive.leave_overdrive(game)
    briefing_card.refresh(game)
    turns.review(game)  # someone may have gained a Signature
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
        if not in_play(game, sheet.id):
            death.forfeit(game, sheet)
    for draft in game.all(Draft):
        game.remove(draft)
    last = game.one(Mission)
    return game.add(Mission(id=last.id, order=last.order, number=last.number + 1))

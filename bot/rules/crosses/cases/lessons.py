"""The coaching of a first solo case: one step at a time, with the button for it."""

from bot.api import Agent, Button, Game, Notice, command, computer, on, prompts, step, timers
from bot.rules.crosses.cases import knowledge, leads, loaded
from bot.rules.crosses.cases.knowledge import Known
from bot.rules.crosses.cases.shape import Lesson, tag
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.happenings import Moved
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.views import people


@on(Moved)
def soon(game: Game, _moved: Moved) -> None:
    case = loaded.case(game)
    if case and case.lessons and game.campaign.solo:
        computer.later(game, _coach.of(5), "lesson")


@step("crosses.coach")
def _coach(game: Game, turns_to_wait: int) -> None:
    """It lets all else that is due go first."""
    case, player = loaded.case(game), game.first(Agent, lambda each: not each.is_npc)
    if any(each.due <= game.now for each in game.peek(timers.Timer)) and turns_to_wait:
        computer.later(game, _coach.of(turns_to_wait - 1), "lesson")
    elif case and player and player.in_play and not loaded.progress(game).is_over:
        with game.seen_by(player):
            lesson = next((e for e in case.lessons if not _is_done(game, e)), None)
            last = knowledge.of(game, player).notes[-1:]
            if lesson and last != [lesson.until]:
                game.one(Known, player.id).notes.append(lesson.until)
                game.tell(player, Notice(lesson.text, lesson.title, (), _buttons(game, lesson)))


def _is_done(game: Game, lesson: Lesson) -> bool:
    me, other = game.me, loaded.cast_as(game, lesson.role)
    if lesson.role and other is None:
        return True
    if other and lesson.until == "cross":
        return bool(tally.total(game, other, me))
    if other and lesson.until == "tap":
        return any(tap.target == other.id for tap in taps.planted_by(game, me))
    if other and lesson.until == "wager":
        return game.need(SpySheet, other.id).confused or bool(
            game.get(reports.Truce, f"{me.id}:{other.id}")
        )
    return tag(lesson.until) in knowledge.of(game, me).tells


def _buttons(game: Game, lesson: Lesson) -> list[Button]:
    other, mission = loaded.cast_as(game, lesson.role), assignments.current(game, game.me)
    if other and lesson.until == "cross":
        return [command("Report a cross", "spy cross", offender=other.codename, level=2)]
    if other and lesson.until == "tap":
        return [people.tap_button(game, other) or leads.THE_CASE]
    if other and lesson.until == "wager":
        return people.wagers(game, other, "confuse")
    if other:
        return [command(f"Ask {other.codename}", "spy ask", style="primary", agent=other.id)]
    cards = prompts.about(game, mission) if mission and lesson.until == "answer" else []
    return [
        *(each for card in cards for each in prompts.buttons(card)),
        *leads.buttons(game, game.me),
    ]

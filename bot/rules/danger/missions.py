"""A mission, from the GM's briefing through overdrive to its end."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from bot.api import GM, Agent, Arg, Call, Choice, Form, Game, Notice, count, fold, move, moves
from bot.api import plain, prompts, quote, shorten, shown, unsigned
from bot.rules.danger import buttons, death, dice, recap, rooms, scoreboard
from bot.rules.danger.deck import Deck
from bot.rules.danger.models import Beat, Chain, Draft, Mission, MissionEnded, Reviewed, remember
from bot.rules.danger.scoreboard import standings, total
from bot.rules.danger.sheet import called, subject
from bot.rules.danger.sheet import DangerSheet, in_play
from bot.rules.danger.signatures import points_needed
from bot.rules.danger.tables import HIGHEST_GOAL, LONGEST_BRIEFING, LONGEST_TITLE, DangerTables

Title = Annotated[str, Arg(LONGEST_TITLE)]
Briefing = Annotated[str, Arg(LONGEST_BRIEFING)]
Goal = Annotated[int, Arg.between(1, HIGHEST_GOAL)]
Length = Annotated[int, Arg.among(lambda _: Deck.shipped().lengths, "length")]  # as its goal
Unlocking = Annotated[int, Arg.between(0, HIGHEST_GOAL)]


def is_unbriefed(game: Game) -> bool:
    return game.one(Mission).over or not game.one(Mission).briefing


@move("danger mission", by="gm", **buttons.behind(buttons.BRIEF), rank=10, when=is_unbriefed)
def brief(
    game: Game,
    title: Annotated[Title, Arg(suggest=lambda game: DangerTables.of(game).missions)] = "",
    briefing: Briefing = "",
    goal: Goal | None = None,
    signatures: Unlocking | None = None,
    length: Length | None = None,
) -> Form | Notice:
    """Brief a mission, or change the one under way

    title: Your own, or a ready-made mission from the list
    briefing: What the agents must achieve
    goal: Mission points that end it: 15 fill an evening
    signatures: Mission points that unlock them: usually a fifth of the goal, up to 10
    length: How long you want to play, in place of a goal
    """
    goal = goal or length
    known = Mission() if game.one(Mission).over else game.one(Mission)
    starters = DangerTables.of(game).missions
    given = {
        "title": title or known.title,
        "briefing": briefing or known.briefing,
        "goal": goal or known.target(game),
        "signatures": known.signature_points if signatures is None else signatures,
    }
    if briefing or (known.briefing and (title or goal or signatures is not None)):
        return _post(game, **given)
    if starter := next((name for name in starters if title and fold(name) == fold(title)), ""):
        given |= {"title": starter, "briefing": starters[starter]}
    asked = ["title", "briefing", "length", "goal", "signatures"]
    questions = moves.questions(game, _post.parameters, asked, given)
    heading = "Edit the mission" if known.briefing else "A new mission"
    return Form(heading, questions, shown.bind(Call(f"{_post.name}.sent"), _as_briefed(game)))


def _as_briefed(game: Game) -> Notice:
    """What the form would replace."""
    mission = game.one(Mission)
    if mission.over:
        return Notice(title=f"Mission {mission.number} is over", controls=[buttons.BRIEF])
    terms = f"The goal is {mission.target(game)}, and Signatures unlock at {points_needed(game)}."
    title = f"Mission {mission.number} {plain(mission.title)}".strip()
    return Notice(f"{quote(mission.briefing)}\n\n{terms}".strip(), title, controls=[buttons.BRIEF])


@move("danger.briefed", by="gm", when=is_unbriefed)
def _post(
    game: Game,
    *,
    title: Title = "",
    briefing: Briefing,
    length: Length | None = None,
    goal: Goal,
    signatures: Unlocking | None = None,
) -> Notice:
    """Post a briefing

    title: What the table calls it
    briefing (What must the agents achieve?): Everyone reads it
    length (How long do you want to play?): It sets the goal, unless you change that yourself
    goal (Mission points to end it): 15 fill an evening. 50 takes several.
    signatures (Mission points to unlock Signatures): Empty is usually a fifth of the goal, up to 10
    """
    shown.check(game, _as_briefed(game))
    rooms.post_in(game, game.campaign.table_id)
    mission, starters = current_or_next(game), DangerTables.of(game).missions
    title = _sign_if_new(game, title, [mission.title, *starters])
    briefing = _sign_if_new(game, briefing, [mission.briefing, *starters.values()])
    goal = length if length and goal == mission.target(game) else goal
    put(game, title, briefing, goal, signatures)
    return Notice(f"The briefing is at the table, with a goal of {goal}.")


def current_or_next(game: Game) -> Mission:
    return _next_mission(game) if game.one(Mission).over else game.one(Mission)


def put(game: Game, title: str, briefing: str, goal: int, signatures: int | None = None) -> None:
    mission = game.one(Mission)
    before = mission.target(game)
    mission.title, mission.briefing = title, briefing
    mission.goal, mission.signature_points = goal, signatures
    if mission.phase == "overdrive" and goal > max(before, total(game)):
        prompts.close_about(game, mission, "The GM raised the goal, so the mission goes on.")
        mission.phase, mission.winner = "active", ""
    _post_card(game)
    game.rules.after_edit(game)  # someone may have gained a Signature
    game.skip_log()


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


def _post_card(game: Game) -> None:
    mission = game.one(Mission)
    if not mission.briefing:
        return
    words = DangerTables.of(game).insertion_words
    call, controls = f"**How do you get in?** Tell us, in {words} words at most.", [buttons.INSERT]
    if game.campaign.solo:
        call = "**How do you go in?** Lead with your best score, and I deal you an agent."
        controls = [*buttons.LEADS, replace(buttons.BUILD, style="secondary")]
    terms = (
        f"{call}\n-# Each six scores. The mission ends when the table has scored "
        f"**{mission.target(game)}** mission points in all, and whoever has the most wins, "
        f"{called(game, GM)} too. Your Signatures unlock at "
        f"{count(points_needed(game), 'point')} of your own."
    )
    text = f"{quote(mission.briefing)}\n\n{'This mission is over.' if mission.over else terms}"
    controls, card = [] if mission.over else controls, f"danger-briefing-{mission.number}"
    game.announce(Notice(text, f"Briefing: {mission.heading}", controls=controls, card=card))


def review(game: Game, *, redraw: bool = True) -> None:
    """After anything that moves points or people: start overdrive if due, and redraw the board."""
    mission, points = game.one(Mission), standings(game)
    reached = sum(points.values()) >= mission.target(game)
    due = mission.phase == "active" and reached and not game.first(Chain)
    # As when a successor replaces the winner, or a final event has failed.
    unasked = not (prompts.about(game, mission) or game.first(Chain, lambda chain: chain.final))
    if due or (mission.phase == "overdrive" and mission.winner not in points):
        crown(game, *_leader(game, points))
        redraw = True
    elif mission.phase == "overdrive" and unasked and in_play(game, mission.winner):
        _call_for_the_end(game, _announcement(game, ""))
    if redraw:
        scoreboard.refresh(game)
    game.emit(Reviewed())


def crown(game: Game, winner: str, how: str = "") -> None:
    mission = game.one(Mission)
    prompts.close_about(game, mission, "The lead has changed hands.")
    mission.phase, mission.winner = "overdrive", winner
    remember(game, Beat(kind="overdrive", who=winner))
    if in_play(game, winner):
        _call_for_the_end(game, _announcement(game, how))
    else:
        game.announce(_announcement(game, how))


def finish(game: Game, outcome: Literal["completed", "aborted"]) -> None:
    mission = game.one(Mission)
    prompts.close_about(game, mission)
    mission.phase = outcome
    if outcome == "aborted" and mission.winner != GM:
        mission.winner = ""
    game.announce(recap.closing(game, game.add(recap.snapshot(game))))
    if not game.campaign.run_by_bot:
        text = "The next one refills scores, Signatures and points. Bonds carry over."
        controls = [buttons.BRIEF, buttons.DEAL]
        game.tell_gms(Notice(text, f"{mission.heading} is over", controls=controls))
    scoreboard.refresh(game)
    _post_card(game)
    game.emit(MissionEnded())


def _leader(game: Game, points: dict[str, int]) -> tuple[str, str]:
    """The GM must lead outright. Tied agents roll off."""
    most = max(points.values())
    tied = [who for who, each in points.items() if each == most and who != GM]
    if not tied:
        return GM, ""
    rounds = []
    while len(tied) > 1:
        rolls = {who: game.dice.roll(dice.SIX) for who in tied}
        rounds.append(", ".join(f"{game.name_of(who)} `{face}`" for who, face in rolls.items()))
        tied = [who for who, face in rolls.items() if face == max(rolls.values())]
    how = f"A tie, so they roll off: {'; then '.join(rounds)}." if rounds else ""
    return tied[0], shorten(how, 1000)


def _announcement(game: Game, how: str) -> Notice:
    winner = game.one(Mission).winner
    if winner == GM:
        text = f"**{subject(game, GM)} wins, and the agents must abort.**"
        if not game.campaign.run_by_bot:
            text += " Play out the getaway if you like, until the GM narrates the failure."
    else:
        agent = game.need(Agent, winner)
        name = agent.codename if agent.in_play else f"{agent.codename}'s successor"
        text = (
            f"**{name} wins**, and must complete the mission with a final event. "
            "The winner challenges for free, and challenging the winner always costs a score point."
        )
    title = f"Overdrive: {called(game, winner)} wins"
    return Notice("\n".join(filter(None, [how, text, scoreboard.progress(game)])), title)


def _call_for_the_end(game: Game, notice: Notice) -> None:
    mission, table = game.one(Mission), game.campaign.table_id
    last_word = buttons.ABORT if mission.winner == GM else buttons.FINAL
    choice = Choice(last_word.label, last_word.call, last_word.style, closes=False)
    who, by_bot = [mission.winner], buttons.BOT_ABORTS
    prompts.ask(game, who, notice, [choice], channel_id=table, about=mission, by_bot=by_bot)

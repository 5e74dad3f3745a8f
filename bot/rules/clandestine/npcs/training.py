"""`/solo`: a training contract that teaches a log, an AA and a KA, on the real rules.

Each lesson is a prompt. Whatever ends meanwhile, `_go_on` asks the one that is then due.
"""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from bot.api import Agent, Button, Choice, Entity, Game, Notice, Question, computer, count, on
from bot.api import play_screen, prompts, quote, roster, step, without_gm
from bot.rules.clandestine.attacks import attempts, launch, transcripts
from bot.rules.clandestine.captivity import captives, ransom
from bot.rules.clandestine.contracting import contracts, hiring
from bot.rules.clandestine.models import Attempt, Bar, Captivity, Contract, Cooldown, Over
from bot.rules.clandestine.models import Protection
from bot.rules.clandestine.npcs import ready
from bot.rules.clandestine.npcs.cast import Cast, Extra, Script
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.sheet import sheet_of
from bot.rules.clandestine.stalking_logs import counting, logs
from bot.rules.clandestine.stalking_logs.logs import Measure
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, Kind

STARTS = {"Training contract": "three short lessons: shadow a target, make a kill, take a hostage."}
_RANSOMS = (500, 5000)
_OWN_POST = Question(
    "post", "What do you post?", "Each line in character counts as one", long=True, limit=1500
)
_HOW = {
    "aa": "An **AA** is an assassination attempt. The target rolls to notice you. If they do not, "
    "you strike first. If they do, or survive, they may run or fight to the death.",
    "ka": "A **KA** is a kidnap attempt. You are much harder to notice, and get one roll to "
    "subdue. A bodyguard rolls in the target's place. Nobody dies.",
}


class Training(Entity):
    KIND = "clandestine-training"
    trainee: str = ""
    employer: str = ""
    targets: dict[Kind, str] = Field(default_factory=dict)
    lesson: Literal["log", "reason", "aa", "ka", "over"] = "log"
    book: str = ""  # of the log's lines
    turn: int = 0  # of its scene
    tries: int = 0  # in this lesson
    fulfilled: int = 0


def _script() -> Script:
    return Cast.shipped().training


def start(game: Game, choice: str, seed: str) -> Notice:
    script, me, training = _script(), game.me, game.one(Training)
    game.one(ClandestineSettings).presence_minutes = 0
    ready.equip(game, me, Cast.shipped().characters[script.player])
    victim, hostage, guard = (_add(game, e) for e in (script.victim, script.hostage, script.guard))
    game.add(Protection(id=hostage, guard=guard))
    training.trainee, training.employer = me.id, roster.add_npc(game, script.employer).id
    training.targets, training.book = {"aa": victim, "ka": hostage}, game.new_id()
    _ask_for_post(game, training, script.opening)
    return Notice("Your first lesson is in your DMs.", f"You are {me.codename}, a new assassin")


def _add(game: Game, extra: Extra) -> str:
    ready.equip(game, npc := roster.add_npc(game, extra.name), extra)
    return npc.id


def _ask(game: Game, training: Training, title: str, text: str, choices: Sequence[Choice]) -> None:
    prompts.close_about(game, training)
    prompts.ask(game, [training.trainee], Notice(text, title), choices, about=training)


# The log


def _measure(game: Game, training: Training) -> Measure:
    return Measure.of(game, training.trainee, training.targets["aa"])


def _ask_for_post(game: Game, training: Training, lead: str) -> None:
    scene, target = _script().scene, training.targets["aa"]
    turn, needed = scene[min(training.turn, len(scene) - 1)], ClandestineTables.of(game).logs
    transcripts.write(game, training.book, turn.post, target, game.real_now)
    lines, measure = transcripts.lines_of(game, training.book), _measure(game, training)
    text = (
        f"{lead}\n\n**{game.name_of(target)}** posts:\n{quote(turn.post)}\n\n"
        "**How do you answer?**\n"
        f"-# A log is a record of a scene. So far: {measure.lines_by(target, lines)} of "
        f"{needed.target_lines} lines by the target, and "
        f"{measure.lines_by(training.trainee, lines)} of {needed.assassin_lines} by you."
    )
    choices = [Choice(label, _post.of(post), "primary") for label, post in turn.answers.items()]
    choices.append(Choice("Write my own", _post.of(""), questions=[_OWN_POST]))
    _ask(game, training, "Lesson 1 of 3: keep a log", text, choices)


@step("clandestine.training-post")
def _post(game: Game, post: str) -> None:
    training, post = game.one(Training), post or game.sign(game.filled.text(_OWN_POST.key))
    transcripts.write(game, training.book, post, training.trainee, game.real_now)
    training.turn += 1
    counted = len(counting.counted_lines(post))
    lead = f"You post:\n{quote(post)}\n-# {count(counted, 'line')} counted."
    if counted < len(post.splitlines()):
        lead += " Words in (( )), dice and a bare AFK or BRB never count."
    lines, measure = transcripts.lines_of(game, training.book), _measure(game, training)
    if measure.lacks(lines):
        return _ask_for_post(game, training, lead)
    logs.keep(game, [measure.draw_up(training.book, game.real_now.date(), lines, verified=True)])
    training.lesson = "reason"
    days = ClandestineTables.of(game).logs.days
    return _ask_for_reason(
        game,
        training,
        f"{lead}\n\n**Your log is kept.** On a server, `/aa log` counts a room's posts like this, "
        f"in secret, and a contract needs logs from {days} days. For a trainee, one will do.",
    )


def _ask_for_reason(game: Game, training: Training, lead: str, refused: str = "") -> None:
    """`refused` has a digit for each reason that was turned down."""
    reasons = sorted(enumerate(_script().reasons), key=lambda each: each[1].label)
    choices = [
        Choice(reason.label, _give_reason.of(place, refused))
        for place, reason in reasons
        if str(place) not in refused
    ]
    text = f"{lead}\n\nThe Minister uncaps a pen. **Why should he die?**"
    _ask(game, training, "Lesson 1 of 3: give a reason", text, choices)


@step("clandestine.training-reason")
def _give_reason(game: Game, place: int, refused: str) -> None:
    training = game.one(Training)
    if place:
        return _ask_for_reason(game, training, _script().reasons[place].text, f"{refused}{place}")
    training.lesson = "aa"
    return _go_on(game)


# The attempts


@on(Over)
def _notice_ending(game: Game, _: Over) -> None:
    if game.campaign.solo:
        computer.later(game, _go_on.of(), Training.KIND)


@step("clandestine.training-next")
def _go_on(game: Game) -> None:
    training, lead = game.one(Training), ""
    trainee = game.need(Agent, training.trainee)
    if trainee.status == "left" or game.first(Attempt):
        return
    if not trainee.in_play:
        roster.revive(game, trainee)
        lead = f"{_script().revival}\n\n"
    if training.lesson == "aa" and not game.need(Agent, training.targets["aa"]).in_play:
        training.lesson, training.tries, training.fulfilled = "ka", 0, 1
    if training.lesson == "ka" and captives.holding(game, training.targets["ka"]):
        training.lesson, training.fulfilled = "over", training.fulfilled + 1
    if training.lesson == "log":  # they died off the syllabus, and the question closed
        _ask_for_post(game, training, lead.strip())
    elif training.lesson == "reason":
        _ask_for_reason(game, training, lead.strip())
    elif training.lesson != "over":
        _ask_to_attempt(game, training, training.lesson, lead)
    elif held := game.first(Captivity):
        _ask_for_ransom(game, training, held)
    else:
        _graduate(game, training)


def _ask_to_attempt(game: Game, training: Training, kind: Kind, lead: str) -> None:
    script, is_aa = _script(), kind == "aa"
    if not game.need(Agent, training.targets[kind]).in_play:
        return _move_on(game)
    story = f"{script.ambush if is_aa else script.kidnap}\n\n{_HOW[kind]}"
    if training.tries:
        story = script.ambush_again if is_aa else script.kidnap_again
        story += "\n-# A failed attempt leaves its contract open. I have let a day go by."
    attempt = _attempt.of(kind)
    choices = [
        Choice("Try again" if training.tries else "Make the attempt", attempt, "danger"),
        Choice("Attempt with a statement", attempt, questions=[attempts.STATEMENT]),
        *([Choice("Move on", _move_on.of())] if training.tries else []),
    ]
    title = "Lesson 2 of 3: the kill" if is_aa else "Lesson 3 of 3: the kidnapping"
    return _ask(game, training, title, lead + story, choices)


@step("clandestine.training-attempt")
def _attempt(game: Game, kind: Kind) -> None:
    training, script = game.one(Training), _script()
    for cooldown in game.all(Cooldown):
        game.remove(cooldown)
    for bar in game.all(Bar):
        rooms.lift_bar(game, bar.id)
    training.tries += 1
    statement = game.filled.text(attempts.STATEMENT.key)
    usual = script.strike if kind == "aa" else script.seize
    number = _contract(game, training, kind).number
    launch.attempt(game, launch.Plan(kind, None, number, statement or usual, [], ()))


def _contract(game: Game, training: Training, kind: Kind) -> Contract:
    """A death or a withdrawal closes one, so another is then drawn up."""
    target = game.need(Agent, training.targets[kind])
    if found := next((c for c in launch.approved(game, kind) if c.target == target.id), None):
        return found
    contract = hiring.draw_up(game, kind, game.need(Agent, training.employer), target, [game.me])
    contract.accepted = list(contract.assassins)
    if kind == "aa":
        contract.reason, contract.evidence = _script().reasons[0].text, _script().evidence
    else:
        contract.purpose = "ransom"
    contracts.give_number(game, contract)
    return contract


@step("clandestine.training-move-on")
def _move_on(game: Game) -> None:
    training = game.one(Training)
    training.lesson, training.tries = "ka" if training.lesson == "aa" else "over", 0
    _go_on(game)


def _ask_for_ransom(game: Game, training: Training, held: Captivity) -> None:
    hours = ClandestineTables.of(game).clocks.captivity_hours
    text = (
        f"{_script().ransom}\n\nYou may hold a captive for {hours} hours, and never kill one. A "
        "player in his place could demand a Release Match, and fight you for his freedom."
    )
    choices = [
        Choice(f"Demand {gold:,} gp", _demand.of(held.id, gold), "primary", closes=False)
        for gold in _RANSOMS
    ]
    choices.append(Choice("Let him go", _let_go.of(held.id)))
    _ask(game, training, "Lesson 3 of 3: the ransom", text, choices)


@step("clandestine.training-demand")
def _demand(game: Game, captivity_id: str, gold: int) -> None:
    ransom.say(game, game.need(Captivity, captivity_id), _script().demand, gold)


@step("clandestine.training-let-go")
def _let_go(game: Game, captivity_id: str) -> None:
    held = game.need(Captivity, captivity_id)
    captives.free(game, held, f"{game.name_of(held.captive)} is released.")


def _graduate(game: Game, training: Training) -> None:
    sheet = sheet_of(game, training.trainee)
    text = (
        f"{_script().verdicts[training.fulfilled]}\n\n"
        "The real game is played among people, in a server's role-play channels, with one of them "
        "as the Minister. Start one there with `/campaign create ruleset:clandestine`.\n"
        f"-# {training.fulfilled} of 2 contracts fulfilled · {sheet.xp:,} XP · {sheet.gold:,} gp"
    )
    prompts.close_about(game, training)
    without_gm.finish(game)
    again = Button("Play again", play_screen.SOLO.of(game.rules.key), "primary")
    game.announce(Notice(text, "Your training is over", controls=[again]))

"""An attempt in progress: its card in the room, its questions, and its transcript."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from bot.api import GM, QUOTE, Agent, Choice, Game, Notice, Prompt, Question, declare, one_line
from bot.api import casebook, plain, prompts, quote, series, shorten, step, unsigned
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Attempt, Over, Transcript
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.rolls import dice, enhancers
from bot.rules.clandestine.rolls.dice import STANDARD, ForumDice
from bot.rules.clandestine.sheet import SEALED_QUESTION, sheet_of, tell_each
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables, away_time

FORCE_ENDING = declare("clandestine.decide")
LONGEST_STATEMENT = 1000
STATEMENT = Question(
    "statement",
    "What do you do?",
    "Everyone in the attempt's room will read this, under your character's name",
    long=True,
    limit=LONGEST_STATEMENT,
)
_CARD_LINES, _CARD_ROOM = 10, 3000
_OVER = "It is over."


def title(game: Game, attempt: Attempt) -> str:
    name = game.name_of(attempt.target)
    if attempt.captivity_id:
        return f"Release Match for {name}"
    return f"{'Mock ' if attempt.is_mock else ''}{attempt.kind.upper()} on {name}"


def match_name(attempt: Attempt) -> str:
    if attempt.kind == "aa":
        return "Mock death match" if attempt.is_mock else "Death match"
    return "Release Match" if attempt.captivity_id else "Sequestor Match"


def note(game: Game, attempt: Attempt, text: str, working: str = "") -> str:
    """What happened, with its arithmetic in small print."""
    transcripts.write(game, attempt.id, f"{text} {working}".strip(), at=game.real_now)
    line = plain(text) + (working and f"\n-# {working}")
    _put_on_card(attempt, line)
    return line


def statement(game: Game) -> str:
    """What they wrote in the form, if they chose to narrate."""
    return game.sign(game.filled.text(STATEMENT.key))


def narrate(game: Game, attempt: Attempt, speaker: str, statement: str) -> None:
    if statement.strip():
        transcripts.write(game, attempt.id, statement, speaker, game.real_now)
        _put_on_card(attempt, quote(f"**{game.name_of(speaker)}:** {one_line(statement)}"))


def roll_standard(game: Game, needed: int) -> tuple[bool, str]:
    """2d20, for perception or to flee."""
    faces = game.dice.pool(*STANDARD)
    scored = dice.hits(ClandestineTables.of(game), faces)
    working = f"{dice.shown(STANDARD, faces)} → {dice.working(scored)} (needs {needed})"
    return scored >= needed, working


def roll_blow(
    game: Game, attempt: Attempt, rolled: ForumDice, roller: str, *opponents: str
) -> tuple[list[int], int, str]:
    """The faces, the hits dealt, and the arithmetic."""
    own = attempt.enhancer(roller)
    theirs = max(map(attempt.enhancer, opponents), key=lambda enhancer: enhancer.blocks)
    rolled = rolled.enhanced(own)
    faces = game.dice.pool(*rolled)
    scored = dice.hits(ClandestineTables.of(game), faces)
    working = f"{dice.shown(rolled, faces)} → {dice.working(scored, own, theirs)}"
    return faces, dice.damage(scored, own, theirs), working


def arm(game: Game, attempt: Attempt, defender: str) -> None:
    """One enhancer a side: the defender's, and that of the first assassin who has one ready."""
    for side in (attempt.assassins, [defender]):
        bearer = next((each for each in side if enhancers.ready_one(game, each)), "")
        ready = enhancers.ready_one(game, bearer) if bearer else None
        if ready and not any(each in attempt.enhancers for each in side):
            name, attempt.enhancers[bearer] = ready
            attempt.concealed[bearer] = name
            if _is_known(attempt, bearer):
                show_enhancer(game, attempt, bearer)


def show_enhancer(game: Game, attempt: Attempt, bearer: str) -> None:
    """Not before its bearer is known, whom it would give away."""
    if name := attempt.concealed.pop(bearer, ""):
        note(game, attempt, f"{game.name_of(bearer)} uses {name}: {attempt.enhancer(bearer)}.")


def card(game: Game, attempt: Attempt, footer: str) -> Notice:
    """A match has a card of its own, below whatever was said before it."""
    story = "\n".join(f"{line}\n" if line.startswith(QUOTE) else line for line in attempt.recent)
    text = f"{story.strip()}\n\n{footer}"
    match = attempt.match
    if match is None:
        return Notice(text, title(game, attempt), card=attempt.id)
    return Notice(
        text,
        f"{match_name(attempt)}: {game.names_of(attempt.assassins)} against "
        f"{game.name_of(match.defender)}",
        fields=[
            (game.names_of(match.attackers or attempt.assassins), f"**{match.attack}**"),
            (game.name_of(match.defender), f"**{match.defence}**"),
        ],
        card=f"{attempt.id}:match",
    )


def show(game: Game, attempt: Attempt, footer: str) -> None:
    game.announce(card(game, attempt, footer), attempt.room_id)


def turn_time(game: Game) -> timedelta:
    return timedelta(minutes=game.one(ClandestineSettings).turn_minutes)


def overrules(attempt: Attempt) -> list[Choice]:
    """The endings that the Minister may force from the desk."""
    attack, defence = (FORCE_ENDING.of(attempt.id, side) for side in (True, False))
    if attempt.match:
        wins = [Choice("The attack wins", attack), Choice("The defence wins", defence)]
    else:
        wins = [Choice("The attempt succeeds", attack)]
    return [*wins, Choice("Call it off", stop.of(attempt.id))]


def ask(
    game: Game,
    attempt: Attempt,
    subject: str,
    text: str,
    choices: Sequence[Choice],
    striker: str = "",
    default: Choice | None = None,
    within: timedelta | None = None,
    forced_rolls: Sequence[Choice] = (),
) -> None:
    """Ask the defender or a striker by DM, while the room's card says whom it waits for."""
    agent_id = striker or attempt.defender
    unseen = not _is_known(attempt, agent_id)
    is_there = game.need(Agent, agent_id).in_play
    room = [] if game.campaign.solo else [("Room", f"<#{attempt.room_id}>")]
    notice = Notice(text, f"{title(game, attempt)}: {subject}", room)
    prompt = prompts.ask(
        game,
        [agent_id],
        replace(notice, cover=SEALED_QUESTION if unseen else ""),
        choices,
        within=(within or turn_time(game)) if is_there else timedelta(),
        on_timeout=(default or choices[0]).call,
        overrules=[*forced_rolls, *overrules(attempt)],
        about=attempt,
        # Everyone can see who is away, so a shorter deadline on the card would name them.
        if_away=None if unseen else away_time(game),
    )
    _show_wait(game, attempt, prompt)
    game.skip_log()


def show_new_deadline(game: Game, prompt: Prompt) -> None:
    for attempt in game.all(Attempt, lambda each: not (each.match or each.awaited)):
        if prompt in prompts.about(game, attempt):
            _show_wait(game, attempt, prompt)


def _show_wait(game: Game, attempt: Attempt, prompt: Prompt) -> None:
    (agent_id,), timer = prompt.who, prompts.deadline_of(game, prompt)
    is_known = agent_id != GM and _is_known(attempt, agent_id)  # see `await_nobody`
    who = f"**{game.name_of(agent_id)}**" if is_known else "someone unseen"
    until = f", until {game.when(timer.due)}" if timer else ""
    how = "" if game.campaign.solo else f", who has a DM{until}"
    show(game, attempt, f"Waiting for {who}{how}.")


def under_way_by(game: Game, agent_id: str) -> Attempt | None:
    """The one that they have begun or joined as an assassin."""
    return game.first(
        Attempt,
        lambda a: agent_id in a.assassins and agent_id in a.engaged and agent_id not in a.awaited,
    )


def finish(game: Game, attempt: Attempt, outcome: str, more: str = "") -> None:
    """Send the transcript. Nothing in it comes from the contract but the number."""
    game.remove(attempt, _OVER)
    show(game, attempt, f"**{plain(outcome)}**")
    heading = [f"Target: {_billing(game, attempt.target)}"]
    heading += [f"Bodyguard: {_billing(game, attempt.guard)}"] if attempt.guard else []
    heading += [
        f"Assassin: {_billing(game, each)}, registration {sheet_of(game, each).registration}"
        if each in attempt.known
        else "Assassin: unseen"
        for each in attempt.assassins
    ]
    defence = filter(None, (attempt.target, attempt.first_guard, attempt.guard))
    transcript = Transcript(
        id=attempt.id,
        title=title(game, attempt),
        number=attempt.number,
        at=game.real_now,
        heading=heading,
        outcome=outcome,
        readers=list(dict.fromkeys([*defence, *attempt.assassins])),
    )
    transcripts.publish(game, transcript, more)
    _file_attackers(game, attempt, outcome)
    game.emit(Over())


def _file_attackers(game: Game, attempt: Attempt, outcome: str) -> None:
    """In the casebooks of those who were attacked, with only the names that they learned."""
    names = [game.name_of(each) for each in attempt.assassins if each in attempt.known]
    if names and not (attempt.is_mock or attempt.captivity_id):
        found = f"{series(names)} came for {game.name_of(attempt.target)}"
        for each in filter(None, dict.fromkeys([attempt.target, attempt.first_guard])):
            source = f"Contract {attempt.number}"
            casebook.learn(game, game.need(Agent, each), found, plain(outcome), source, names)


def call_off(game: Game, attempt: Attempt, why: str) -> None:
    if not attempt.awaited:
        finish(game, attempt, f"Called off: {why}.")
        return
    game.remove(attempt, _OVER)
    rooms.keep_private(game, attempt.room_id)
    notice = Notice(f"The attempt never began: {why}.", f"Called off: {title(game, attempt)}")
    ready = [each for each in attempt.assassins if each not in attempt.awaited]
    tell_each(game, attempt.assassins, notice, ready)


@step("clandestine.call-off")
def stop(game: Game, attempt_id: str) -> None:
    call_off(game, game.need(Attempt, attempt_id), "the Minister stopped it")


def call_off_with(game: Game, agent_id: str, *, walked_out: bool = False) -> None:
    """One who walked out is still attacked, and still fights a match that has begun."""
    for attempt in game.all(Attempt, lambda attempt: agent_id in attempt.engaged):
        if walked_out and (attempt.match or agent_id not in attempt.assassins):
            continue
        if _is_known(attempt, agent_id):
            call_off(game, attempt, f"{game.name_of(agent_id)} cannot go on")
        else:
            _drop_unseen(game, attempt, agent_id)


def _drop_unseen(game: Game, attempt: Attempt, agent_id: str) -> None:
    """An attempt that ended just as someone died or left would name them. The room sees nothing."""
    attempt.gone.append(agent_id)
    attempt.statements.pop(agent_id, None)
    for prompt in prompts.about(game, attempt):
        if prompt.who == [agent_id]:
            timer = prompts.deadline_of(game, prompt)
            left = timer.due - game.now if timer else turn_time(game)
            prompts.close(game, prompt.id, "No longer open.")
            _ask_when_to_end(game, attempt, left)


def await_nobody(game: Game, attempt: Attempt) -> None:
    """The striker is gone. The card waits as for any other, and the Minister calls it off."""
    _show_wait(game, attempt, _ask_when_to_end(game, attempt, turn_time(game)))


def _ask_when_to_end(game: Game, attempt: Attempt, within: timedelta) -> Prompt:
    notice = Notice(
        f"{game.names_of(attempt.gone)} cannot strike any more, and was never seen. To call it off "
        "at once could point at them. If you do nothing, I call it off for you at the deadline.",
        f"{title(game, attempt)}: when shall it end?",
        cover=SEALED_QUESTION,
    )
    end = stop.of(attempt.id)
    choices = [Choice("Call it off", end)]
    return prompts.ask(game, [GM], notice, choices, within=within, on_timeout=end, about=attempt)


def _is_known(attempt: Attempt, agent_id: str) -> bool:
    return bool(attempt.awaited) or agent_id not in attempt.assassins or agent_id in attempt.known


def _billing(game: Game, agent_id: str) -> str:
    return f"{game.name_of(agent_id)} ({sheet_of(game, agent_id).figures})"


def _put_on_card(attempt: Attempt, line: str) -> None:
    attempt.recent = [*attempt.recent, shorten(line, 2 * LONGEST_STATEMENT + 50)][-_CARD_LINES:]
    while len(unsigned("".join(attempt.recent))) > _CARD_ROOM:
        del attempt.recent[0]

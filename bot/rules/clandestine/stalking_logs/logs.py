"""Finished stalking logs: which ones a contract can use, and taking them from a file."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Log
from bot.rules.clandestine.sheet import licensed_me
from bot.rules.clandestine.stalking_logs import counting, days
from bot.rules.clandestine.stalking_logs.logfile import Chat
from bot.rules.clandestine.tables import ClandestineTables, zone_of
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.dates import spelled
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import count, echo, series

MOST_MESSAGES = 2000
MOST_UNUSED = 100


@dataclass(frozen=True)
class Upload:
    chat: Chat
    day: str | None
    own_name: str | None
    target_name: str | None
    screen_names: Mapping[int, list[str]]  # what Discord calls each player


def kept_by(game: Game, assassin_id: str) -> list[Log]:
    return game.all(Log, prefix=f"{assassin_id}:")


def usable(game: Game, assassins: list[str], target_id: str) -> list[Log]:
    """As many unused logs as a contract needs, each from its own day, verified ones first."""
    unused = [
        log
        for assassin in assassins
        for log in kept_by(game, assassin)
        if log.target == target_id and not log.contract
    ]
    chosen: list[Log] = []
    for log in sorted(unused, key=lambda log: (not log.verified, log.day)):
        if not any(log.day == other.day or log.repeats(other) for other in chosen):
            chosen.append(log)
    return sorted(chosen[: ClandestineTables.of(game).logs.days], key=lambda log: log.day)


def shortfall(game: Game, target_id: str, target_lines: int, own_lines: int) -> str:
    needed = ClandestineTables.of(game).logs
    gaps = (
        (needed.target_lines - target_lines, game.name_of(target_id)),
        (needed.assassin_lines - own_lines, "you"),
    )
    return series(f"{count(gap, 'more line')} by {who}" for gap, who in gaps if gap > 0)


def progress(game: Game, assassins: list[str], target_id: str) -> str:
    found, needed = usable(game, assassins, target_id), ClandestineTables.of(game).logs.days
    lines = [f"{len(found)} of {count(needed, 'day')} logged."]
    if len(found) < needed:
        lines[0] += f" Still missing: {count(needed - len(found), 'log')}, each from another day."
    return "\n".join([*lines, *(f"• {summary(game, log)}" for log in found)])


def summary(game: Game, log: Log) -> str:
    return (
        f"{spelled(log.day)}: {game.name_of(log.target)} {log.target_lines} lines, "
        f"{game.name_of(log.assassin)} {log.own_lines} "
        f"({'verified' if log.verified else 'uploaded, unverified'})"
    )


def as_file(game: Game, log: Log) -> File:
    name = f"log-{log.day}{'' if log.verified else '-unverified'}"
    return transcripts.as_file(game, name, ["Stalking log", summary(game, log)], log.book)


def obstacle(game: Game, log: Log) -> str:
    """Why this log cannot be kept. Only the assassin's own logs are looked at."""
    if missing := shortfall(game, log.target, log.target_lines, log.own_lines):
        return f"It needs {missing}."
    earlier = kept_by(game, log.assassin)
    if twin := next((other for other in earlier if log.repeats(other)), None):
        return f"It repeats your log of {spelled(twin.day)}, and no log counts twice."
    if not log.verified and sum(not other.contract for other in earlier) >= MOST_UNUSED:
        return f"You have {MOST_UNUSED} unused logs, the most that I keep."
    return ""


def keep(game: Game, log: Log) -> Notice:
    same_day = any(
        (other.target, other.day, other.contract) == (log.target, log.day, "")
        for other in kept_by(game, log.assassin)
    )
    log.id = f"{log.assassin}:{log.book}"
    game.add(log)
    text = progress(game, [log.assassin], log.target)
    if same_day:
        text += f"\n\nYou already had a log of {spelled(log.day)}: a contract counts one a day."
    return Notice(text, title=f"Your log of {game.name_of(log.target)} is kept")


def upload(game: Game, target: Agent, given: Upload) -> Notice:
    me, chat = licensed_me(game), given.chat
    if len(chat.messages) > MOST_MESSAGES:
        raise Refusal(f"A log holds {MOST_MESSAGES:,} messages at most. Upload one day's scene.")
    speakers = _speakers(game, given, target)
    said = [
        (speakers[fold(message.name)], "\n".join(message.lines))
        for message in chat.messages
        if fold(message.name) in speakers
    ]
    for agent, option in ((target, "target_name"), (me, "own_name")):
        if all(speaker != agent.id for speaker, _ in said):
            found = list(dict.fromkeys(echo(message.name) for message in chat.messages))[:10]
            raise Refusal(
                f"{agent.codename} never speaks in that file. I found {series(found)}. "
                f"If one of those is {agent.codename}, put it in the `{option}` option."
            )
    if not (day := given.day or chat.day):
        raise Refusal("The file gives no date. Say when it was logged, in the `day` option.")
    counted = [(speaker, line) for speaker, text in said for line in counting.counted_lines(text)]
    log = Log(
        book=game.new_id(),
        assassin=me.id,
        target=target.id,
        day=days.read(day, game.real_now.astimezone(zone_of(game)).date()),
        verified=False,
        target_lines=sum(speaker == target.id for speaker, _ in counted),
        own_lines=sum(speaker == me.id for speaker, _ in counted),
        fingerprints=counting.fingerprints(line for _, line in counted),
    )
    if problem := obstacle(game, log):
        raise Refusal(
            f"That log does not count. {problem} I counted {count(log.target_lines, 'line')} by "
            f"{target.codename} and {log.own_lines} by you, leaving out (( )), AFK, BRB, BBL "
            "and dice."
        )
    for speaker, text in said:
        transcripts.write(game, log.book, game.sign(text), speaker)
    return keep(game, log)


def _speakers(game: Game, given: Upload, target: Agent) -> dict[str, str]:
    """Agents' ids by folded name. Nobody else's lines are kept."""
    if given.own_name and fold(given.own_name) == fold(given.target_name or target.codename):
        raise Refusal("You and your target cannot go by the same name in a log.")
    agents = game.roster()
    named = [
        *((name, a) for a in agents for name in given.screen_names.get(a.user_id or 0, ())),
        *((agent.codename, agent) for agent in agents),
        (given.own_name or "", game.me),
        (given.target_name or "", target),
    ]
    return {fold(name): agent.id for name, agent in named if fold(name)}

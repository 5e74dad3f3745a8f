"""What was said and rolled, line by line, and the transcripts that people may read afterwards."""

from collections.abc import Collection, Sequence
from datetime import datetime

from bot.api import GM, File, Game, Menu, Notice, Option, Refusal, button, count, plain, timestamp
from bot.rules.clandestine.models import Line, Transcript
from bot.rules.clandestine.sheet import characters_of, tell_each
from bot.rules.clandestine.tables import zone_of

PAGE = 10


def write(game: Game, book: str, text: str, speaker: str = "", at: datetime | None = None) -> None:
    game.add(Line(id=f"{book}:{game.new_id()}", at=at, speaker=speaker, text=text))


def lines_of(game: Game, book: str) -> list[Line]:
    return game.all(Line, prefix=f"{book}:")


def tear_up(game: Game, book: str) -> None:
    for line in lines_of(game, book):
        game.remove(line)


def saying(who: str, text: str) -> str:
    """People's words are set off by a bar, so that none can pass for a roll."""
    return "\n    | ".join([f"{who} says:", *text.splitlines()])


def as_file(game: Game, name: str, heading: Sequence[str], book: str) -> File:
    zone = zone_of(game)
    rows = [*heading, ""]
    for line in lines_of(game, book):
        time = f"[{line.at.astimezone(zone):%Y-%m-%d %H:%M:%S}] " if line.at else ""
        if line.speaker:
            who = "GM" if line.speaker == GM else game.name_of(line.speaker)
            doubt = " (unconfirmed: by proxy, from an unseen writer)" if line.unconfirmed else ""
            rows.append(saying(time + who + doubt, line.text))
        else:
            rows.append(time + line.text)
    return File.of_text(f"{name}.txt", "\n".join([*rows, ""]))


def publish(
    game: Game, transcript: Transcript, more: str = "", alerted: Collection[str] = ()
) -> None:
    """To everyone in it, and through the mirror to the Minister."""
    game.add(transcript)
    tell_each(game, transcript.readers, _notice(game, transcript, more), alerted)


def listed(game: Game, ids: Sequence[str], total: int, page: int, *, searched: bool) -> Notice:
    """A page of what the index has found for these `readers`."""
    shown = [each for key in ids if (each := game.get(Transcript, key)) and may_read(game, each)]
    if not shown:
        return Notice("None of your transcripts has those words." if searched else "You have none.")
    pages = -(-total // PAGE)
    page = min(page, pages)
    text = "\n".join(
        f"• {timestamp(each.at, 'd')} `{each.number}` **{each.title}**: {plain(each.outcome)}"
        for each in shown
    )
    if pages > 1:
        text += f"\n\nPage {page} of {pages}. The `page` option turns it."
    options = [Option(each.id, f"{each.number}: {each.title}", each.outcome) for each in shown]
    menu = Menu("Download", _download.of(), options)
    return Notice(text, title=count(total, "transcript"), controls=[menu])


@button("clandestine.download")
def _download(game: Game) -> Notice:
    transcript = game.get(Transcript, game.filled.text())
    if transcript is None or not may_read(game, transcript):
        raise Refusal("You have no such transcript.")
    return _notice(game, transcript)


def may_read(game: Game, transcript: Transcript) -> bool:
    selves = readers(game)
    return selves is None or not selves.isdisjoint(transcript.readers)


def readers(game: Game) -> set[str] | None:
    """As whom this person reads; None is all. A player reads as all of theirs, dead or alive."""
    if game.agent is None:
        game.require_gm("read transcripts")
        return None
    own = [] if game.is_gm else characters_of(game, game.cause.user_id)
    return {game.agent.id, *(each.id for each in own)}


def _notice(game: Game, transcript: Transcript, more: str = "") -> Notice:
    heading = [
        transcript.title,
        f"Contract: {transcript.number}",
        *transcript.heading,
        f"Outcome: {transcript.outcome}",
        f"Times are in {zone_of(game).key}.",
    ]
    file = as_file(game, f"{transcript.number}-{transcript.id}", heading, transcript.id)
    return Notice(
        f"{plain(transcript.outcome)}\n{more}".strip(),
        title=f"Transcript: {transcript.title}",
        fields=[("Contract", transcript.number)],
        files=[file],
    )

"""After a successful hack: the personal file at once, and whatever the GM releases later."""

from bot.api import GM, MOST_OPTIONS, Agent, Choice, Entity, Game, Notice, Option, Question, Refusal
from bot.api import Words, one_line, plain, prompts, quote, reading, shorten, step
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import INTELLIGENCE
from bot.rules.crosses.sheet import SpySheet
from bot.rules.crosses.views import files


class Breach(Entity):
    KIND = "crosses-breach"
    TOPIC = "wager"
    hacker: str
    victim: str
    entries: list[Words]


def open_file(game: Game, hacker: Agent, victim: Agent) -> None:
    """The GM is asked even about an empty file, since a quick "nothing" would tell."""
    sheet = game.need(SpySheet, victim.id)
    text = "The hack succeeded. Their sensitive file takes longer: I will DM you what it yields."
    title = f"{victim.codename}'s personal file"
    game.tell(hacker, Notice(text, title, files.personal_file(sheet), cover=INTELLIGENCE))
    entries = [*sheet.sensitive, *([f"Motive: {sheet.motive}"] if sheet.motive else [])]
    if mission := assignments.current(game, victim):
        entries.append(f"Now working on: {mission.question}")
    breach = game.add(Breach(hacker=hacker.id, victim=victim.id, entries=entries))
    options = [Option(str(n), f"{n}. {one_line(entry)}") for n, entry in enumerate(entries, 1)]
    questions = [Question("more", "Anything else they find", required=False, long=True)]
    if len(options) > MOST_OPTIONS:
        questions.insert(0, Question("numbers", "Entries", "Such as 1, 4, 30", required=False))
    elif options:
        which = Question("entries", "Entries", required=False, options=options, most=len(options))
        questions.insert(0, which)
    lines = (f"{n}. {plain(shorten(entry, 120))}" for n, entry in enumerate(entries, 1))
    prompts.ask(
        game,
        [GM],
        Notice(
            "\n".join(lines) or "The file is empty.",
            f"What does {hacker.codename} find in {victim.codename}'s sensitive file?",
        ),
        [
            Choice("Release some", _release.of(breach.id, False), "primary", questions),
            Choice("Release all", _release.of(breach.id, True)),
            Choice("Release nothing", _release.of(breach.id, False)),
        ],
        about=breach,
    )


def drop_all(game: Game, hacker: Agent) -> None:
    for breach in game.all(Breach, lambda breach: breach.hacker == hacker.id):
        game.remove(breach, f"{hacker.codename} is dead, and learns nothing.")


def _picks(game: Game, most: int) -> set[int]:
    """From the menu or, where the file is too long for one, as typed."""
    typed = (
        number for part in reading.items(game.filled.text("numbers")) for number in part.split()
    )
    picks = {
        reading.whole_number(each, "An entry") for each in (*game.filled.picks("entries"), *typed)
    }
    if not all(1 <= each <= most for each in picks):
        raise Refusal(f"The entries are numbered from 1 to {most}.")
    return picks


@step("crosses.release")
def _release(game: Game, breach_id: str, everything: bool) -> Notice:
    breach = game.need(Breach, breach_id)
    game.remove(breach)
    hacker, picks = game.need(Agent, breach.hacker), _picks(game, len(breach.entries))
    if not hacker.in_play:
        return Notice(f"{hacker.codename} is out of play, and learns nothing.")
    found = [entry for n, entry in enumerate(breach.entries, 1) if everything or n in picks]
    found.append(game.sign(game.filled.text("more")))
    text = "\n\n".join(quote(entry) for entry in found if entry)
    title = f"From {game.name_of(breach.victim)}'s sensitive file"
    text = text or "You could recover nothing more."
    game.tell(hacker, Notice(text, title, cover=INTELLIGENCE), sounds=True)
    game.skip_log()
    return Notice(f"Sent to {hacker.codename}.")

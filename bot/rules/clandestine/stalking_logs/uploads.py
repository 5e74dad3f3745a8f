"""Taking logs from a saved chat: one for each of its days, shown before they are kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.api import Agent, Button, File, Game, Notice, Refusal, button, count, fold
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.contracting import submission
from bot.rules.clandestine.models import Draft, Log
from bot.rules.clandestine.sheet import characters_of, licensed_me
from bot.rules.clandestine.stalking_logs import logs, speakers, stakeouts
from bot.rules.clandestine.stalking_logs.logs import Measure
from bot.rules.clandestine.stalking_logs.reckoning import Brief, Reckoning
from bot.rules.clandestine.tables import zone_of

MOST_DRAFTS = 5


@dataclass(frozen=True)
class Upload:
    """What came with the file."""

    target: str | None
    day: str | None = None
    own_name: str | None = None
    target_name: str | None = None
    screen_names: Mapping[int, list[str]] = field(default_factory=dict)  # each player's, in Discord


def brief(game: Game, given: Upload) -> Brief:
    target, me = stakeouts.find_target(game, given.target), game.me
    if given.own_name and fold(given.own_name) == fold(given.target_name or target.codename):
        raise Refusal("You and your target cannot go by the same name in a log.")
    # The dead too, or their lines would pass for those of their player's other character.
    agents = game.all(Agent, lambda agent: game.is_gm or not agent.hidden)
    # Of a player's several characters, an account stands for the one whom this log is about.
    accounts = {each.user_id: each.id for each in (*game.roster(), target, me) if each.user_id}
    screen_names = given.screen_names
    names = {
        **{fold(name): accounts[user] for user in accounts for name in screen_names.get(user, ())},
        **speakers.names_of(game, agents),
        **speakers.names_of(game, game.roster()),
        fold(given.own_name or ""): me.id,
        fold(given.target_name or ""): target.id,
    }
    prefixes = dict[str, dict[str, str]]()
    for user_id in accounts:
        own = characters_of(game, user_id)
        prefixes |= dict.fromkeys((each.id for each in own), speakers.names_of(game, own))
    now = game.real_now.astimezone(zone_of(game))
    measure = Measure.of(game, me.id, target.id)
    return Brief(measure, names, accounts, prefixes, logs.kept_by(game, me.id), now, given.day)


def offer(game: Game, counted: Reckoning) -> Notice:
    me, measure, text = licensed_me(game), counted.brief.measure, counted.report
    if me.id != measure.assassin:
        raise Refusal("You switched characters while I read the file. Send it again.")
    # Records first: each one that has to be fetched makes the rule start again.
    for old in game.all(Draft, prefix=f"{me.id}:")[: 1 - MOST_DRAFTS]:
        _drop(game, old)
        text += f"\nOnly {MOST_DRAFTS} uploads can wait, so this takes the place of your oldest."
    book = game.new_id()
    for log, said in counted.logs:
        log.book = f"{book}:{log.day}"
        transcripts.write(game, log.book, game.sign(said))
    game.add(Draft(id=f"{me.id}:{book}", logs=[log for log, _ in counted.logs]))
    game.topics.add(Log.TOPIC)
    return Notice(
        f"{text}\n\nNothing is kept yet. The file shows each line that counts.",
        title=f"Keep {count(len(counted.logs), 'log')} of {game.name_of(measure.target)}?",
        controls=[
            Button("Keep", _keep.of(book), "success"),
            Button("Discard", _discard.of(book), "danger"),
        ],
        files=[File.of_text("counted.txt", game.sign(counted.counted) + "\n")],
    )


def _draft(game: Game, book: str) -> Draft:
    draft = game.get(Draft, f"{licensed_me(game).id}:{book}")
    if draft is None:
        raise Refusal("That upload is already kept or discarded. `/aa log` shows your logs.")
    return draft


@button("clandestine.keep-upload")
def _keep(game: Game, book: str) -> Notice:
    draft, earlier = _draft(game, book), logs.kept_by(game, game.me.id)
    game.remove(draft)
    measure = Measure.of(game, game.me.id, draft.logs[0].target)
    for added, log in enumerate(draft.logs):
        if problem := measure.obstacle(log, earlier, added):
            raise Refusal(f"That log no longer counts. {problem}")
    kept = logs.keep(game, draft.logs)
    return replace(submission.with_next_step(game, kept, game.me.id, measure.target), in_place=True)


@button("clandestine.discard-upload")
def _discard(game: Game, book: str) -> Notice:
    _drop(game, _draft(game, book))
    return Notice("The upload is discarded.", in_place=True)


def _drop(game: Game, draft: Draft) -> None:
    game.remove(draft)
    transcripts.tear_up(game, draft.id.partition(":")[2])  # each day's book is a part of this one

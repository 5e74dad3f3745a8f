"""Beginning a case: by a GM, by whoever founded a campaign that the bot runs, or alone."""

from typing import Annotated, Literal

from bot.api import ONLY, PREPARATION, Agent, Arg, Dice, Game, Notice, Refusal, button
from bot.api import count, echo, fold, move, on, plain, shown
from bot.rules.crosses.cases import generator, guide, leads, loaded, wording, work
from bot.rules.crosses.cases.generator import MOST_PLAYERS
from bot.rules.crosses.cases.loaded import NEXT, Kept
from bot.rules.crosses.cases.shape import Case, checked
from bot.rules.crosses.happenings import Approved, Moved
from bot.rules.crosses.scenario import starter
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.tables import CrossesSettings

Level = Literal["easy", "fair", "hard"]
FIRST, STARTER = "First case", "The Night Ferry"
SOLO_STARTS = {
    FIRST: "five minutes, and I show you each move.",
    "Easy": "a new mystery, with a lazy rival.",
    "Fair": "witnesses who want paying, and a rival who works.",
    "Hard": "more suspects, and two rivals who will not wait.",
    STARTER: "a longer story, of six missions.",
}
_USUAL_PLAYERS = 5
_LONGEST_SEED = 20  # with its difficulty, it fits `/solo`


def _players(game: Game) -> list[Agent]:
    return [each for each in game.all(Agent) if not each.is_npc and field_sheet(game, each)]


def _made(game: Game, typed: str, level: str | None, players: int) -> Case:
    named, seed = generator.read_seed(typed)
    if typed and not (seed.isascii() and 0 < len(seed) <= _LONGEST_SEED):
        raise Refusal(f"{echo(typed)} is no seed. One has 1 to {_LONGEST_SEED} of a-z and 0-9.")
    # One die, or the campaign's published rolls would be most of the seed.
    seed = seed or generator.new_seed(Dice(f"{game.dice.seed} {game.dice.roll(2**32)}", 0))
    return generator.generate(seed, level or named, min(max(players, 1), MOST_PLAYERS))


@move(
    "handler case",
    by="gm",
    label="A new case",
    rank=9,
    asks=(),
    when=lambda game: not loaded.case(game) or loaded.progress(game).is_over,
)
def make(
    game: Game,
    seed: Annotated[str, Arg(60)] = "",
    difficulty: Level | None = None,
    players: Annotated[int, Arg.between(1, MOST_PLAYERS)] | None = None,
) -> Notice:
    """Make a whole case, to read, change and begin

    seed: Any word; the same one gives the same case
    difficulty: Fair if left out
    players: How many it is for; those who have joined, or else 5, if left out
    """
    joined = len(game.all(Agent, lambda each: each.in_play and not each.is_npc))
    game.add(Kept(id=NEXT, case=_made(game, seed, difficulty, players or joined or _USUAL_PLAYERS)))
    game.topics.add(PREPARATION)
    game.skip_log()
    return guide.show(game, NEXT)


@button(guide.BEGIN)
def _begin_next(game: Game) -> Notice:
    game.require_gm("begin a case")
    case = game.need(Kept, NEXT).case
    shown.check(game, guide.show(game, NEXT), Notice(case.opening))
    _take_up_next(game)
    return guide.show(game)


def _take_up_next(game: Game) -> None:
    kept = game.need(Kept, NEXT)
    game.remove(kept)
    _run(game, kept.case)
    guide.post(game, kept.case)


def _run(game: Game, case: Case) -> None:
    starter.install(game, case, deals=True)
    for agent in _players(game):
        work.deal_soon(game, agent)


@on(Approved)
def _put_to_work(game: Game, approved: Approved) -> None:
    if approved.agent.is_npc:
        return
    if not loaded.case(game) and game.peek_at(Kept, NEXT):
        _take_up_next(game)
    elif loaded.progress(game).deals:
        work.deal_soon(game, approved.agent)


@move("handler starter", by="gm", when=loaded.starter, call="crosses.starter")
def load_starter(game: Game) -> Notice:
    """Load the starter campaign, or read its guide again"""
    case, present = loaded.starter(game), loaded.case(game)
    if case is None:
        raise Refusal("Your tables have no `[starter]` section. Add one with `/campaign tables`.")
    if present and fold(present.title) == fold(case.title):
        starter.follow(game)
        return guide.summary(game, present)
    if game.peek_at(Kept, ONLY) and not loaded.progress(game).is_over:
        game.ask_first("That closes the case that is in play.", "Load it")
    starter.install(game, case, deals=False)
    guide.post(game, case)
    game.skip_log()
    entries = count(len(case.entries), "database entry", "database entries")
    text = f"Ready: {count(len(case.npcs), 'NPC')} and {entries}. Your guide is in the GM channel."
    return Notice(text, plain(case.title))


def _awaits_a_case(game: Game) -> None:
    if not game.campaign.run_by_bot:
        raise Refusal("A GM makes a case with `/handler case`.")
    if loaded.case(game):
        raise Refusal("The case has begun.")
    if not _players(game):
        raise Refusal(
            "Nobody is in the field yet. Each player presses **Join**, and builds an agent."
        )


@move(
    "crosses.start",
    by="lead",
    needs=_awaits_a_case,
    label="Start the case",
    style="primary",
    rank=0,
    shows=lambda _: {"difficulty": "fair"},
)
def start(game: Game, difficulty: Level) -> Notice:
    """Start the case

    difficulty: How hard the rivals work, and how much the witnesses want
    """
    _run(game, _made(game, "", difficulty, len(_players(game))))
    game.skip_log()
    return Notice("The briefings are on their way. Latecomers can still join.", "It has begun")


def solo(game: Game, choice: str, seed: str) -> Notice:
    case: Case | None
    if seed or choice not in (FIRST, STARTER):
        case = _made(game, seed, None if seed else choice.lower(), 1)
    else:
        case = checked(Case(**wording.table("first"))) if choice == FIRST else loaded.starter(game)
    assert case is not None
    ready = wording.table("levels")["ready"]
    chosen = ready[0] if case.lessons else Dice(case.seed or case.title, 0).choice(ready)
    game.add(SpySheet(id=game.me.id, approved=True, **chosen))
    settings = game.one(CrossesSettings)
    settings.mission_hours, settings.attack_cooldown_hours = case.moves, 1
    settings.wager_hours, settings.wager_minutes, settings.offer_hours = 2, 0, 3
    settings.cross_delay_minutes = 0
    starter.install(game, case, deals=True)
    work.deal(game, game.me.id)
    game.emit(Moved())
    text = (
        f"You are **{game.me.codename}**, {chosen['government']} {chosen['profession']}. Your "
        f"case is in your DMs. Each question, search or wager takes one of your {case.moves} "
        "moves, and nothing happens until you make one."
    )
    return Notice(text, plain(case.title), controls=[leads.THE_CASE])

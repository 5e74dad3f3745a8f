"""Rating an encounter, by playing it on copies of the campaign with dice of their own."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import count
from typing import Literal

from bot.rules.features.fights import autopilot, encounters, outcomes
from bot.rules.features.fights.encounters import Encounter
from bot.rules.features.fights.fight import current, of, running
from bot.rules.features.fights.outcomes import Ended
from bot.rules.features.tactics import playing, tactician
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.chance import Dice
from bot.rules.kernel.entities import KINDS
from bot.rules.kernel.game import Cause, Game, Outgoing
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Notice, Slow
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.state import State
from bot.rules.kernel.text import count as counted
from bot.rules.kernel.text import plain
from bot.rules.kernel.timers import Timer

TRIALS = 30
EASY_ABOVE, DEADLY_BELOW = 0.85, 0.55  # shares of wins
_MOST_STEPS = 3000  # of one trial: more than the rounds of a stalemate take
_Rows = list[tuple[str, str, str]]


@dataclass(frozen=True)
class Rating:
    trials: int
    wins: int
    fallen: float  # agents, on average
    rounds: float

    @property
    def verdict(self) -> Literal["easy", "fair", "deadly"]:
        share = self.wins / self.trials
        return "easy" if share > EASY_ABOVE else "deadly" if share < DEADLY_BELOW else "fair"


def copies(game: Game) -> Callable[[str], "Trial"]:
    """Makes the campaign afresh as it stands now, with the dice of any seed."""
    kinds = [
        k for k in KINDS.values() if not (k.IS_RECORD or k.HOUSEKEEPING or k in (Prompt, Timer))
    ]
    rows = [(k.KIND, each.id, each.model_dump_json()) for k in kinds for each in game.peek(k)]
    return partial(Trial, rows, game.rules, game.real_now, game.number)


def rate(
    game: Game, encounter: Encounter, *, with_map: bool = True, trials: int = TRIALS, seed: str = ""
) -> Callable[[], Rating]:
    """Copies the campaign, and returns the long part of the work, to be run off the event loop."""
    encounters.team(game)
    copy = copies(game)
    encounter = encounter.model_copy(deep=True)

    def work() -> Rating:
        played = [copy(f"trial:{seed}:{n}").fight(encounter, with_map) for n in range(trials)]
        return Rating(
            trials,
            sum(ended.winner == "team" for ended, _ in played),
            sum(fallen for _, fallen in played) / trials,
            sum(ended.rounds for ended, _ in played) / trials,
        )

    return work


class Trial(autopilot.Rehearsal):
    """One long action, which says nothing and is never stored."""

    ended: Ended | None = None

    def __init__(self, rows: _Rows, rules: Ruleset, now: datetime, number: int, seed: str) -> None:
        state, ids = State(rows), count()
        state.fetched = {(kind, "") for kind in KINDS}
        super().__init__(
            state,
            rules,
            Cause("Trial"),
            number=number,
            real_now=now,
            dice=Dice(seed, 0),
            new_id=lambda: f"trial{next(ids)}",
        )
        self.campaign.run_by_bot = True

    def fight(self, encounter: Encounter, with_map: bool) -> tuple[Ended, int]:
        """How it ended, and how many agents fell."""
        if current(self):
            of(self).end(self)
        self.ended, team = None, encounters.team(self)
        encounters.begin(self, encounter, with_map=with_map)
        ended = self.play_out()
        agents = (self.need(Agent, each.id) for each in team)
        return ended, sum(not each.in_play or of(self).is_down(self, each) for each in agents)

    def play_out(self) -> Ended:
        for _ in range(_MOST_STEPS):
            if self.ended:
                return self.ended
            self._step()
        return outcomes.of_fight(self, running(self))

    def _step(self) -> None:
        fight = running(self)
        if prompt := self.first(Prompt):
            with self.seen_by(self.get(Agent, prompt.who[0])):
                if prompt.who == [GM] or not playing.answer(self):
                    prompts.expire(self, prompt.id)
        elif players := [a for e in fight.acting if not (a := self.need(Agent, e)).is_npc]:
            with self.seen_by(players[0]):
                playing.play_for_me(self)
        else:
            playing.play(self)

    def emit(self, event: object) -> None:
        """No mission hears of its end."""
        if not isinstance(event, Ended):
            super().emit(event)
        else:
            self.ended = event

    def savepoint(self) -> Callable[[], None]:
        """Too dear here, and the moves of a fight refuse before they change anything."""
        return lambda: None

    def _send(self, new: Outgoing) -> None:
        pass


@move(
    "fight.rate",
    by="gm",
    needs=tactician.needed,
    when=lambda game: not current(game),
    label="Rate an encounter",
    rank=61,
)
def _rate(game: Game, encounter: encounters.Known, with_map: bool = True) -> Slow:
    """Rate an encounter against the team

    encounter: The bot plays both sides, on copies
    """
    work, team = rate(game, encounter, with_map=with_map), len(encounters.team(game))
    return Slow(lambda: _told(encounter.name, team, work(), with_map))


@button(encounters.RATE)
def _rate_named(game: Game, name: str, with_map: bool) -> Slow:
    return _rate(game, name, with_map)


def _told(name: str, team: int, rating: Rating, with_map: bool) -> Notice:
    text = (
        f"Your {counted(team, 'agent')} won **{rating.wins} of {rating.trials}** trial fights, "
        f"with {rating.fallen:.1f} of them down at the end, in about {rating.rounds:.0f} rounds.\n"
        "-# I played both sides, with the agents as they stand now and none of the campaign's "
        "dice. Clever players do better."
    )
    start = encounters.start.button("Start an encounter", "encounter", "auto", with_map=with_map)
    return Notice(text, f"{plain(name)}: {rating.verdict}", controls=[start])

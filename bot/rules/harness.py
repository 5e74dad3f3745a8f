"""Plays a game's rules without Discord or a database, for tests that assert what is so.

table = Harness(RULESET, "Heron", "Owl")
table.act("Heron", lambda game: bribe(game, "Owl", 200))
table.press("Owl", "Take it")
assert table.sheet("Owl").cash == 200
"""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count
from typing import Any, Literal, TypeVar

from bot.rules.features.gm import without_gm
from bot.rules.features.people import roster
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.campaign import GM, Agent, Campaign
from bot.rules.kernel.chance import Dice, fair_draw
from bot.rules.kernel.entities import KINDS, Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game, Outgoing
from bot.rules.kernel.memory import Backlog, Memory, News, Query, Recall
from bot.rules.kernel.notices import Button, Filled, Form, Notice, Reply
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.ruleset import Ruleset
from bot.rules.kernel.state import ONLY, State
from bot.rules.kernel.timers import Timer

T = TypeVar("T")
E = TypeVar("E", bound=Entity)
TABLE, GM_USER = 2, 1
CLOCK = None  # in place of a person


class Harness:
    """People go by codename, or `GM`. An NPC's codename means the GM acting as that NPC."""

    def __init__(
        self,
        rules: Ruleset,
        *codenames: str,
        seed: object = 0,
        signs: bool = False,
        gm: Literal["me", "bot", "solo"] = "me",
    ) -> None:
        """With `signs`, people's words are marked as they are in real play.

        Where the bot runs it, every player leads, and `wait()` lets the bot do what is due.
        """
        campaign = Campaign(
            id=ONLY,
            name="Test",
            ruleset=rules.key,
            guild_id=1,
            table_id=TABLE,
            gms=[GM_USER] if gm == "me" else [],
            run_by_bot=gm != "me",
            solo=gm == "solo",
        )
        self.rules = rules
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.said: list[Outgoing] = []  # by every action so far
        self.last: Game | None = None  # the latest action, even if it was refused
        self._state = State([(Campaign.KIND, ONLY, campaign.model_dump_json())])
        self._state.answer = self._look_up
        self._past: list[tuple[datetime, list[Entity], list[Outgoing]]] = []
        self._seed, self._signs, self._position = str(seed), signs, 0
        self._loaded: deque[int] = deque()
        self._numbers, self._ids, self._users = count(1), count(1), count(10)
        for codename in codenames:
            self.join(codename)

    # Doing

    def act(
        self,
        who: str | None,
        action: Callable[[Game], T],
        answers: Mapping[str, str | Sequence[str]] | None = None,
        **cause: Any,
    ) -> T:
        """Run a rule, with a form's answers if it wants them. A refusal changes nothing."""
        values = {k: [v] if isinstance(v, str) else v for k, v in (answers or {}).items()}
        given = {"filled": Filled(values), "channel_id": TABLE, "signs": self._signs, **cause}
        self._state.fetched = {(kind, "") for kind in KINDS}
        self.last = game = Game(
            self._state,
            self.rules,
            replace(self._cause(who), **given),
            number=next(self._numbers),
            real_now=self.now,
            dice=Dice(self._seed, self._position, self._draw),
            new_id=lambda: f"id{next(self._ids):06}",
        )
        try:
            result = game.play(action)
        except Refusal:
            game.roll_back()
            raise
        finally:
            self._position = game.dice.position
        changes = game.changes()
        self._state.load((change.kind, change.id, change.after) for change in changes)
        added = [self._state.live[c.kind][c.id] for c in changes if c.after and not c.before]
        if game.dropped:  # a new season
            self._past.clear()
        self._past.append((self.now, added, game.outgoing))
        self.said += game.outgoing
        return result

    def join(self, codename: str) -> Agent:
        self.act(CLOCK, roster.join.of(codename).run, user_id=next(self._users), guest=True)
        return self.agent(codename)

    def start_solo(self, choice: str, seed: str = "") -> str:
        """Returns the player's codename."""
        begin = partial(without_gm.begin_solo, choice=choice, seed=seed)
        self.act(CLOCK, begin, user_id=next(self._users), guest=True)
        return self.all(Agent)[0].codename

    def npc(self, codename: str, *, hidden: bool = False) -> Agent:
        return self.act(GM, lambda game: roster.add_npc(game, codename, hidden=hidden))

    def add(self, *entities: Entity) -> None:
        """Set the scene directly. An entity replaces the one with its id."""
        self.act(CLOCK, lambda game: [game.add(entity) for entity in entities])

    def press(self, who: str, label: str, **answers: str | Sequence[str]) -> Reply:
        """Answer a prompt that waits for them, or else press the newest such button."""
        waiting = (each for prompt in self.waiting(who) for each in prompts.buttons(prompt))
        sent = (each for notice in self.seen_by(who)[::-1] for each in notice.controls)
        for control in (*waiting, *sent):
            if isinstance(control, Button) and control.label == label:
                reply = self.act(who, control.call.run)
                return self.fill(who, reply, **answers) if isinstance(reply, Form) else reply
        raise LookupError(f"{who} has no button {label!r}")

    def fill(self, who: str, form: Form, **answers: str | Sequence[str]) -> Reply:
        """Questions left out keep what the form shows."""
        shown: dict[str, str | Sequence[str]] = {
            each.key: each.default or [option.value for option in each.options if option.chosen]
            for each in form.questions
        }
        return self.act(who, form.call.run, shown | answers)

    def load_dice(self, *faces: int) -> None:
        self._loaded.extend(faces)

    def wait(self, **span: float) -> None:
        """Let time pass, as for `timedelta`. Timers fire on the way."""
        until = self.now + timedelta(**span)
        while (due := self._next_due()) and due <= until:
            self.run_clock()
        self.now = until

    def run_clock(self) -> None:
        """Go to the next timer, if there is one, and fire it."""
        if due := self._next_due():
            self.now = max(self.now, due)
            self.act(CLOCK, lambda game: (timer := timers.take_due(game)) and timer.call.run(game))

    # Looking

    def all(self, kind: type[E]) -> list[E]:
        """Oldest first. Change them only in an action."""
        return sorted(self._state.live[kind.KIND].values(), key=lambda entity: entity.order)

    def get(self, kind: type[E], entity_id: str = ONLY) -> E | None:
        found: E | None = self._state.live[kind.KIND].get(entity_id)
        return found

    def agent(self, codename: str) -> Agent:
        return next(agent for agent in self.all(Agent) if agent.codename == codename)

    def sheet(self, codename: str) -> Any:
        agent_id = self.agent(codename).id
        return self.get(self.rules.sheet, agent_id) or self.rules.sheet(id=agent_id)

    def waiting(self, who: str) -> list[Prompt]:
        """The prompts that wait for them, newest first."""
        actor_id = GM if who == GM else self.agent(who).id
        return [prompt for prompt in self.all(Prompt)[::-1] if actor_id in prompt.who]

    def seen_by(self, who: str) -> list[Notice]:
        """All that was sent to them or to a room. The GM sees everything."""
        agent_id = None if who == GM else self.agent(who).id
        return _notices(
            out
            for out in self.said
            if who == GM or out.audience == "channel" or (out.agent and out.agent.id == agent_id)
        )

    def public(self) -> list[Notice]:
        return _notices(out for out in self.said if out.audience == "channel")

    def _look_up(self, query: Query[Any]) -> Any:
        if not isinstance(query, Recall | News):
            return Backlog()
        found = []
        for at, added, said in self._past[::-1]:
            told = _notices(out for out in said if out.agent and out.agent.id == query.agent_id)
            if isinstance(query, Recall):
                found += query.among(at, added, told if query.user_id else ())
            else:
                public = _notices(out for out in said if out.audience == "channel")
                found += [Memory(at, told=each) for each in [*told, *public][::-1]]
        return found[: query.most]

    def _cause(self, who: str | None) -> Cause:
        if who is CLOCK or who == GM:
            return Cause("Test", user_id=GM_USER if who else None)
        agent = self.agent(who)
        acting_as = agent.id if agent.is_npc else ""
        return Cause("Test", user_id=agent.user_id or GM_USER, acting_as=acting_as)

    def _draw(self, seed: str, position: int, sides: int) -> int:
        face = self._loaded.popleft() if self._loaded else fair_draw(seed, position, sides)
        if face > sides:
            raise ValueError(f"a d{sides} cannot roll {face}")
        return face

    def _next_due(self) -> datetime | None:
        (campaign,) = self.all(Campaign)
        in_play = (timer.due for timer in self.all(Timer))
        return timers.next_alarm(campaign, in_play, self.all(timers.Appointment))


def _notices(said: Iterable[Outgoing]) -> list[Notice]:
    return [out.notice for out in said]

"""An action: a chain of rolls and consequences, told on one card that grows as it goes.

Each link is a stage. A stage may say something, throw checks, queue more stages, or ask someone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Concatenate, Generic, ParamSpec

from pydantic import Field

from bot.api import GM, Agent, Call, Choice, Entity, Game, Model, Notice, Refusal, Room, Words
from bot.api import calls, plain, sight, step, tracker
from bot.rules.spycraft.gear.items import Item
from bot.rules.spycraft.models import CHECK
from bot.rules.spycraft.rolls.checks import Check, added
from bot.rules.spycraft.rolls.pools import holder
from bot.rules.spycraft.values import capital

P = ParamSpec("P")
MOST_OPEN = 12  # for one agent
SMALL = "-# "


class Tap(Model):
    """A press that spent a die."""

    by: str
    label: str
    line: int  # of the card: each later roll has a higher one
    at: datetime


class Action(Entity):
    """It has no TOPIC, since each one states its own in `logged_as`."""

    KIND = "spycraft-action"
    owner: str  # an agent's id, or GM
    job: str = ""  # an agent has one open action of each job
    title: Words = ""
    attempt: str = ""  # its key, if it decides an approach of a mission
    subject: Words = ""  # what legwork looks into
    public: bool = False  # at the table
    thread_id: int | None = None  # or in this thread of it, or this private room
    viewers: list[str] = Field(default_factory=list)  # the players who see it by DM otherwise
    gm_stands_in: bool = False  # a GM began it for a player, and may answer for them
    lines: list[Words] = Field(default_factory=list)
    gm_lines: list[Words] = Field(default_factory=list)
    checks: list[Check] = Field(default_factory=list)  # the last thrown; two are opposed
    called: bool = False  # by the GM: each check stands alone, and all decide on dice at once
    opposed: bool = False  # in a called check: by the first of them
    accepted: bool = False  # in advance: its owner is offered no dice
    pierces: bool = False  # armor stops none of its damage
    settled: bool = True
    queue: list[Call] = Field(default_factory=list)
    afterwards: list[Call] = Field(default_factory=list)  # steps for once its card is finished
    if_called_off: Call | None = None  # a stage that puts things back
    item: Item | None = None  # the gear that it is about
    logged_as: str = CHECK  # its topic in the GM's log and the debrief
    unposted: bool = False  # its card's first message can notify, and an edit cannot
    with_gm: bool = False  # it waits for an answer in the GM channel
    last_tap: Tap | None = None

    @property
    def check(self) -> Check:
        return self.checks[0]

    @property
    def sides(self) -> list[Check]:
        """The two checks that oppose each other, if it is such a pair."""
        return self.checks if len(self.checks) == 2 and not self.called else []

    @property
    def secret(self) -> bool:
        return not (self.public or self.viewers)

    @property
    def cover(self) -> str:
        """What a player's lock screen shows of it."""
        return "" if self.public else "A private roll"

    def seen_by(self, game: Game, holder_id: str) -> bool:
        if holder_id == GM or holder_id in self.viewers:
            return True
        room = game.peek_at(Room, str(self.thread_id)) if self.thread_id else None
        if room and room.readers is not None:
            return self.public and game.need(Agent, holder_id).user_id in room.readers
        # Who reads a private room is known only after the first deed in it.
        is_unknown = not room and self.thread_id and self.thread_id == game.cause.private_room
        return self.public and (not is_unknown or holder_id == self.owner)

    def name(self, game: Game, agent_id: str) -> str:
        agent = game.get(Agent, agent_id)
        if agent and not self.secret:
            return tracker.public_name(game, agent)
        return game.name_of(agent_id)

    def say(self, line: str, *, gm: str | None = None) -> None:
        """`gm` is what the GM reads in its place."""
        self.lines += [line] if line else []
        self.gm_lines.append(line if gm is None else gm)

    def then(self, *stages: Call) -> None:
        """These come next, before whatever was already queued."""
        self.queue[:0] = stages

    def throw(self, *checks: Check, then: Call | None = None) -> None:
        """They are rolled, boosted and activated. Then the stage finds them in `checks`."""
        self.checks, self.settled = list(checks), False
        self.then(*filter(None, [then]))


@dataclass(frozen=True)
class Ask:
    """A stage's question. Its calls are stages too, and the action waits for one of them."""

    who: Sequence[str]  # players' ids, or GM
    text: str
    choices: Sequence[Choice]
    otherwise: Call
    aside: str = ""  # the title under which it is asked in private, away from the card
    quick: bool = False  # a matter of action dice
    together: bool = False  # it stays open until each of them has answered
    verdict: bool = False  # the owner's request, which the GM may turn down


@dataclass(frozen=True)
class Stage(Generic[P]):
    name: str

    def of(self, *args: P.args, **kwargs: P.kwargs) -> Call:
        return calls.STEPS[self.name].of(*args, **kwargs)


def stage(name: str) -> Callable[[Callable[Concatenate[Game, Action, P], Ask | None]], Stage[P]]:
    """Like `step`, for a function that also takes its action. The name is stored."""

    def register(function: Callable[Concatenate[Game, Action, P], Ask | None]) -> Stage[P]:
        untyped: Any = function
        step(f"spycraft.{name}")(untyped)
        return Stage(f"spycraft.{name}")

    return register


def perform(game: Game, action: Action, call: Call) -> Ask | None:
    question: Ask | None = calls.STEPS[call.name](game, action, *call.args)
    return question


def begin(
    game: Game,
    what: str,
    *others: Agent,
    public: bool | None = None,
    secret: bool = False,
    job: str = "",
    topic: str = CHECK,
) -> Action:
    """Unless told otherwise, it is public when begun at the table by someone who is not hidden."""
    owner = game.agent
    action = Action(owner=game.actor_id, job=job, logged_as=topic, unposted=True)
    own = game.all(Action, lambda each: each.owner == action.owner)
    if job and any(each.job == job for each in own):
        raise Refusal(f"Your last {job} still waits for an answer, from you or the GM.")
    if len(own) >= MOST_OPEN:
        raise Refusal(f"You have {MOST_OPEN} rolls open. Settle some of them first.")
    if public is None:
        public = is_at_the_table(game) and not (owner and owner.hidden)
    if game.table_id != game.campaign.table_id:
        action.thread_id = game.table_id
    action.public = public and not secret
    if not (public or secret):
        action.viewers = [each.id for each in (owner, *others) if each and not each.is_npc]
    action.gm_stands_in = game.is_gm and bool(owner and not owner.is_npc)
    action.title = f"{action.name(game, owner.id)}: {what}" if owner else what
    return game.add(action)


def is_at_the_table(game: Game) -> bool:
    """Or in a thread of it."""
    return game.campaign.table_id in (game.cause.channel_id, game.cause.parent_id)


def describe(game: Game, action: Action, check: Check, *, for_gm: bool) -> str:
    """What happened, and its arithmetic in small print.

    Players see their own arithmetic, an NPC's total, and no secret DC.
    """
    name = game.name_of(check.roller) if for_gm else action.name(game, check.roller)
    shown = for_gm or holder(game, check.roller) != GM
    shooter = None if shown or check.kind != "attack" else game.get(Agent, check.roller)
    if shooter and not sight.is_in_sight(game, shooter):
        # Its total counts the range, and so tells where they stand.
        return f"**{name}** · {check.label} → **{check.verdict() or 'rolled'}**"
    name, story, needed = capital(plain(check.machine)) or name, check.story(), ""
    line = f"{SMALL}{check.label}{check.ranges() if shown else ''}: "
    line += f"{check.working() if shown else ''}**{check.total}**"
    if check.dc is not None and (for_gm or not check.dc_secret):
        needed = f", needed {check.dc}"
        against = "Defense" if check.kind == "attack" and check.dc_secret else "DC"
        line += f" vs {against} {check.dc}"
        if check.dc_parts:
            bare = check.dc - sum(amount for _, amount in check.dc_parts)
            line += f" ({' '.join([str(bare), *added(check.dc_parts)])})"
    line += ", with a wall in the way" if for_gm and check.blocked else ""
    line += f" → **{check.verdict()}**" if check.verdict() else ""
    if not story:
        return f"**{name} rolled {check.total}.**\n{line}"
    if check.kind == "damage":
        return f"**{name} {story}.**" + (f"\n{line}" if shown or check.verdict() else "")
    story = f"went for {check.target} and {story}" if check.target else story
    return f"**{name} {story}.** {check.total}{needed}.\n{line}"


def card(game: Game, action: Action, *, for_gm: bool = False, footer: str = "") -> Notice:
    lines = list(action.gm_lines if for_gm else action.lines)
    if not action.settled:
        rolled = (check for check in action.checks if check.faces)
        lines += [describe(game, action, check, for_gm=for_gm) for check in rolled]
    text = "\n\n".join(filter(None, ["\n".join(lines), footer]))
    return Notice(text, action.title, card=action.id, cover="" if for_gm else action.cover)

"""Who holds which handout, and how one changes hands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from bot.rules.features.handouts.models import Copy, Handout, Passage, Way
from bot.rules.features.mail import writing
from bot.rules.kernel.arguments import Arg
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Enclosure, Mail
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.reading import fold, pick
from bot.rules.kernel.text import plain

__all__ = [
    "hand_out", "handout_of", "held_by", "intercept", "move", "set_aside", "shown", "thing_called",
]  # fmt: skip
T = TypeVar("T")
_ORIGINS = {"tap": "Intercepted, from {}", "mole": "Read unseen, from {}", "theft": "Taken from {}"}


def held_by(game: Game, agent_id: str) -> dict[str, Copy]:
    """Their folder, by title. A second with the same title is numbered."""
    copies = game.all(Copy, lambda copy: copy.holder == agent_id)
    return _labelled((handout_of(game, copy).title, copy) for copy in copies)


def every(game: Game) -> dict[str, Handout]:
    """The GM's list, forgeries included."""
    return _labelled(
        (f"{each.title} (forged)" if each.forger else each.title, each)
        for each in game.all(Handout)
    )


def find(game: Game, title: str) -> Handout:
    game.require_gm("do that with a handout")
    handouts = every(game)
    return handouts[pick(title, handouts, "handout")]


def own_copy(game: Game, title: str) -> Copy:
    """From the folder of whoever acts. A GM's NPC can take any handout from the GM."""
    me = game.me
    mine = held_by(game, me.id)
    if game.is_gm and me.is_npc and fold(title) not in map(fold, mine):
        handout = find(game, title)
        hand_out(game, handout, [me])
        return next(c for c in held_by(game, me.id).values() if _is_alike(game, c, handout))
    return mine[pick(title, mine, "handout in your folder")]


def still_held(game: Game, copy_id: str) -> Copy:
    me, copy = game.me, game.get(Copy, copy_id)
    if copy is None or copy.holder != me.id:
        raise Refusal("That is no longer in your folder.")
    return copy


def thing_called(game: Game, agent_id: str, title: str) -> Copy | None:
    """Their unique handout of that title, if they hold one."""
    things = game.all(Copy, lambda copy: copy.holder == agent_id and copy.unique)
    return next((c for c in things if fold(handout_of(game, c).title) == fold(title)), None)


def handout_of(game: Game, copy: Copy) -> Handout:
    return game.need(Handout, copy.handout_id)


def giver(game: Game, copy: Copy) -> str:
    """As its holder knows it: a dead drop names nobody."""
    if copy.way == "drop":
        return "A dead drop"
    return "The GM" if copy.source == GM else game.name_of(copy.source)


def origin(game: Game, copy: Copy) -> str:
    """A forgery came as a gift."""
    if copy.way == "drop" or copy.source == GM:
        return "From a dead drop" if copy.way == "drop" else "From the GM"
    return _ORIGINS.get(copy.way, "From {}").format(game.name_of(copy.source))


def hand_out(
    game: Game, handout: Handout, agents: Sequence[Agent], *, is_public: bool = False
) -> None:
    """From the GM, who can take a unique one from wherever it is. The caller tells them."""
    if handout.unique:
        check_holders(handout, is_one=len(agents) == 1 and not is_public)
        for thing in game.all(Copy, lambda copy: copy.handout_id == handout.id and copy.unique):
            take_away(game, thing, tell=thing.holder != agents[0].id)
    for agent in agents:
        acquire(game, handout, GM, agent.id, "gift", unique=handout.unique)


def check_holders(handout: Handout, *, is_one: bool) -> None:
    if handout.unique and not is_one:
        raise Refusal(f"{plain(handout.title)} is unique, so it goes to one agent.")


def take_away(game: Game, copy: Copy, *, tell: bool = True) -> None:
    if tell and (holder := game.get(Agent, copy.holder)):
        title = plain((handout := handout_of(game, copy)).title)
        _note_passage(game, handout, holder.id, GM, "taking")
        game.tell(holder, Notice(f"By the GM's ruling, {title} is no longer in your folder."))
    game.remove(copy)


def set_aside(game: Game, copy: Copy) -> Copy:
    """For a dead drop or an escrow. Its holder keeps their own, unless it is unique."""
    if copy.unique:
        game.remove(copy)
    return game.add(
        Copy(handout_id=copy.handout_id, holder="", unique=copy.unique, left_by=copy.holder)
    )


def move(game: Game, copy: Copy, agent: Agent, way: Way) -> Notice:
    """To a new holder, from a folder or from where it was set aside. Returns what to show them."""
    handout = handout_of(game, copy)
    if copy.unique or not copy.holder:
        game.remove(copy)
    acquire(game, handout, copy.holder or copy.left_by, agent.id, way, unique=copy.unique)
    return shown(handout, copy.unique)


def shown(handout: Handout, unique: bool | None = None) -> Notice:
    return writing.enclosing(
        Notice(), enclosure(handout, handout.unique if unique is None else unique)
    )


def intercept(game: Game, sent: Mail, agent: Agent) -> None:
    """Whoever taps a mail gets a copy of its handout, and never the thing itself."""
    if sent.enclosed:
        handout = game.need(Handout, sent.enclosed.id)
        if not (handout.forger == sent.sender and game.is_blocked_by(agent)):  # it would be blank
            acquire(game, handout, sent.sender, agent.id, "tap")


def acquire(
    game: Game, handout: Handout, source: str, target: str, way: Way, *, unique: bool = False
) -> None:
    """A copy that reads like one they have is not kept twice, whichever of them is forged."""
    held = game.all(Copy, lambda copy: copy.holder == target)
    alike = [copy for copy in held if _is_alike(game, copy, handout)]
    if unique or not alike:
        for plain_copy in (copy for copy in alike if not copy.unique):
            game.remove(plain_copy)
        game.add(Copy(handout_id=handout.id, holder=target, unique=unique, way=way, source=source))
    if source != target:
        _note_passage(game, handout, source, target, way)


def _note_passage(game: Game, handout: Handout, source: str, target: str, way: Way) -> None:
    key, at = f"{handout.original_id}-{game.new_id()}", game.real_now
    game.add(Passage(id=key, handout_id=handout.id, source=source, target=target, way=way, at=at))


def enclosure(handout: Handout, unique: bool) -> Enclosure:
    """A file's own name and description would tell a forger's from the GM's."""
    files = [
        replace(file, name=writing.nameless(file.name, "handout"), description="")
        for file in handout.files
    ]
    return Enclosure(
        id=handout.id, title=handout.title, text=handout.text, files=files, unique=unique
    )


def _is_alike(game: Game, copy: Copy, handout: Handout) -> bool:
    def look(each: Handout) -> tuple[str, ...]:
        return unsigned(each.title), unsigned(each.text), *(file.digest for file in each.files)

    return look(handout_of(game, copy)) == look(handout)


def _labelled(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    seen: Counter[str] = Counter()
    for title, each in sorted(pairs, key=lambda pair: fold(pair[0])):
        label = title
        while seen[fold(label)]:
            seen[fold(title)] += 1
            label = f"{title} ({seen[fold(title)]})"
        seen[fold(label)] += 1
        found[label] = each
    return found


def titles(game: Game) -> list[str]:
    mine = held_by(game, game.agent.id) if game.agent else {}
    return list({**mine, **(every(game) if game.is_gm else {})})


Title = Annotated[str, Arg(suggest=titles)]
Titled = Annotated[Handout, Arg(read=find, suggest=every, option="title")]  # for a GM
Own = Annotated[Copy, Arg(read=own_copy, suggest=titles, option="title")]
Held = Annotated[Copy, Arg(read=still_held)]  # by its id, which a button carries

"""Missions and briefings that the GM writes ahead, and hands out later."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field

from bot.api import PREPARATION, Agent, Arg, Button, Call, Entity, Game, Menu, Model, Notice, Option
from bot.api import Refusal, Reply, button, echo, fold, menus, move, plain, quote, shown, words
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.cases.shape import LONGEST_TITLE, Title
from bot.rules.crosses.items import papers
from bot.rules.crosses.missions import offers
from bot.rules.crosses.sheet import Confided, Line, Paragraph, Secret, Several, SpySheet, never
from bot.rules.crosses.views import files

Kind: TypeAlias = Literal["mission", "briefing"]
MOST_DRAFTS = 100
_MOST_SECRETS = 25


class Text(Model):
    """A mission or a briefing, for nobody in particular."""

    kind: Kind
    title: Title
    question: Secret = ""
    reward: Annotated[str, words(200)] = ""
    answer: Secret = ""
    target: Annotated[str, words(100)] = ""  # a codename, looked up when it is offered
    knows: Secret = ""
    motive: Secret = ""
    sensitive: list[Secret] = Field(default_factory=list, max_length=_MOST_SECRETS)


class Draft(Entity, Text):
    KIND = "crosses-draft"
    given_to: list[str] = Field(default_factory=list)


def of_kind(game: Game, kind: Kind) -> list[Draft]:
    return game.all(Draft, lambda draft: draft.kind == kind)


def called(game: Game, kind: Kind, title: str) -> Draft | None:
    return next((each for each in of_kind(game, kind) if fold(each.title) == fold(title)), None)


def next_up(game: Game, kind: Kind) -> Draft | None:
    """The oldest that nobody has had. It only looks."""
    return next((e for e in game.peek(Draft) if e.kind == kind and not e.given_to), None)


def has_briefed(game: Game, sheet: SpySheet) -> bool:
    """A drafted briefing may hold nothing but sensitive entries. It only looks."""
    dealt = (e for e in game.peek(Draft) if e.kind == "briefing" and sheet.id in e.given_to)
    return bool(sheet.knows or sheet.motive or any(dealt))


def store(game: Game, draft: Draft) -> Draft:
    if (namesake := called(game, draft.kind, draft.title)) and namesake.id != draft.id:
        raise Refusal(f"You have a {draft.kind} called {echo(draft.title)}. Choose another title.")
    if not draft.id and len(game.all(Draft)) >= MOST_DRAFTS:
        raise Refusal(f"A campaign holds {MOST_DRAFTS} drafts at most. Delete one first.")
    game.topics.add(PREPARATION)
    return game.add(draft)


def hand_out(game: Game, draft: Draft, agent: Agent) -> Notice:
    draft = game.need(Draft, draft.id)  # `next_up` only looks, so a change would not be stored
    if draft.kind == "briefing" and agent.id in draft.given_to:
        raise Refusal(f"{agent.codename} has had that briefing. `/handler brief` changes theirs.")
    draft.given_to = [*dict.fromkeys([*draft.given_to, agent.id])]
    if draft.kind == "briefing":
        reply = briefing.send(game, agent, draft.knows, draft.motive, draft.sensitive)
    else:
        reward = papers.read_reward(game, draft.reward)
        target = game.find_agent(draft.target) if draft.target else None
        reply = offers.assign.rule(game, agent, draft.question, reward, draft.answer, target=target)
    return replace(reply, title=plain(draft.title))


@move("handler drafts", by="gm", label="Drafts", rank=20)
def show(game: Game) -> Notice:
    """Write missions and briefings ahead, and hand them out"""
    found = game.all(Draft)
    lines = [f"• **{plain(e.title)}**, a {e.kind}: {_whereabouts(game, e)}" for e in found]
    options = [Option(each.id, each.title, each.kind) for each in found]
    controls: list[Button | Menu] = [*menus("Open a draft", Call(_open.name), options), *_new()]
    advice = "As you approve agents, **Deal a briefing and a mission** hands these out in order."
    return Notice("\n".join([*lines, advice]), "Drafts", controls=controls)


def _new() -> list[Button]:
    return [
        Button(f"Draft a {kind}", _edit.of(kind, ""), "primary") for kind in ("mission", "briefing")
    ]


@button("crosses.open-draft")
def _open(game: Game, _menu: int) -> Notice:
    return _card(game, _chosen(game, game.filled.text()))


@button("crosses.edit-draft")
def _edit(game: Game, kind: str, draft_id: str) -> Reply:
    return (_write_mission if kind == "mission" else _write_briefing).of(draft_id).run(game)


def _as_written(_game: Game, draft: Draft | None = None) -> dict[str, str]:
    return {**vars(draft), "sensitive": "\n".join(draft.sensitive)} if draft else {}


Chosen = Annotated[Draft, Arg.stored(Draft)]
Heading = Annotated[str, Arg.confided(LONGEST_TITLE, one_line=True)]


@move("crosses.draft-mission", by="gm", shows=_as_written)
def _write_mission(
    game: Game,
    old: Chosen | None = None,
    *,
    title: Heading,
    question: Paragraph,
    reward: Line,
    answer: Confided = "",
    target: Annotated[str, Arg.prose(100)] = "",
) -> Notice:
    """Draft a mission

    title: For you alone
    question: What they must find out
    reward: Such as $2,000, a wire tap or a handout
    answer (Solution): For you alone
    target (Whom they may kill for it): A codename
    """
    papers.read_reward(game, reward)
    terms = {"question": question, "reward": reward, "answer": answer, "target": target}
    return _save(game, old, "mission", title, terms)


@move("crosses.draft-briefing", by="gm", shows=_as_written)
def _write_briefing(
    game: Game,
    old: Chosen | None = None,
    *,
    title: Heading,
    knows: briefing.Text = "",
    motive: briefing.Text = "",
    sensitive: str = "",
) -> Notice:
    """Draft a briefing

    title: For you alone
    knows (What they know): For their eyes only
    motive (Their ulterior motive): A hack may bring it out
    sensitive (Add to their sensitive file): One on each line. A hack may bring these out.
    """
    before = {fold(secret): secret for secret in old.sensitive} if old else {}
    lines = filter(str.strip, sensitive.splitlines())
    secrets = [game.sign(line, before.get(fold(line), "")) for line in lines]
    if not (knows or motive or secrets):
        raise Refusal("The briefing is empty.")
    if len(secrets) > _MOST_SECRETS:
        raise Refusal(f"A briefing has {_MOST_SECRETS} sensitive entries at most.")
    return _save(
        game, old, "briefing", title, {"knows": knows, "motive": motive, "sensitive": secrets}
    )


def _save(
    game: Game, old: Draft | None, kind: Kind, title: str, parts: Mapping[str, Any]
) -> Notice:
    if not fold(title):
        raise Refusal("A title needs a letter or a digit.")
    draft = (old or Draft(kind=kind, title=title)).model_copy(update={"title": title, **parts})
    return _card(game, store(game, draft))


def _handing_out(game: Game, draft: Draft) -> str:
    shown.check(game, _card(game, draft))
    return f"Hand out {draft.title}"


@move("crosses.draft-whom", by="gm", when=never, title=_handing_out)
def _give(game: Game, draft: Chosen, to: Annotated[Several, Arg(free=True, option="to")]) -> Notice:
    """Hand out a draft

    to: Codenames, a government, a cell or everyone
    """
    shown.check(game, _card(game, draft))
    given = [hand_out(game, draft, agent) for agent in to]
    return replace(given[0], text="\n".join(each.text for each in given))


@button("crosses.delete-draft")
def _delete(game: Game, draft_id: str) -> Notice:
    draft = _chosen(game, draft_id)
    shown.check(game, _card(game, draft))
    game.remove(draft)
    game.topics.add(PREPARATION)
    return replace(show(game), in_place=True)


def _chosen(game: Game, draft_id: str) -> Draft:
    game.require_gm("work on a draft")
    return game.need(Draft, draft_id)


def _card(game: Game, draft: Draft) -> Notice:
    fields = [
        ("Question", quote(draft.question)),
        ("Reward", plain(draft.reward)),
        ("Solution", quote(draft.answer)),
        ("Licence to kill", plain(draft.target)),
        *files.briefing(draft.knows, draft.motive, draft.sensitive),
    ]
    controls = [
        Button("Hand it out", _give.of(draft.id), "success"),
        Button("Edit", _edit.of(draft.kind, draft.id)),
        Button("Delete", _delete.of(draft.id), "danger"),
        *_new(),
    ]
    text = f"A {draft.kind}: {_whereabouts(game, draft)}."
    return shown.bound(Notice(text, plain(draft.title), [e for e in fields if e[1]], controls))


def _whereabouts(game: Game, draft: Draft) -> str:
    return f"given to {game.names_of(draft.given_to)}" if draft.given_to else "not handed out"

"""Missions and briefings that the GM writes ahead, and hands out later."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from bot.api import PREPARATION, Agent, Button, Entity, Form, Game, Menu, Model, Notice, Option
from bot.api import Question, Refusal, button, declare, echo, fold, menus, one_line, plain, quote
from bot.api import shown, words, written
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.items import papers
from bot.rules.crosses.missions import offers
from bot.rules.crosses.scenario.story import LONGEST_TITLE, Title
from bot.rules.crosses.sheet import Secret, SpySheet, managed_agents

Kind: TypeAlias = Literal["mission", "briefing"]
MOST_DRAFTS = 100
_MOST_SECRETS = 25
_KEYS = {"mission": ("question", "reward", "answer", "target"), "briefing": ("knows", "motive")}
_OPEN = declare("crosses.open-draft")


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


def hand_out(game: Game, draft_id: str, agent: Agent) -> Notice:
    draft = game.need(Draft, draft_id)
    if draft.kind == "briefing" and agent.id in draft.given_to:
        raise Refusal(f"{agent.codename} has had that briefing. `/handler brief` changes theirs.")
    draft.given_to = [*dict.fromkeys([*draft.given_to, agent.id])]
    if draft.kind == "briefing":
        briefing.send(game, agent, draft.knows, draft.motive, draft.sensitive)
        return Notice(f"{agent.codename} is briefed.", plain(draft.title))
    terms = (agent.codename, draft.question, draft.reward)
    reply = offers.commission(game, *terms, solution=draft.answer, target=draft.target)
    return replace(reply, title=plain(draft.title))


def show(game: Game) -> Notice:
    game.require_gm("read the drafts")
    found = game.all(Draft)
    lines = [f"• **{plain(e.title)}**, a {e.kind}: {_whereabouts(game, e)}" for e in found]
    options = [Option(each.id, each.title, each.kind) for each in found]
    controls: list[Button | Menu] = [*menus("Open a draft", _OPEN, options), *_new()]
    advice = "As you approve agents, **Deal a briefing and a mission** hands these out in order."
    return Notice("\n".join([*lines, advice]), "Drafts", controls=controls)


def _new() -> list[Button]:
    return [Button(f"Draft a {kind}", _edit.of(kind, ""), "primary") for kind in _KEYS]


@button(_OPEN)
def _open(game: Game, _menu: int) -> Notice:
    return _card(game, _chosen(game, game.filled.text()))


@button("crosses.edit-draft")
def _edit(game: Game, kind: str, draft_id: str) -> Form:
    draft = _chosen_or_blank(game, kind, draft_id)
    title = Question("title", "Title", "For you alone", draft.title, limit=LONGEST_TITLE)
    asked: Sequence[Question] = [
        replace(each, default=getattr(draft, each.key))
        for each in offers.QUESTIONS
        if each.key in _KEYS["mission"]
    ]
    if draft.kind == "briefing":
        asked = briefing.questions(draft.knows, draft.motive, "\n".join(draft.sensitive))
    return Form(f"Draft a {draft.kind}", [title, *asked], _save.of(kind, draft_id))


@button("crosses.save-draft")
def _save(game: Game, kind: str, draft_id: str) -> Notice:
    draft, text = _chosen_or_blank(game, kind, draft_id), game.filled.text
    title = one_line(written(text("title"), "The title", LONGEST_TITLE))
    if not fold(title):
        raise Refusal("A title needs a letter or a digit.")
    draft.title = game.confide(title, draft.title)
    for key in _KEYS[draft.kind]:
        sign = game.confide if key == "answer" else game.sign
        setattr(draft, key, sign(text(key), getattr(draft, key)))
    before = {fold(secret): secret for secret in draft.sensitive}
    lines = filter(str.strip, text("sensitive").splitlines())
    draft.sensitive = [game.sign(line, before.get(fold(line), "")) for line in lines]
    if draft.kind == "mission":
        written(draft.question, "The question")
        papers.read_reward(game, draft.reward)
    elif not (draft.knows or draft.motive or draft.sensitive):
        raise Refusal("The briefing is empty.")
    if len(draft.sensitive) > _MOST_SECRETS:
        raise Refusal(f"A briefing has {_MOST_SECRETS} sensitive entries at most.")
    return _card(game, store(game, draft))


@button("crosses.draft-whom")
def _ask_whom(game: Game, draft_id: str) -> Form:
    whom = Question("to", "To", "Codenames, a government, a cell or everyone", limit=1000)
    draft = _as_shown(game, draft_id)
    send = shown.bind(_give.of(draft_id), _card(game, draft))
    return Form(f"Hand out {draft.title}", [whom], send)


@button("crosses.give-draft")
def _give(game: Game, draft_id: str) -> Notice:
    _as_shown(game, draft_id)
    given = [hand_out(game, draft_id, a) for a in managed_agents(game, game.filled.text("to"))]
    return replace(given[0], text="\n".join(each.text for each in given))


@button("crosses.delete-draft")
def _delete(game: Game, draft_id: str) -> Notice:
    game.remove(_as_shown(game, draft_id))
    game.topics.add(PREPARATION)
    return replace(show(game), in_place=True)


def _chosen(game: Game, draft_id: str) -> Draft:
    game.require_gm("work on a draft")
    return game.need(Draft, draft_id)


def _as_shown(game: Game, draft_id: str) -> Draft:
    draft = _chosen(game, draft_id)
    shown.check(game, _card(game, draft))
    return draft


def _chosen_or_blank(game: Game, kind: str, draft_id: str) -> Draft:
    game.require_gm("work on a draft")
    if draft_id:
        return game.need(Draft, draft_id)
    return Draft.model_construct(kind="mission" if kind == "mission" else "briefing", title="")


def _card(game: Game, draft: Draft) -> Notice:
    fields = [
        ("Question", quote(draft.question)),
        ("Reward", plain(draft.reward)),
        ("Solution", quote(draft.answer)),
        ("Licence to kill", plain(draft.target)),
        ("Knows", quote(draft.knows)),
        ("Ulterior motive", quote(draft.motive)),
        ("Sensitive file", "\n".join(f"• {plain(entry)}" for entry in draft.sensitive)),
    ]
    controls = [
        Button("Hand it out", _ask_whom.of(draft.id), "success"),
        Button("Edit", _edit.of(draft.kind, draft.id)),
        Button("Delete", _delete.of(draft.id), "danger"),
        *_new(),
    ]
    text = f"A {draft.kind}: {_whereabouts(game, draft)}."
    return shown.bound(Notice(text, plain(draft.title), [e for e in fields if e[1]], controls))


def _whereabouts(game: Game, draft: Draft) -> str:
    return f"given to {game.names_of(draft.given_to)}" if draft.given_to else "not handed out"

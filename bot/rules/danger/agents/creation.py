"""Building an agent: an agency, three scores and three Signatures."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.api import Agent, Form, Game, Notice, Question, Refusal, button, echo, plain, series, tidy
from bot.api import written
from bot.rules.danger import rooms
from bot.rules.danger.agents import bonds, death
from bot.rules.danger.events import turns
from bot.rules.danger.models import Mission
from bot.rules.danger.sheet import (
    LONGEST_SIGNATURE,
    SCORES,
    DangerSheet,
    Maximums,
    Signatures,
    built_agents,
    check_visible,
)
from bot.rules.danger.tables import LONGEST_NAME, DangerTables
from bot.rules.danger.views import agent_sheet, buttons

_EXAMPLES = {
    "action": "Never takes the stairs",
    "gadgets": "A lipstick for every lock",
    "style": "Known to every head waiter",
}


def agencies(game: Game) -> list[str]:
    return list(bonds.spellings(sheet.agency for _, sheet in built_agents(game)).values())


def create(game: Game, given: Mapping[str, str]) -> Form | Notice:
    """`given` has the form's keys. What it lacks is asked for."""
    if game.agent and game.agent.status == "dead":
        return death.ask_successor(game)
    _check_may_build(game)
    if all(given.values()) and given:
        return _introduce(game, given)
    tables, known = DangerTables.of(game), agencies(game)
    team = f"Your team. So far: {series(known[:4])}." if known else "Your team, or one of your own."
    sharing = f"Share {tables.points} points, at least {tables.lowest_score} each: {_even(tables)}"
    questions = [
        Question("agency", "Agency", team, limit=LONGEST_NAME),
        Question("scores", "Action, Gadgets and Style", sharing, limit=60),
        *(
            Question(
                score,
                f"{score.title()} Signature",
                f"A move, phrase or fact of your own, like “{_EXAMPLES[score]}”.",
                limit=LONGEST_SIGNATURE,
            )
            for score in SCORES
        ),
    ]
    questions[1:] = [rooms.saying_where(game, game.campaign.table_id, q) for q in questions[1:]]
    before = _as_answers(game.one(DangerSheet, game.me.id))
    filled_in = [
        replace(each, default=given.get(each.key) or before[each.key]) for each in questions
    ]
    return Form(f"Build {game.me.codename}", filled_in, _built.of())


@button(buttons.BUILD.call)
def ask_sheet(game: Game) -> Form | Notice:
    return create(game, {})


@button("danger.built")
def _built(game: Game) -> Notice:
    _check_may_build(game)
    return _introduce(game, {key: game.filled.text(key) for key in ("agency", "scores", *SCORES)})


def ready_npc(game: Game, npc: Agent, agency: str) -> str:
    """Without an agency, an NPC is someone to bond with and to speak as, who rolls no dice."""
    if not agency:
        return ""
    check_visible(npc)
    with game.seen_by(npc, is_gm=True):
        _build(game, {"agency": agency, "scores": _even(DangerTables.of(game)), **_EXAMPLES})
    scores = agent_sheet.scores(game.one(DangerSheet, npc.id))
    return f"{scores}\n`/danger create` with `acting_as` changes these, and the Signatures."


def read_scores(typed: str, tables: DangerTables) -> Maximums:
    """Reads "4 3 3", "4/3/3", "433" and, in any order, "Style 4, Action 3, Gadgets 3"."""
    text = tidy(typed).lower()
    numbers = list(text) if re.fullmatch(r"\d{3}", text) else re.findall(r"\d{1,6}", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word != "and"]
    named = [score for word in words for score in SCORES if score.startswith(word)] or [*SCORES]
    if len(numbers) != len(SCORES) or sorted(named) != sorted(SCORES):
        raise Refusal(
            f"Give three numbers, for Action, Gadgets and Style, such as {_even(tables)}. "
            f"I cannot read {echo(typed)} that way."
        )
    levels = dict(zip(named, map(int, numbers), strict=True))
    if (given := sum(levels.values())) != tables.points:
        raise Refusal(f"Your scores add up to {given}, and must add up to {tables.points}.")
    if min(levels.values()) < tables.lowest_score:
        raise Refusal(f"No score can be lower than {tables.lowest_score}.")
    return Maximums.model_validate(levels)


def _as_answers(sheet: DangerSheet) -> dict[str, str]:
    scores = " ".join(str(sheet.top(score)) for score in SCORES) if sheet.agency else ""
    return {"agency": sheet.agency, "scores": scores, **{s: sheet.signature(s) for s in SCORES}}


def _introduce(game: Game, given: Mapping[str, str]) -> Notice:
    rooms.post_in(game, game.campaign.table_id)
    return _build(game, given)


def _build(game: Game, given: Mapping[str, str]) -> Notice:
    agent = game.me
    sheet = game.one(DangerSheet, agent.id)
    legacy = death.inherit(game, agent, sheet)
    sheet.agency = game.sign(
        written(tidy(given["agency"]), "The agency", LONGEST_NAME), sheet.agency
    )
    sheet.maximum = read_scores(given["scores"], DangerTables.of(game))
    sheet.refill()
    sheet.signatures = Signatures.model_validate(
        {
            score: game.sign(
                written(given[score], f"The {score.title()} Signature", LONGEST_SIGNATURE),
                sheet.signature(score),
            )
            for score in SCORES
        }
    )
    game.announce(
        Notice(
            f"{legacy}{agent_sheet.scores(sheet)}",
            title=f"{agent.codename}, of {plain(sheet.agency)}",
            card=f"danger-agent-{agent.id}",
        )
    )
    turns.review(game)
    game.skip_log()
    return agent_sheet.show(game, agent)


def _check_may_build(game: Game) -> None:
    check_visible(game.me)
    if game.one(DangerSheet, game.me.id).insertion and not game.one(Mission).over:
        raise Refusal(
            f"{game.me.codename} is in the field, and can be rebuilt between missions. "
            "Until then, the GM can change a sheet with `/gm set`."
        )


def _even(tables: DangerTables) -> str:
    return " ".join(str((tables.points + extra) // 3) for extra in (2, 1, 0))

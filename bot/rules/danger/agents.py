"""Building an agent, with an agency, three scores and three Signatures, and their sheet."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Form, Game, Notice, Question, Refusal, Reply, button, echo, move
from bot.api import Item, plain, quote, roster, screen, series, tidy, written
from bot.rules.danger import bonds, buttons, dealing, death, rooms, scoreboard, turns
from bot.rules.danger.models import Chain, Mission
from bot.rules.danger.sheet import LONGEST_SIGNATURE, SCORES, DangerSheet, Maximums
from bot.rules.danger.sheet import built_agents, check_visible, glance
from bot.rules.danger.signatures import points_needed
from bot.rules.danger.tables import LONGEST_NAME, DangerTables

Signature = Annotated[str, Arg(LONGEST_SIGNATURE)]
_KEYS = ("agency", "scores", *SCORES)  # of the form
_EXAMPLES = {
    "action": "Never takes the stairs",
    "gadgets": "A lipstick for every lock",
    "style": "Known to every head waiter",
}


def agencies(game: Game) -> list[str]:
    return list(bonds.spellings(sheet.agency for _, sheet in built_agents(game)).values())


def _check_may_build(game: Game) -> None:
    check_visible(game.me)
    if glance(game, game.me.id).insertion and not game.one(Mission).over:
        raise Refusal(
            f"{game.me.codename} is in the field, and can be rebuilt between missions. "
            "Until then, the GM can change a sheet with `/gm set`."
        )


def _is_unbuilt(game: Game) -> bool:
    return not (game.me.hidden or glance(game, game.me.id).agency)


@move("danger create", **buttons.behind(buttons.BUILD), rank=10, when=_is_unbuilt)
def create(
    game: Game,
    agency: Annotated[str, Arg(LONGEST_NAME, suggest=agencies)] = "",
    scores: Annotated[str, Arg(60)] = "",
    action_signature: Signature = "",
    gadgets_signature: Signature = "",
    style_signature: Signature = "",
) -> Reply:
    """Build your agent, for the table to see. Leave the options out to get a form

    agency: Your team
    scores: Action, Gadgets and Style, such as 4 3 3
    action_signature: A move that is yours alone
    gadgets_signature: A device that is yours alone
    style_signature: A habit or phrase that is yours alone
    """
    if game.agent and game.agent.status == "dead":
        return buttons.SUCCESSOR.call.run(game)
    _check_may_build(game)
    typed = (agency, scores, action_signature, gadgets_signature, style_signature)
    given = dict(zip(_KEYS, typed, strict=True))
    if not all(typed):
        return _form(game, given)
    rooms.post_in(game, game.campaign.table_id)
    return build(game, given)


def _form(game: Game, given: Mapping[str, str]) -> Form:
    tables, known, sheet = DangerTables.of(game), agencies(game), glance(game, game.me.id)
    team = f"Your team. So far: {series(known[:4])}." if known else "Your team, or one of your own."
    sharing = (
        f"Share {tables.points} points, at least {tables.lowest_score} each: {even_shares(tables)}"
    )
    levels = " ".join(str(sheet.top(score)) for score in SCORES) if sheet.agency else ""
    asked = [Question("scores", "Action, Gadgets and Style", sharing, levels, limit=60)]
    for score in SCORES:
        label, was = f"{score.title()} Signature", sheet.signature(score)
        hint = f"A move, phrase or fact of your own, like “{_EXAMPLES[score]}”."
        asked.append(Question(score, label, hint, was, limit=LONGEST_SIGNATURE))
    asked = [rooms.saying_where(game, game.campaign.table_id, each) for each in asked]
    asked.insert(0, Question("agency", "Agency", team, sheet.agency, limit=LONGEST_NAME))
    filled_in = [replace(each, default=given[each.key] or each.default) for each in asked]
    return Form(f"Build {game.me.codename}", filled_in, _built.of())


@button("danger.built")
def _built(game: Game) -> Notice:
    _check_may_build(game)
    rooms.post_in(game, game.campaign.table_id)
    return build(game, {key: game.filled.text(key) for key in _KEYS})


def ready_npc(game: Game, npc: Agent, role: str) -> str:
    """Without an agency as their role, an NPC is someone to bond with, who rolls no dice."""
    if not role:
        return ""
    check_visible(npc)
    with game.seen_by(npc, is_gm=True):
        build(game, {"agency": role, "scores": even_shares(DangerTables.of(game)), **_EXAMPLES})
    scores = _scores(game.one(DangerSheet, npc.id))
    return f"{scores}\n`/danger create` with `acting_as` changes these, and the Signatures."


def read_scores(typed: str, tables: DangerTables) -> Maximums:
    """Reads "4 3 3", "4/3/3", "433" and, in any order, "Style 4, Action 3, Gadgets 3"."""
    text = tidy(typed).lower()
    numbers = list(text) if re.fullmatch(r"\d{3}", text) else re.findall(r"\d{1,6}", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word != "and"]
    named = [score for word in words for score in SCORES if score.startswith(word)] or [*SCORES]
    if len(numbers) != len(SCORES) or sorted(named) != sorted(SCORES):
        raise Refusal(
            f"Give three numbers, for Action, Gadgets and Style, such as {even_shares(tables)}. "
            f"I cannot read {echo(typed)} that way."
        )
    levels = dict(zip(named, map(int, numbers), strict=True))
    if (given := sum(levels.values())) != tables.points:
        raise Refusal(f"Your scores add up to {given}, and must add up to {tables.points}.")
    if min(levels.values()) < tables.lowest_score:
        raise Refusal(f"No score can be lower than {tables.lowest_score}.")
    return Maximums.model_validate(levels)


def build(game: Game, given: Mapping[str, str]) -> Notice:
    """Words that are left as they were keep their author."""
    agent, sheet = game.me, game.one(DangerSheet, game.me.id)
    legacy = death.inherit(game, agent, sheet)
    agency = written(tidy(given["agency"]), "The agency", LONGEST_NAME)
    sheet.agency = game.sign(agency, sheet.agency)
    sheet.maximum = read_scores(given["scores"], DangerTables.of(game))
    sheet.refill()
    for score in SCORES:
        text = written(given[score], f"The {score.title()} Signature", LONGEST_SIGNATURE)
        setattr(sheet.signatures, score, game.sign(text, sheet.signature(score)))
    title = f"{agent.codename}, of {plain(sheet.agency)}"
    game.announce(Notice(legacy + _scores(sheet), title, card=f"danger-agent-{agent.id}"))
    dealing.post_if_needed(game)
    turns.review(game)
    game.skip_log()
    return first_step(game, agent)


def even_shares(tables: DangerTables) -> str:
    return " ".join(str((tables.points + extra) // 3) for extra in (2, 1, 0))


def _scores(sheet: DangerSheet) -> str:
    return "\n".join(
        f"**{score.title()} {sheet.level(score)}**/{sheet.top(score)} · "
        f"“{plain(sheet.signature(score))}”{' ✓ used' if score in sheet.used_signatures else ''}"
        for score in SCORES
    )


def first_step(game: Game, agent: Agent) -> Notice:
    sheet, mission = glance(game, agent.id), game.one(Mission)
    is_briefed = mission.begun and not mission.over
    briefing = (
        [(mission.heading, quote(mission.briefing))] if is_briefed and mission.briefing else []
    )
    if not sheet.agency:
        then = "an agent, a way in and a first move" if is_briefed else "an agent"
        text = (
            f"What is {agent.codename} best at? Lead with it, and I deal you {then}. "
            "Or build your own, with an agency, three scores and three Signatures."
        )
        own = replace(buttons.BUILD, style="secondary")
        return Notice(text, "", briefing, [*buttons.LEADS, own])
    title = f"{agent.codename}, of {plain(sheet.agency)}"
    if not is_briefed:
        return Notice("You are ready. The next briefing will appear at the table.", title)
    if sheet.insertion:
        return Notice("Make something happen.", title, controls=scoreboard.next_moves(game))
    text = "Tell how you get in. Or lead with a score, and I tell it and your first move."
    leads = [replace(each, style="secondary") for each in buttons.LEADS]
    return Notice(text, title, briefing, [buttons.INSERT, *leads])


def show_sheet(game: Game, agent: Agent) -> Notice:
    sheet = glance(game, agent.id)
    if not sheet.agency:
        return first_step(game, agent)
    may_buy, needed = agent.in_play and not game.first(Chain), points_needed(game)
    items = [
        Item(
            f"{score.title()} {sheet.level(score)}/{sheet.top(score)}",
            f"“{plain(sheet.signature(score))}”{' ✓ used' * (score in sheet.used_signatures)}",
            scoreboard.purchases(game, sheet, [score]) if may_buy else (),
        )
        for score in SCORES
    ]
    signatures = "Unlocked" if sheet.earned >= needed else f"{sheet.earned} of {needed} earned"
    items += [Item("Mission points", str(sheet.mission_points)), Item("Signatures", signatures)]
    if sheet.bonds:
        lines = (f"• {bonds.line(game, bond)}" for bond in sheet.bonds)
        items.append(Item(bonds.held(game, sheet), "\n".join(lines)))
    if agent.in_play:
        first = first_step(game, agent).controls
    else:
        items.append(Item("Status", agent.status.title()))
        first = [] if agent.is_npc or sheet.replaced else [buttons.SUCCESSOR]
    title = f"{agent.codename}, of {plain(sheet.agency)}"
    return screen(roster.show_sheet.of(), title, "", items, first)

"""The private screen on which an agent is built."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Button, Form, Game, Menu, Notice, Option, Question, Refusal, button
from bot.api import count, money, move, pick, plain, shown
from bot.rules.crosses.agents import creation
from bot.rules.crosses.items import purse
from bot.rules.crosses.sheet import (
    DOUBLE_AGENT,
    MOST,
    PAIRS,
    Disadvantages,
    Levels,
    Number,
    SpySheet,
    field_sheet,
    label,
)
from bot.rules.crosses.tables import Build, CrossesTables, Profession
from bot.rules.crosses.views import files

_EMPLOYERS = "It gives you your missions. A free-lancer works for any, and is trusted by none."
Government = Annotated[str, Arg(suggest=lambda game: CrossesTables.of(game).governments)]
Career = Annotated[str, Arg(suggest=lambda game: CrossesTables.of(game).professions)]
SecondCareer = Annotated[str, Arg(suggest=lambda game: CrossesTables.of(game).jobs)]
Pair = Annotated[int, Arg(4, 0, choices={str(low): f"{low} and {9 - low}" for low in range(5)})]


def _is_unfinished(game: Game) -> bool:
    return not (field_sheet(game, game.me) or game.get(creation.Application, game.me.id))


def _is_ready(game: Game) -> bool:
    sheet = game.one(SpySheet, game.me.id)
    is_paid_for = CrossesTables.of(game).points_left(sheet) >= 0
    return _is_unfinished(game) and bool(sheet.profession) and is_paid_for


def next_step(game: Game, agent: Agent) -> list[Button]:
    sheet = game.get(SpySheet, agent.id)
    if game.get(creation.Application, agent.id) or (sheet and sheet.approved):
        return []
    is_begun = sheet and sheet.profession
    return [resume.button("Finish my agent", style="primary") if is_begun else BUILD]


@move("spy create", by="agent", when=_is_unfinished)
def create(
    game: Game,
    government: Government,
    profession: Career,
    combat: Number,
    mind: Number,
    hack: Number,
    theft: Number,
    cover_government: Government = "",
    second_profession: SecondCareer = "",
) -> Notice:
    """Build your agent

    government: Who gives you missions
    profession: What you are good at
    combat: Your combat pair by its low number, 0 to 4: 2 gives 2 and 7
    mind: Your pair for confusion, 0 to 4
    hack: Your pair for hacking, 0 to 4
    theft: Your pair for theft, 0 to 4
    cover_government: Double agent: the government you deceive
    second_profession: Double agent: the job you are seen to do
    """
    sheet = _draft(game)
    if sheet.approved:  # an NPC starts from the bare profession too
        sheet.profession = ""
    _set_career(game, sheet, government, profession, cover_government, second_profession)
    return _choose_pairs.rule(game, combat, mind, hack, theft)


def screen(game: Game, sheet: SpySheet) -> Notice:
    tables = CrossesTables.of(game)
    left = tables.points_left(sheet)
    if sheet.approved:
        advice = "They are in the field, so each change applies at once."
    elif left < 0:
        advice = "Take something back, or take a disadvantage, before you submit."
    else:
        advice = f"What you leave unspent becomes cash: {money(tables.starting_cash(sheet))}."
    buttons = [
        Button("Submit", _submit.of(), "secondary" if sheet.approved else "success"),
        Button("Recommended", _recommend.of(), "primary"),
        Button("Pairs", _choose_pairs.of()),
        Button("Career", begin.of()),
    ]
    drawn = Notice(
        f"{files.identity(sheet)}\n\n**Points left: {left}** of {tables.budget(sheet)}. " + advice,
        title=f"Building {game.me.codename}",
        fields=[*files.traits(sheet), *([("Cash", money(sheet.cash))] if sheet.cash else [])],
        controls=[*(menu for menu in _menus(tables, sheet) if menu.options), *buttons],
        in_place=True,
    )
    subject = _with_prices(drawn)
    controls = [replace(each, call=shown.bind(each.call, subject)) for each in drawn.controls]
    return replace(drawn, controls=controls)


def _with_prices(drawn: Notice) -> Notice:
    menus = (each for each in drawn.controls if isinstance(each, Menu))
    prices = ((option.label, "") for menu in menus for option in menu.options)
    return replace(drawn, fields=[*drawn.fields, *prices])


def _as_shown(game: Game) -> SpySheet:
    """The draft, if it is still what the pressed screen showed."""
    sheet = _draft(game)
    if not sheet.profession:  # the screen may be their last agent's
        raise Refusal("Build your agent with `/spy create` first.")
    drawn = screen(game, sheet)
    shown.check(game, drawn, _with_prices(drawn))
    return sheet


@move("crosses.submit", by="agent", when=_is_ready)
def _submit(game: Game) -> Notice:
    _as_shown(game)
    return creation.submit(game)


def draw_pairs(game: Game, sheet: SpySheet) -> None:
    for name in PAIRS.values():
        setattr(sheet, f"{name}_pair", game.dice.roll(5) - 1)


def take_recommended(game: Game, sheet: SpySheet) -> None:
    profession = _profession(CrossesTables.of(game), sheet)
    _rebuild(sheet, profession.required, profession.recommended)


@move("crosses.resume", by="agent", when=lambda game: game.me.is_npc, label="Rebuild", rank=29)
def resume(game: Game) -> Notice:
    return screen(game, _draft(game))


@button("crosses.begin")
def begin(game: Game) -> Form:
    sheet, tables = _draft(game), CrossesTables.of(game)

    def governments(chosen: str) -> list[Option]:
        return [Option(name, name, chosen=name == chosen) for name in tables.governments]

    def professions(names: list[str], chosen: str) -> list[Option]:
        about = {name: profession.about for name, profession in tables.professions.items()}
        return [Option(name, name.capitalize(), about[name], name == chosen) for name in names]

    every = professions(list(tables.professions), sheet.profession)
    jobs = professions(tables.jobs, sheet.second_profession)
    covers, hint = governments(sheet.cover_government), "For a double agent only"
    questions = [
        Question("government", "Government", _EMPLOYERS, options=governments(sheet.government)),
        Question("profession", "Profession", "A new one resets your points", options=every),
        Question("cover", "Cover government", hint, required=False, options=covers),
        Question("job", "Second profession", hint, required=False, options=jobs),
    ]
    return Form("Your career", questions, _save_career.of())


BUILD = Button("Build my agent", begin.of(), "primary")


@button("crosses.career")
def _save_career(game: Game) -> Notice:
    sheet, filled = _draft(game), game.filled
    if not sheet.profession:  # pairs that everyone began with would be no secret
        draw_pairs(game, sheet)
    double = filled.text("profession") == DOUBLE_AGENT
    cover = (filled.text("cover"), filled.text("job")) if double else ("", "")
    _set_career(game, sheet, filled.text("government"), filled.text("profession"), *cover)
    return screen(game, sheet)


@move(
    "crosses.ask-pairs",
    by="agent",
    when=_is_ready,
    shows=lambda game: {name: _draft(game).pair(kind)[0] for kind, name in PAIRS.items()},
)
def _choose_pairs(game: Game, combat: Pair, mind: Pair, hack: Pair, theft: Pair) -> Notice:
    """Your four secret pairs

    combat: Attackers want their number far from the defender's. Defenders want it close.
    mind: For confusion
    hack: For hacking
    theft: For theft
    """
    sheet = _draft(game)
    for name, number in zip(PAIRS.values(), (combat, mind, hack, theft), strict=True):
        setattr(sheet, f"{name}_pair", min(number, 9 - number))
    return screen(game, sheet)


@button("crosses.recommend")
def _recommend(game: Game) -> Notice:
    sheet = _as_shown(game)
    with _paid_for(game, sheet):
        take_recommended(game, sheet)
    return screen(game, sheet)


@button("crosses.take")
def _take(game: Game, group: str) -> Notice:
    """`group` only tells the menus apart. Each option names its own."""
    sheet = _as_shown(game)
    menus = {menu.call: menu for menu in _menus(CrossesTables.of(game), sheet)}
    menu, chosen = menus.get(_take.of(group)), game.filled.text()
    if menu and chosen in (option.value for option in menu.options):
        part, key = chosen.split(":")
        with _paid_for(game, sheet):
            getattr(sheet, part)[key] += -1 if group == "back" else 1
    return screen(game, sheet)


def _draft(game: Game) -> SpySheet:
    game.allow("paused")
    game.skip_log()  # the GM sees the result when it is submitted
    if game.get(creation.Application, game.me.id):
        raise Refusal("Your agent is already with the GM.")
    if game.one(SpySheet, game.me.id).approved and not game.me.is_npc:
        raise Refusal("Your agent is approved, and their pairs are fixed. `/sheet` shows them.")
    return game.one(SpySheet, game.me.id)


def _set_career(
    game: Game, sheet: SpySheet, government: str, profession: str, cover: str, job: str
) -> None:
    tables, old_job = CrossesTables.of(game), sheet.job
    sheet.government = pick(government, tables.governments, "government")
    sheet.profession = pick(profession, tables.professions, "profession")
    sheet.cover_government = sheet.second_profession = ""
    if sheet.profession == DOUBLE_AGENT:
        others = [name for name in tables.governments if name != sheet.government]
        sheet.cover_government = pick(cover or others[0], tables.governments, "government")
        sheet.second_profession = pick(job or tables.jobs[0], tables.jobs, "second profession")
        if sheet.cover_government not in others:
            raise Refusal(f"A double agent needs two governments, not {plain(government)} twice.")
    elif cover or job:
        raise Refusal("Only a double agent has a cover government or a second profession.")
    if sheet.job != old_job:
        with _paid_for(game, sheet):
            _rebuild(sheet, _profession(tables, sheet).required)


@contextmanager
def _paid_for(game: Game, sheet: SpySheet) -> Iterator[None]:
    """Until an NPC has spent or earned, points that change come out of their cash or go into it."""
    tables = CrossesTables.of(game)
    before = tables.starting_cash(sheet)
    yield
    if sheet.approved and not purse.has_ledger(game, game.me):
        sheet.cash = min(MOST, max(0, sheet.cash + tables.starting_cash(sheet) - before))


def _profession(tables: CrossesTables, sheet: SpySheet) -> Profession:
    return tables.professions.get(sheet.job) or Profession(about="Gone from the tables")


def _rebuild(sheet: SpySheet, *builds: Build) -> None:
    for key, _ in sheet.skills:
        sheet.skills[key] = max(build.skills[key] for build in builds)
    for key, _ in sheet.items:
        sheet.items[key] = max(build.items[key] for build in builds)


def _menus(tables: CrossesTables, sheet: SpySheet) -> list[Menu]:
    def more(part: str, key: str, cost: int, effect: str) -> list[Option]:
        levels: Levels = getattr(sheet, part)
        worth = f"{'costs' if cost > 0 else 'gives'} {count(abs(cost), 'point')}"
        option = Option(f"{part}:{key}", f"{levels.named(key, levels[key] + 1)}: {worth}", effect)
        return [option] if levels[key] < levels.highest(key) else []

    skills, items, flaws = [], [], []
    for key, skill in tables.skills.items():
        cost = tables.skill_cost(key, sheet.skills[key] + 1)
        skills += more("skills", key, cost, skill.effect)
    for key, item in tables.items.items():
        items += more("items", key, tables.item_points(key), item.effect)
    for key, flaw in tables.disadvantages.items():
        flaws += more("disadvantages", key, -flaw.points, flaw.effect)
    required = _profession(tables, sheet).required
    floors = {"skills": required.skills, "items": required.items, "disadvantages": Disadvantages()}
    back = [
        Option(f"{part}:{key}", label(key), "One level or one item less")
        for part, floor in floors.items()
        for key, level in getattr(sheet, part).held().items()
        if level > floor[key]
    ]
    return [
        Menu("Raise a skill", _take.of("skills"), skills),
        Menu("Add an item", _take.of("items"), items),
        Menu("Take a disadvantage", _take.of("disadvantages"), flaws),
        Menu("Take something back", _take.of("back"), back),
    ]

"""The private screen on which an agent is built."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.api import Button, Form, Game, Menu, Notice, Option, Question, Refusal, button, count
from bot.api import money, pick, plain, shown
from bot.rules.crosses.agents import creation, points
from bot.rules.crosses.items import purse
from bot.rules.crosses.sheet import (
    DOUBLE_AGENT,
    MOST,
    PAIRS,
    Disadvantages,
    Levels,
    SpySheet,
    label,
)
from bot.rules.crosses.tables import Build, CrossesTables, Profession
from bot.rules.crosses.views import files

_EMPLOYERS = "It gives you your missions. A free-lancer works for any, and is trusted by none."


def create(
    game: Game,
    government: str,
    profession: str,
    numbers: tuple[int, ...],
    cover_government: str | None = None,
    second_profession: str | None = None,
) -> Notice:
    """`numbers` has either number of the combat, mind, hack and theft pairs."""
    sheet = _draft(game)
    if sheet.approved:  # an NPC starts from the bare profession too
        sheet.profession = ""
    for name, number in zip(PAIRS.values(), numbers, strict=True):
        setattr(sheet, f"{name}_pair", min(number, 9 - number))
    _set_career(game, sheet, government, profession, cover_government, second_profession)
    return screen(game, sheet)


def screen(game: Game, sheet: SpySheet) -> Notice:
    tables = CrossesTables.of(game)
    left = points.left(tables, sheet)
    if sheet.approved:
        advice = "They are in the field, so each change applies at once."
    elif left < 0:
        advice = "Take something back, or take a disadvantage, before you submit."
    else:
        advice = (
            f"What you leave unspent becomes cash: {money(points.starting_cash(tables, sheet))}."
        )
    buttons = [
        Button("Submit", _submit.of(), "secondary" if sheet.approved else "success"),
        Button("Recommended", _recommend.of(), "primary"),
        Button("Pairs", _ask_pairs.of()),
        Button("Career", begin.of()),
    ]
    drawn = Notice(
        f"{files.identity(sheet)}\n\n**Points left: {left}** of {points.budget(tables, sheet)}. "
        + advice,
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
    if not sheet.profession:  # the screen was their last agent's
        raise Refusal("Build your agent with `/spy create` first.")
    drawn = screen(game, sheet)
    shown.check(game, drawn, _with_prices(drawn))
    return sheet


@button("crosses.submit")
def _submit(game: Game) -> Notice:
    _as_shown(game)
    return creation.submit(game)


def draw_pairs(game: Game, sheet: SpySheet) -> None:
    for name in PAIRS.values():
        setattr(sheet, f"{name}_pair", game.dice.roll(5) - 1)


def take_recommended(game: Game, sheet: SpySheet) -> None:
    profession = _profession(CrossesTables.of(game), sheet)
    _rebuild(sheet, profession.required, profession.recommended)


@button("crosses.resume")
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


@button("crosses.career")
def _save_career(game: Game) -> Notice:
    sheet, filled = _draft(game), game.filled
    if not sheet.profession:  # pairs that everyone began with would be no secret
        draw_pairs(game, sheet)
    double = filled.text("profession") == DOUBLE_AGENT
    cover = (filled.text("cover"), filled.text("job")) if double else (None, None)
    _set_career(game, sheet, filled.text("government"), filled.text("profession"), *cover)
    return screen(game, sheet)


@button("crosses.ask-pairs")
def _ask_pairs(game: Game) -> Form:
    sheet = _draft(game)
    hint = "Attackers want their number far from the defender's. Defenders want it close."
    questions = [
        Question(
            name,
            name.capitalize(),
            hint if kind == "combat" else "",
            options=[
                Option(str(low), f"{low} and {9 - low}", chosen=low == sheet.pair(kind)[0])
                for low in range(5)
            ],
        )
        for kind, name in PAIRS.items()
    ]
    return Form("Your four secret pairs", questions, _save_pairs.of())


@button("crosses.pairs")
def _save_pairs(game: Game) -> Notice:
    sheet = _draft(game)
    for name in PAIRS.values():
        setattr(sheet, f"{name}_pair", int(pick(game.filled.text(name), "01234", "pair")))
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
    creation.check_unsubmitted(game)
    return game.one(SpySheet, game.me.id)


def _set_career(
    game: Game,
    sheet: SpySheet,
    government: str,
    profession: str,
    cover: str | None,
    job: str | None,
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
    before = points.starting_cash(tables, sheet)
    yield
    if sheet.approved and not purse.has_ledger(game, game.me):
        sheet.cash = min(MOST, max(0, sheet.cash + points.starting_cash(tables, sheet) - before))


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
        cost = points.skill_cost(tables, key, sheet.skills[key] + 1)
        skills += more("skills", key, cost, skill.effect)
    for key, item in tables.items.items():
        items += more("items", key, points.item_points(tables, key), item.effect)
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

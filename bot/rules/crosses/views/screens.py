"""An agent's own page, the screens behind `/play`, and its buttons that are computed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.api import Agent, Button, Call, Game, Item, Menu, Notice, as_list, command, money, move
from bot.api import plain, prompts, quote, screen, series, shorten
from bot.rules.crosses.agents import builder, creation, discipline, experience
from bot.rules.crosses.cases import beginning, guide, loaded, work
from bot.rules.crosses.cases.loaded import NEXT, Kept
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import gear, purse, trades
from bot.rules.crosses.missions import assignments, claims, endings, offers
from bot.rules.crosses.models import VERBS, Closed
from bot.rules.crosses.sheet import SpySheet, field_sheet, in_field, own_sheet
from bot.rules.crosses.views import files, people
from bot.rules.crosses.wagers import attacks, standing_orders

LOAD = beginning.load_starter.button("Load the starter campaign")
NEW_CASE = beginning.make.button(style="primary")
_ODDS = command("Odds", "spy odds", "kind", "their_skill", "pair")
_PAST_MISSIONS = 20


def own_page(game: Game, agent: Agent, sheet: SpySheet) -> Notice:
    file = files.whole_file(game, agent)
    tapped = sorted({game.name_of(tap.target) for tap in taps.planted_by(game, agent)})
    status = "away" if agent.away else ""
    draft = "not yet submitted" if game.campaign.run_by_bot else "not yet approved by the GM"
    status = status if sheet.approved else draft
    more = [
        ("Crosses", tally.held_by(game, agent) if agent.in_play else ""),
        ("Taps you placed", tapped and f"{series(tapped)}. You are not told when one ends."),
        ("Licence to kill", plain(as_list(sheet.targets))),
        ("Confused", "You must answer your next mail truthfully." if sheet.confused else ""),
        ("Warnings", str(sheet.warnings or "")),
        ("Status", status if agent.in_play else agent.status),
    ]
    buttons = [
        Button("Mission", offers.show_work.of(), "primary"),
        gear.show.button(),
        Button("Training", experience.show.of()),
        standing_orders.show.button("Standing orders"),
    ]
    return replace(
        file,
        fields=[*file.fields, *((name, str(text)) for name, text in more if text)],
        controls=buttons if field_sheet(game, agent) else [],
    )


def status(game: Game, agent: Agent) -> str:
    """One line, for `/play`."""
    sheet = field_sheet(game, agent)
    if sheet is None:
        is_submitted = game.get(creation.Application, agent.id)
        return "Your agent is with the GM." if is_submitted else "Your agent is not finished yet."
    mission = assignments.current(game, agent)
    doing = f"on a {mission.noun}" if mission else "no mission"
    if mission and claims.awaited(game, mission):
        doing = f"your answer is {claims.whereabouts(game)}"
    parts = [money(sheet.cash), f"{sheet.xp} XP", doing]
    if loaded.progress(game).deals and not loaded.progress(game).is_over:
        parts = [work.standing(game, agent), *([] if game.campaign.solo else parts[1:])]
    parts += ["confused"] if sheet.confused else []
    if marks := tally.killable(game, agent):
        parts.append(f"you may strike {series(each.codename for each in marks)}")
    return f"{' · '.join(parts)}."


def next_step(game: Game, agent: Agent) -> str:
    if not field_sheet(game, agent):
        return "wait for the GM's approval" if game.peek_at(creation.Application, agent.id) else ""
    if game.campaign.run_by_bot and not loaded.case(game):
        return "start the case when all have joined" if game.leads else "the case has yet to start"
    return "" if loaded.case(game) or assignments.current(game, agent) else "wait for a mission"


def missions(game: Game, agent: Agent) -> list[Item]:
    mission = assignments.current(game, agent)
    now = [Item(f"Your {mission.noun}", assignments.described(game, mission))] if mission else []
    return now + [
        Item(f"Done: {plain(shorten(each.question, 80))}", quote(each.answer) or "By a ruling.")
        for each in game.latest(Closed, agent.id, _PAST_MISSIONS)[::-1]
    ]


def for_agent(game: Game, agent: Agent) -> Sequence[Button | Menu]:
    if not field_sheet(game, agent):
        return [*builder.next_step(game, agent), gear.show.button(), _ODDS]
    mission = assignments.current(game, agent)
    cards = prompts.about(game, mission) if mission else []
    urgent = [_attacks.button()] if tally.killable(game, agent) else []
    return [*(each for card in cards for each in prompts.buttons(card)), *urgent]


def for_gm(game: Game) -> Sequence[Button | Menu]:
    terms = ("agent", "question", "reward")
    missions = [
        offers.assign.button("New mission", *terms, "answer", "time"),
        offers.assign.button("Order a killing", *terms, "target", "employer"),
    ]
    found: list[Button] = []
    if game.peek_at(Kept, NEXT):
        found.append(Button("The next case", guide.show.of(NEXT), "primary"))
    if loaded.starter(game) and not loaded.case(game):
        found += [*([] if found else [NEW_CASE]), LOAD]
    elif loaded.progress(game).title:
        found.append(beginning.load_starter.button("Story guide"))
    return [*found, *(missions if in_field(game) else [])]


@move("crosses.attacks", by="agent", needs=own_sheet, label="Attack", style="danger", rank=22)
def _attacks(game: Game) -> Notice:
    sheet, kinds, items = own_sheet(game), attacks.kinds_open(game), []
    for kind in kinds:
        asked, name = (
            ("target", "item") if kind == "theft" else ("target",),
            VERBS[kind].capitalize(),
        )
        wager = partial(attacks.attack.button, style="danger" if kind == "combat" else "primary")
        wagers = [wager(f"{name} with {n}", *asked, kind=kind, number=n) for n in sheet.pair(kind)]
        items.append(Item(*people.WAGERS[kind], wagers))
    if sheet.skills.mafia_connection and tally.crossed_enough(game, game.me):
        send = attacks.hire_mafia.button("Send the Mafia", "target", "fee", style="danger")
        items.append(Item("The Mafia", "They kill for a fee, and never name you.", [send]))
    lines = [people.FAR]
    if "combat" not in kinds:
        lines.append("To kill, you need enough crosses or a mission that names them.")
    if "hack" not in kinds:
        lines.append("To hack, you need a computer.")
    papers = [
        attacks.attack.button(
            f"Steal a handout with {n}", "target", "~item", kind="theft", number=n
        )
        for n in sheet.pair("theft")
    ]
    more = [*papers, _ODDS, standing_orders.show.button("Standing orders")]
    return screen(_attacks.of(), "Seal a wager", "\n".join(lines), items, more)


@move("crosses.money-moves", by="agent", needs=own_sheet, label="Money", rank=26)
def _money(game: Game) -> Notice:
    deals = trades.give.button("Give"), trades.propose.button("Trade")
    ledger = purse.show_ledger(game)
    if ledger.files:  # a screen holds no file
        ledger = replace(ledger, files=(), controls=[command("The whole ledger", "spy ledger")])
    return _with(_money.of(), ledger, *deals, gear.buy.button("Buy", "item", "number"))


@move(
    "crosses.training-moves", by="agent", when=lambda g: own_sheet(g).xp, label="Training", rank=28
)
def _training(game: Game) -> Notice:
    buttons = [experience.learn.button("Learn", "skill", style="primary")]
    if own_sheet(game).disadvantages.held():
        buttons.append(experience.overcome.button("Buy off"))
    return _with(_training.of(), experience.show(game), *buttons)


@move("crosses.rulings", by="gm", when=in_field, label="Rulings", rank=17)
def _rulings(_game: Game) -> Notice:
    """Make a ruling"""
    buttons = [
        endings.overrule.button("End a mission"),
        tally.adjust.button("Change crosses", "offender", "victim", "change", "tell"),
        taps.cut.button("End a tap"),
        discipline.warn.button("Warn", style="danger"),
        command("Edit a sheet", "gm set", "agent", "~field", "value"),
    ]
    text = "An open wager is forced or called off from the desk."
    return screen(_rulings.of(), "Rulings", text, (), buttons)


def _with(again: Call, shown: Notice, *buttons: Button) -> Notice:
    return replace(shown, controls=[*buttons, *shown.controls], screen=again)

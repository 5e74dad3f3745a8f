"""An agent's own page, the screens behind `/play`, and its buttons that are computed."""

from collections.abc import Sequence
from dataclasses import replace

from bot.api import Agent, Button, Game, Menu, Notice, as_list, command, money, move, plain, prompts
from bot.api import series
from bot.rules.crosses.agents import builder, creation, discipline, experience
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import gear, purse, trades
from bot.rules.crosses.missions import assignments, claims, endings, offers
from bot.rules.crosses.models import VERBS
from bot.rules.crosses.scenario import starter
from bot.rules.crosses.sheet import SpySheet, field_sheet, in_field, own_sheet
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import attacks, standing_orders

LOAD = starter.load.button("Load the starter campaign", style="primary")
_ODDS = command("Odds", "spy odds", "kind", "their_skill", "pair")


def own_page(game: Game, agent: Agent, sheet: SpySheet) -> Notice:
    file = files.whole_file(game, agent)
    tapped = sorted({game.name_of(tap.target) for tap in taps.planted_by(game, agent)})
    status = "away" if agent.away else ""
    status = status if sheet.approved else "not yet approved by the GM"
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
    work = f"on a {mission.noun}" if mission else "no mission"
    if mission and claims.awaited(game, mission):
        work = "your answer is with the GM"
    parts = [money(sheet.cash), f"{sheet.xp} XP", work]
    parts += ["confused"] if sheet.confused else []
    if marks := tally.killable(game, agent):
        parts.append(f"you may strike {series(each.codename for each in marks)}")
    return f"{' · '.join(parts)}."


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
    story = starter.load.button("Story guide") if starter.loaded(game) else LOAD
    return [*([story] if starter.in_tables(game) else []), *(missions if in_field(game) else [])]


@move("crosses.attacks", by="agent", needs=own_sheet, label="Attack", style="danger", rank=22)
def _attacks(game: Game) -> Notice:
    sheet, kinds, wagers = own_sheet(game), attacks.kinds_open(game), []
    for kind, n in ((each, number) for each in kinds for number in sheet.pair(each)):
        asked = ("target", "item") if kind == "theft" else ("target",)
        wager = attacks.attack.button(
            f"{VERBS[kind].capitalize()} with {n}", *asked, kind=kind, number=n
        )
        wagers.append(replace(wager, style="danger" if kind == "combat" else "primary"))
    for n in sheet.pair("theft"):
        name = f"Steal a handout with {n}"
        wagers.append(attacks.attack.button(name, "target", "~item", kind="theft", number=n))
    if sheet.skills.mafia_connection and tally.crossed_enough(game, game.me):
        wagers.append(attacks.hire_mafia.button("Send the Mafia", "target", "fee", style="danger"))
    lines = ["Choose your number, then your target. The further it is from theirs, the better."]
    if "combat" not in kinds:
        lines.append("To kill, you need enough crosses or a mission that names them.")
    if "hack" not in kinds:
        lines.append("To hack, you need a computer.")
    orders = standing_orders.show.button("Standing orders")
    return Notice("\n".join(lines), "Seal a wager", controls=[*wagers, _ODDS, orders])


@move("crosses.work-moves", by="agent", needs=own_sheet, label="Work", rank=25)
def _work(game: Game) -> Notice:
    hire, is_busy = offers.issue.button, assignments.current(game, game.me)
    buttons = [claims.expense.button("Expense", "what", "amount")] if is_busy else []
    buttons.append(claims.steal.button("Steal a mission"))
    kinds = {"Hire": ("agent", "job", "reason", "reward", "time")}
    if tally.killable(game, game.me):
        kinds["Hire a killer"] = ("agent", "target", "job", "reason", "reward")
    for name, asked in kinds.items():
        buttons += [hire(name, *asked), hire(f"{name} unnamed", *asked, anonymous="yes")]
    if any(victim == game.me.id for _, victim in tally.totals(game)):
        buttons.append(hire("Hire for crosses", "agent", "job", "reason", "forgive", "reward"))
    return _with(offers.show_work(game), *buttons)


@move("crosses.money-moves", by="agent", needs=own_sheet, label="Money", rank=26)
def _money(game: Game) -> Notice:
    deals = trades.give.button("Give"), trades.propose.button("Trade")
    return _with(purse.show_ledger(game), *deals, gear.buy.button("Buy", "item", "number"))


@move(
    "crosses.training-moves", by="agent", when=lambda g: own_sheet(g).xp, label="Training", rank=28
)
def _training(game: Game) -> Notice:
    buttons = [experience.learn.button("Learn", "skill", style="primary")]
    if own_sheet(game).disadvantages.held():
        buttons.append(experience.overcome.button("Buy off"))
    return _with(experience.show(game), *buttons)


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
    return Notice("An open wager is forced or called off from the desk.", "Rulings", (), buttons)


def _with(screen: Notice, *buttons: Button) -> Notice:
    return replace(screen, controls=[*buttons, *screen.controls])

"""Crosses, as the shared mechanisms see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from bot.api import GM, Agent, Game, Mail, Notice, Pace, Ruleset, Sheet, command, import_all, pick
from bot.rules.crosses.agents import arrivals, builder, creation, departure, npcs
from bot.rules.crosses.cases import beginning, leads, loaded, work
from bot.rules.crosses.crossing import reports, tally
from bot.rules.crosses.happenings import Mailed, Read
from bot.rules.crosses.intelligence import taps
from bot.rules.crosses.items import purse
from bot.rules.crosses.playing import estates
from bot.rules.crosses.scenario import dealing, prepared, starter
from bot.rules.crosses.scenario.prepared import Prepared
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.tables import PACES, CrossesSettings, CrossesTables
from bot.rules.crosses.views import desk, screens
from bot.rules.crosses.wagers import standing_orders


class Crosses(Ruleset):
    key = "crosses"
    title = "Crosses"
    colour = 0xC0392B
    command = "/spy"
    anonymous = True
    sheet = SpySheet
    settings = CrossesSettings
    tables = CrossesTables
    story = Prepared
    player_help = (
        "`/play` has every move as a button. `/spy create` builds your agent.\n"
        "**Work:** `/spy mission`, `ask`, `search`, `expense`, `answer`. `/spy steal` answers "
        "someone else's mission first.\n"
        "**Crosses:** someone who pries into your secrets has crossed you. Press **Report a "
        "cross** on their mail, or use `/spy cross`. `/spy tally` shows when you may strike. "
        "A DM of nothing but X's means that you crossed someone.\n"
        "**Wagers:** `/spy attack` to kill, confuse, hack or rob. `/spy odds` helps you choose, "
        "and `/spy orders` answers when you cannot.\n"
        "**Money:** `/spy shop`, `buy`, `use`, `give`, `trade`, `ledger`.\n"
        "**Hiring:** `/spy contract`, `mafia`.\n"
        "**XP:** `/spy learn`, `overcome`."
    )
    gm_help = (
        "Whatever needs you mentions you, and waits on `/gm desk`. `/play` has your moves.\n"
        "**Start:** `/handler case` makes a whole case, which I then run for you. "
        "`/handler starter` loads one that you hand out with `deal` and `offer`.\n"
        "**Your own story:** `/handler database`, and `drafts` for missions and briefings to "
        "hand out later. `/handler brief` and `mission` send one at once.\n"
        "**Rewards:** `/handler xp`, `pay`.\n"
        "**Rulings:** `/handler close`, `crosses`, `untap`, `warn`, and `/gm set` for any sheet.\n"
        "**NPCs:** `/gm npc` puts one in the field. Any `/spy` command takes `acting_as`. "
        "They answer wagers by themselves after a random delay, unless you do it first."
    )
    paces = PACES
    pace_words: ClassVar[Mapping[Pace, str]] = {
        "live": "Players get 10 minutes to defend, and 3 hours for a mission or a whole case.",
        "post": "Players get 2 days to defend, a week for a mission, and a fortnight for a case.",
    }
    usual_pace = "post"
    pitch = (
        "Spies who write to each other in secret: ask, bribe, tap and deduce, but pry too hard and "
        "someone will want you dead. A case takes an evening or a fortnight, or 20 minutes alone."
    )
    plays_without_gm = counts_moves = True
    solo_starts = beginning.SOLO_STARTS
    long_presses: ClassVar[Mapping[str, str]] = {"Report a cross": reports.REPORT.name}
    while_away = (
        "Your standing orders answer wagers after a random delay, as you might. "
        "Missions and offers keep their clocks."
    )

    # The hooks that one topic answers alone.
    status = staticmethod(screens.status)
    next_step = staticmethod(screens.next_step)
    missions = staticmethod(screens.missions)
    start_solo = staticmethod(beginning.solo)
    moves = staticmethod(screens.for_agent)
    gm_moves = staticmethod(screens.for_gm)
    waits = staticmethod(dealing.waits)
    behind = staticmethod(desk.behind)
    on_away = staticmethod(standing_orders.stand_in)
    ties = staticmethod(desk.ties)
    desk = staticmethod(desk.summary)
    after_edit = staticmethod(starter.follow)
    is_listed = staticmethod(arrivals.is_listed)
    ready_npc = staticmethod(npcs.ready)
    npc_sheet = staticmethod(npcs.fresh_sheet)
    save_story = staticmethod(prepared.save)
    made_by_story = staticmethod(prepared.made_by_the_case)
    load_story = staticmethod(prepared.load)
    check_parting = staticmethod(purse.check_not_robbed)

    def first_step(self, game: Game, agent: Agent) -> Notice:
        text = "Next, build your agent here or with `/spy create`."
        card = creation.welcome_card(agent)
        return Notice(text, controls=[builder.BUILD], card=card, cover="Your agent is next")

    def gm_first_step(self, game: Game) -> Notice:
        text = (
            "**A new case** makes a whole mystery, and I deal its work, play its people and judge "
            "its answers. Or load the starter, or write your own. `/help` has your commands."
        )
        return Notice(text, "Running Crosses", controls=[screens.NEW_CASE, screens.LOAD])

    def founder_first_step(self, game: Game) -> Notice:
        text = "Once everyone has built an agent, press **Start the case**, here or in `/play`."
        return Notice(text, controls=[beginning.start.button()])

    def on_exit(self, game: Game, agent: Agent) -> None:
        departure.settle(game, agent)
        estates.settle(game, agent)

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        work.resume(game, agent)
        text = f"{departure.take_account(game, agent)}\n\n{self.status(game, agent)}"
        sheet = command("My agent", "sheet", style="primary")  # right at every stage of building
        next_step = [sheet] if builder.next_step(game, agent) else []
        return Notice(text, controls=next_step, cover="Welcome back")

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        sheet = game.get(SpySheet, agent.id)
        if sheet is None:
            return self.first_step(game, agent)
        if sheet.approved or not agent.in_play or game.get(creation.Application, agent.id):
            return screens.own_page(game, agent, sheet)
        if sheet.profession:
            return builder.screen(game, sheet)
        controls = self.first_step(game, agent).controls
        return replace(screens.own_page(game, agent, sheet), controls=controls)

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        """Only the name that was edited is checked: another may have left the tables since."""
        tables, before = CrossesTables.of(game), game.one(SpySheet, sheet.id)
        for field, names in (
            ("government", tables.governments),
            ("cover_government", tables.governments),
            ("profession", list(tables.professions)),
            ("second_profession", tables.jobs),
        ):
            if (typed := getattr(sheet, field)) not in ("", getattr(before, field)):
                setattr(sheet, field, pick(typed, names, field.replace("_", " ")))
        assert isinstance(sheet, SpySheet)
        sheet.targets = tally.read_targets(game, sheet.targets, before.targets)

    def kept_sheet(self, game: Game, agent: Agent) -> Sheet | None:
        """A briefing belongs to its story."""
        sheet = npcs.fresh_sheet(game, agent)
        return sheet and sheet.model_copy(update={"knows": "", "motive": "", "sensitive": []})

    def groups(self, game: Game) -> Mapping[str, Sequence[Agent]]:
        """A double agent reads the post of both governments."""
        sheets = [(a, sheet) for a in game.all(Agent) if (sheet := field_sheet(game, a))]
        return {
            name: [a for a, sheet in sheets if name in (sheet.government, sheet.cover_government)]
            for name in CrossesTables.of(game).governments
        }

    def npc_roles(self, game: Game) -> Sequence[str]:
        return CrossesTables.of(game).jobs

    def fewest_recipients(self, game: Game, sender: Agent) -> int:
        sheet = field_sheet(game, sender)
        return 2 if sheet and sheet.disadvantages.loud_mouth else 1

    def dress_mail(self, game: Game, mail: Mail, recipient: Agent, notice: Notice) -> Notice:
        if mail.sender == GM:
            return notice
        sheet, is_approved = field_sheet(game, recipient), game.one(SpySheet, mail.sender).approved
        if not is_approved:
            mark = (
                "Not in the field yet",
                "Its sender has yet to finish their agent."
                if game.campaign.run_by_bot
                else "The GM has yet to approve its sender.",
            )
            notice = replace(notice, fields=[*notice.fields, mark])
        if sheet is None:
            return notice
        is_confused, writer = sheet.confused and is_approved, game.need(Agent, mail.sender)
        reports.note_mail(game, mail, recipient, confused=is_confused)
        enclosed = mail.enclosed.text if mail.enclosed else ""
        game.emit(Read(recipient, f"{mail.text} {enclosed}", writer))
        controls = [*notice.controls, reports.report_button(mail, recipient)]
        if loaded.is_overt(game, writer):
            is_nosy = reports.pries(game, writer, mail.text, recipient)
            onward = [] if is_nosy else leads.buttons(game, recipient, writer)
            controls = [*onward, *controls[: None if is_nosy else -1]]
        if not is_confused:
            return replace(notice, controls=controls)
        sheet.confused = False
        duty = ("You are confused", "Answer this mail truthfully. It cannot count as a cross.")
        return replace(notice, fields=[*notice.fields, duty])

    def after_mail(self, game: Game, mail: Mail) -> None:
        taps.intercept(game, mail)
        if GM not in (mail.sender, *mail.recipients):
            arrivals.meet(game, mail.sender, *mail.recipients)
        game.emit(Mailed(mail))


RULESET = Crosses()
import_all("bot.rules.crosses")

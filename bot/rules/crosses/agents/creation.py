"""Having a new agent approved."""

from dataclasses import replace

from bot.api import Agent, Button, Entity, Game, Notice, Refusal, approvals, count, money, roster
from bot.api import step
from bot.rules.crosses.agents import briefing
from bot.rules.crosses.cases import loaded
from bot.rules.crosses.happenings import Approved
from bot.rules.crosses.items import purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.scenario import dealing
from bot.rules.crosses.sheet import SpySheet, field_sheet
from bot.rules.crosses.tables import CrossesTables
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import contests

_VERDICT = "There is a ruling on your agent"  # a lock screen must not show whose a codename is


class Application(Entity):
    """An agent's sheet while it waits for the GM."""

    KIND = "crosses-application"
    cash: int = 0


def submit(game: Game) -> Notice:
    agent, tables = game.me, CrossesTables.of(game)
    sheet = game.one(SpySheet, agent.id)
    left, cash = tables.points_left(sheet), tables.starting_cash(sheet)
    if sheet.approved or purse.has_ledger(game, agent):  # points are cashed only once
        cash = 0
    if left < 0 and not game.is_gm:
        raise Refusal(f"You are {count(-left, 'point')} over. Take something back first.")
    spent = f"{tables.spent(sheet)} of {tables.budget(sheet)}"
    fields = [*files.traits(sheet), ("Points spent", spent), ("Starting cash", money(cash))]
    if _is_unkillable(game, sheet):
        fields.append(("Warning", "No agent now in the field could kill this one, on any numbers."))
    request = Notice(files.identity(sheet), f"{agent.codename} asks for approval", fields)
    application = game.add(Application(id=agent.id, cash=cash))
    approve, reject = _judge.of(agent.id, True), _judge.of(agent.id, False)
    approvals.ask(game, application, request, approve=approve, reject=reject)
    if not agent.is_npc:
        welcome = Notice(roster.mail_help_in(game), f"Welcome, {agent.codename}", cover="Welcome")
        game.tell(agent, replace(welcome, card=welcome_card(agent)), mirrored=False)
    if game.campaign.run_by_bot:
        return Notice("Your agent is ready. See your DMs.", in_place=True)
    return Notice("Your agent is with the GM. I will DM you their answer.", in_place=True)


def welcome_card(agent: Agent) -> str:
    """It asks them to build their agent, until they have."""
    return f"welcome:{agent.id}"


@step("crosses.judge-agent")
def _judge(game: Game, agent_id: str, approved: bool) -> Notice:
    agent, application = game.need(Agent, agent_id), game.need(Application, agent_id)
    game.remove(application)
    sheet = game.need(SpySheet, agent_id)
    sheet.approved = approved
    game.skip_log()
    if not approved:
        text = "The GM wants changes. You can ask them here. Open your draft again with `/sheet`."
        game.tell(agent, Notice(text, f"{agent.codename} is not approved", cover=_VERDICT))
        return Notice(f"{agent.codename} is not approved, and can change their draft.")
    purse.receive(game, agent, Goods(cash=application.cash), "Unspent points")
    text = (
        f"You are in the field, with {money(sheet.cash)}. Your briefing and missions will arrive "
        "here. Write to others with `/mail`, and see what else you can do with `/play`."
    )
    game.tell(agent, Notice(text, f"{agent.codename} is approved", cover=_VERDICT))
    game.emit(Approved(agent))
    if loaded.progress(game).deals:
        return Notice(f"{agent.codename} is approved. I deal them their briefing and work.")
    return Notice(
        f"{agent.codename} is approved. Next, brief them, and give them work with "
        "`/handler mission`.",
        controls=[Button("Brief", briefing.write.of(agent.id)), *dealing.next_steps(game, agent)],
    )


def _is_unkillable(game: Game, sheet: SpySheet) -> bool:
    tables = CrossesTables.of(game)
    others = game.all(Agent, lambda agent: agent.id != sheet.id)
    sheets = [rival for agent in others if (rival := field_sheet(game, agent))]
    margins = (
        contests.margin(attack, defence, rival.skills.assassin, sheet.skills.defense)
        for rival in sheets
        for attack in rival.pair("combat")
        for defence in sheet.pair("combat")
    )
    return bool(sheets) and not any(tables.outcome("combat", m).succeeds for m in margins)

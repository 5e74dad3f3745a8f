"""Changes to an agent's dice or assets, with the Administrator's approval where it is needed."""

from collections.abc import Sequence

from bot.api import (
    PRIVATE,
    Agent,
    Game,
    Notice,
    Refusal,
    approvals,
    fold,
    missions,
    series,
    step,
    tracker,
)
from bot.rules.topsecret.combat.stance import in_fight
from bot.rules.topsecret.models import Request
from bot.rules.topsecret.sheet import AgentSheet, asset_lines, dice_fields
from bot.rules.topsecret.tables import Asset, Profile


def propose(
    game: Game, profile: Profile | None, assets: list[Asset] | None, reasons: Sequence[str]
) -> str:
    """Make the change, or ask for it. Returns what to tell the player if they must wait."""
    agent = game.me
    sheet, earlier = game.get(AgentSheet, agent.id), game.get(Request, agent.id)
    if sheet and sheet.committed:
        reasons = [*reasons, "the agent is already in the field"]
    waiting = Request(id=agent.id, reasons=[])
    if earlier:
        waiting.profile = None if profile else earlier.profile
        waiting.assets = earlier.assets if assets is None else None
        waiting.reasons = earlier.reasons if waiting.profile or waiting.assets else []
    if (
        reasons
        and game.campaign.run_by_bot
        and (refused := _beyond_the_bot(sheet, profile, reasons))
    ):
        raise Refusal(refused)
    if reasons and not (game.is_gm or game.campaign.run_by_bot):
        waiting.profile = profile or waiting.profile
        waiting.assets = waiting.assets if assets is None else assets
        waiting.reasons = list({fold(each): each for each in (*waiting.reasons, *reasons)}.values())
    else:
        _apply(game, agent, profile, assets)
    if not waiting.reasons:
        withdraw(game, agent)
        return ""
    if not (earlier and (earlier.profile, earlier.assets) == (waiting.profile, waiting.assets)):
        withdraw(game, agent)
        _ask(game, agent, game.add(waiting))
    return pending(game, agent)


def pending(game: Game, agent: Agent) -> str:
    request = game.peek_at(Request, agent.id)
    return (
        f"⏳ The Administrator has been asked, since {series(request.reasons)}." if request else ""
    )


def _beyond_the_bot(
    sheet: AgentSheet | None, profile: Profile | None, reasons: Sequence[str]
) -> str:
    """With no Administrator, cards may be shared or made up, and the other limits hold."""
    if sheet and sheet.committed:
        return "Your agent is in the field. You can change them once this is over."
    return f"With no GM to allow it, that will not do: {series(reasons)}." if profile else ""


def withdraw(game: Game, agent: Agent) -> None:
    if request := game.get(Request, agent.id):
        game.remove(request, approvals.WITHDRAWN)


def _apply(game: Game, agent: Agent, profile: Profile | None, assets: list[Asset] | None) -> None:
    sheet = game.get(AgentSheet, agent.id) or game.add(AgentSheet(id=agent.id))
    if profile:
        sheet.retrain(profile)
    if assets is not None:
        sheet.assets = [asset.model_copy(deep=True) for asset in assets]
    if in_fight(game, agent):
        tracker.of(game).join(game, agent, sheet.reflex)
    missions.redraw(game)
    missions.admit(game, agent)


def _fields(request: Request) -> list[tuple[str, str]]:
    fields = dice_fields(request.profile) if request.profile else []
    return fields if request.assets is None else [*fields, ("Assets", asset_lines(request.assets))]


def _ask(game: Game, agent: Agent, request: Request) -> None:
    notice = Notice(
        f"This needs your word, since {series(request.reasons)}.",
        f"{agent.codename} asks for {'these dice' if request.profile else 'these assets'}",
        _fields(request),
    )
    approve, reject = _decide.of(agent.id, True), _decide.of(agent.id, False)
    approvals.ask(game, request, notice, approve=approve, reject=reject, asker=agent)


@step("topsecret.decide")
def _decide(game: Game, agent_id: str, approved: bool) -> None:
    request, agent = game.need(Request, agent_id), game.need(Agent, agent_id)
    game.remove(request)
    game.skip_log()
    game.topics.add(PRIVATE)
    if approved:
        _apply(game, agent, request.profile, request.assets)
        text = "`/sheet` shows your agent, and `/topsecret assets` chooses what you carry."
        game.tell(agent, Notice(text, "The Administrator approved", _fields(request)))
    else:
        text = "Nothing has changed. Ask them what would do, or choose something else."
        game.tell(agent, Notice(text, "The Administrator said no", _fields(request)))

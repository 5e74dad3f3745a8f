"""Who runs a campaign: co-GMs, a GM who leaves the server, and taking over from one."""

from dataclasses import replace

from bot.rules.features.gm import lifecycle, watching
from bot.rules.features.mail import delivery
from bot.rules.features.people import roster
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent, Mirror
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.text import plain, series

# These need Discord's permissions, so a cog answers them.
OFFER = declare("takeover.offer")
CONFIRM = declare("takeover.confirm")
_GO_ON = "`/gm desk` shows what waits, and `/campaign resume` starts the clocks."


def appoint(game: Game, user_id: int) -> Notice:
    game.require_gm("appoint a co-GM")
    if user_id in game.campaign.gms:
        raise Refusal(f"<@{user_id}> is already a GM here.")
    if _agents_of(game, user_id):
        raise Refusal(f"<@{user_id}> plays in this campaign, and must leave it to see its secrets.")
    _seat(game, user_id)
    game.announce(Notice(f"<@{user_id}> is now a GM too, and reads every private message."))
    return Notice(f"<@{user_id}> is now a co-GM.")


def dismiss_gm(game: Game, user_id: int) -> Notice:
    game.require_gm("dismiss a GM")
    game.allow("ended")
    if user_id not in game.campaign.gms:
        raise Refusal(f"<@{user_id}> is not a GM here.")
    if len(game.campaign.gms) == 1:
        raise Refusal("A campaign needs a GM. Appoint another with `/gm appoint` first.")
    _unseat(game, user_id)
    game.announce(_one_fewer(user_id))
    return _one_fewer(user_id)


def drop_absent(game: Game, user_ids: set[int]) -> None:
    """These people are no longer in the server."""
    campaign = game.campaign
    is_live = campaign.status != "ended"
    watching.drop(game, user_ids)
    if is_live:
        roster.drop_absent(game, user_ids)
    for user_id in [gm for gm in campaign.gms if gm in user_ids]:
        _unseat(game, user_id)
        if not campaign.gms:
            campaign.absent_gm = user_id
        if is_live:
            game.announce(_vacancy(user_id) if not campaign.gms else _one_fewer(user_id))
    if not (campaign.gms or campaign.run_by_bot) and campaign.status == "running":
        lifecycle.stop_clocks(game)


def depose(game: Game, user_id: int) -> None:
    """By a moderator's hand."""
    _unseat(game, user_id)
    notice = Notice(f"A moderator has removed <@{user_id}> as a GM.")
    if not game.campaign.gms:
        text = f"{notice.text} Someone with Manage Server can take over."
        notice = replace(_vacancy(user_id), text=text)
        if game.campaign.status == "running":
            lifecycle.stop_clocks(game)
    game.announce(notice)


def welcome_back(game: Game, user_id: int) -> None:
    """The last GM is in the server again, and nobody has taken over."""
    if game.campaign.absent_gm == user_id and not _agents_of(game, user_id):
        _fill_vacancy(game, user_id, f"<@{user_id}> is back, and is the GM again.")


def offer_to_take_over(game: Game) -> Notice:
    assert game.cause.user_id
    _require_vacancy(game)
    text = "You will read every secret, and the table is told that you do."
    text += " I stop ruling, and you get all that was sealed." if game.campaign.run_by_bot else ""
    label = "Confirm"
    if own := _agents_of(game, game.cause.user_id):
        names = series(agent.codename for agent in own)
        text += f" **You give up {names} for good**, who stays in the game as your NPC."
        label = "Give up my agent"
    return Notice(
        text,
        f"Take over {plain(game.campaign.name)} as its GM?",
        controls=[Button(label, CONFIRM.of(bool(own)), "danger")],
    )


def take_over(game: Game, gives_up_agent: bool) -> Notice:
    user_id = game.cause.user_id
    assert user_id
    _require_vacancy(game)
    game.allow("paused", "ended")
    playing = _agents_of(game, user_id)
    if playing and not gives_up_agent:
        raise Refusal("You play in this campaign. Run `/campaign takeover` again.")
    game.campaign.run_by_bot = False
    for agent in game.all(Agent, lambda agent: agent.user_id == user_id):
        agent.user_id, agent.barred = None, False
    game.agent, game.is_gm = None, True
    price = " They have given up their agent." if playing else ""
    _fill_vacancy(
        game, user_id, f"<@{user_id}> has taken over as the GM, and reads every secret.{price}"
    )
    going_on = f" {_GO_ON}" if game.campaign.status == "paused" else ""
    return Notice(f"You are the GM of {plain(game.campaign.name)}.{going_on}", in_place=True)


def _fill_vacancy(game: Game, user_id: int, news: str) -> None:
    _seat(game, user_id)
    game.campaign.absent_gm = None
    game.announce(Notice(news, "The campaign has a GM"))
    if game.campaign.status != "ended":
        is_paused = game.campaign.status == "paused"
        text = f"The campaign is paused. {_GO_ON}" if is_paused else "`/gm desk` shows what waits."
        game.tell_gms(Notice(text, "You are the GM"))
        delivery.show_requests_again(game)


def _vacancy(user_id: int) -> Notice:
    return Notice(
        f"<@{user_id}> has left the server, so every clock has stopped. They are the GM again if "
        "they come back. Or someone with Manage Server can take over: a player who does must "
        "give up their agent.",
        "This campaign has no GM",
        controls=[Button("Take over", OFFER, "primary")],
    )


def _one_fewer(user_id: int) -> Notice:
    return Notice(f"<@{user_id}> is no longer a GM.")


def _require_vacancy(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("A solo game takes no GM.")
    if game.campaign.gms:
        raise Refusal("This campaign has a GM. They can share it with `/gm appoint`.")


def _agents_of(game: Game, user_id: int) -> list[Agent]:
    return game.all(Agent, lambda agent: agent.user_id == user_id and agent.status != "left")


def _seat(game: Game, user_id: int) -> None:
    campaign = game.campaign
    campaign.gms.append(user_id)
    campaign.former_gms = [former for former in campaign.former_gms if former != user_id]


def _unseat(game: Game, user_id: int) -> None:
    game.campaign.gms.remove(user_id)
    game.campaign.former_gms.append(user_id)
    mirror = game.one(Mirror)
    if mirror.by_dm_to == user_id:
        mirror.by_dm_to, mirror.is_empty = None, False
    mirror.accepted_readers = [reader for reader in mirror.accepted_readers if reader != user_id]

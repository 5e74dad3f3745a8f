"""An imported campaign's first action in its new home."""

from collections.abc import Collection
from datetime import datetime

from bot.rules.features import lifecycle
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import Agent, Mirror, Trouble
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.text import plain, series


def settle_in(
    game: Game,
    *,
    guild_id: int,
    table_id: int,
    gm_id: int,
    gm_channel_id: int,
    present: Collection[int],
    exported_at: datetime,
) -> Notice:
    campaign = game.campaign
    campaign.guild_id, campaign.table_id = guild_id, table_id
    campaign.gms, campaign.former_gms = [gm_id], []
    if campaign.status == "running":  # its clock stood still on the way
        campaign.time_paused += game.real_now - exported_at
    mirror = game.one(Mirror)
    mirror.channel_id, mirror.by_dm_to, mirror.accepted_readers = gm_channel_id, None, []
    for trouble in game.all(Trouble):
        game.remove(trouble)
    text = f"You are its GM. Your private channel is <#{gm_channel_id}>."
    if campaign.status != "ended":
        lifecycle.invite(game)
        text += _gather_players(game, present)
    for prompt in game.all(Prompt):
        prompt.channel_id = prompt.channel_id and table_id
        prompts.redraw(game, prompt)
    game.rules.after_edit(game)
    notice = Notice(text, f"{plain(campaign.name)} is imported")
    game.tell_gms(notice)
    return notice


def _gather_players(game: Game, present: Collection[int]) -> str:
    absent = []
    for agent in game.all(Agent, lambda agent: not agent.is_npc and agent.status != "left"):
        if agent.user_id not in present:
            agent.died, agent.status = agent.status == "dead", "left"
            absent.append(agent.codename)
        elif agent.in_play:
            text = (
                f"It now plays in <#{game.campaign.table_id}>, and <@{game.campaign.gms[0]}> "
                "reads all that you send me for it. `/campaign leave` takes you out."
            )
            game.tell(agent, Notice(text, "This campaign has moved"))
    if not absent:
        return ""
    if game.campaign.status == "running":
        game.campaign.status, game.campaign.stopped_at = "paused", game.real_now
    return (
        f"\nThe players of {series(absent)} are not in this server, so the campaign is paused. "
        "Each gets their agent back with `/campaign join` and the same codename."
    )

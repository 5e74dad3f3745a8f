"""An imported campaign's first action in its new home."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from bot.rules.features.gm import lifecycle, sessions, stranded, watching
from bot.rules.features.handouts import announcements
from bot.rules.features.mail import speech
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent, Mirror, Room, Trouble, Visitor
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.text import plain, series

PAUSE_ORIGINAL = declare("import.pause-original")  # it acts on another campaign, so a cog answers
_TWICE = (
    "I now run this campaign twice. Each copy has the same open questions and clocks, so players "
    "will be asked twice, and a wager will settle in both."
)


def settle_in(
    game: Game,
    *,
    guild_id: int,
    table_id: int,
    gm_id: int,
    gm_channel_id: int,
    present: Collection[int],
    exported_at: datetime,
    rooms: Collection[int] = (),
    original: str = "",
) -> Notice:
    """`rooms` are where it has spoken. `original` is the id of a campaign that still plays it."""
    campaign = game.campaign
    _leave_rooms(game, {campaign.table_id, *rooms}, table_id)
    campaign.guild_id, campaign.table_id = guild_id, table_id
    campaign.gms, campaign.former_gms, campaign.absent_gm = [gm_id], [], None
    campaign.run_by_bot = campaign.solo = campaign.closing = False
    stranded.clear(game)
    for visitor in game.all(Visitor):  # their leave was another GM's
        watching.let_go(game, visitor)
    if campaign.status == "running":  # its clock stood still on the way
        campaign.time_paused += game.real_now - exported_at
    game.one(Mirror).move_to(gm_channel_id)
    for trouble in game.all(Trouble):
        game.remove(trouble)
    text = f"You are its GM. Your private channel is <#{gm_channel_id}>."
    if campaign.status != "ended":
        lifecycle.invite(game)
        text += _gather_players(game, present)
    for prompt in game.all(Prompt):
        prompts.redraw(game, prompt)
    announcements.keep_their_times(game)
    sessions.show_again(game)
    speech.show_portraits(game)
    game.rules.after_edit(game)
    notice = Notice(text, f"{plain(campaign.name)} is imported")
    if original and campaign.status != "ended":
        notice = replace(
            notice,
            fields=[("⚠️ The original is still running", _TWICE)],
            controls=[Button("Pause the original", PAUSE_ORIGINAL.of(original), "danger")],
        )
    game.tell_gms(notice)
    return notice


def warn_of_copy(game: Game) -> None:
    """For the GMs of the original."""
    pause = Button("Pause the original", PAUSE_ORIGINAL.of(""), "danger")
    game.tell_gms(Notice(_TWICE, "An export of this campaign has been imported", controls=[pause]))


def _leave_rooms(game: Game, channel_ids: set[int], table_id: int) -> None:
    """They belong to the original. What is said in them keeps its readers, by another way."""
    asked_in = {prompt.channel_id for prompt in game.all(Prompt) if prompt.channel_id}
    known = {int(room.id) for room in game.all(Room)}
    for channel_id in channel_ids | asked_in | known:
        is_new = channel_id not in known
        room = game.one(Room, str(channel_id))
        room.lost = channel_id != table_id
        room.surveyed &= not is_new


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

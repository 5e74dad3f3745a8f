"""Starting, pausing and ending a campaign."""

from bot.rules.features.gm import sessions
from bot.rules.features.handouts import announcements
from bot.rules.features.people import roster
from bot.rules.features.waiting import pace
from bot.rules.kernel import prompts, timers
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import Mirror
from bot.rules.kernel.chance import fingerprint
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Ending, Paused
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.text import one_line, plain
from bot.rules.kernel.timers import Timer

LONGEST_NAME = 60


def campaign_name(typed: str) -> str:
    name = one_line(unsigned(typed))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"A campaign's name has 1 to {LONGEST_NAME} characters.")
    return name


def begin(game: Game, gm_channel_id: int) -> Notice:
    game.one(Mirror).channel_id = gm_channel_id
    invite(game)
    game.tell_gms(
        Notice(
            "Every private message of the campaign is copied here in silence. What needs you is "
            "yellow, and mentions you. Keep players out of this channel. `/play` has your moves.",
            title="The GM channel",
        )
    )
    game.tell_gms(pace.question())
    game.tell_gms(game.rules.gm_first_step(game))
    game.skip_log()
    return Notice(
        f"You are its GM. Your private channel is <#{gm_channel_id}>. "
        "Players join here with `/campaign join`.",
        title=f"{plain(game.campaign.name)} is open",
        fields=[(pace.question().title, pace.question().text)],
        controls=pace.question().controls,
    )


def move_table(game: Game, channel_id: int) -> Notice:
    game.require_lead()
    _has_clocks(game)
    game.campaign.table_id = channel_id
    invite(game)
    sessions.show_again(game)
    return Notice(f"The table is now <#{channel_id}>.")


def _has_clocks(game: Game) -> None:
    if game.campaign.solo:
        raise Refusal("A solo game stays in your DMs, and waits for as long as you like.")


@move("campaign pause", by="lead", needs=_has_clocks)
def pause(game: Game) -> Notice:
    """Stop every clock"""
    if game.campaign.status != "running":
        raise Refusal(f"The campaign is already {game.campaign.status}.")
    stop_clocks(game)
    game.announce(Notice("Every clock has stopped, and moves wait. Mail still works.", "Paused"))
    return Notice("Paused. Go on with `/campaign resume`.")


def stop_clocks(game: Game) -> None:
    game.campaign.status, game.campaign.stopped_at = "paused", game.real_now
    game.emit(Paused())


@move("campaign resume", by="lead", paused=True, when=lambda game: game.campaign.status == "paused")
def resume(game: Game) -> Notice:
    """Start the clocks again"""
    campaign = game.campaign
    if campaign.status != "paused" or campaign.stopped_at is None:
        raise Refusal("The campaign is not paused.")
    if campaign.stranded:
        raise Refusal("I am no longer in that campaign's server. Invite me back first.")
    campaign.time_paused += game.real_now - campaign.stopped_at
    campaign.status, campaign.stopped_at = "running", None
    announcements.keep_their_times(game)
    timers.have_moved(game, game.all(Timer))
    game.emit(Paused())
    game.announce(Notice("Every deadline has moved by the length of the pause.", "Resumed"))
    return Notice("Resumed.")


@move("campaign end", by="lead", paused=True, label="End the campaign", rank=99)
def offer_to_end(game: Game) -> Notice:
    """End the campaign"""
    return Notice(
        "Open requests and deadlines are dropped, and the seed of the dice is revealed, so this "
        "cannot be undone. Sheets and mail stay readable.",
        title=f"End {plain(game.campaign.name)}?",
        controls=[Button("Confirm", end.of(), "danger")],
    )


@button("campaign.end")
def end(game: Game) -> Notice:
    game.require_lead("end it")
    game.allow("paused")
    finish(game)
    text = "The campaign has ended."
    text += "" if game.campaign.run_by_bot else " `/campaign debrief` declassifies it."
    text += "" if game.campaign.solo else " `/campaign season` starts its next story."
    if game.is_gm and game.all(announcements.Announcement):
        text += " Some announcements did not go out: `/gm announcements` can still send them."
    return Notice(text, in_place=True)


def finish(game: Game) -> None:
    """End the campaign. Where the bot runs it for a table, the debrief follows by itself."""
    game.emit(Ending())
    for prompt in game.all(Prompt):
        prompts.close(game, prompt.id, "The campaign has ended.")
    for timer in game.all(Timer):
        game.remove(timer)
    campaign = game.campaign
    campaign.status, campaign.closing = "ended", True
    campaign.stopped_at = campaign.stopped_at or game.real_now
    if not campaign.solo:
        check = "Get the rolls with `/campaign export`, and check them with `spymaster verify`."
        seed = f"-# The seed of the dice was `{game.dice.seed}`. {check}"
        game.announce(
            Notice(f"Thank you for playing.\n\n{seed}", f"{plain(campaign.name)} has ended")
        )


def invite(game: Game) -> None:
    runner = "me, with no GM" if game.campaign.run_by_bot else f"<@{game.campaign.gms[0]}>"
    lines = (
        f"**{game.rules.title}**, run by {runner}. {game.rules.pitch}".strip(),
        "Press **Join** to play. Only you see my answers.",
        _seal(game),
    )
    join = Button("Join", roster.enlist.of(), "primary")
    season = f", season {game.campaign.season}" if game.campaign.season > 1 else ""
    game.announce(Notice("\n\n".join(lines), plain(game.campaign.name) + season, controls=[join]))


def announce_restore(game: Game) -> None:
    """Someone may have seen the rolls that followed the backup, or the seed itself."""
    text = (
        "The bot's host has restored a backup, so whatever happened after it was made is gone, "
        "though its messages are not. The dice have a new seed."
    )
    notice = Notice(f"{text}\n\n{_seal(game)}", "The campaign has gone back in time")
    game.announce(notice)
    game.tell_gms(notice)


def _seal(game: Game) -> str:
    return (
        "-# You can check the dice. They come from a seed that only my host can see until I reveal "
        f"it at the end. Its SHA-256 is `{fingerprint(game.dice.seed)}`"
    )

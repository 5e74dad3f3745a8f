"""What the GMs are told when messages cannot get through, and what they can do about it."""

from collections.abc import Callable, Sequence

from bot.rules.features.mail import speech
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import button, declare
from bot.rules.kernel.campaign import GM, Agent, Mirror, Room, Trouble
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.prompts import Prompt
from bot.rules.kernel.text import series

MIRROR = "mirror"
BY_DM = (
    "**Mirror by DM** sends the copies to you privately. If a player can read the channel, it "
    "also empties that, your own posts included. `/gm log` keeps every copy."
)
REPAIR = declare("mirror.repair")  # it changes the server, so a cog answers it


def mirror_notice(problem: str, readers: Sequence[int] = ()) -> Notice:
    controls = [Button("Repair", REPAIR, "primary")]
    if readers:
        problem += f" It can be read by {series(f'<@{reader}>' for reader in readers)}."
        controls.append(Button("Accept reader", accept_reader.of(readers[0]), "danger"))
    choices = "**Repair** makes the channel again, or resets who can see it. "
    if readers:
        choices += f"**Accept reader** lets <@{readers[0]}> read every secret. "
    return Notice(
        f"{problem} Your copies are waiting, and go nowhere else.\n\n{choices}{BY_DM}",
        title="The GM channel needs you",
        controls=[*controls, Button("Mirror by DM", mirror_by_dm.of())],
    )


def report_mirror(game: Game, notice: Notice) -> None:
    if _is_news(game, MIRROR, notice.text):
        game.alert_gms(notice)


def report_closed_dms(game: Game, user_id: int) -> None:
    if user_id in game.campaign.gms and game.get(Trouble, MIRROR):
        if _is_news(game, f"user:{user_id}", "closed"):  # no other way is left to reach them
            plea = Notice("Please run `/gm mirror`.", "GM, I cannot reach you")
            game.outgoing.append(
                Outgoing("channel", plea, None, game.campaign.table_id, notifies=(GM,))
            )
        return
    agents = game.all(Agent, lambda agent: agent.user_id == user_id and agent.status != "left")
    if agents and _is_news(game, f"user:{user_id}", "closed"):
        game.tell_gms(
            Notice(
                f"I cannot DM **{agents[-1].codename}**: their DMs are closed. Their messages "
                "wait, and `/inbox` shows them with working buttons. The game goes on.",
                title="Undelivered mail",
            ),
            needs_them=True,
        )


def report_channel(game: Game, channel_id: int) -> None:
    if not _is_news(game, f"channel:{channel_id}", "unreachable"):
        return
    is_table = channel_id == game.campaign.table_id
    way_round = (
        "or run `/campaign table` elsewhere."
        if is_table
        else "or have me send them to its readers by DM."
    )
    game.tell_gms(
        Notice(
            f"I cannot post in <#{channel_id}>, so its messages wait. Let me view it, send "
            f"messages, embed links and attach files there (in a private thread, mention me), "
            f"{way_round}",
            title="Undelivered messages",
            controls=[] if is_table else [Button("Send by DM", _give_up_room.of(channel_id))],
        ),
        needs_them=True,
    )


def report_stalled(game: Game, trouble_id: str, place: str) -> None:
    if _is_news(game, trouble_id, "stalled"):
        text = (
            f"For ten minutes Discord has not taken my messages for {place}. I keep trying, and "
            "none is lost. `/gm desk` shows what still waits."
        )
        game.tell_gms(Notice(text, "Delayed messages"), needs_them=True)


def report_unerased(game: Game, channel_id: int, message_id: int) -> None:
    text = (
        "Discord would not let me change or delete a message that holds a forgotten player's "
        "words. Please delete it, or ask its reader to: "
        f"https://discord.com/channels/{game.campaign.guild_id}/{channel_id}/{message_id}"
    )
    game.tell_gms(Notice(text, "One message is not erased"), needs_them=True)


def lose_room(game: Game, channel_id: int, as_known: Room, *, by_dm: bool) -> None:
    """What is said there goes on by another way, until someone plays there again."""
    room = game.get(Room, str(channel_id))
    if not (room and room.surveyed):
        room = game.add(as_known.model_copy(update={"id": str(channel_id), "order": 0}))
    room.lost = True
    clear(game, f"channel:{channel_id}")
    if by_dm and _is_news(game, f"room:{channel_id}", "lost"):
        readers = game.all(Agent, lambda a: a.in_play and a.user_id in (room.readers or ()))
        names = series(agent.codename for agent in readers) or "nobody"
        text = (
            f"<#{channel_id}> is gone or out of my reach, and not everyone could read it. Its "
            f"messages go by DM to the players who could ({names}), and come here. "
            "Nothing of it goes to the table."
        )
        game.tell_gms(Notice(text, "A private room is gone"), needs_them=True)


def redraw_rooms(game: Game, is_gone: Callable[[int], bool]) -> None:
    """The buttons that play waits on may have gone with their room."""
    for prompt in game.all(Prompt, lambda each: each.channel_id and is_gone(each.channel_id)):
        prompts.redraw(game, prompt)


@button("room.give-up")
def _give_up_room(game: Game, channel_id: int) -> Notice:
    game.require_gm()
    game.allow("ended")
    lose_room(game, channel_id, Room(surveyed=False), by_dm=False)
    game.skip_log()
    return Notice(f"What waits for <#{channel_id}> goes to those who could read it.")


def report_refused(game: Game, reference: str, *, in_mirror: bool) -> None:
    notice = Notice(
        f"Discord refused the content of message `{reference}`, so I went on to the next. "
        "If it was private, its recipient can still read it in `/inbox`.",
        title="A message was refused",
    )
    if in_mirror:
        game.alert_gms(notice)
    else:
        game.tell_gms(notice, needs_them=True)


def clear(game: Game, trouble_id: str) -> None:
    if trouble := game.get(Trouble, trouble_id):
        game.remove(trouble)


@button("mirror.accept")
def accept_reader(game: Game, user_id: int) -> Notice:
    mirror = _mirror_to_change(game)
    if user_id not in mirror.accepted_readers:
        mirror.accepted_readers.append(user_id)
    return Notice(f"<@{user_id}> may read the GM channel. **Repair** in `/gm mirror` ends that.")


@button("mirror.by-dm")
def mirror_by_dm(game: Game) -> Notice:
    mirror = _mirror_to_change(game)
    mirror.by_dm_to, mirror.may_be_emptied = game.cause.user_id, True
    show_requests_again(game)
    return Notice("The copies now come to you by DM. **Repair** in `/gm mirror` goes back.")


def note_emptied(channel_id: int, game: Game) -> None:
    mirror = game.one(Mirror)
    mirror.channel_id, mirror.is_empty = channel_id, True
    game.tell_gms(Notice("A player could read the GM channel, so I have emptied it."))
    speech.show_portraits(game)


def use_channel(game: Game, channel_id: int) -> None:
    _mirror_to_change(game).move_to(channel_id)
    game.log(Notice("The GM channel was repaired."))
    speech.show_portraits(game)
    show_requests_again(game)


def _mirror_to_change(game: Game) -> Mirror:
    game.require_gm()
    game.allow("ended")
    return game.one(Mirror)


def show_requests_again(game: Game) -> None:
    """Their buttons may have gone with the old channel."""
    prompts.redraw_all(game, {GM, *(npc.id for npc in game.all(Agent, lambda a: a.is_npc))})


def _is_news(game: Game, trouble_id: str, text: str) -> bool:
    trouble = game.one(Trouble, trouble_id)
    known, trouble.text = trouble.text, text
    return known != text

"""What the GMs are told when messages cannot get through, and what they can do about it."""

from collections.abc import Sequence

from bot.rules.kernel import prompts
from bot.rules.kernel.calls import Call, button
from bot.rules.kernel.campaign import GM, Agent, Mirror, Trouble
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.text import series

MIRROR = "mirror"
REPAIR = Call("mirror.repair")  # it changes the server, so a cog answers it


def mirror_notice(problem: str, readers: Sequence[int] = ()) -> Notice:
    controls = [Button("Repair", REPAIR, "primary")]
    if readers:
        problem += f" It can be read by {series(f'<@{reader}>' for reader in readers)}."
        controls.append(Button("Accept reader", accept_reader.of(readers[0]), "danger"))
    choices = "**Repair** makes the channel again, or resets who can see it. "
    if readers:
        choices += f"**Accept reader** lets <@{readers[0]}> read every secret. "
    return Notice(
        f"{problem} Your copies are waiting, and go nowhere else.\n\n{choices}"
        "**Mirror by DM** sends the copies to you privately instead.",
        title="The GM channel needs you",
        controls=[*controls, Button("Mirror by DM", mirror_by_dm.of())],
    )


def report_mirror(game: Game, notice: Notice) -> None:
    if _is_news(game, MIRROR, notice.text):
        game.alert_gms(notice)


def report_closed_dms(game: Game, user_id: int) -> None:
    agents = game.all(Agent, lambda agent: agent.user_id == user_id and agent.status != "left")
    if agents and _is_news(game, f"user:{user_id}", "closed"):
        game.tell_gms(
            Notice(
                f"I cannot DM **{agents[-1].codename}**: their DMs are closed. Their messages "
                "wait, and `/inbox` shows them with working buttons. The game goes on.",
                title="Undelivered mail",
            )
        )


def report_channel(game: Game, channel_id: int) -> None:
    if _is_news(game, f"channel:{channel_id}", "unreachable"):
        game.tell_gms(
            Notice(
                f"I cannot post in <#{channel_id}>, so its messages wait. Let me view it, send "
                "messages, embed links and attach files there, or run `/campaign table` elsewhere.",
                title="Undelivered messages",
            )
        )


def report_refused(game: Game, reference: str, *, in_mirror: bool) -> None:
    notice = Notice(
        f"Discord refused the content of message `{reference}`, so I went on to the next. "
        "If it was private, its recipient can still read it in `/inbox`.",
        title="A message was refused",
    )
    if in_mirror:
        game.alert_gms(notice)
    else:
        game.tell_gms(notice)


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
    _mirror_to_change(game).by_dm_to = game.cause.user_id
    show_requests_again(game)
    return Notice("The copies now come to you by DM. **Repair** in `/gm mirror` goes back.")


def use_channel(game: Game, channel_id: int) -> None:
    mirror = _mirror_to_change(game)
    mirror.channel_id, mirror.by_dm_to, mirror.accepted_readers = channel_id, None, []
    game.log(Notice("The GM channel was repaired."))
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

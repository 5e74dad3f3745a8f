"""Mail between agents and the GM."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.rules.kernel import names
from bot.rules.kernel.authors import Words
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, PRIVATE, Agent
from bot.rules.kernel.entities import Entity, Record
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, File, Form, Notice, Question
from bot.rules.kernel.reading import fold
from bot.rules.kernel.text import quote, shorten

LONGEST_MAIL = 6000
MOST_LINES = 400
MOST_RECIPIENTS = 25
MOST_FILES = 10
_MOST_UNANSWERED = 10  # kept on the desk, from one player to one reader
_SPOILER = "SPOILER_"  # Discord covers a file whose name starts so
_GM_NAMES = {"gm", "thegm", "gms", "gamemaster"}
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,5}$")


class Mail(Record):
    KIND = "mail"
    sender: str  # an agent's id, or GM
    recipients: list[str]
    text: str
    files: list[File]
    sent_at: datetime


class Unanswered(Entity):
    """A player's mail to the GM or to an NPC. It is on the desk until someone answers."""

    KIND = "unanswered"
    sender: str
    addressee: str  # an NPC's id, or GM
    text: Words
    at: datetime


def unanswered_id(mail: Mail, addressee: str) -> str:
    return f"{mail.id}-{addressee}"


def write(game: Game, to: str, text: str | None) -> Notice | Form:
    """`/mail`. Without text or a file it opens a form, which takes line breaks."""
    recipients = read_recipients(game, to)
    if text is None and not game.filled.files:
        names = game.names_of(recipients)
        questions = [*_message_questions(), Question("to", "To", default=to, limit=1000)]
        return Form(f"Mail to {names}", questions, _send_form.of(""))
    return send(game, recipients, text or "", game.filled.files)


def read_recipients(game: Game, typed: str) -> list[str]:
    """Codenames separated by commas, "and" or mere spaces."""

    def spelling_of(name: str) -> str | None:
        if fold(name) in _GM_NAMES:
            return GM
        return agent.codename if (agent := game.named(name)) else None

    found = [
        GM if name == GM else game.find_agent(name, anyone=True).id
        for name in names.listed(typed, spelling_of)
    ]
    if not found:
        raise Refusal("Say who the mail is for: one or more codenames, or GM.")
    return list(dict.fromkeys(found))


def send(game: Game, recipients: Sequence[str], text: str, files: Sequence[File] = ()) -> Notice:
    sent = post(game, recipients, text, files)
    return Notice(as_notice(game, sent).text, title=f"Sent to {game.names_of(recipients)}")


def post(game: Game, recipients: Sequence[str], text: str, files: Sequence[File] = ()) -> Mail:
    game.allow("paused")
    game.can_flood = True
    # The dead may still write to the GM.
    sender = game.agent.id if game.agent and list(recipients) == [GM] else game.actor_id
    agents = [game.need(Agent, recipient) for recipient in recipients if recipient != GM]
    _check(game, sender, recipients, agents, text, files)
    mail = game.add(
        Mail(
            sender=sender,
            recipients=list(recipients),
            text=game.sign(text),
            files=[game.keep(file) for file in _relayed(game, files)],
            sent_at=game.real_now,
        )
    )
    notice = as_notice(game, mail)
    for agent in agents:
        buttons = [Button("Reply", reply.of(sender), "primary")]
        if len(agents) > 1:
            buttons.append(Button("Reply all", _reply_all.of(mail.id)))
        dressed = game.rules.dress_mail(game, mail, agent, replace(notice, controls=buttons))
        game.tell(agent, dressed, sender=sender)
    if not agents:
        game.log(replace(notice, title=""), sender=sender)
    game.skip_log()
    game.topics.add("mail" if agents and sender != GM else PRIVATE)
    game.rules.after_mail(game, mail)
    _keep_the_desk(game, mail, agents)
    return mail


def _keep_the_desk(game: Game, mail: Mail, agents: Sequence[Agent]) -> None:
    if game.is_gm:
        for question in game.peek(Unanswered):
            if question.addressee == mail.sender and question.sender in mail.recipients:
                game.remove(question)
        return
    for addressee in [*(agent.id for agent in agents if agent.is_npc), *{GM} & {*mail.recipients}]:
        earlier = [
            e for e in game.peek(Unanswered) if (e.sender, e.addressee) == (mail.sender, addressee)
        ]
        for oldest in earlier[: 1 - _MOST_UNANSWERED]:
            game.remove(oldest)
        excerpt = shorten(mail.text, 600) or "(a file)"
        game.add(
            Unanswered(
                id=unanswered_id(mail, addressee),
                sender=mail.sender,
                addressee=addressee,
                text=excerpt,
                at=game.now,
            )
        )


def as_notice(game: Game, mail: Mail) -> Notice:
    several = len(mail.recipients) > 1
    return Notice(
        quote(mail.text),
        title=f"Mail from {game.name_of(mail.sender)}",
        fields=[("To", game.names_of(mail.recipients))] if several else [],
        files=mail.files,
    )


def relay_dm(game: Game, text: str, files: Sequence[File]) -> None:
    """A plain DM to the bot is mail to the GM."""
    send(game, [GM], text, files)
    assert game.agent is not None
    if not game.cause.late:  # one receipt does for all that waited
        game.tell(game.agent, Notice("Passed to the GM."), mirrored=False)


def note_dm_change(game: Game, before: str, after: str | None) -> None:
    game.allow("paused")
    assert game.agent is not None
    was = quote(game.sign(before)) or "*(no text)*"
    if after is None:
        notice = Notice(was, title="Deleted a DM")
    else:
        notice = Notice(f"Now:\n{quote(game.sign(after))}\n\nBefore:\n{was}", title="Edited a DM")
    game.topics.add(PRIVATE)
    game.log(notice, sender=game.agent.id)


@button("mail.reply")
def reply(game: Game, recipient: str) -> Form:
    questions = _message_questions()
    if recipient != GM and game.agent and game.rules.fewest_recipients(game, game.agent) > 1:
        questions.append(Question("to", "Also to", "You cannot write to one agent alone."))
    return Form(f"Mail to {game.name_of(recipient)}", questions, _send_form.of(recipient))


@button("mail.reply-all")
def _reply_all(game: Game, mail_id: str) -> Form:
    mail = game.need(Mail, mail_id)
    if game.actor_id not in mail.recipients:
        raise Refusal("That mail was not for you.")
    others = [other for other in mail.recipients if other not in (game.actor_id, mail.sender)]
    also = Question(
        "to", "Also to", default=names.as_list(map(game.name_of, others)), required=False
    )
    title = f"Mail to {game.name_of(mail.sender)} and others"
    return Form(title, [*_message_questions(), also], _send_form.of(mail.sender))


@button("mail.send")
def _send_form(game: Game, recipient: str) -> Notice:
    recipients = [recipient] if recipient else []
    if also := game.filled.text("to"):
        recipients += [other for other in read_recipients(game, also) if other != recipient]
    return send(game, recipients, game.filled.text("text"), game.filled.files)


def _message_questions() -> list[Question]:
    return [
        Question("text", "Message", long=True),
        Question("files", "Attachments", required=False, upload=True, most=MOST_FILES),
    ]


def _check(
    game: Game,
    sender: str,
    recipients: Sequence[str],
    agents: list[Agent],
    text: str,
    files: Sequence[File],
) -> None:
    if not (text.strip() or files):
        raise Refusal("The mail is empty. Add some text or a file.")
    if len(text) > LONGEST_MAIL or len(text.splitlines()) > MOST_LINES:
        raise Refusal(
            f"Mail holds {LONGEST_MAIL:,} characters and {MOST_LINES} lines. Use a file for more."
        )
    if not 0 < len(recipients) <= MOST_RECIPIENTS:
        raise Refusal(f"Mail goes to between 1 and {MOST_RECIPIENTS} recipients.")
    if sender in recipients:
        raise Refusal("You cannot mail yourself. Take your own name off the list.")
    for agent in agents:
        if not agent.in_play:
            raise Refusal(f"{agent.codename} is no longer in play.")
    if agents and game.agent:
        fewest = game.rules.fewest_recipients(game, game.agent)
        if len(agents) < fewest:
            raise Refusal(f"Your mail must go to at least {fewest} agents. Add another codename.")


def _relayed(game: Game, files: Sequence[File]) -> Sequence[File]:
    """A file's name can give its owner away, so an anonymous game keeps only the extension."""
    if not game.rules.anonymous:
        return files
    return [
        replace(file, name=_nameless(file.name, number)) for number, file in enumerate(files, 1)
    ]


def _nameless(name: str, number: int) -> str:
    cover = _SPOILER if name.startswith(_SPOILER) else ""
    return f"{cover}file-{number}{''.join(_EXTENSION.findall(name)).lower()}"

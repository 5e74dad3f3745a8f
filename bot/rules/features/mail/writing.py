"""Mail between agents and the GM."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Annotated

from bot.rules.features.mail import cells, threads
from bot.rules.features.mail.cells import Cell
from bot.rules.kernel import names, shown
from bot.rules.kernel.arguments import Arg, others
from bot.rules.kernel.authors import Words
from bot.rules.kernel.calls import Call, button, declare
from bot.rules.kernel.campaign import GM, PRIVATE, Agent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.mail import Enclosure, Mail
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import SPOILER, Button, File, Form, Notice, Question, picture_among
from bot.rules.kernel.reading import fold
from bot.rules.kernel.state import entry_of
from bot.rules.kernel.text import echo, plain, quote, shorten

__all__ = ["enclosing"]
LONGEST_MAIL = 6000
MOST_LINES = 400
MOST_RECIPIENTS = 25
MOST_FILES = 10
_MOST_UNANSWERED = 10  # kept on the desk, from one player to one reader
_THREAD = 5  # mails, in a GM's form
FOLDER = declare("handout.folder")  # handouts build on mail
_GM_NAMES = {"gm", "thegm", "gms", "gamemaster"}
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,5}$")


class Talking(Entity):
    """A player's plain DMs go to this cell for now. It is under their agent's id."""

    KIND = "talking"
    HOUSEKEEPING = True
    cell_id: str
    since: int  # the id of their press, which is lower than that of any later DM
    until: datetime  # by the real clock


class Unanswered(Entity):
    """A player's mail to the GM or to an NPC. It is on the desk until someone answers."""

    KIND = "unanswered"
    sender: str
    addressee: str  # an NPC's id, or GM
    text: Words
    at: datetime
    writer_has_gone: bool = False  # a substitute has their agent, and must not get the answer


def mail_behind(game: Game, question: Unanswered) -> Mail | None:
    return game.get(Mail, question.id.partition("-")[0])


def unanswered_id(mail: Mail, addressee: str) -> str:
    return f"{mail.id}-{addressee}"


def agents_and_cells(game: Game) -> list[str]:
    is_dead = game.agent and not game.agent.in_play
    return [*([] if is_dead else cells.known(game)), *others(game)]


def _suggested(game: Game) -> list[str]:
    return [*([GM] if game.agent and not game.campaign.run_by_bot else []), *agents_and_cells(game)]


@move("mail", label="Mail", rank=60, asks=("to", "text", "attachment"))
def write(
    game: Game,
    to: Annotated[str, Arg(suggest=_suggested, several=True)],
    text: Annotated[str, Arg(LONGEST_MAIL)] = "",
    attachment: File | None = None,
) -> Notice | Form:
    """Send secret mail

    to: One or more codenames, one of your cells, or GM
    text: Your message
    attachment: A file to send with it
    acting_as: Who writes: another character of yours, or a GM's NPC
    """
    recipients, cell = read_addressee(game, to)
    if not (text or attachment):
        if cell:
            return _write_to_cell(game, cell.id)
        names = game.names_of(recipients)
        questions = [*_message_questions(), Question("to", "To", default=to, limit=1000)]
        return _form(game, f"Mail to {names}", questions, _send_form.of(""))
    return send(game, recipients, text, game.filled.files, cell)


def read_addressee(game: Game, typed: str) -> tuple[list[str], Cell | None]:
    """Codenames, or one of the writer's cells. A name that could be either is refused."""
    cell = cells.called(game, typed)
    if cell is None:
        return read_recipients(game, typed), None
    try:
        read_recipients(game, typed)
    except Refusal:
        return _others_in(game, cell), cell
    raise Refusal(
        f"{echo(typed)} could be your cell or a codename. For the cell, add the word cell. "
        "For an agent, put the codename in quotation marks."
    )


def read_recipients(game: Game, typed: str) -> list[str]:
    """Codenames separated by commas, "and" or mere spaces."""

    def spelling_of(name: str) -> str | None:
        if fold(name) in _GM_NAMES:
            return GM
        return agent.codename if (agent := game.named(name)) else None

    listed = names.listed(typed, spelling_of)
    if any(not spelling_of(name) and cells.called(game, name) for name in listed):
        raise Refusal(
            "Mail to a cell goes to that cell alone, so that nobody else sees who is in it."
        )
    found = [GM if name == GM else game.find_agent(name, anyone=True).id for name in listed]
    if not found:
        raise Refusal("Say who the mail is for: one or more codenames, or GM.")
    return list(dict.fromkeys(found))


def send_to_cell(game: Game, cell: Cell, text: str, files: Sequence[File] = ()) -> Notice:
    return send(game, _others_in(game, cell), text, files, cell)


def send(
    game: Game,
    recipients: Sequence[str],
    text: str,
    files: Sequence[File] = (),
    cell: Cell | None = None,
    answers: int = 0,
) -> Notice:
    sent = post(game, recipients, text, files, cell=cell, answers=answers)
    return Notice(as_notice(game, sent).text, title=f"Sent to {game.names_of(recipients)}")


def post(
    game: Game,
    recipients: Sequence[str],
    text: str,
    files: Sequence[File] = (),
    *,
    cell: Cell | None = None,
    enclosed: Enclosure | None = None,
    answers: int = 0,
    hands_over: bool = False,
) -> Mail:
    """A GM's mail clears from the desk what was written up to the journal entry `answers`.

    One that `hands_over` a thing reaches even a blocker, without its words.
    """
    game.allow("paused")
    game.can_flood = True
    for_gms = list(recipients) == [GM]  # the dead and the timed out may still write to them
    sender = game.agent.id if game.agent and for_gms else game.actor_id
    game.is_between_us = for_gms
    agents = [game.need(Agent, recipient) for recipient in recipients if recipient != GM]
    if not (text.strip() or files or enclosed):
        raise Refusal("The mail is empty. Add some text or a file.")
    _check(game, sender, recipients, agents, text)
    if not (enclosed and enclosed.unique):  # a thing can go to only one
        _check_number(game, agents)
    mail = game.add(
        Mail(
            sender=sender,
            recipients=list(recipients),
            text=game.sign(text),
            files=_relayed(game, [game.keep(file, for_gms=for_gms) for file in files]),
            sent_at=game.real_now,
            cell=cell.name if cell else "",
            enclosed=enclosed,
            withheld=tuple(e.id for e in agents if game.is_blocked_by(e) and not hands_over),
        )
    )
    notice = as_notice(game, mail)
    for agent in agents:
        buttons = [Button("Reply", reply.of(sender), "primary")]
        if cell:
            buttons = [cells.write_button(cell), Button("Talk live", cells.TALK.of(cell.id))]
            buttons.append(Button(f"Reply to {game.name_of(sender)} alone", reply.of(sender)))
        elif len(agents) > 1:
            buttons.append(Button("Reply all", _reply_all.of(mail.id)))
        own = replace(notice, controls=[*buttons, *notice.controls])
        own = warn_of_live_talk(game, agent, own, cell)
        withheld = agent.id in mail.withheld  # so the game's rules do not count it as read
        own = own if withheld else game.rules.dress_mail(game, mail, agent, own)
        game.tell(agent, own, sender=sender, withheld=withheld)
    for mole in cells.present(game, cell.moles) if cell else []:
        unseen = replace(notice, title=f"Read unseen: {notice.title}")
        game.tell(mole, unseen, withheld=game.is_blocked_by(mole))
    if not agents:
        game.log(replace(notice, title=""), sender=sender)
    game.skip_log()
    game.topics.add("mail" if agents and sender != GM else PRIVATE)
    game.rules.after_mail(game, mail)
    _keep_the_desk(game, mail, agents, answers or game.number)
    return mail


def _keep_the_desk(game: Game, mail: Mail, agents: Sequence[Agent], answers: int) -> None:
    if game.is_gm or (game.agent and game.agent.is_npc):
        for question in game.peek(Unanswered):
            is_answered = question.addressee == mail.sender and question.sender in mail.recipients
            if is_answered and entry_of(question) <= answers and not question.writer_has_gone:
                game.remove(question)
        return
    for addressee in [*(agent.id for agent in agents if agent.is_npc), *{GM} & {*mail.recipients}]:
        earlier = [
            e for e in game.peek(Unanswered) if (e.sender, e.addressee) == (mail.sender, addressee)
        ]
        for oldest in earlier[: 1 - _MOST_UNANSWERED]:
            game.remove(oldest)
        excerpt = shorten(mail.text, 600) or ("(a handout)" if mail.enclosed else "(a file)")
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
    to = (f"To the cell {plain(mail.cell)}" if mail.cell else "To", game.names_of(mail.recipients))
    notice = Notice(
        quote(mail.text),
        title=f"Mail from {game.name_of(mail.sender)}",
        fields=[to] if mail.cell or mail.recipients[1:] else [],
        files=mail.files,
    )
    return enclosing(notice, mail.enclosed) if mail.enclosed else notice


def enclosing(notice: Notice, enclosed: Enclosure) -> Notice:
    name = f"{'Unique handout' if enclosed.unique else 'Handout'}: {plain(enclosed.title)}"
    return replace(
        notice,
        fields=[*notice.fields, (name, quote(enclosed.text))],
        files=[*notice.files, *enclosed.files],
        picture=picture_among(enclosed.files) or notice.picture,
        controls=[*notice.controls, Button("My folder", FOLDER)],
    )


def warn_of_live_talk(game: Game, agent: Agent, notice: Notice, cell: Cell | None = None) -> Notice:
    """An answer typed under this message would go to other people than its writer."""
    talking = game.peek_at(Talking, agent.id)
    live = talking and game.real_now <= talking.until and game.peek_at(Cell, talking.cell_id)
    if not live or live is cell:
        return notice
    warning = f"What you type here still goes to {plain(live.name)}. Answer with the button."
    return replace(notice, fields=[*notice.fields, ("You are talking live", warning)])


def relay_dm(game: Game, text: str, files: Sequence[File]) -> None:
    """A plain DM to the bot is mail to the GM."""
    send(game, [GM], text, files)
    assert game.agent is not None
    if not game.cause.late:  # one receipt does for all that waited
        unread = "I run this game, so nobody reads that. `/play` has your moves."
        receipt = unread if game.campaign.run_by_bot else "Passed to the GM."
        game.tell(game.agent, Notice(receipt), mirrored=False)


def note_dm_change(game: Game, before: str, after: str | None) -> None:
    game.allow("paused")
    game.is_between_us = True
    assert game.agent is not None
    was = quote(game.sign(before)) or "*(no text)*"
    if after is None:
        notice = Notice(was, title="Deleted a DM")
    else:
        notice = Notice(f"Now:\n{quote(game.sign(after))}\n\nBefore:\n{was}", title="Edited a DM")
    game.topics.add(PRIVATE)
    game.log(notice, sender=game.agent.id)


@button("mail.reply")
def reply(game: Game, recipient: str, answers: int = 0) -> Form:
    check_writer(game, recipient)
    questions = _message_questions()
    if recipient != GM and game.agent and game.rules.fewest_recipients(game, game.agent) > 1:
        questions.append(Question("to", "Also to", "You cannot write to one agent alone."))
    call = _send_form.of(recipient)
    if game.is_gm and (agent := game.get(Agent, recipient)):
        call = for_its_player(_send_form.of(recipient, answers or game.number), agent)
    return _form(game, f"Mail to {game.name_of(recipient)}", questions, call, recipient)


def _form(game: Game, title: str, questions: list[Question], call: Call, to: str = "") -> Form:
    """It says who writes. A player sees the letter that they answer, and a GM the thread."""
    text = f"You write as **{game.agent.codename if game.agent else 'the GM'}**."
    if game.is_gm and (agent := game.get(Agent, to)):
        mail = threads.of(game, agent, _THREAD, game.actor_id)
        thread = threads.transcript(game, mail[1:], 300), threads.transcript(game, mail[:1], 2000)
        return Form(title, questions, call, text="\n".join(filter(None, (text, *thread))))
    return Form(title, questions, call, text=text, quotes=True)


def for_its_player(call: Call, agent: Agent) -> Call:
    """A GM's answer is for whoever wrote, and not for a substitute who comes after."""
    return shown.bind(call, _tenure(agent))


def _tenure(agent: Agent) -> Notice:
    return Notice(str(agent.taken_over_at))


def check_writer(game: Game, recipient: str) -> None:
    if game.seen and game.is_gm and (agent := game.get(Agent, recipient)):
        anyway = Button("Write to the new player", reply.of(agent.id))
        gone = Notice(f"Whoever wrote that has gone: {agent.codename} has a new player.")
        shown.check(game, replace(gone, controls=[anyway]), _tenure(agent))


@button("mail.reply-all")
def _reply_all(game: Game, mail_id: str) -> Form:
    mail = game.need(Mail, mail_id)
    if game.actor_id not in mail.recipients:
        raise Refusal("That mail was not for you.")
    rest = [other for other in mail.recipients if other not in (game.actor_id, mail.sender)]
    also = Question("to", "Also to", default=names.as_list(map(game.name_of, rest)), required=False)
    title = f"Mail to {game.name_of(mail.sender)} and others"
    return _form(game, title, [*_message_questions(), also], _send_form.of(mail.sender))


@button(cells.WRITE)
def _write_to_cell(game: Game, cell_id: str) -> Form:
    title = f"Mail to {cells.own(game, cell_id).name}"
    return _form(game, title, _message_questions(), _send_to_cell.of(cell_id))


@button("cell.send")
def _send_to_cell(game: Game, cell_id: str) -> Notice:
    return send_to_cell(game, cells.own(game, cell_id), game.filled.text("text"), game.filled.files)


def _others_in(game: Game, cell: Cell) -> list[str]:
    rest = [agent.id for agent in cells.present(game, cell.members) if agent is not game.agent]
    if not rest:
        asked = " Those who were invited have not said yes." if cell.invited else ""
        raise Refusal(f"Nobody else is in {plain(cell.name)}.{asked}")
    return rest


@button("mail.send")
def _send_form(game: Game, recipient: str, answers: int = 0) -> Notice:
    check_writer(game, recipient)
    if not recipient:
        to, cell = read_addressee(game, game.filled.text("to"))
        return send(game, to, game.filled.text("text"), game.filled.files, cell)
    recipients = [recipient]
    if also := game.filled.text("to"):
        recipients += [other for other in read_recipients(game, also) if other != recipient]
    return send(game, recipients, game.filled.text("text"), game.filled.files, answers=answers)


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
) -> None:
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


def _check_number(game: Game, agents: Sequence[Agent]) -> None:
    if agents and game.agent:
        fewest = game.rules.fewest_recipients(game, game.agent)
        if len(agents) < fewest:
            raise Refusal(f"Your mail must go to at least {fewest} agents. Add another codename.")


def _relayed(game: Game, files: list[File]) -> list[File]:
    """A file's name can give its owner away, so an anonymous game keeps only the extension."""
    if not game.rules.anonymous:
        return files
    return [
        replace(file, name=nameless(file.name, f"file-{number}"))
        for number, file in enumerate(files, 1)
    ]


def nameless(name: str, stem: str) -> str:
    cover = SPOILER if name.startswith(SPOILER) else ""
    return f"{cover}{stem}{''.join(_EXTENSION.findall(name)).lower()}"

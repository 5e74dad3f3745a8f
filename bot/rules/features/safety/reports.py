"""Reporting abuse: to the GM, or to the server's moderators."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Annotated

from bot.rules.features.mail import threads, writing
from bot.rules.features.safety import blocks
from bot.rules.features.safety.models import Complaint, has_company, off_the_record
from bot.rules.kernel import accounts
from bot.rules.kernel.arguments import Arg, others
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.calls import Call, button
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import move
from bot.rules.kernel.notices import Button, File, Form, Notice, Option, Question
from bot.rules.kernel.safety import Author
from bot.rules.kernel.text import quote

LONGEST = 2000
MOST_OPEN = 50  # from one person
MAILS_KEPT = 5  # as evidence, where a report names an agent
MOST_CLOSED = 100  # the journal keeps the older ones
HOLDS_DELETION = timedelta(days=30)
_THE_GM = re.compile(r"\b(gms?|game ?masters?)\b", re.IGNORECASE)
_MODERATORS = "moderators"


def _suggested(game: Game) -> list[str]:
    return [*([GM] if game.campaign.gms else []), *others(game)]


@move("safety report", needs=has_company, acting_as=False, asks=("text", "agent"))
def report(
    game: Game,
    text: Annotated[str, Arg.confided(LONGEST)],
    agent: Annotated[str, Arg(suggest=_suggested)] = "",
    moderators: bool = False,
) -> Notice:
    """Report abuse to the GM or, if it is about the GM, to the server's moderators

    text (What happened?): Whoever it is about is not told
    agent (Who is it about?): A codename, or GM. Their last mails to you go with it
    moderators: Send it to the server's moderators, and not to the GM
    """
    if not agent:  # it may be about the GM, so only they can say that the GM should read it
        is_unclear = bool(game.campaign.gms and _THE_GM.search(unsigned(text)))
        return file(game, text, None, moderators=moderators or is_unclear)
    is_the_gm = _THE_GM.fullmatch(unsigned(agent).strip().lower().removeprefix("the "))
    named = None if is_the_gm else game.find_agent(agent, anyone=True)
    if named in game.own:
        raise Refusal("That is your own character. Name whoever it is about.")
    partner, gms = named.id if named else GM, game.campaign.gms
    talk = threads.of(game, game.agent, 4 * MAILS_KEPT, partner) if game.agent else []
    since = named and named.taken_over_at
    theirs = [e for e in talk if e.sender == partner and not (since and e.sent_at < since)]
    kept = [writing.as_notice(game, each) for each in theirs[:MAILS_KEPT][::-1]]
    sender = Author(None if gms[1:] else next(iter(gms), None), None, is_gm=bool(gms))
    if named and named.user_id:
        sender = Author(named.user_id, named.id, is_gm=False)
    about = Notice(title="About", text=game.name_of(partner))
    shown = named.id if named else ""
    return file(game, text, sender, [about, *kept], moderators=moderators, shown_as=shown)


def form(game: Game, send: Call) -> Form:
    """For a report of one message."""
    has_company(game)
    questions = [Question("text", "What is wrong?", required=False, long=True, limit=LONGEST)]
    if game.campaign.gms and not game.is_gm:
        readers = [
            Option(GM, "The GM, unless the GM wrote it", chosen=True),
            Option(_MODERATORS, "The server's moderators, and not the GM"),
        ]
        questions.append(Question("to", "Who should read it?", options=readers))
    text = "A copy of that message goes with it. Its sender is not told."
    return Form("Report abuse", questions, send, text=text)


def from_form(game: Game, pages: Sequence[Notice], sender: Author) -> Notice:
    has_company(game)
    text = game.confide(game.filled.text("text")[:LONGEST])
    replies = (e.call for e in pages[-1].controls if e.call.name == writing.reply.name)
    shown_as = next((str(call.args[0]) for call in replies), "")
    moderators = game.filled.text("to") == _MODERATORS
    return file(game, text, sender, pages, moderators=moderators, shown_as=shown_as)


def file(
    game: Game,
    text: str,
    sender: Author | None,
    evidence: Sequence[Notice] = (),
    *,
    moderators: bool,
    shown_as: str = "",
) -> Notice:
    """The answer must not depend on the sender: a codename may be the GM's NPC."""
    user_id, gms, named = game.cause.user_id, game.campaign.gms, game.get(Agent, shown_as)
    may_block = named and game.own and named.codename not in blocks.blocked(game)
    off_the_record(game)
    game.can_flood = True
    if len(game.all(Complaint, lambda e: e.by == user_id and not e.closed)) >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} reports of yours are open, which is the most.")
    made = Complaint(at=game.real_now, by=user_id, text=text)
    made.evidence = [part for each in evidence for part in _parts(each)]
    made.files = _some([each for notice in evidence for each in notice.files])
    key = game.new_id() + game.new_id()
    if sender:
        made.sender = sender.user_id
        made.account = accounts.sealed(sender.user_id, key) if sender.user_id else ""
    game.add(made)
    about_gm = bool(sender and (sender.is_gm or sender.user_id in gms))
    passes_the_gm_by = moderators or game.is_gm or not gms
    # A moderator who found only some of their own reports would know which were about NPCs.
    is_moderator = game.rules.anonymous and game.standing.moderates()
    made.for_moderators = passes_the_gm_by or about_gm or is_moderator
    if not (passes_the_gm_by or about_gm):
        _show_the_gms(game, made)
    readers = "the GM" if sender is None else "the GM or, if it is about the GM, the moderators"
    controls = (
        [Button(f"Block {named.codename}", blocks.block_sender.of(named.id), "danger")]
        if named and may_block
        else []
    )
    if passes_the_gm_by:
        readers = "the server's moderators" + (", and not to the GM" if gms else "")
        if gms and sender is None and not game.is_gm:
            controls.append(Button("Send it to the GM too", _share.of(made.id)))
    return Notice(
        f"It has gone to {readers}. No player is told.\n\nIf nobody acts, tell a moderator "
        "yourself, or use Discord's own **Report Message**.",
        "Your report is sent",
        controls=controls,
    )


def as_notice(made: Complaint, title: str, lead: str) -> Notice:
    return Notice(f"{lead}\n{quote(made.text)}".strip(), title, made.evidence, files=made.files)


def close(game: Game, made: Complaint) -> None:
    made.closed = True
    for old in game.all(Complaint, lambda each: each.closed and each is not made)[:-MOST_CLOSED]:
        game.remove(old)


def check_deletable(game: Game) -> None:
    """Or a GM could destroy the evidence against them."""
    recent = (each for each in game.peek(Complaint) if game.real_now - each.at < HOLDS_DELETION)
    if any(each.awaits_moderators for each in recent):
        raise Refusal(
            "A report waits for the server's moderators. The campaign can be deleted once they "
            f"have closed it, or {HOLDS_DELETION.days} days after it was made."
        )


@button("safety.share")
def _share(game: Game, report_id: str) -> Notice:
    made = game.get(Complaint, report_id)
    if made is None or made.by != game.cause.user_id or made.evidence:
        raise Refusal("That report is no longer open.")
    if made.gm_has_it:
        raise Refusal("The GM has it already.")
    off_the_record(game)
    _show_the_gms(game, made)
    return Notice("The GM has it too.", in_place=True)


@button("safety.escalate")
def _escalate(game: Game, report_id: str) -> Notice:
    _for_the_gm(game, report_id).for_moderators = True
    return Notice("The server's moderators have it now.", uses_up=_escalate.name)


@button("safety.close")
def _close(game: Game, report_id: str) -> Notice:
    made = _for_the_gm(game, report_id)
    if made.for_moderators:
        raise Refusal("The server's moderators have it too, so they close it.")
    close(game, made)
    return Notice("The report is closed.", uses_up=_close.name)


def _for_the_gm(game: Game, report_id: str) -> Complaint:
    game.require_gm("settle a report")
    off_the_record(game)
    made = game.get(Complaint, report_id)
    if made is None or made.closed or not made.gm_has_it:
        raise Refusal("That report is no longer open.")
    return made


def _show_the_gms(game: Game, made: Complaint) -> None:
    made.gm_has_it = True
    lead = f"From {_person(game, made.by)}"
    lead += f", about {_person(game, made.sender)}, who is not told." if made.sender else "."
    writers = game.all(Agent, lambda agent: agent.user_id == made.by and agent.in_play)
    controls = [
        Button(
            f"Reply to {e.codename}", writing.for_its_player(writing.reply.of(e.id), e), "primary"
        )
        for e in writers[-1:]
    ]
    controls += (
        []
        if made.for_moderators
        else [
            Button("Pass to the moderators", _escalate.of(made.id)),
            Button("Close the report", _close.of(made.id)),
        ]
    )
    notice = as_notice(made, "A report of abuse", lead)
    game.tell_gms(replace(notice, controls=controls, card=made.id), needs_them=True)


def _person(game: Game, user_id: int | None) -> str:
    theirs = game.all(Agent, lambda agent: agent.user_id == user_id)
    return f"<@{user_id}> ({', '.join(each.codename for each in theirs) or 'no agent'})"


def _parts(notice: Notice) -> list[tuple[str, str]]:
    return [(notice.title or "The message", notice.text), *notice.fields]


def _some(files: Sequence[File]) -> list[File]:
    return list({each.digest: each for each in files}.values())[-writing.MOST_FILES :]

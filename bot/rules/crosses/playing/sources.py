"""An NPC answers mail from what they know: freely, for a price, for a trade, or with a lie."""

from dataclasses import dataclass
from functools import partial

from bot.api import GM, Agent, Button, Call, Choice, Entity, Game, Mail, Notice, Question, Words
from bot.api import approvals, computer, money, on, prompts, quote, series, shorten, step, writing
from bot.api import unsigned, written
from bot.rules.crosses.cases import following, knowledge, loaded, wording
from bot.rules.crosses.cases.leads import Bargain, fact_of
from bot.rules.crosses.cases.shape import Fact, Lead
from bot.rules.crosses.crossing import reports
from bot.rules.crosses.happenings import Mailed, Paid, spend_move
from bot.rules.crosses.intelligence.matching import Query
from bot.rules.crosses.tables import CrossesSettings

_SPOKEN = ("free", "price", "trade")
_LONGEST_DRAFT = 4000


class Drafted(Entity):
    """An NPC's reply, while it waits for the GM."""

    KIND = "crosses-drafted"
    npc: str
    asker: str
    text: Words
    offence: int = 0
    terms: str = ""  # the handle of the fact for which it names terms


@dataclass(frozen=True)
class _Answer:
    text: str
    why: str
    offence: int = 0
    terms: str = ""


def phrase(game: Game, npc: Agent, sort: str, **known: object) -> str:
    part, voices = loaded.part_of(game, npc), wording.table("voices")
    own = voices.get(part.voice if part else "", {})
    return wording.say(game.dice.choice, own.get(sort) or voices["plain"][sort], known)


@on(Mailed)
def _take_up(game: Game, mailed: Mailed) -> None:
    mail = mailed.mail
    sender = game.get(Agent, mail.sender)
    if sender is None or mail.recipients == [GM]:
        return
    for drafted in game.all(Drafted, lambda each: each.npc == sender.id):
        if drafted.asker in mail.recipients and game.is_gm:
            game.remove(drafted, "You answered by hand.")
    readers = [game.need(Agent, each) for each in mail.recipients if each != GM]
    if not any(_trade_in(game, npc, sender, mail) for npc in readers):
        spend_move(game)
    for npc in (each for each in readers if _answers(game, each, sender)):
        knowledge.note_followed(game, sender, loaded.role_of(game, npc), mail.text)
        writing.take_off_the_desk(game, mail, npc)
        is_confused = bool(game.get(reports.Truce, f"{sender.id}:{npc.id}"))
        _in_time(game, npc, _answer.of(npc.id, mail.id, is_confused))


def _answers(game: Game, npc: Agent, sender: Agent) -> bool:
    """Of NPCs only a rival is answered, and only by a source, so that no two go on for ever."""
    if not takes_care_of(game, npc):
        return False
    return not sender.is_npc or (loaded.is_rival(game, sender) and not loaded.is_rival(game, npc))


def takes_care_of(game: Game, npc: Agent) -> bool:
    return loaded.mode_of(game, npc) != "hand"


def _in_time(game: Game, npc: Agent, call: Call) -> None:
    """At once or, where that would give them away or hurry a game by post, as a person might."""
    is_quick = loaded.is_overt(game, npc) and not loaded.is_by_post(game)
    if is_quick or loaded.mode_of(game, npc) == "draft":
        computer.later(game, call, after=-loaded.beat(game))  # ahead of what a move has made due
    else:
        longest = game.one(CrossesSettings).arrival_gap / 2
        computer.later(game, call, after=longest * game.dice.roll(1000) / 1000)


@step("crosses.npc-answer")
def _answer(game: Game, npc_id: str, mail_id: str, is_confused: bool) -> None:
    npc, mail = game.need(Agent, npc_id), game.get(Mail, mail_id)
    asker = game.get(Agent, mail.sender) if mail else None
    if not (mail and asker and asker.in_play and npc.in_play and takes_care_of(game, npc)):
        return
    if traded := _trade_in(game, npc, asker, mail):
        _pass_on(game, npc, asker, mail)
        _deliver(game, traded.id)
    elif found := _think(game, npc, asker, mail.text, is_confused):
        _say(game, npc, asker, found, mail.text)


def _think(game: Game, npc: Agent, asker: Agent, text: str, is_confused: bool) -> _Answer | None:
    case, role, say = loaded.case(game), loaded.role_of(game, npc), partial(phrase, game, npc)
    if case is None or (asker.is_npc and case.evidence_in(text)):  # it only confides
        return None
    own = [each for each in case.facts if each.holder == role and each.opens not in ("hack", "tap")]
    subjects = list(dict.fromkeys(each.subject for each in own if each.opens in _SPOKEN))
    is_obvious = len(subjects) == 1 and unsigned(text) == following.OPEN
    query = Query(subjects[0] if is_obvious else text)
    best = max((_score(query, each) for each in own), default=0)
    asked = [each for each in own if best and _score(query, each) == best]
    for each in asked:  # however they put it
        knowledge.note_followed(game, asker, role, each.subject)
    if is_confused:
        held_back = [each for each in own if each.opens != "free" and not each.lie]
        told = [each.text for each in [*(e for e in asked if not e.lie), *held_back]]
        if told:
            whole = "\n\n".join([say("confused"), *dict.fromkeys(told)])
            return _Answer(shorten(whole, _LONGEST_DRAFT), "They are confused.")
    fact = next((each for each in asked if each.opens in _SPOKEN), next(iter(asked), None))
    if fact is None:
        return _offer_subjects(game, npc, asker, subjects)
    huff = f"{say('offended')} " if fact.offence else ""
    if fact.opens == "confusion":
        return _Answer(huff + say("refuse"), "Only a confusion opens that.", fact.offence)
    is_free = fact.opens == "free" or (fact.opens == "price" and not fact.price)
    if is_free or _has_settled(game, npc, asker, fact):
        why = "It is a lie." if fact.lie else "They tell it freely."
        return _Answer(f"{huff}{say('tell')}\n\n{fact.text}", why, fact.offence)
    terms = say(fact.opens, price=money(fact.price), subject=fact.subject)
    return _Answer(huff + terms, "They name their terms.", fact.offence, fact.handle)


def _score(query: Query, fact: Fact) -> int:
    keywords = sum(map(query.asks_for, fact.keywords))
    return 100 * query.asks_for(fact.subject) + 10 * keywords + query.words_of(fact.subject)


def _offer_subjects(game: Game, npc: Agent, asker: Agent, subjects: list[str]) -> _Answer:
    if not subjects:
        sort = "brush" if loaded.is_rival(game, npc) else "refuse"
        return _Answer(phrase(game, npc, sort), "They have nothing to tell.")
    role = loaded.role_of(game, npc)
    if not any(lead.ask == role for lead in knowledge.of(game, asker).leads):
        knowledge.add_leads(game, asker, [Lead(about=each, ask=role) for each in subjects[::-1]])
    text = phrase(game, npc, "puzzled", subjects=series(subjects, "or"))
    return _Answer(text, "They did not understand.")


def propose(game: Game, npc: Agent, reader: Agent, text: str) -> None:
    """Have the GM look over a mail that this NPC begins."""
    _say(game, npc, reader, _Answer(text, "They write first."))


def _say(game: Game, npc: Agent, asker: Agent, found: _Answer, question: str = "") -> None:
    draft = Drafted(
        npc=npc.id, asker=asker.id, text=found.text, offence=found.offence, terms=found.terms
    )
    if loaded.mode_of(game, npc) == "auto" or asker.is_npc:
        _send(game, draft, found.why)
        return
    game.add(draft)
    text = Question("text", "Their reply", default=found.text, long=True, limit=_LONGEST_DRAFT)
    cross = f" Asking is a level {found.offence} cross." if found.offence else ""
    fields = [(f"{asker.codename} wrote", quote(shorten(question, 600)))] if question else []
    approvals.ask(
        game,
        draft,
        Notice(
            quote(found.text),
            f"{npc.codename}'s {'reply' if question else 'mail'} to {asker.codename}",
            [*fields, ("Why", found.why + cross)],
        ),
        approve=None,
        reject=None,
        more=[
            Choice("Send", _rule.of(draft.id, True), "success"),
            Choice("Edit", _rule.of(draft.id, True), questions=[text]),
            Choice("Say nothing", _rule.of(draft.id, False)),
        ],
    )


@step("crosses.rule-draft")
def _rule(game: Game, draft_id: str, is_sent: bool) -> Notice:
    draft = game.need(Drafted, draft_id)
    game.remove(draft)
    npc, asker = game.need(Agent, draft.npc), game.need(Agent, draft.asker)
    if not (is_sent and npc.in_play and asker.in_play):
        return Notice(f"{npc.codename} says nothing.")
    if typed := game.filled.text("text"):
        draft.text = written(typed, "The reply", _LONGEST_DRAFT)
    _send(game, draft, "")
    return Notice(f"Sent to {asker.codename}.")


def _send(game: Game, draft: Drafted, why: str) -> None:
    npc, asker = game.need(Agent, draft.npc), game.need(Agent, draft.asker)
    if draft.terms and not game.first(Bargain, partial(_is_for, draft)):
        game.add(Bargain(npc=npc.id, asker=asker.id, fact=draft.terms))
    computer.make(game, npc, lambda game: writing.send(game, [asker.id], draft.text), why)
    if draft.offence:
        computer.make(game, npc, lambda g: reports.report(g, asker.codename, draft.offence))


def _is_for(draft: Drafted, bargain: Bargain) -> bool:
    return (bargain.npc, bargain.asker, bargain.fact) == (draft.npc, draft.asker, draft.terms)


def _open_with(game: Game, npc: Agent, asker: Agent, opens: str) -> list[tuple[Bargain, Fact]]:
    """Newest first."""
    theirs = game.all(Bargain, lambda each: (each.npc, each.asker) == (npc.id, asker.id))
    facts = ((each, fact_of(game, each)) for each in theirs[::-1])
    return [(e, fact) for e, fact in facts if fact and fact.opens == opens and not e.is_settled]


def _has_settled(game: Game, npc: Agent, asker: Agent, fact: Fact) -> bool:
    theirs = game.all(Bargain, lambda each: (each.npc, each.asker) == (npc.id, asker.id))
    return any(each.is_settled and fact_of(game, each) == fact for each in theirs)


def _trade_in(game: Game, npc: Agent, asker: Agent, mail: Mail) -> Bargain | None:
    """The trade that this mail meets: it holds evidence that is not their own."""
    case, waiting = loaded.case(game), _open_with(game, npc, asker, "trade")
    told = case.evidence_in(_whole(mail)) if case and waiting else []
    role = loaded.role_of(game, npc)
    is_met = any(not isinstance(each, Fact) or each.holder != role for each in told)
    return waiting[0][0] if is_met else None


def _whole(mail: Mail) -> str:
    return f"{mail.text} {mail.enclosed.text}" if mail.enclosed else mail.text


def _pass_on(game: Game, npc: Agent, asker: Agent, mail: Mail) -> None:
    """Whoever trades in gossip has a confidant."""
    case, part = loaded.case(game), loaded.part_of(game, npc)
    friend = loaded.cast_as(game, part.confidant) if part else None
    if case and friend and friend is not asker and loaded.mode_of(game, npc) == "auto":
        text = "\n\n".join(each.text for each in case.evidence_in(_whole(mail)))
        why = "They pass on what they are told."
        computer.make(game, npc, lambda game: writing.send(game, [friend.id], text), why)


@on(Paid)
def _take_payment(game: Game, paid: Paid) -> None:
    npc, giver = paid.taker, paid.giver
    if not (npc.is_npc and paid.dollars):
        return
    waiting = _open_with(game, npc, giver, "price") if takes_care_of(game, npc) else []
    exact = [each for each in waiting if each[1].price - each[0].paid == paid.dollars]
    for bargain, fact in (exact or waiting)[:1]:
        bargain.paid += paid.dollars
        if bargain.paid >= fact.price:
            bargain.is_settled = True
            _in_time(game, npc, _deliver.of(bargain.id))
    if not (waiting or giver.is_npc or game.is_gm or game.campaign.run_by_bot):
        title = f"{giver.codename} has paid {npc.codename} {money(paid.dollars)}"
        reply = Button("Reply", writing.reply.of(giver.id), "primary", npc.id)
        question = Notice("Do they get something for it?", title, controls=[reply])
        prompts.ask(game, [GM], question, [Choice("Done", _let_be.of())], about=npc)


@step("crosses.let-be")
def _let_be(_game: Game) -> None:
    """The GM has seen to it."""


@step("crosses.deliver")
def _deliver(game: Game, bargain_id: str) -> None:
    bargain = game.get(Bargain, bargain_id)
    if not (bargain and (fact := fact_of(game, bargain))):
        return
    bargain.is_settled = True
    npc, asker = game.need(Agent, bargain.npc), game.need(Agent, bargain.asker)
    if npc.in_play and asker.in_play:
        text = f"{phrase(game, npc, 'thanks')}\n\n{fact.text}"
        _say(game, npc, asker, _Answer(text, "Their terms are met."))

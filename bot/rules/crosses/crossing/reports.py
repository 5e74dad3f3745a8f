"""A victim reports a cross, and the GM rules on it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Annotated

from bot.api import Agent, Arg, Button, Choice, Entity, Game, Mail, Notice, Option, Other, Question
from bot.api import Record, Refusal, Words, approvals, characters, declare, move, pick, quote
from bot.api import shorten, step, threads
from bot.rules.crosses.cases import knowledge, loaded
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.happenings import Moved
from bot.rules.crosses.intelligence.matching import Query
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import Mission
from bot.rules.crosses.sheet import Confided, SpySheet, never, own_sheet
from bot.rules.crosses.tables import CrossesSettings

REPORT = declare("crosses.report")
_WORDS = ("Nosy", "Unwelcome", "Damaging", "Dangerous", "Unforgivable")
_LEVELS = {str(level): f"{level}: {word}" for level, word in enumerate(_WORDS, 1)}
Level = Annotated[int, Arg.between(1, len(_LEVELS))]
_MOST_WAITING = 10
_HIGHEST_BY_THE_BOT = 3
_RECENT = 10  # mails


class Search(Record):
    """A database search that a Personal file bug overheard."""

    KIND = "crosses-search"
    TOPIC = "search"
    sender: str
    text: Words


class Report(Entity):
    KIND = "crosses-report"
    TOPIC = "cross"
    offender: str
    victim: str
    mission: str
    forgiven: int = 0  # what was wiped while it waited, so that a slow GM costs nobody anything


class Reported(Record):
    """This victim has reported this mail or search."""

    KIND = "crosses-reported"


class Truce(Entity):
    """This sender's latest mail found its reader confused."""

    KIND = "crosses-truce"
    until: datetime


def note_mail(game: Game, mail: Mail, reader: Agent, *, confused: bool) -> None:
    key = f"{mail.sender}:{reader.id}"
    if confused:
        length = timedelta(hours=game.one(CrossesSettings).truce_hours)
        game.add(Truce(id=key, until=game.now + length))
    elif truce := game.get(Truce, key):
        game.remove(truce)


def forgive_waiting(game: Game, offender: Agent, mission: Mission | None = None) -> None:
    """A Safe haven, or a Bail out of that mission, also covers reports not yet ruled on."""
    for filed in game.all(Report, lambda filed: filed.offender == offender.id):
        if mission is None or filed.mission == mission.id:
            filed.forgiven = len(_LEVELS)


def forgive_one_each(game: Game, mission: Mission) -> None:
    """Each victim forgets one cross of a completed mission, counted already or still waiting."""
    earned = tally.earned_on(game, mission)
    victims = {crosses.victim for crosses in earned}
    for crosses in earned:
        tally.forgive(game, [crosses], 1)
    for filed in game.all(Report, lambda filed: filed.mission == mission.id):
        if filed.victim not in victims:
            filed.forgiven = 1
            victims.add(filed.victim)


def drop_all(game: Game, agent: Agent) -> None:
    for filed in game.all(Report, lambda filed: agent.id in (filed.offender, filed.victim)):
        game.remove(filed, "One of the two is out of play, so the report is dropped.")


def report_button(evidence: Mail | Search, reader: Agent | None = None) -> Button:
    return Button(
        "Report a cross", _report_it.of(evidence.id, reader.id if reader else ""), "danger"
    )


def _truce_with(game: Game, offender: Agent) -> Truce | None:
    truce = game.get(Truce, f"{offender.id}:{game.me.id}")
    return truce if truce and truce.until > game.now else None


def _reportable(game: Game) -> list[str]:
    others = (each for each in game.listed() if each is not game.agent)
    return [each.codename for each in others if not (game.agent and _truce_with(game, each))]


def _has_room(game: Game) -> None:
    victim = own_sheet(game).id
    if len(game.all(Report, lambda each: each.victim == victim)) >= _MOST_WAITING:
        raise Refusal(f"The GM has {_MOST_WAITING} reports of yours to rule on. Wait for those.")


Offender = Annotated[Other, Arg(suggest=_reportable)]


@move(
    "spy cross",
    by="agent",
    needs=_has_room,
    when=_reportable,
    label="Report a cross",
    rank=23,
    asks=("offender", "level", "reason"),
)
def report(game: Game, offender: Offender, level: Level, reason: Confided = "") -> Notice:
    """Report someone who pried into your secrets

    offender: Who crossed you
    level: How sensitive it was, from 1 to 5
    reason: What they did, for the GM alone
    """
    if offender is game.me:
        raise Refusal("That is you. Name another agent.")
    if truce := _truce_with(game, offender):
        raise Refusal(
            f"{offender.codename}'s last mail found you confused, so it is no cross. For another "
            f"mail, press **Report a cross** under it, or try again {game.when(truce.until)}."
        )
    evidence = _prying_mail(game, offender) if game.campaign.run_by_bot else ""
    return _file(game, offender, level, reason, evidence)


def pries(game: Game, writer: Agent, text: str, victim: Agent) -> bool:
    """Whether it names a subject of their sensitive file. A source only answers, so never does."""
    if loaded.part_of(game, writer) and not loaded.is_rival(game, writer):
        return False
    query, subject = Query(text), knowledge.of(game, victim).subject
    case, entries = loaded.case(game), game.one(SpySheet, victim.id).sensitive
    entries = [each for each in entries if not (case and case.evidence_in(each))]
    return query.asks_for(subject) or any(query.words_of(entry) > 1 for entry in entries)


def _prying_mail(game: Game, offender: Agent) -> str:
    """Of theirs that has not been reported, which it now is."""
    for mail in [] if game.me.is_npc else threads.of(game, game.me, _RECENT, offender.id):
        key = f"{game.me.id}:{mail.id}"
        is_new = mail.sender == offender.id and not game.get(Reported, key)
        if is_new and pries(game, offender, mail.text, game.me):
            game.add(Reported(id=key))
            return mail.text
    return ""


@move(
    REPORT,
    by="agent",
    needs=_has_room,
    when=never,
    title=lambda game, *carried: f"{_evidence(game, *carried)[0].codename} crossed you",
)
def _report_it(
    game: Game,
    evidence_id: str,
    reader_id: str = "",
    *,
    level: Annotated[Level, Arg(choices=_LEVELS)],
    reason: Confided = "",
) -> Notice:
    """Report a mail or a search

    level: How sensitive was it?
    reason (Why is it sensitive?): No other player reads this
    """
    offender, text = _evidence(game, evidence_id, reader_id)
    game.add(Reported(id=f"{game.me.id}:{evidence_id}"))
    return replace(_file(game, offender, level, reason, text), uses_up=REPORT.name)


def _evidence(game: Game, evidence_id: str, reader_id: str = "") -> tuple[Agent, str]:
    if reader_id not in ("", game.me.id):  # a player keeps the DMs of their former agents
        raise Refusal(f"That did not reach {game.me.codename}, so it is no cross against them.")
    evidence = game.get(Mail, evidence_id) or game.need(Search, evidence_id)
    offender = game.need(Agent, evidence.sender)
    if offender is game.me or not offender.in_play:
        raise Refusal(f"{offender.codename} cannot cross you.")
    if game.get(Reported, f"{game.me.id}:{evidence_id}"):
        raise Refusal("You have already reported that.")
    return offender, evidence.text


def _file(game: Game, offender: Agent, level: int, reason: str, evidence: str) -> Notice:
    victim = game.me
    mission = assignments.current_id(game, offender)
    filed = game.add(Report(offender=offender.id, victim=victim.id, mission=mission))
    if victim.is_npc:  # the GM's own word, or the case's
        return _rule(game, filed.id, level)
    characters.flag(game, [victim, offender], "A reported cross")
    upheld = min(level, _HIGHEST_BY_THE_BOT) if pries(game, offender, evidence, victim) else 0
    fields = [
        ("Level", str(level)),
        ("Crosses so far", str(tally.total(game, offender, victim))),
        ("Enough to kill", str(tally.threshold(own_sheet(game)))),
        ("Persuasion", str(tally.persuasion(game, offender))),
    ]
    fields += [("Reason", quote(reason))] if reason else []
    fields += [(f"{offender.codename} wrote", quote(shorten(evidence, 900)))] if evidence else []
    text = f"**{victim.codename}** says that **{offender.codename}** crossed them."
    options = [Option(key, name, "X" * int(key)) for key, name in _LEVELS.items()]
    another = Question("level", "How sensitive was it?", options=options)
    approvals.ask(
        game,
        filed,
        Notice(text, f"{victim.codename} reports a cross", fields),
        approve=_rule.of(filed.id, level),
        reject=_rule.of(filed.id, 0),
        more=[Choice("Change level", _change.of(filed.id), questions=[another])],
        by_bot=_rule.of(filed.id, upheld),
    )
    if game.campaign.run_by_bot:
        return Notice("My ruling is in your DMs.", "Reported")
    return Notice(f"The GM will rule on a level {level} cross by {offender.codename}.", "Reported")


@step("crosses.change-cross")
def _change(game: Game, report_id: str) -> Notice:
    return _rule(game, report_id, int(pick(game.filled.text("level"), _LEVELS, "level")))


@step("crosses.rule-cross")
def _rule(game: Game, report_id: str, level: int) -> Notice:
    filed = game.need(Report, report_id)
    game.remove(filed)
    offender, victim = game.need(Agent, filed.offender), game.need(Agent, filed.victim)
    game.skip_log()
    if not level:
        rule = " It takes a mail that pries into your sensitive file, and each counts once."
        why = rule if game.campaign.run_by_bot else ""
        game.tell(victim, Notice(f"{offender.codename} did not cross you.{why}", "Report rejected"))
        return Notice("Rejected.")
    tally.cross(game, offender, victim, level, filed.mission, forgiven=filed.forgiven, delayed=True)
    title = f"Cross upheld at level {level}"
    game.tell(victim, Notice(tally.standing(game, offender, victim), title))
    game.emit(Moved())
    text = f"Their tally is now {tally.total(game, offender, victim)}."
    if filed.forgiven:
        text += f" {min(level, filed.forgiven)} of these were wiped while the report waited."
    return Notice(text, title)

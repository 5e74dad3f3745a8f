"""What a resolved wager does and who learns of it, down to what the GM lets a hacker find."""

from dataclasses import replace
from datetime import timedelta

from bot.api import GM, MOST_OPTIONS, Agent, Choice, Copy, Entity, Game, Notice, Option, Question
from bot.api import Refusal, Words, casebook, computer, fold, one_line, plain, prompts, quote
from bot.api import reading, shorten, step
from bot.rules.crosses.agents import discipline
from bot.rules.crosses.cases import leads, loaded
from bot.rules.crosses.crossing import tally
from bot.rules.crosses.happenings import Read
from bot.rules.crosses.items import papers, purse
from bot.rules.crosses.items.goods import Goods
from bot.rules.crosses.missions import assignments
from bot.rules.crosses.models import INTELLIGENCE, NAMES, VERBS, Wager
from bot.rules.crosses.sheet import SpySheet, label
from bot.rules.crosses.tables import CrossesSettings, CrossesTables, Outcome
from bot.rules.crosses.views import files
from bot.rules.crosses.wagers import contests

_UNSEEN_FAILURE = Outcome(margin=0, result="failure")


def resolve(game: Game, wager: Wager, answer: int) -> None:
    """A sealed wager stands even if its attacker is gone: calling it off would name them."""
    margin = contests.margin(wager.number, answer, wager.attack_skill, wager.defence_skill)
    outcome = CrossesTables.of(game).outcome(wager.kind, margin)
    if wager.unopposed:
        outcome = Outcome(margin=margin, result="success")
    _report_to_gms(game, wager, answer, margin, outcome)
    carry_out(game, wager, outcome)


def carry_out(game: Game, wager: Wager, outcome: Outcome) -> None:
    game.remove(wager)
    attacker, defender = game.need(Agent, wager.attacker), game.need(Agent, wager.defender)
    loot, things = _loot(game, wager, outcome)
    if wager.kind == "theft" and outcome.succeeds and loot.empty:
        wanted = label(wager.item) or plain(wager.paper)
        text = f"{defender.codename} has no {wanted}, so both are told that it failed."
        game.tell_gms(Notice(text))
        outcome = _UNSEEN_FAILURE
    deed = f"{'managed' if outcome.succeeds else 'tried'} to {VERBS[wager.kind]}"
    deed = "sent the Mafia after" if wager.by_mafia else deed
    assignments.note_deed(game, wager.mission, f"{deed} {defender.codename}")
    if outcome.succeeds:
        _succeed(game, wager, attacker, defender, loot)
        papers.hand_over(game, things, attacker, "theft")
    else:
        _fail(game, wager, attacker, defender, outcome)


def call_off(game: Game, wager: Wager, why: str) -> None:
    game.remove(wager)
    _tell_attacker(game, wager, why, "Called off")


def attacker_of(game: Game, wager: Wager) -> str:
    """For the GM's eyes."""
    name = game.name_of(wager.attacker)
    return f"The Mafia, for {name}," if wager.by_mafia else name


def _tell_attacker(game: Game, wager: Wager, text: str, title: str) -> None:
    attacker = game.need(Agent, wager.attacker)
    if attacker.in_play:
        more = leads.buttons(game, attacker) if game.campaign.solo else []
        settled = Notice(text, title, controls=more, cover="Your wager is settled")
        game.tell(attacker, settled, sounds=True)


def _loot(game: Game, wager: Wager, outcome: Outcome) -> tuple[Goods, list[Copy]]:
    """Of what they had at the sealing, what no other thief has taken since."""
    items = game.need(SpySheet, wager.defender).items
    left = {key: min(had, items[key]) for key, had in wager.pockets.items() if items[key]}
    held = papers.things_of(game, game.need(Agent, wager.defender))
    things = [copy for copy in held if copy.id in wager.papers]
    named = [copy for copy in things if fold(papers.title_of(game, copy)) == fold(wager.paper)][:1]
    if not (named or wager.item in left):
        return Goods(), []
    if outcome.result != "clean-sweep":
        left, things = wager.wanted.items, named
    return Goods(items=left, papers=[papers.title_of(game, copy) for copy in things]), things


def _report_to_gms(game: Game, wager: Wager, answer: int, margin: int, outcome: Outcome) -> None:
    attack_skill, defence_skill = map(label, contests.SKILLS[wager.kind])
    attacker, defender = attacker_of(game, wager), game.name_of(wager.defender)
    working = f"|{wager.number} − {answer}| + {wager.attack_skill} − {wager.defence_skill}"
    lines = [
        f"{attacker} played **{wager.number}** ({attack_skill} {wager.attack_skill}).",
        f"{defender} played **{answer}** ({defence_skill} {wager.defence_skill}).",
        f"**Margin {margin}** ({working}): {outcome.result.replace('-', ' ')}.",
    ]
    if wager.unopposed:
        lines[1:] = [f"{defender} has no Personal file bug, so the hack succeeds unnoticed."]
    title = f"{NAMES[wager.kind].capitalize()}: {attacker} against {defender}"
    game.tell_gms(Notice("\n".join(lines), title))


def _fail(game: Game, wager: Wager, attacker: Agent, defender: Agent, outcome: Outcome) -> None:
    verb, who = VERBS[wager.kind], "The Mafia" if wager.by_mafia else "You"
    _tell_attacker(game, wager, f"{who} failed to {verb} {defender.codename}.", "Attempt failed")
    if outcome.crosses and not wager.by_mafia:
        tally.cross(game, attacker, defender, outcome.crosses, wager.mission)
    if outcome.result == "failure":
        if wager.kind != "hack":
            text = f"The attempt to {verb} you failed. You did not see who it was."
            game.tell(defender, Notice(text, "You are safe"))
    elif wager.by_mafia:
        text = "**A Mafia assassin** tried to kill you, and failed. They do not know who paid."
        game.tell(defender, Notice(text, "Caught in the act"))
    else:
        text = f"**{attacker.codename}** tried to {verb} you, and failed."
        text += f"\n{tally.standing(game, attacker, defender)}" if attacker.in_play else ""
        game.tell(defender, Notice(text, "Caught in the act"))
        if outcome.result == "file-exposed":
            file = files.whole_file(game, attacker)
            title = f"{attacker.codename}'s whole file"
            game.tell(defender, replace(file, title=title, cover=INTELLIGENCE))


def _succeed(game: Game, wager: Wager, attacker: Agent, defender: Agent, loot: Goods) -> None:
    if wager.kind == "combat":
        text = f"{defender.codename} is dead."
        mission = assignments.current(game, attacker)
        if mission and mission.target == defender.id:
            text += " Claim your reward with `/spy answer`."
        _tell_attacker(game, wager, text, "Success")
        discipline.kill(game, defender, "The attack succeeded.")
    elif wager.kind == "confuse":
        game.need(SpySheet, defender.id).confused = True
        text = f"{defender.codename} must answer the next mail truthfully, whoever sends it. Hurry."
        _tell_attacker(game, wager, text, "Success")
        news = Notice("Someone has got inside your head.", "You are confused")
        game.tell(defender, news, sounds=True)
    elif wager.kind == "hack":
        _open_file(game, attacker, defender)
    else:
        purse.lose(game, defender, loot, "Stolen")
        purse.receive(game, attacker, loot, f"Stolen from {defender.codename}")
        _tell_attacker(game, wager, f"You stole from {defender.codename}: {loot}.", "Success")
        news = Notice(f"Someone stole from you: {loot}.", "You have been robbed")
        game.tell(defender, news, sounds=True)


class Breach(Entity):
    KIND = "crosses-breach"
    TOPIC = "wager"
    hacker: str
    victim: str
    entries: list[Words]


def _open_file(game: Game, hacker: Agent, victim: Agent) -> None:
    sheet = game.need(SpySheet, victim.id)
    text = "The hack succeeded. Their sensitive file takes longer: I will DM you what it yields."
    title = f"{victim.codename}'s personal file"
    game.tell(hacker, Notice(text, title, files.personal_file(sheet), cover=INTELLIGENCE))
    entries = [*sheet.sensitive, *([f"Motive: {sheet.motive}"] if sheet.motive else [])]
    if mission := assignments.current(game, victim):
        entries.append(f"Now working on: {mission.question}")
    breach = game.add(Breach(hacker=hacker.id, victim=victim.id, entries=entries))
    is_overt = loaded.is_overt(game, victim) and loaded.mode_of(game, victim) == "auto"
    if is_overt or game.campaign.run_by_bot or not entries:
        # Nobody need rule on it, but a quick "nothing" would tell that the file is empty.
        longest = 0 if is_overt else game.one(CrossesSettings).cross_delay_minutes * 60
        delay = timedelta(seconds=game.dice.roll(longest) if longest else 0)
        computer.later(game, _release_all.of(breach.id), after=delay)
        return
    options = [Option(str(n), f"{n}. {one_line(entry)}") for n, entry in enumerate(entries, 1)]
    questions = [Question("more", "Anything else they find", required=False, long=True)]
    if len(options) > MOST_OPTIONS:
        questions.insert(0, Question("numbers", "Entries", "Such as 1, 4, 30", required=False))
    else:
        which = Question("entries", "Entries", required=False, options=options, most=len(options))
        questions.insert(0, which)
    lines = (f"{n}. {plain(shorten(entry, 120))}" for n, entry in enumerate(entries, 1))
    prompts.ask(
        game,
        [GM],
        Notice(
            "\n".join(lines),
            f"What does {hacker.codename} find in {victim.codename}'s sensitive file?",
        ),
        [
            Choice("Release some", _release.of(breach.id, False), "primary", questions),
            Choice("Release all", _release.of(breach.id, True)),
            Choice("Release nothing", _release.of(breach.id, False)),
        ],
        about=breach,
    )


def drop_breaches(game: Game, hacker: Agent) -> None:
    for breach in game.all(Breach, lambda breach: breach.hacker == hacker.id):
        game.remove(breach, f"{hacker.codename} is dead, and learns nothing.")


def _picks(game: Game, most: int) -> set[int]:
    """From the menu or, where the file is too long for one, as typed."""
    typed = (
        number for part in reading.items(game.filled.text("numbers")) for number in part.split()
    )
    picks = {
        reading.whole_number(each, "An entry") for each in (*game.filled.picks("entries"), *typed)
    }
    if not all(1 <= each <= most for each in picks):
        raise Refusal(f"The entries are numbered from 1 to {most}.")
    return picks


@step("crosses.release-all")
def _release_all(game: Game, breach_id: str) -> None:
    if game.get(Breach, breach_id):
        _release(game, breach_id, True)


@step("crosses.release")
def _release(game: Game, breach_id: str, everything: bool) -> Notice:
    breach = game.need(Breach, breach_id)
    game.remove(breach)
    hacker, picks = game.need(Agent, breach.hacker), _picks(game, len(breach.entries))
    if not hacker.in_play:
        return Notice(f"{hacker.codename} is out of play, and learns nothing.")
    found = [entry for n, entry in enumerate(breach.entries, 1) if everything or n in picks]
    found.append(game.sign(game.filled.text("more")))
    text = "\n\n".join(quote(entry) for entry in found if entry)
    title = f"From {game.name_of(breach.victim)}'s sensitive file"
    if text:
        victim = game.need(Agent, breach.victim)
        casebook.learn(game, hacker, f"{victim.codename}'s sensitive file", text, "A hack")
        game.emit(Read(hacker, " ".join(found), victim, is_filed=True))
    text, more = text or "You could recover nothing more.", leads.buttons(game, hacker)
    game.tell(hacker, Notice(text, title, controls=more, cover=INTELLIGENCE), sounds=True)
    game.skip_log()
    return Notice(f"Sent to {hacker.codename}.")

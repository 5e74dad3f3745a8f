"""What a resolved wager does, and who learns of it."""

from dataclasses import replace

from bot.rules.core import roster
from bot.rules.core.campaign import Agent
from bot.rules.core.entities import Entity
from bot.rules.core.game import Game
from bot.rules.core.notices import Notice
from bot.rules.core.text import plain, series
from bot.rules.crosses import contests, tally
from bot.rules.crosses.sheet import SpySheet, label, whole_file
from bot.rules.crosses.tables import CrossesTables, Kind, Outcome

NAMES: dict[Kind, str] = {
    "combat": "killing",
    "confuse": "confusion",
    "hack": "hack",
    "theft": "theft",
}
_VERBS: dict[Kind, str] = {"combat": "kill", "confuse": "confuse", "hack": "hack", "theft": "rob"}


class Wager(Entity):
    """Everything that counts, as it stood when the wager was sealed."""

    KIND = "crosses-wager"
    kind: Kind
    attacker: str
    defender: str
    number: int
    pair: tuple[int, int]
    attack_skill: int
    defence_skill: int
    item: str = ""
    unopposed: bool = False


def resolve(game: Game, wager: Wager, answer: int) -> None:
    game.remove(wager)
    attacker, defender = game.need(Agent, wager.attacker), game.need(Agent, wager.defender)
    if defender.status == "dead":
        game.tell(attacker, Notice(f"{defender.codename} is no longer in play.", "Called off"))
        return
    margin = contests.margin(wager.number, answer, wager.attack_skill, wager.defence_skill)
    outcome = contests.outcome(CrossesTables.of(game), wager.kind, margin)
    if wager.unopposed:
        outcome = Outcome(margin=margin, result="success")
    _report_to_gms(game, wager, answer, margin, outcome)
    if outcome.result in ("success", "clean-sweep"):
        _succeed(game, wager, attacker, defender, everything=outcome.result == "clean-sweep")
    else:
        _fail(game, wager, attacker, defender, outcome)


def _report_to_gms(game: Game, wager: Wager, answer: int, margin: int, outcome: Outcome) -> None:
    attack_skill, defence_skill = map(label, contests.SKILLS[wager.kind])
    attacker, defender = game.name_of(wager.attacker), game.name_of(wager.defender)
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
    verb = _VERBS[wager.kind]
    game.tell(attacker, Notice(f"You failed to {verb} {defender.codename}.", "Attempt failed"))
    if outcome.result != "failure":
        text = f"**{attacker.codename}** tried to {verb} you, and failed."
        game.tell(defender, Notice(text, "Caught in the act"))
    elif wager.kind != "hack":
        text = f"The attempt to {verb} you failed. You did not see who it was."
        game.tell(defender, Notice(text, "You are safe"))
    if outcome.result == "file-exposed":
        file = whole_file(attacker, game.need(SpySheet, attacker.id))
        game.tell(defender, replace(file, title=f"{attacker.codename}'s whole file"))
    if outcome.crosses:
        tally.cross(game, attacker, defender, outcome.crosses)


def _succeed(
    game: Game, wager: Wager, attacker: Agent, defender: Agent, *, everything: bool
) -> None:
    theirs = game.need(SpySheet, defender.id)
    if wager.kind == "combat":
        game.tell(attacker, Notice(f"{defender.codename} is dead.", "Success"))
        text = "The attack succeeded. Start over with `/campaign join` and a new codename."
        game.tell(defender, Notice(text, f"{defender.codename} is dead"))
        roster.retire(game, defender, "dead")
    elif wager.kind == "confuse":
        theirs.confused = True
        text = f"{defender.codename} is confused, and must answer the next mail truthfully."
        game.tell(attacker, Notice(text, "Success"))
        game.tell(defender, Notice("Someone has got inside your head.", "You are confused"))
    elif wager.kind == "hack":
        fields = [("Profession", plain(theirs.profession))]
        if theirs.disadvantages.bad_cover:
            fields.append(("Government", plain(theirs.government)))
        game.tell(
            attacker, Notice("The hack succeeded.", f"{defender.codename}'s personal file", fields)
        )
    elif not getattr(theirs.items, wager.item):
        _fail(game, wager, attacker, defender, Outcome(margin=0, result="failure"))
    else:
        taken = {key: n for key, n in theirs.items if n} if everything else {wager.item: 1}
        own = game.need(SpySheet, attacker.id)
        for key, number in taken.items():
            setattr(theirs.items, key, getattr(theirs.items, key) - number)
            setattr(own.items, key, getattr(own.items, key) + number)
        loot = series(label(key) + (f" ×{n}" if n > 1 else "") for key, n in taken.items())
        game.tell(attacker, Notice(f"You stole from {defender.codename}: {loot}.", "Success"))
        game.tell(defender, Notice(f"Someone stole from you: {loot}.", "You have been robbed"))

"""Twin games: the same moves in two games that differ in one secret.

Whoever may not know the secret must be shown the same in both, up to a reveal that it names.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import unified_diff
from functools import cache
from random import Random
from types import SimpleNamespace

from bot.rules.kernel.campaign import Agent
from tests.leaks.botrun import FOUNDER, played_by_the_bot
from tests.leaks.deeds import (
    BACKROOM,
    CELLAR,
    GM,
    GM_CHANNEL,
    MISHAPS,
    TABLE,
    Autocomplete,
    Command,
    Mishap,
    Outcome,
    Wait,
)
from tests.leaks.moves import Moves, vocabulary
from tests.leaks.sandbox import Sandbox
from tests.leaks.troupe import FORMER_GM, NEWCOMER, STRANGER, Refused, Troupe, rehearsal

MOVES = 20
IN_MOST_TEXTS = "e"
PLAYED_OUT = "played to the end"
PARTED = "a move of someone who knows the secret was allowed in only one game"
WATCHED = "A spectator sees everything"
_RANDOM_ID = re.compile(r"\b[bcdfghjkmnpqrstvwz]{8}\b")
_NOT_FOR_OTHERS = {GM_CHANNEL, CELLAR, BACKROOM}


class Leak(AssertionError):
    pass


class Ended(Exception):
    """The games may differ from here on."""


class Twins:
    """To a troupe they are one world, which offers what both games offer."""

    def __init__(self, first, second):
        self.games = (first, second)
        self.bot, self.commands = first.bot, first.commands

    async def begin(self, saved, secret):
        self.secret, self.knowers, self.deeds = secret, {GM}, []
        self.old_ids = _ids_in(saved.database)
        self._numbers, self.counts = ({}, {}), Counter()
        for game in self.games:
            await game.restore(saved)

    def controls(self, user):
        first, second = (game.controls(user) for game in self.games)
        in_both = {_handle(control) for _, control in second}
        return [(message, control) for message, control in first if _handle(control) in in_both]

    async def open_moves(self, user):
        first, second = [await game.open_moves(user) for game in self.games]
        if first != second and user not in self.knowers:
            raise Leak(f"The open moves of {user} differ in {first ^ second}")
        self.counts["lists of open moves"] += user not in self.knowers
        return first & second

    async def perform(self, deed):
        self.deeds.append(deed)
        for reveal in self.secret.reveals if deed.user in self.knowers else ():
            if reveal.deed and re.search(reveal.deed, str(getattr(deed, "options", ""))):
                raise Ended(reveal.name)
        first = await self.games[0].perform(deed)
        second = await self.games[1].perform(self._for_second(deed))
        if any(each.to == TABLE and WATCHED in each.whole for each in first.shown):
            raise Ended("the GM lets a spectator see everything")
        if deed.user in self.knowers and first.changed != second.changed:
            raise Ended(PARTED)
        self.compare(first.shown, second.shown, waited=isinstance(deed, Wait))
        self.counts.update({"deeds": 1, "deeds that changed the game": first.changed})
        if deed.user not in self.knowers:
            self.counts["compared: refusals"] += bool(first.refusal)
        return self._common(first, second)

    def compare(self, first, second, *, waited=False):
        for reveal in self.secret.reveals:
            if (waited or not reveal.takes_time) and reveal.ruled_differently(first, second):
                raise Ended(reveal.name)
        revealed = None
        for place in sorted(
            {each.to for each in (*first, *second)} - self.knowers - _NOT_FOR_OTHERS
        ):
            ours, theirs = (
                self._all_plain(side, [each for each in shown if each.to == place])
                for side, shown in enumerate((first, second))
            )
            if ours != theirs:
                revealed = self._reveal(place, ours, theirs)
            self.counts.update(f"compared: {each.kind}" for each in first if each.to == place)
        if revealed:
            raise Ended(revealed.name)

    def _reveal(self, place, ours, theirs):
        """Each that differs must be ordered by the rules, or be a screen redrawn after one."""
        differing = [each for each in (*ours, *theirs) if ours.count(each) != theirs.count(each)]
        reasons = [
            next((reveal for reveal in self.secret.reveals if reveal.covers(message)), None)
            for message in differing
        ]
        unordered = [each for each, why in zip(differing, reasons, strict=True) if not why]
        if any(reasons) and all("'label': 'Refresh'" in each for each in unordered):
            return next(filter(None, reasons))
        lines = unified_diff(
            *("\n".join(each).splitlines() for each in (ours, theirs)), lineterm=""
        )
        raise Leak(
            f"{self.secret.name} reached {'the table' if place == TABLE else f'user {place}'}:\n"
            + "\n".join(line[:600] for line in list(lines)[2:])
            + "\nafter:\n"
            + "\n".join(f"  {deed}" for deed in self.deeds if not hasattr(deed, "typed"))
            + f"\nlast: {self.deeds[-1:]}"
        )

    def _all_plain(self, side, messages):
        """A reveal that only one copy has must not renumber what follows it."""
        for each in messages:
            if not any(reveal.covers(each.whole) for reveal in self.secret.reveals):
                self._plain(side, each)
        return [self._plain(side, each) for each in messages]

    def _plain(self, side, message):
        """A new random id stands for its place among those that this reader has seen."""
        numbers = self._numbers[side].setdefault(message.to, {})

        def number(found):
            name = found[0]
            return name if name in self.old_ids else f"#{numbers.setdefault(name, len(numbers))}"

        return _RANDOM_ID.sub(number, message.whole)

    def _for_second(self, deed):
        """Those who know a secret name pick the one that their game has. Free text is the same."""
        if deed.user not in self.knowers or not isinstance(deed, Command | Autocomplete):
            return deed
        picked = {p.display_name for p in self.commands[deed.name].parameters if p.autocomplete}
        renamed = {key: self._renamed(deed.options[key]) for key in picked & deed.options.keys()}
        return replace(deed, options=deed.options | renamed)

    def _renamed(self, value):
        if isinstance(value, str) and self.secret.renames:
            return value.replace(*self.secret.renames)
        return value

    def _common(self, first, second):
        shown = []
        for each in first.shown:
            if each.choices:
                both = [c for c in each.choices if self._renamed(c[1]) in second.choices]
                shown.append(replace(each, choices=tuple(both)))
            elif each.form and second.modal:
                shown.append(each)
        return Outcome(shown)


@cache
def _ids_in(database):
    return set(_RANDOM_ID.findall(database.decode("latin-1")))


def _handle(control):
    """What using it sends. Random ids differ between the games, and would be known to only one."""
    values = " ".join(option["value"] for option in control.get("options", ()))
    return control["custom_id"], *_RANDOM_ID.findall(values)


@dataclass
class Pair:
    ending: str
    counts: Counter


_TWINS = []


async def play_pair(ruleset, secret, seed, moves=MOVES, gm="me"):
    """None if the secret cannot be planted at the moment that the seed picks."""
    if not _TWINS:
        _TWINS.append(Twins(await Sandbox.open(), await Sandbox.open()))
    twins, random = _TWINS[0], Random(f"{secret.name}:{seed}")
    played = await (rehearsal(ruleset) if gm == "me" else played_by_the_bot(ruleset, gm))
    await twins.begin(random.choice(played.moments), secret)
    twins.knowers -= set() if gm == "me" else {FOUNDER}
    agents = await twins.games[0].rule(lambda game: game.all(Agent, lambda agent: agent.in_play))
    players = [(agent.codename, agent.user_id) for agent in agents if agent.user_id]
    random.shuffle(players)
    if len(players) < secret.players:
        return None
    try:
        for side, game in enumerate(twins.games):
            game.reseed(f"{seed}:planting", 10_000)
            if secret.room:
                insiders = [
                    user
                    for role, (_, user) in zip("abc", players, strict=False)
                    if role in secret.knowers
                ]
                await game.server.open_room(secret.room, [GM, *insiders])
            await secret.plant(_cast(game, players), side)
            game.reseed(seed, 20_000)
            game.loaded_dice.clear()
    except Refused:
        return None
    first, second = (_RANDOM_ID.sub("", str(game.history)) for game in twins.games)
    assert first != second, f"not even the GM can tell the twins of {secret.name} apart"
    roles = dict(zip("abc", players, strict=False))
    twins.knowers |= {NEWCOMER, *(roles[role][1] for role in secret.knowers)}
    names = {role: codename for role, (codename, _) in roles.items()}
    words = {
        **vocabulary(await rehearsal(ruleset)),
        "": [*secret.words, *(agent.codename for agent in agents)],
    }
    troupe = Troupe(twins, [*played.users, STRANGER, FORMER_GM], strict=False)
    mover = Moves(troupe, ruleset, random.random(), words)
    focus = secret.focus_on(names)
    people = [troupe.gm, *(troupe.people[user] for _, user in players)] * 4
    people += troupe.people.values()
    try:
        twins.compare(*(game.history for game in twins.games))
        outsiders = [troupe.people[user] for _, user in players if user not in twins.knowers]
        for person in outsiders[:1]:
            await _read_casebook(person)
        for _ in range(moves):
            person = random.choice(people)
            if secret.room and random.random() < 0.15:
                await troupe.perform(Mishap(random.choice(MISHAPS)))
            elif random.random() < 0.3:
                command, options = random.choice(focus)
                if role := options.get("by"):
                    person = troupe.people[roles[role][1]]
                await mover.try_out(
                    person, command, {k: v for k, v in options.items() if k != "by"}
                )
            else:
                await mover.move(person)
        await _look_back(troupe, random.choice(played.users))
        if secret.room:
            await troupe.people[roles["c"][1]].do("campaign dossier", format="text")
            await troupe.perform(Mishap("debrief"))
        ending = PLAYED_OUT
    except Ended as ended:
        ending = str(ended)
    except AssertionError as failure:
        failure.add_note(f"{ruleset}, gm {gm}, seed {seed}, roles {roles}")
        raise
    return Pair(ending, twins.counts)


async def _read_casebook(person):
    for section in ("Missions", "People", "Clues", "Board"):
        await person.do("casebook")
        with suppress(Refused):  # an empty one has no button
            await person.press(section)
    await person.do("casebook", search=IN_MOST_TEXTS)


async def _look_back(troupe, user):
    """A secret may leak late, or through a summary."""
    await troupe.wait(hours=49)
    await troupe.people[user].do("sheet")
    await troupe.people[user].do("casebook", search=IN_MOST_TEXTS)


def _cast(game, players):
    troupe = Troupe(game)
    cast = SimpleNamespace(gm=troupe.gm, rule=game.rule, load_dice=troupe.load_dice)
    cast.actor = troupe.actor
    for role, (codename, user) in zip("abc", players, strict=False):
        actor = troupe.actor(user)
        actor.name = codename
        setattr(cast, role, actor)
    return cast

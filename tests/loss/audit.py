"""Holds what people tried and were told against what arrived and what they now own."""

import json
import re
from collections import Counter, defaultdict
from itertools import pairwise

from bot.post import references

ACCEPTED = {
    "mail": "Sent to",
    "say": "says it in",
    "gift": "You gave",
    "purchase": "Bought",
    "wager": "Wager sealed",
    "click": "You played",
    "block": "From now on, nothing",
    "unblock": "What was held back",
}
REFUSED = re.compile(
    "I could not save that|already been settled|That takes|writing too fast"
    "|is no longer in play|is out of play|have blocked (nobody|.* already)|whom you have blocked"
)
_TAG = re.compile(r"word\d+")
# The last two are discord.py's, which abandons a gateway that drops during a login.
_UNEXPECTED = re.compile(
    r" ERROR (?!The database .* cannot be used|Attempting a reconnect|Unclosed connection)"
)


class Audit:
    """Only for a deed that got no answer does the journal say whether it happened."""

    def __init__(self, campaign, pockets):
        self.campaign, self.host, self.pockets = campaign, campaign.host, pockets
        self.numbers = dict(self.host.query("SELECT CAST(source AS TEXT), number FROM journal"))
        self.journalled = self.numbers.keys()
        self.outcomes = {deed.id: self._outcome(deed) for deed in campaign.deeds}
        happened = ("acknowledged", "unanswered, applied")
        self.done = [deed for deed in campaign.deeds if self.outcomes[deed.id] in happened]

    @classmethod
    async def of(cls, campaign):
        return cls(campaign, {name: await campaign.pockets(name) for name in campaign.players})

    def problems(self):
        return [*self.problems_of_any_game(), *self._money(), *self._wagers(), *self._process()]

    def problems_of_any_game(self):
        return [*self._answers(), *self._words(), *self._order(), *self._letters()]

    def _outcome(self, deed):
        if deed.kind == "dm":  # Discord keeps it, so the bot owes it to the GM
            refused = deed.id not in self.journalled and self._told_of_refusal(deed)
            return "refused" if refused else "acknowledged"
        answer = self.campaign.answer(deed.id)
        if answer is None:
            return f"unanswered, {'' if deed.id in self.journalled else 'not '}applied"
        if ACCEPTED[deed.kind] in answer:
            return "acknowledged"
        return "refused" if REFUSED.search(answer) else f"odd answer: {answer!r}"

    def _told_of_refusal(self, deed):
        shown = self.campaign.shown(self.campaign.dms(deed.by))
        return any("Not passed to the GM" in each.text and deed.tag in each.text for each in shown)

    def _did(self, *kinds):
        return [deed for deed in self.done if deed.kind in kinds]

    def _posts(self, name):
        channel = self.campaign.gm_channel if name == "GM" else self.campaign.dms(name)
        return [each for each in self.campaign.shown(channel) if not each.is_edit]

    def _read_by(self, name, pattern=_TAG):
        posts = (each for each in self._posts(name) if "Not passed to the GM" not in each.text)
        return [found for each in posts for found in re.findall(pattern, each.text)]

    def _answers(self):
        for deed in self.campaign.deeds:
            outcome, is_stored = self.outcomes[deed.id], deed.id in self.journalled
            if outcome == "acknowledged" and not is_stored:
                yield f"lost: {deed}"
            elif outcome == "refused" and is_stored:
                yield f"refused but applied: {deed}"
            elif outcome.startswith("odd answer"):
                yield f"{outcome}: {deed}"

    def held_back(self):
        """Each mail that met a block, with its reader. The journal gives their order."""
        standing, found = set(), set()
        for deed in sorted(self.done, key=lambda each: self.numbers.get(each.id, 0)):
            if deed.kind == "block":
                standing.add((deed.by, *deed.to))
            elif deed.kind == "unblock":
                standing.discard((deed.by, *deed.to))
            elif deed.kind == "mail":
                found |= {(deed.tag, name) for name in deed.to if (name, deed.by) in standing}
        return found

    def _words(self):
        written, held_back = self._did("mail", "dm"), self.held_back()
        for name in self.campaign.accounts:
            owed = [deed.tag for deed in written if name in ("GM", *deed.to)]
            owed = [tag for tag in owed if (tag, name) not in held_back]
            yield from _differences(f"message for {name}", owed, self._read_by(name))
        at_table = self.campaign.shown(self.campaign.table)
        heard = [each.text for each in at_table if not each.footers and _TAG.fullmatch(each.text)]
        yield from _differences("speech", [deed.tag for deed in self._did("say")], heard)
        files = [data.decode() for each in self._posts("GM") for data in each.files]
        sent = filter(_TAG.search, files)  # the rest are transcripts, which `_letters` covers
        yield from _differences("file", [deed.tag for deed in written if deed.has_file], sent)

    def _order(self):
        """The mirror keeps each writer's order, and each reader's order is the mirror's."""
        place = {tag: number for number, tag in enumerate(self._read_by("GM"))}
        runs = {f"read by {name}": self._read_by(name) for name in self.campaign.players}
        for deed in self._did("mail", "dm"):
            runs.setdefault(f"{deed.kind} by {deed.by}", []).append(deed.tag)
        for name, tags in runs.items():
            if not _rising(place[tag] for tag in tags if tag in place):
                yield f"out of order: {name}"

    def _money(self):
        players, gifts = self.campaign.players, self._did("gift")
        cash = dict.fromkeys(players, self.campaign.cash)
        for deed in self._did("gift", "purchase"):
            cash[deed.by] -= deed.dollars
            for name in deed.to:
                cash[name] += deed.dollars
        for name in self.campaign.accounts:
            owed = [f"{deed.dollars:,}" for deed in gifts if name in ("GM", *deed.to)]
            told = self._read_by(name, r"You receive \$([\d,]+)\.")
            yield from _differences(f"gift for {name}", owed, told)
        for name, (found, _) in self.pockets.items():
            if found != cash[name]:
                yield f"money: {name} has ${found:,}, not ${cash[name]:,}"
        owed = len(players) + len(self._did("purchase"))  # thefts only move them
        if (found := sum(computers for _, computers in self.pockets.values())) != owed:
            yield f"money: there are {found} computers, not {owed}"

    def _wagers(self):
        asked = [
            name
            for name in self.campaign.players
            for _ in self._read_by(name, "(?m)^Someone attempts")
        ]
        yield from _differences("wager on", [deed.to[0] for deed in self._did("wager")], asked)
        clicked = [deed.pressed for deed in self._did("click")]
        yield from _differences("click on", set(clicked), clicked)
        if (settled := len(self._read_by("GM", r"\*\*Margin"))) != len(clicked):
            yield f"{len(clicked)} clicks settled {settled} wagers"

    def _letters(self):
        """Outcomes, receipts and records too: each card is posted once, in the stored order."""
        campaign = self.campaign
        ((campaign_id,),) = self.host.query(
            f"SELECT id FROM campaign WHERE listing LIKE '%{campaign.table['id']}%'"
        )
        channels = {f"user:{a['id']}": campaign.dms(n) for n, a in campaign.accounts.items()}
        channels[f"gm:{campaign_id}"] = campaign.gm_channel
        channels[f"channel:{campaign.table['id']}"] = campaign.table
        yield from letter_problems(campaign, channels)

    def _process(self):
        yield from (f"logged: {line}" for line in self.host.log if _UNEXPECTED.search(line))
        yield from (f"the bot stopped by itself, with {status}" for status in self.host.crashes)
        if too_big := self.host.discord.seen["too big"]:
            yield f"{too_big} requests were too big"
        if self.host.query("SELECT 1 FROM journal WHERE name = 'Left the server'"):
            yield "someone was taken to have left the server"
        if (verdict := self.host.query("PRAGMA integrity_check")) != [("ok",)]:
            yield f"the database is damaged: {verdict}"


def letter_problems(campaign, channels):
    cards = defaultdict(dict)
    for destination, card, body in campaign.host.query(
        "SELECT destination, card, body FROM letter ORDER BY id"
    ):
        if not ((letter := json.loads(body))["deletes"] or letter["notice"]["speaker"]):
            cards[destination].setdefault(card, []).append(letter["reference"])
    for destination, channel in channels.items():
        owed = [versions[0] for versions in cards[destination].values()]
        posted = _references(each for each in campaign.shown(channel) if not each.is_edit)
        yield from _differences(f"letter for {destination}", owed, posted)
        if Counter(owed) == Counter(posted) and owed != posted:
            yield f"out of order: letters for {destination}"
        seen = _references(campaign.shown(channel))
        for versions in cards[destination].values():  # looks that waited together go as one
            looks = [versions.index(each) for each in seen if each in versions]
            if versions[1:] and looks[-1:] != [len(versions) - 1]:
                yield f"lost: edit {versions[-1]}"
            if not _rising(looks):
                yield f"out of order: edits of {versions[0]}"


def _references(showings):
    return [references.at_the_end_of(footer) for each in showings for footer in each.footers]


def _rising(numbers):
    return all(one <= other for one, other in pairwise(numbers))


def _differences(what, owed, found):
    yield from (f"lost: {what} {each}" for each in Counter(owed) - Counter(found))
    yield from (f"extra: {what} {each}" for each in Counter(found) - Counter(owed))

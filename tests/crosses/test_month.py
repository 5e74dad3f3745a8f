"""A month of six players and three NPCs, whose GM works only from pings and the desk.

The players keep their own list of what they are owed, and tick it off from their DMs.
Run it with `-s` for the figures.
"""

import re
from collections import Counter
from random import Random

from bot.demo.person import controls_of, text_of
from tests.crosses.playing import build

CAST = {
    "Heron": "assassin",
    "Kestrel": "hacker",
    "Owl": "thief",
    "Swift": "merchant",
    "Wren": "hacker",
    "Lark": "informant",
}
SILENT, SILENT_FROM = "Lark", 12
AWAY, AWAY_DAYS = "Swift", range(15, 19)
# The first of these that the desk offers is the GM's answer.
MOST_ITEMS = 40
HABITS = (
    "Send",
    "Reply",
    "Release all",
    "Approve",
    "Reject",
    "Deal a briefing and a mission",
    "Offer the next mission",
    "Write a mission",
    "9",
    "0",
)


def labels(message):
    return [getattr(each, "label", None) for each in controls_of(message)]


class Desk:
    """The GM. They type no command, and read nothing but a ping and the desk that it leads to."""

    def __init__(self, stage):
        self.stage, self.gm = stage, stage.gm
        self.pings, self.presses, self.forms, self.items = 0, 0, 0, []

    async def answer_the_phone(self):
        if pings := self.gm.pings():
            self.pings += len(pings)
            (card,) = self.stage.gm_channel.pinned_messages()
            await self._press("Open the desk", card)
            for _ in range(MOST_ITEMS):
                (card,) = self.stage.gm_channel.pinned_messages()
                if "nothing needs you" in card.content:
                    return
                await self._settle_the_first(self.gm.find("The GM's desk"))
            raise AssertionError("the desk cannot be cleared")

    async def _settle_the_first(self, screen):
        text, offered = text_of(screen), labels(screen)
        self.items.append(item := text.partition("\n[")[0])
        label = next((each for each in HABITS if each in offered), offered[0])
        await self._press("Done" if "gone quiet" in item.partition("\n")[0] else label, screen)
        if label == "Reply" and self.gm.last.modal:
            await self._fill(text=f"On {re.findall('#[0-9]+', item)[-1]}: yes.")
        elif label == "Write a mission":
            await self._fill(question="Who else was aboard?", reward="$2,000")

    async def _press(self, label, message):
        self.presses += 1
        return await self.gm.press(label, message)

    async def _fill(self, **answers):
        self.forms += 1
        return await self.gm.fill(**answers)


class Player:
    def __init__(self, person, name, random, npcs):
        self.person, self.name, self.random, self.npcs = person, name, random, npcs
        self.owed, self.asked = [], Counter()  # patterns that a later DM must match
        self.has_work, self._seen = False, set()

    def expect(self, sort, pattern):
        self.owed.append(pattern)
        self.asked[sort] += 1

    async def read(self, *, acts=True):
        dms = {m: text_of(m) for m in self.person.messages(self.person.dms)}
        for message, text in dms.items():
            if message.id in self._seen or message.flags.ephemeral:
                continue
            self._seen.add(message.id)
            if settled := next((each for each in self.owed if re.search(each, text)), None):
                self.owed.remove(settled)
            if re.match(r"(Mission|Contract) (complete|failed|stolen)", text):
                self.has_work = False
        for message, text in dms.items() if acts else ():
            if "[Accept]" in text and not self.has_work:
                self.has_work = "is yours" in await self.person.press("Accept", message)
            elif "[0] [9]" in text:
                await self.person.press(self.random.choice("09"), message)

    async def play(self, day):
        do, random = self.person.do, self.random
        other = random.choice([name for name in CAST if name != self.name])
        tag, roll = f"#{day}{list(CAST).index(self.name)}", random.random()
        if roll < 0.12:
            npc = random.choice(self.npcs)
            await do("mail", to=npc, text=f"What do you know? {tag}")
            self.expect("mail to an NPC", rf"Mail from {npc}\n")
        elif roll < 0.18:
            await self.person.user.send_dm(f"May I bribe the purser? {tag}")
            self.expect("question", rf"Mail from the GM\n> On {tag}:")
        elif roll < 0.23:
            assert "Reported" in await do("spy cross", offender=other, level=1)
            self.expect("cross", "Cross upheld")
        elif roll < 0.33 and self.has_work:
            assert "Answer sent" in await do("spy answer", text="I have my theory.")
            self.expect("answer", "(Mission|Contract) complete")
        elif roll < 0.35:
            await do("spy contract", agent=other, job="Who?", reason="To know", reward="$100")
            self.expect("contract", "Contract passed on")
        elif roll < 0.41:
            target = random.choice([other, *self.npcs[:1]])
            assert "sealed" in await do("spy attack", kind="confuse", target=target, number=9)
            self.asked["wager"] += 1
        elif roll < 0.47 and CAST[self.name] == "hacker":
            assert "sealed" in await do("spy attack", kind="hack", target=other, number=9)
            self.expect("hack", f"From {other}'s sensitive file")
        elif roll < 0.7:
            await do("mail", to=other, text="Who met the ferry?")
            self.asked["mail to a player"] += 1


async def test_a_gm_who_works_from_pings_and_the_desk_misses_nothing(stage):
    await stage.campaign("crosses")
    await stage.gm.press("By post")
    await stage.gm.press("Load the starter campaign")
    npcs = re.findall(r"\*\*(.*)\*\*: NPC", await stage.gm.do("campaign agents"))
    assert len(npcs) == 3
    desk, random, players = Desk(stage), Random(14), {}
    for name, profession in CAST.items():
        players[name] = player = Player(await stage.join(name), name, random, npcs)
        await build(player.person, profession)
        await player.person.press("Submit", player.person.last.response.message)
        player.expect("approval", f"{name} is approved")
        player.expect("briefing", "Your briefing")

    for day in range(30):
        present = [p for p in players.values() if p.name != SILENT or day < SILENT_FROM]
        if day == AWAY_DAYS[0]:
            await players[AWAY].person.do("away", length="90 hours")
        present = [p for p in present if p.name != AWAY or day not in AWAY_DAYS]
        for player in present if day else ():
            await player.read()
            await player.play(day)
            await stage.wait(minutes=random.choice([1, 30, 90]))
        await desk.answer_the_phone()
        for player in players.values():
            await player.read(acts=player in present)
            assert player.owed == [], f"the GM missed something of {player.name}'s on day {day}"
        for player in present:
            assert player.has_work, f"{player.name} was left without work on day {day}"
        await stage.wait(hours=20 if day % 2 else 21)

    await desk.answer_the_phone()
    assert any(f"{SILENT} has gone quiet" in item for item in desk.items)
    asked = sum((player.asked for player in players.values()), Counter())
    assert len(asked) == 10
    await stage.mirror()
    posts = [m for m in stage.gm.messages(stage.gm_channel) if not m.flags.ephemeral]
    assert desk.pings <= len(desk.items) < len(posts) / 2
    print(
        f"\n{len(posts)} posts in the GM channel, {desk.pings} pings, {len(desk.items)} items, "
        f"{desk.presses} presses and {desk.forms} forms by the GM. Players: {dict(asked)}"
    )

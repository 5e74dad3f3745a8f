"""A week by post on a role-play server of 100 members, which ends in an AA and a KA."""

import random
import re

import pytest

from bot.rules.features.people import roster
from bot.rules.kernel.game import Cause
from tests import rooms
from tests.clandestine.cast import ALERT, BLIND, attached, transcript
from tests.clandestine.proxy_bot import ProxyBot

LEADS = {"ann": ["Heron"], "ben": ["Kestrel", "Wren"], "cy": ["Owl", "Finch"], "di": ["Rook"]}


class Server:
    def __init__(self, stage):
        self.stage, self.proxy, self.chance = stage, ProxyBot(stage), random.Random(17)
        self.forum = stage.guild.create_forum_channel("harbour")
        self.posts = [rooms.thread(stage, name, parent=self.forum) for name in ("inn", "quay")]
        self.extras = []

    async def fill(self):
        """The Minister, 4 leads, 78 extras and 17 who only watch. There are 100 characters."""
        for name, codenames in LEADS.items():
            person = self.stage.person(name)
            for codename in codenames:
                await person.do("campaign join", codename=codename)
                await person.press("I agree", person.last.response.message)
                self.proxy.register(person, codename[0].lower(), f"{codename} | Harbour")
        (listing,) = self.stage.bot.directory
        self.extras = [self.stage.person(f"member{number}") for number in range(95)]
        for number in range(94):  # straight to the rules, which is quicker
            person, codename = self.extras[number % 78], f"Citizen {number}"
            cause = Cause("Joined", user_id=person.id, guest=True)
            await self.stage.bot.engine.act(listing.id, cause, roster.join.of(codename).run)
            self.proxy.register(person, "c" if number < 78 else "d", codename)

    async def evening(self, day, room):
        """Each target has 15 lines in 3 posts, and each assassin 10, among 30 other posts."""
        ann, ben, cy, di = map(self.stage.people.get, LEADS)
        messages = [
            (person, self.chance.choice(self.posts), f"{prefix}Gossip {day}-{person.name}.")
            for person in self.chance.sample(self.extras, 27)
            for prefix in [self.chance.choice(["", "c:"])]
        ]
        messages += [(ben, room, "k:brb"), (ben, room, "w:((phone))"), (cy, room, "k:A forgery")]
        for person, prefix, lengths in (
            (ben, "k", (5, 5, 5)),
            (ben, "w", (5, 5, 5)),
            (ann, "h", (5, 5)),
            (di, "r", (5, 5)),
        ):
            for post, length in enumerate(lengths):
                paragraph = f"{prefix}{day}{post}.. " * 14 * length
                messages.append((person, room, f"{prefix}:{paragraph[: 100 * length - 1]}!"))
        self.chance.shuffle(messages)
        await self.proxy.flood(messages)


async def submit(assassin, gm, **answers):
    await assassin.press("Reason and evidence")
    await assassin.fill(reason="He threatens the harbour vote", **answers)
    await assassin.press("Submit")
    request = await attached(gm, "For approval")
    await gm.press("Approve")
    return list(request.values())


@pytest.mark.long
async def test_a_week(stage):
    await stage.campaign("clandestine")
    gm, server = stage.gm, Server(stage)
    await gm.press("By post")
    await gm.do("minister room", tag="member", channel=server.forum)
    for setting, value in (("characters", "2"), ("count_paragraphs", "yes")):
        await gm.do("campaign settings", setting=setting, value=value)
    await server.fill()
    ann, ben, cy, di = map(stage.people.get, LEADS)
    (inn, quay), proxy, watcher = server.posts, server.proxy, server.extras[-1]
    proxy.register(cy, "k", "Kestrel | Harbour")
    for agent, field, value in (
        *((each, "assassin", "yes") for each in ("Heron", "Rook")),
        *((each, "dice", "2d90") for each in ("Heron", "Rook")),
        ("Finch", "gold", "500"),
    ):
        await gm.do("gm set", agent=agent, field=field, value=value)
    assert len(stage.people) == 100
    assert "Page 1 of 5" in await ann.do("aa registry")
    assert "2 of 100 characters" in await cy.do("aa registry", search="assassin")

    # Monday to Wednesday: two assassins stalk the two characters of one player.
    for kind, assassin, name, target in (
        ("aa", ann, "Heron", "Kestrel"),
        ("ka", di, "Rook", "Wren"),
    ):
        await cy.do(f"{kind} contract", target=target, assassin=name, acting_as="Owl")
        await assassin.press("Accept")
        await assassin.do_in(inn, "aa log", target=target)
    await server.evening("mon", inn)
    await stage.wait(hours=23)
    async with stage.downtime():
        await stage.wait(hours=2)
        await server.evening("tue", quay)
        await rooms.archive(stage, quay)
        await stage.wait(hours=2)
    await gm.press("Leave them out", gm.find("A forgery"))
    for _ in range(4):  # both targets and both assassins
        await gm.press("Count them", gm.find("[Count them]"))
    await stage.wait(hours=22)
    await server.evening("wed", inn)
    await stage.wait(hours=24)

    # Thursday: the logs have stopped by themselves, with exactly what was said.
    for assassin, answers, target, name in (
        (ann, {"evidence": "Kestrel: Vote, and die."}, "Kestrel", "Heron"),
        (di, {"purpose": ["ransom"]}, "Wren", "Rook"),
    ):
        logs = await submit(assassin, gm, **answers)
        assert [f"{target} 15 lines, {name} 10 (verified" in log for log in logs] == [True] * 3
        assert not any(text in log for log in logs for text in ("forgery", "k:", "member9"))

    # Friday: Kestrel has been silent for two days. On Saturday he is back, and dies on Sunday.
    await stage.wait(hours=25)
    await proxy.send(ben, inn, "w:*sweeps the step*")
    assert "Kestrel is not here" in await ann.do_in(inn, "aa attempt")
    await stage.wait(hours=23)
    await proxy.send(ben, inn, "k:*takes his usual seat*")
    await ann.do_in(inn, "aa attempt", statement="*draws a thin blade*")
    await stage.wait(hours=20)
    stage.load_dice(*ALERT)
    await ben.press("Roll perception")
    await ben.press("Fight")
    await proxy.send(ben, inn, "k:You again!\nw:*hides*")
    stage.load_dice(90, 90, 20, 20, 90, 90)
    await ben.press("Automatic")
    await ann.press("Automatic")
    story = await transcript(ben)
    assert "The match ends 64–4. Kestrel is dead. Heron earns 2,400 XP" in story
    assert re.findall(r"(\w+) says:", story) == ["Kestrel", "Heron"]

    await di.do_in(inn, "ka attempt", statement="*a sack and a rope*")
    stage.load_dice(*BLIND, 45, 45)
    await ben.press("Roll perception")
    await proxy.send(ben, stage.table, "w:*strolls into the square*")
    assert "A captive posted elsewhere" in await stage.mirror()
    await stage.wait(hours=24)
    await cy.do("ka negotiate", text="For Wren.", gold=300, captive="Wren", kidnapper="Rook")
    await di.press("Accept 300 gp")
    assert "Finch paid Rook a ransom of 300 gp" in await transcript(ben, "Transcript: Captivity")

    assert "`1` **Heron**: 2,400 XP" in await cy.do("aa standings")
    assert "Kestrel is dead" in watcher.reads(
        inn
    ) and "**Wren** is no longer held" in watcher.reads(inn)
    for person in (ben, watcher, server.extras[0]):
        assert not re.search(
            "Owl(?! [|])|employer|Logging|harbour vote", person.reads(person.dms, inn)
        )

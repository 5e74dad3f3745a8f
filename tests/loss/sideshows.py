"""A campaign of each other game, and a solo: their commands, and whatever buttons come up."""

import re
from collections import Counter
from datetime import datetime

from tests.loss import clock
from tests.loss.audit import Audit, letter_problems
from tests.loss.campaign import Campaign
from tests.loss.host import until
from tests.loss.stand_in import shapes

_LEFT_ALONE = re.compile(r"\|(roster|campaign|mirror|pace|desk|do|solo|safety)[.|]")
_ONWARD = ("End turn", "Pass", "Keep the dice", "Roll")


async def _danger(campaign, name, _welcome):
    signatures = {f"{each}_signature": "Flair" for each in ("action", "gadgets", "style")}
    await campaign.ask(name, "danger create", agency="K", scores="4 3 3", **signatures)


async def _clandestine(campaign, name, _welcome):
    for command, options in (("aa character", {"dice": "3d90"}), ("aa register", {})):
        await campaign.ask(name, command, **options)
        assert await until(lambda: campaign.with_button(campaign.gm_channel, "Approve"))
        await campaign.press(
            "GM", campaign.with_button(campaign.gm_channel, "Approve")[0], "Approve"
        )
        assert await until(lambda: not campaign.with_button(campaign.gm_channel, "Approve"))


async def _top_secret(campaign, name, welcome):
    await campaign.press(name, welcome, "The Ghost")


# What makes an agent ready, and the moves: by whom, the command, and its options.
GAMES = {
    "danger": (
        _danger,
        [
            ("{by}", "danger event", {"score": "action", "text": "I jump."}),
            ("{by}", "danger bond", {"target": "{to}", "type": "rival", "outcome": "We met."}),
            ("GM", "gm set", {"agent": "{by}", "field": "action", "value": "4"}),
        ],
    ),
    "clandestine": (
        _clandestine,
        [
            (
                "GM",
                "minister contract",
                {"kind": "aa", "employer": "{also}", "target": "{to}", "assassin": "{by}"},
            ),
            ("{to}", "say", {"text": "I am here."}),
            ("{by}", "aa attempt", {"statement": "I strike."}),
            ("GM", "minister resurrect", {"agent": "{by}"}),
            ("GM", "minister lift", {"agent": "{by}"}),
        ],
    ),
    "topsecret": (
        _top_secret,
        [
            ("{by}", "topsecret roll", {"attribute": "Suave", "tradecraft": "HUMINT"}),
            ("GM", "fight start", {"encounter": "Checkpoint"}),
            ("GM", "fight effect", {"targets": "{by}", "name": "Smoke", "modifier": -1}),
            ("{by}", "topsecret attack", {"target": "Sergeant"}),
            ("GM", "fight auto", {}),
        ],
    ),
    "spycraft": (
        None,
        [
            ("{by}", "spycraft check", {"skill": "Notice", "dc": 15}),
            ("GM", "control call", {"skill": "Notice", "dc": 12}),
            ("GM", "control fight", {"add": "{by}, {to}"}),
            ("GM", "fight effect", {"targets": "{by}", "name": "Smoke", "modifier": -1}),
        ],
    ),
}


class Sideshow:
    has_gm = True

    def __init__(self, campaign, game):
        self.campaign, self.game = campaign, game
        self.moves = {}  # by interaction: who made it, and whether it was a command

    @classmethod
    async def begin(cls, host, game, players=3):
        campaign = Campaign(host, players, 0)
        await campaign.ask("GM", "campaign create", name=game, ruleset=game)
        for name in campaign.players:
            welcome = await campaign.join(name)
            if make_ready := GAMES[game][0]:
                await make_ready(campaign, name, welcome)
        if game == "danger":
            await campaign.ask("GM", "danger mission", title="Ice", briefing="Steal it.", goal=50)
            for name in campaign.players:
                await campaign.ask(name, "danger insert", text="By parachute.")
        return cls(campaign, game)

    def play(self, random):
        campaign, luck = self.campaign, random.random()
        by, to = random.sample(campaign.players, 2)
        if luck < 0.08:
            campaign.say(by)
        elif luck < 0.14:
            campaign.block(*campaign.players[:2], random.choice(("block", "unblock")))
        elif luck < 0.2:  # the mail that such a block stops
            campaign.mail(campaign.players[1], campaign.players[:1])
        elif luck < 0.28:
            campaign.mail(by, [to])
        else:
            self.move(random)

    def move(self, random):
        """One of the game's own."""
        campaign, luck = self.campaign, random.random()
        by, to, also = random.sample(campaign.players, 3)
        if luck < 0.45 and self._answer_a_call(random):
            return
        if luck < 0.7 or not self._press(random.choice([by, "GM"]), random):
            names = {"by": by, "to": to, "also": also}
            who, command, options = random.choice(GAMES[self.game][1])
            given = {k: v.format(**names) if isinstance(v, str) else v for k, v in options.items()}
            who = who.format(**names)
            self.moves[campaign.command_in(campaign.table, who, command, **given)] = who, True

    def _answer_a_call(self, random):
        """Whoever a recent card at the table names presses what moves play on."""
        campaign = self.campaign
        calls = [
            (name, message, button["label"])
            for message in list(campaign.world.messages[campaign.table["id"]].values())[-6:]
            for button in shapes.buttons(message)
            for name in campaign.players
            if name in message["content"] and button.get("label") in _ONWARD
        ]
        if calls:
            name, message, label = random.choice(calls)
            self.moves[campaign.click_on(name, message, label)] = name, False
        return bool(calls)

    def _press(self, name, random):
        campaign, world = self.campaign, self.campaign.world
        own = campaign.gm_channel if name == "GM" else campaign.dms(name)
        answers = [world.answers.get(key) for key, (by, _) in self.moves.items() if by == name]
        offered = [
            (message, button["label"])
            for messages in (
                [*filter(None, answers)][-2:],
                *(list(world.messages[room["id"]].values())[-4:] for room in (own, campaign.table)),
            )
            for message in messages
            for button in shapes.buttons(message)
            if "label" in button and not _LEFT_ALONE.search(button["custom_id"])
        ]
        if offered:
            self.moves[campaign.click_on(name, *random.choice(offered))] = name, False
        return bool(offered)

    async def stop_clocks(self):
        await self.campaign.ask("GM", "campaign pause")

    def audit(self):
        """How many moves were applied, and the problems. A refusal is bare text."""
        audit = Audit(self.campaign, {})
        problems = self._problems(audit)
        for key, (_, is_command) in self.moves.items():
            answer, is_stored = self.campaign.world.answers.get(key), key in audit.journalled
            if answer and is_stored and "I could not save" in self.campaign.answer(key):
                problems.append(f"refused but applied: {key}")
            titles = [embed.get("title", "") for embed in answer["embeds"]] if answer else []
            is_accepted = any(titles) and not titles[0].startswith("You have no")
            if is_accepted and is_command and not is_stored:
                problems.append(f"lost: {self.campaign.answer(key)}")
        applied = {
            self.game: len(audit.done) + len(self.moves.keys() & audit.journalled),
            "blocks and their ends": sum(each.kind.endswith("block") for each in audit.done),
            "mails held back": len(audit.held_back()),
            f"computer players in {self.game}": self._deeds_of_npcs(),
        }
        return +Counter(applied), [f"{each} ({self.game})" for each in problems]

    def _problems(self, audit):
        return audit.problems_of_any_game()

    def _own(self, query):
        """Rows of this campaign's, which its first player is in."""
        player = self.campaign.accounts[self.campaign.players[0]]["id"]
        own = f"SELECT id FROM campaign WHERE listing LIKE '%{player}%'"
        return self.campaign.host.query(query.format(own=f"({own})"))

    def _deeds_of_npcs(self):
        """Each tells the GM why."""
        why = """SELECT 1 FROM letter WHERE campaign_id = {own} AND body LIKE '%["Why",%'"""
        return len(self._own(why))


class Solo(Sideshow):
    """A case of Crosses in one person's DMs, against witnesses and a rival that the bot plays."""

    has_gm = False

    @classmethod
    async def begin(cls, host, game="solo"):
        campaign = Campaign(host, 1, 0)
        campaign.table = campaign.dms("Heron")
        await campaign.press("Heron", await campaign.ask("Heron", "solo"), "Fair")
        return cls(campaign, game)

    def play(self, random):
        """Mostly the newest lead, as a player would."""
        campaign = self.campaign
        leads = [
            (message, button["label"])
            for message in campaign.world.messages[campaign.table["id"]].values()
            for button in shapes.buttons(message)
            if "label" in button and not _LEFT_ALONE.search(button["custom_id"])
        ]
        luck = random.random()
        if leads and luck < 0.5:
            self.moves[campaign.click_on("Heron", *random.choice(leads[-4:]))] = "Heron", False
        elif luck < 0.65 or not self._press("Heron", random):
            self.moves[campaign.command_in(campaign.table, "Heron", "play")] = "Heron", False

    async def stop_clocks(self):
        """Its clock stands still."""

    def _problems(self, _audit):
        campaign = self.campaign
        player = f"user:{campaign.accounts['Heron']['id']}"
        found = list(letter_problems(campaign, {player: campaign.table}))
        ((due,),) = self._own("SELECT listing ->> '$.next_due' FROM campaign WHERE id = {own}")
        if due and datetime.fromisoformat(due) < clock.now():
            found.append("stuck: a computer player never made its move")
        return found

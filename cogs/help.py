"""`/help`."""

from dataclasses import replace

from discord import app_commands

from bot.post.render import Address
from bot.rules.features.fights.fight import TRACKERS
from bot.rules.features.people import privacy
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import series
from bot.rules.registry import RULESETS
from cogs.kit import finding
from cogs.kit.acting import Interaction
from cogs.kit.answering import answer, ready
from cogs.kit.base import Cog
from cogs.kit.play import handler

STRANGER_HELP = (
    f"I run spy role-playing campaigns: {series(RULESETS.titles.values())}. "
    "You are not in one yet, so nobody else reads this.\n\n"
    "• **To play by yourself**, here and now, use `/solo`.\n"
    "• **To play with others**, use `/campaign join` in a campaign's channel.\n"
    "• **To start a campaign**, use `/campaign create` in a channel of your server. "
    "With `gm:bot` I run it, and you play too.\n"
    "• `/roll` and `/odds` work anywhere, and `/help` tells you more."
)
_REMEMBERING = (
    "`/casebook` holds and searches all that your agent knows.\n"
    "`/note` keeps a thought there. So does a long press on a message, then Apps, then **Note**.\n"
)
_SOLO = (
    f"{_REMEMBERING}"
    "Put it down whenever you like: the clock waits for you.\n"
    "`/solo` carries on or starts another, and `/campaign forget` erases it."
)
_WITHOUT_A_GM = (
    "I rule on everything, and publish the debrief at the end. Nobody reads mail to the GM now, "
    "but whoever takes the campaign over with `/campaign takeover` gets it all."
)
_FOR_PLAYERS = (
    f"{_REMEMBERING}"
    "`/mail` writes to agents or the GM. A plain DM to me reaches the GM.\n"
    "`/inbox` shows your messages, even with your DMs closed.\n"
    "`/sheet` shows your agent, and `/campaign agents` who is in play.\n"
    "`/handout list` is your folder, `/cell` a group to write to, and `/say` your agent's voice.\n"
    "`/roll` rolls dice, and `/odds` gives your chances.\n"
    "`/away` steps out for a while, and `/preferences` sets plain text and pings.\n"
    "`/safety` pauses a scene, blocks a person or reports abuse.\n"
    "`/campaign dossier` downloads all that you have seen.\n"
    "`/campaign switch` chooses between campaigns in DMs; `/campaign leave` leaves."
)
_IN_A_FIGHT = (
    "`/fight show` brings up the tracker, with your turn's buttons.\n"
    "`/map show` is your own view of the map, and `/map move` walks on it."
)
_RUNNING_A_FIGHT = (
    "`/fight start` begins a ready or saved encounter, and `/fight add` brings in a group.\n"
    "`/fight effect` gives cover or a condition, and `/fight order` changes who acts when.\n"
    "`/map new` draws a map, and `/map use` has ready ones. `/fight save` keeps it all."
)
_FOR_GMS = (
    "`/mail` writes to agents, and a Discord reply to a copy offers to.\n"
    "`/gm desk` shows what needs you, and `/gm undo` takes a step back.\n"
    "`/gm log` searches the past, and `/gm see` shows what a player knows.\n"
    "`/sheet` and `/casebook` read any agent's, and `/gm set` changes a sheet.\n"
    "`/gm npc` creates an NPC. Play it with any command's `acting_as` option.\n"
    "`/gm announce`, `/handout create`, `/cell`, `/say` and `/gm note` carry your story, and "
    "`/gm story` saves it.\n"
    "`/gm substitute` gives an agent to a new player.\n"
    "`/gm appoint` and `/gm dismiss` change the GMs; `/gm remove` removes an agent.\n"
    "`/gm mirror` repairs the GM channel, and `/gm checkup` tries the whole server.\n"
    "`/gm session` plans an evening, and `/campaign watch` lists the spectators.\n"
    "`/campaign settings`, `pause`, `resume`, `table`, `end` and `season` run the campaign.\n"
    "`/campaign tables`, `export` and `debrief` give you its files."
)


class Help(Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do here"""

        async def work() -> Notice:  # it refuses where a campaign's game is missing
            shown = _help(interaction)
            return replace(shown, controls=[*shown.controls, privacy.BUTTON])

        await answer(interaction, work(), finding.sole_campaign(interaction))


@handler(privacy.SHOW)
async def _privacy(interaction: Interaction, _address: Address) -> None:
    await answer(interaction, ready(privacy.notice(interaction.client.contact)))


def _help(interaction: Interaction) -> Notice:
    """Only what this person can use, in each campaign that the command could be for."""
    user_id = interaction.user.id
    try:
        listings = finding.candidates(interaction)
    except Refusal:
        return Notice(STRANGER_HELP, "Spymaster")
    runs = [each.rules for each in listings if user_id in each.gms]
    plays = [each.rules for each in listings if user_id not in each.gms]
    fields = [(rules.title, rules.player_help) for rules in plays]
    fields += [("In a fight", _IN_A_FIGHT) for rules in plays if rules.key in TRACKERS]
    joined = [each for each in listings if user_id not in each.gms]
    fields += [
        ("By yourself", _SOLO) if e.solo else ("In every game", _FOR_PLAYERS) for e in joined
    ]
    fields += [("With no GM", _WITHOUT_A_GM) for e in joined if e.run_by_bot and not e.solo]
    fields += [(f"Running {rules.title}", rules.gm_help) for rules in runs]
    fields += [("Running a fight", _RUNNING_A_FIGHT) for rules in runs if rules.key in TRACKERS]
    fields += [("As the GM", _FOR_GMS)] if runs else []
    if not any(user_id in each.members for each in listings):
        return Notice("Join this campaign with `/campaign join`.", "Spymaster", fields)
    lead = "`/play` is the one command to remember: it shows what waits, and your moves."
    return Notice(lead, "Spymaster", list(dict.fromkeys(fields)))

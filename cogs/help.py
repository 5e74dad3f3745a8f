"""`/help`."""

from discord import app_commands

from bot.engine.directory import Listing
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import series
from bot.rules.registry import RULESETS
from cogs.kit import finding
from cogs.kit.answering import Interaction, answer
from cogs.kit.base import Cog

STRANGER_HELP = (
    f"I run spy role-playing campaigns: {series(rules.title for rules in RULESETS.values())}. "
    "You are not in one yet, so nobody else reads this.\n\n"
    "• **To play**, use `/campaign join` in a campaign's channel.\n"
    "• **To run a game**, use `/campaign create` in a channel of your server.\n"
    "• `/roll` and `/odds` work anywhere, and `/help` tells you more."
)
_FOR_PLAYERS = (
    "`/mail` writes to agents or the GM. A plain DM to me reaches the GM.\n"
    "`/inbox` shows your messages, even with your DMs closed.\n"
    "`/sheet` shows your agent, and `/campaign agents` who is in play.\n"
    "`/roll` rolls dice, and `/odds` gives your chances.\n"
    "`/campaign dossier` downloads all that you have seen.\n"
    "`/campaign switch` chooses between campaigns in DMs; `/campaign leave` leaves."
)
_FOR_GMS = (
    "`/gm desk` shows what waits for whom, and `/gm undo` takes a step back.\n"
    "`/gm log` searches the past, and `/gm see` shows what a player knows.\n"
    "`/sheet` reads any sheet, and `/gm set` changes it.\n"
    "`/gm npc` creates an NPC. Play it with any command's `acting_as` option.\n"
    "`/gm appoint` and `/gm dismiss` change the GMs; `/gm remove` removes an agent.\n"
    "`/gm mirror` checks and repairs the GM channel.\n"
    "`/campaign settings`, `pause`, `resume`, `table` and `end` run the campaign.\n"
    "`/campaign tables`, `export` and `debrief` give you its files."
)


class Help(Cog):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """What you can do here"""
        listing = finding.sole_campaign(interaction)
        await answer(interaction, _help(interaction, listing), listing)


async def _help(interaction: Interaction, listing: Listing | None) -> Notice:
    user_id = interaction.user.id
    if listing is None:
        has_campaigns = interaction.client.directory.of_user(user_id)
        return Notice(_FOR_PLAYERS if has_campaigns else STRANGER_HELP, "Spymaster")
    rules = listing.rules
    fields = [(rules.title, rules.player_help), ("In every game", _FOR_PLAYERS)]
    if user_id in listing.gms:
        fields += [(f"Running {rules.title}", rules.gm_help), ("As the GM", _FOR_GMS)]
    invitation = "" if user_id in listing.members else "Join this campaign with `/campaign join`."
    return Notice(invitation, "Spymaster", fields)

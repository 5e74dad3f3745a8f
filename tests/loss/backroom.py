"""A second campaign, of Spycraft, that plays in a private thread which keeps being archived."""

from tests.loss.audit import letter_problems
from tests.loss.campaign import Campaign

INSIDERS = ("Heron", "Kestrel")


class Backroom:
    def __init__(self, campaign):
        self.campaign, self.world = campaign, campaign.world
        insiders = [campaign.accounts[name] for name in INSIDERS]
        self.thread = self.world.add_thread(campaign.table, "backroom", insiders)

    @classmethod
    async def begin(cls, host):
        """Owl plays too, and is not in the thread."""
        campaign = Campaign(host, 3, 0)
        await campaign.ask("GM", "campaign create", name="Back Room", ruleset="spycraft")
        for name in campaign.players:
            await campaign.join(name)
        return cls(campaign)

    def check(self, luck=0.0):
        """Its card is posted in the thread, and edited when its time for action dice is up."""
        name = INSIDERS[luck < 0.5]
        return self.campaign.command_in(self.thread, name, "spycraft check", skill="Notice", dc=15)

    def archive(self):
        return self.world.set_archived(self.thread, True)

    async def stop_clocks(self):
        await self.campaign.ask("GM", "campaign pause")

    def problems(self):
        campaign = self.campaign
        found = list(letter_problems(campaign, {f"channel:{self.thread['id']}": self.thread}))
        for place in (campaign.table, campaign.dms("Owl")):
            found += [f"widened: {e.text}" for e in campaign.shown(place) if "Notice" in e.text]
        return found

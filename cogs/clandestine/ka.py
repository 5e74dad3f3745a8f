"""`/ka`: kidnap attempts and captivity."""

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import GM, ActingAs, Game, GroupCog, Interaction, Suggest, play
from bot.rules.clandestine.captivity import ransom, release
from bot.rules.clandestine.contracting import hiring
from bot.rules.clandestine.models import Captivity
from cogs.clandestine import shared, transcripts
from cogs.clandestine.shared import (
    AnyEnhancer,
    Assassin,
    Page,
    Sides,
    Someone,
    Statement,
    Terms,
    Words,
    given,
)


def _captives(game: Game, _typed: app_commands.Namespace) -> list[str]:
    asker = GM if game.is_gm else game.me.id
    held = game.all(Captivity, lambda each: asker == GM or asker in each.kidnappers)
    return [game.name_of(each.captive) for each in held]


Captive = Transform[str | None, Suggest(_captives)]
Number = Transform[str | None, shared.numbers("ka")]


class Kidnapping(GroupCog, group_name="ka", group_description="Kidnappings in Clandestine Arts"):
    ruleset = shared.KEY

    @app_commands.command()
    async def contract(
        self,
        interaction: Interaction,
        target: Someone = None,
        assassin: Assassin = None,
        message: Terms | None = None,
        partner: Assassin = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Sign a contract for a kidnapping, for politics or for ransom

        Args:
            target: Who is to be taken
            assassin: Whom you hire
            message: Your purpose and your terms
            partner: A second assassin
            acting_as: Another character of yours or, for the GM, anyone
        """
        team = given(assassin, partner)
        await play(interaction, lambda game: hiring.offer(game, "ka", target, team, message))

    @app_commands.command()
    async def attempt(
        self,
        interaction: Interaction,
        target: Someone = None,
        contract: Number = None,
        statement: Statement | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Attempt a kidnapping in this room

        Args:
            target: Who is to be taken
            contract: Its number, if you have several
            statement: How you subdue them. Without it, I ask when the moment comes
            acting_as: Another character of yours or, for the GM, anyone
        """
        await shared.attempt(interaction, "ka", target, contract, statement, [])

    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        sides: Sides,
        target: Words,
        enhancer: AnyEnhancer = None,
        target_enhancer: AnyEnhancer = None,
    ) -> None:
        """Work out the chances of subduing a target, and of being noticed

        Args:
            sides: The sides of the assassin's dice, such as 50
            target: The target's forum dice, such as 2d90, or their codename
            enhancer: The assassin's enhancer
            target_enhancer: The target's enhancer
        """
        await shared.show_odds(interaction, "ka", sides, target, enhancer, target_enhancer)

    @app_commands.command()
    async def status(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """See who holds you or whom you hold, and until when

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, release.status)

    @app_commands.command()
    async def match(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """As a captive, demand a Release Match

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, release.ask_for_match)

    @app_commands.command()
    async def negotiate(
        self,
        interaction: Interaction,
        text: Range[str, 1, 1500],
        gold: Range[int, 1, 10**12] | None = None,
        captive: Someone = None,
        kidnapper: Someone = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Bargain over a captive, on the Minister's record. Nothing sexual may be bargained

        Args:
            text: What you say
            gold: The ransom that you offer or, as the kidnapper, demand
            captive: Whom it is about, if that is not plain
            kidnapper: As an outsider: who you believe holds them
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: ransom.negotiate(game, text, gold, captive, kidnapper))

    @app_commands.command()
    async def extend(
        self,
        interaction: Interaction,
        length: Words,
        reason: Terms,
        captive: Captive = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Ask the Minister to let you hold your captive longer

        Args:
            length: How much longer, such as 2 days
            reason: The storyline that needs it
            captive: Which one, if you hold several
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: release.extend(game, captive, length, reason))

    @app_commands.command(name="release")
    async def let_go(
        self, interaction: Interaction, captive: Captive = None, acting_as: ActingAs = None
    ) -> None:
        """Let your captive go

        Args:
            captive: Which one, if you hold several
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: release.let_go(game, captive))

    @app_commands.command()
    async def reveal(
        self, interaction: Interaction, captive: Captive = None, acting_as: ActingAs = None
    ) -> None:
        """Tell your captive who hired you

        Args:
            captive: Which one, if you hold several
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: release.reveal(game, captive))

    @app_commands.command(name="transcripts")
    async def find_transcripts(
        self, interaction: Interaction, search: Words | None = None, page: Page = 1
    ) -> None:
        """The same list as /aa transcripts

        Args:
            search: Words, names or a contract number that it must hold
            page: For older ones
        """
        await transcripts.find(interaction, search, page)

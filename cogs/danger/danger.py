"""`/danger`."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.api import ActingAs, Game, GroupCog, Interaction, Reply, Slow, Suggest, answer, play, ready
from bot.api import roster, ties
from bot.rules.danger.agents import bonds, buying, creation
from bot.rules.danger.events import challenges, opening, passing, turns
from bot.rules.danger.events.dice import MOST_DICE, show_odds
from bot.rules.danger.mission import briefings, insertions, overrule
from bot.rules.danger.mission.points import standings
from bot.rules.danger.models import LONGEST_NARRATION
from bot.rules.danger.sheet import LONGEST_INSERTION, LONGEST_SIGNATURE, MOST_POINTS
from bot.rules.danger.tables import (
    HIGHEST_GOAL,
    LONGEST_BRIEFING,
    LONGEST_NAME,
    LONGEST_TITLE,
    DangerTables,
)
from bot.rules.danger.views import bond_list, recap, scoreboard

Score = Literal["action", "gadgets", "style"]
Narration = Range[str, 1, LONGEST_NARRATION]
Signature = Range[str, 1, LONGEST_SIGNATURE]
Agency = Transform[str | None, Suggest(lambda g, _: creation.agencies(g), longest=LONGEST_NAME)]
Known = Transform[
    str | None, Suggest(lambda g, _: bonds.known_names(g), longest=roster.LONGEST_CODENAME)
]
BondType = Transform[
    str | None, Suggest(lambda g, _: DangerTables.of(g).bond_types, longest=LONGEST_NAME)
]
Title = Transform[
    str | None, Suggest(lambda g, _: DangerTables.of(g).missions, longest=LONGEST_TITLE)
]
Winner = Transform[str, Suggest(lambda g, _: map(g.name_of, standings(g)))]


class Danger(GroupCog, group_name="danger", group_description="Play Danger Agents"):
    ruleset = "danger"
    overruling = app_commands.Group(name="overrule", description="GM: have the last word")

    @app_commands.command()
    async def create(
        self,
        interaction: Interaction,
        agency: Agency = None,
        scores: Range[str, 1, 60] | None = None,
        action_signature: Signature | None = None,
        gadgets_signature: Signature | None = None,
        style_signature: Signature | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Build your agent, for the table to see. Leave the options out to get a form

        Args:
            agency: Your team
            scores: Action, Gadgets and Style, such as 4 3 3
            action_signature: A move that is yours alone
            gadgets_signature: A device that is yours alone
            style_signature: A habit or phrase that is yours alone
            acting_as: Another character of yours or, for the GM, anyone
        """
        given = {
            "agency": agency or "",
            "scores": scores or "",
            "action": action_signature or "",
            "gadgets": gadgets_signature or "",
            "style": style_signature or "",
        }
        await play(interaction, lambda game: creation.create(game, given))

    @app_commands.command()
    async def mission(
        self,
        interaction: Interaction,
        title: Title = None,
        briefing: Range[str, 1, LONGEST_BRIEFING] | None = None,
        goal: Range[int, 1, HIGHEST_GOAL] | None = None,
        signatures: Range[int, 0, HIGHEST_GOAL] | None = None,
    ) -> None:
        """GM: brief a mission, or change the one under way

        Args:
            title: Your own, or a ready-made mission from the list
            briefing: What the agents must achieve
            goal: Mission points that end it: 15 to 20 fill an evening
            signatures: Mission points that unlock them: usually a fifth of the goal, up to 10
        """
        await play(
            interaction, lambda game: briefings.brief(game, title, briefing, goal, signatures)
        )

    @app_commands.command()
    async def insert(
        self,
        interaction: Interaction,
        text: Range[str, 1, LONGEST_INSERTION] | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Tell how your agent gets into the mission. From a DM, it shows at the table

        Args:
            text: In 50 words at most
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(
            interaction,
            lambda g: insertions.insert(g, text) if text else insertions.ask_insertion(g),
        )

    @app_commands.command()
    async def event(
        self,
        interaction: Interaction,
        score: Score | None = None,
        text: Narration | None = None,
        signature: bool = False,
        acting_as: ActingAs = None,
        keep: bool | None = None,
    ) -> None:
        """Say what happens, and roll for it. From a DM, it shows at the table

        Args:
            score: What it rests on
            text: What happens: get nearer the goal, but not to it
            signature: Use up that score's Signature, and ignore matches
            acting_as: Another character of yours or, for the GM, anyone
            keep: Keep clean dice at once, without spending. I remember your choice
        """
        await play(interaction, lambda game: opening.event(game, score, text, signature, keep=keep))

    @app_commands.command()
    async def challenge(
        self, interaction: Interaction, signature: bool = False, acting_as: ActingAs = None
    ) -> None:
        """Challenge the roll on the table, as the card's button does

        Args:
            signature: Use up a Signature, and ignore matches
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: challenges.ask(game, signature))

    @app_commands.command(name="pass")
    async def always_pass(
        self, interaction: Interaction, always: bool = True, acting_as: ActingAs = None
    ) -> None:
        """Pass on every roll from now on, so that none waits for you

        Args:
            always: False, to be asked again
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: passing.set_standing(game, always))

    @app_commands.command()
    async def bond(
        self,
        interaction: Interaction,
        target: Known = None,
        type: BondType = None,
        outcome: Narration | None = None,
        acting_as: ActingAs = None,
    ) -> None:
        """Form a Bond with a character, or refill an empty one. From a DM, it shows at the table

        Args:
            target: An agent, a known NPC, or a new name to invent one
            type: What they are to you
            outcome: What you want to happen
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: opening.bond(game, target, type, outcome))

    @app_commands.command(name="bonds")
    async def list_bonds(self, interaction: Interaction, character: Known = None) -> None:
        """See who is bound to whom

        Args:
            character: Only the Bonds of this one, or with them
        """
        await play(interaction, lambda game: _pictured_bonds(game, character))

    @app_commands.command()
    async def score(self, interaction: Interaction) -> None:
        """See the scoreboard, and how near the goal is"""
        await play(interaction, scoreboard.show)

    @app_commands.command()
    async def buy(self, interaction: Interaction, score: Score, acting_as: ActingAs = None) -> None:
        """Give up five mission points to get one point of a score back

        Args:
            score: The one to raise
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, lambda game: buying.buy(game, score))

    @app_commands.command()
    async def card(self, interaction: Interaction) -> None:
        """Bring the open event's card down to the end of the channel"""
        await play(interaction, turns.bring_down)

    @app_commands.command()
    async def final(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """As the winner in overdrive, open the event that completes the mission

        Args:
            acting_as: Another character of yours or, for the GM, anyone
        """
        await play(interaction, opening.ask_final)

    @app_commands.command()
    async def abort(self, interaction: Interaction) -> None:
        """GM: narrate the mission's failure, and end it"""
        await play(interaction, overrule.ask_failure)

    @app_commands.command(name="recap")
    async def show_recap(
        self, interaction: Interaction, mission: Range[int, 1, 100_000] | None = None
    ) -> None:
        """Read a mission's story, with every roll in a file

        Args:
            mission: Its number, if it is not the latest
        """
        await play(interaction, lambda game: recap.show(game, mission))

    @app_commands.command()
    async def odds(self, interaction: Interaction, dice: Range[int, 1, MOST_DICE]) -> None:
        """Work out the exact chance of a complication, and of sixes

        Args:
            dice: How many are rolled
        """
        await answer(interaction, ready(Slow(lambda: show_odds(dice))))

    @overruling.command()
    async def settle(self, interaction: Interaction) -> None:
        """GM: settle the open roll now, as the dice lie"""
        await play(interaction, overrule.settle)

    @overruling.command()
    async def strike(self, interaction: Interaction) -> None:
        """GM: cancel the open event or Bond, and give back what was spent"""
        await play(interaction, turns.strike)

    @overruling.command()
    async def points(self, interaction: Interaction, points: Range[int, 0, MOST_POINTS]) -> None:
        """GM: set your own mission points

        Args:
            points: The new figure
        """
        await play(interaction, lambda game: overrule.set_points(game, points))

    @overruling.command()
    async def winner(self, interaction: Interaction, agent: Winner) -> None:
        """GM: start overdrive now, or change its winner

        Args:
            agent: A codename, or GM
        """
        await play(interaction, lambda game: overrule.name_winner(game, agent))


def _pictured_bonds(game: Game, character: str | None) -> Reply:
    notice, arrows = bond_list.overview(game, character)
    return Slow(lambda: ties.illustrate(notice, arrows)) if arrows else notice

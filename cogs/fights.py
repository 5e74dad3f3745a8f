"""`/fight`: the tracker's own commands, in every game that has one."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.rules.features.fights import combatants, deadline, effect_moves, effects, encounters, order
from bot.rules.features.fights.effects import LARGEST_MODIFIER
from bot.rules.features.fights.fight import MOST_COMBATANTS, MOST_ROUNDS, current, of, public_name
from bot.rules.features.people import templates
from bot.rules.features.people.roster import LONGEST_CODENAME
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from cogs.kit.answering import Interaction
from cogs.kit.base import GroupCog
from cogs.kit.options import ActingAs, AnyAgent, Suggest
from cogs.kit.play import play


def _entries(game: Game, _typed: app_commands.Namespace) -> list[str]:
    fight = current(game)
    things = [each.name for each in fight.things] if fight and game.is_gm else []
    return [*things, *combatants.suggestions(game)]


def _yet_to_act(game: Game, _typed: app_commands.Namespace) -> list[str]:
    waiting = (
        [e for e in fight.combatants if e.turn == "waiting"] if (fight := current(game)) else []
    )
    return [public_name(game, game.need(Agent, each.agent_id)) for each in waiting]


def _placed(game: Game, _typed: app_commands.Namespace) -> list[str]:
    agents = game.roster() if game.is_gm else [game.me]
    placed = [each.name for agent in agents for each in effects.placed(game, agent)]
    states = [each for agent in agents if game.is_gm for each in of(game).states(game, agent)]
    return list(dict.fromkeys([*placed, *states]))


Targets = Transform[
    str, Suggest(lambda game, _: combatants.suggestions(game), several=True, longest=1000)
]
Entries = Transform[str, Suggest(_entries, several=True, longest=1000)]
EffectName = Transform[str, Suggest(lambda game, _: effect_moves.suggestions(game))]
Placed = Transform[str | None, Suggest(_placed)]
YetToAct = Transform[str | None, Suggest(_yet_to_act)]
EncounterName = Transform[str, Suggest(lambda game, _: encounters.known(game))]
Role = Transform[str, Suggest(lambda game, _: templates.names(game))]
Kept = Transform[str, Suggest(lambda game, _: encounters.kept(game))]
Rounds = Range[int, 1, MOST_ROUNDS]


class Fights(GroupCog, name="fight", description="The tracker: effects, the order and encounters"):
    @app_commands.command()
    async def show(self, interaction: Interaction) -> None:
        """Bring up the tracker and its buttons"""
        await play(interaction, order.show)

    @app_commands.command()
    async def effect(
        self,
        interaction: Interaction,
        targets: Targets,
        name: EffectName,
        modifier: Range[int, -LARGEST_MODIFIER, LARGEST_MODIFIER] | None = None,
        to: Literal["attack", "defense", "checks", "saves", "damage", "armor", "rolls"]
        | None = None,
        rounds: Rounds | None = None,
    ) -> None:
        """Put cover, armor, a condition or an effect of your own on someone

        Args:
            targets: Codenames, a group, agents, NPCs or everyone
            name: A ready effect, or any name with a modifier
            modifier: Such as -2; a ready effect has its own
            to: What it modifies; every roll if you leave it out
            rounds: How long it lasts; until the fight ends if you leave it out
        """
        await play(
            interaction, lambda g: effect_moves.apply(g, targets, name, modifier, to, rounds)
        )

    @app_commands.command()
    async def clear(self, interaction: Interaction, targets: Entries, name: Placed = None) -> None:
        """Leave your cover or, as the GM, end any effect or take a thing off the tracker

        Args:
            targets: Who has it, or the thing
            name: The effect; all of theirs if you leave it out
        """
        await play(interaction, lambda game: effect_moves.clear(game, targets, name))

    @app_commands.command(name="order")
    async def set_position(
        self, interaction: Interaction, agent: Entries, position: Range[int, 1, MOST_COMBATANTS]
    ) -> None:
        """GM: move someone to another place in the order

        Args:
            agent: A codename, a group or a thing
            position: 1 is first
        """
        await play(interaction, lambda game: order.set_position(game, agent, position))

    @app_commands.command()
    async def delay(
        self, interaction: Interaction, after: YetToAct = None, acting_as: ActingAs = None
    ) -> None:
        """Take your turn later in the round, and keep that place

        Args:
            after: Whom you wait for; everyone if you leave it out
            acting_as: GM: who delays
        """
        await play(interaction, lambda game: order.delay(game, after))

    @app_commands.command()
    async def ready(
        self,
        interaction: Interaction,
        trigger: Range[str, 1, order.LONGEST_TRIGGER],
        acting_as: ActingAs = None,
    ) -> None:
        """End your turn, and hold an action until something happens

        Args:
            trigger: What you wait for; only the GM reads it
            acting_as: GM: who is ready
        """
        await play(interaction, lambda game: order.ready(game, trigger))

    @app_commands.command()
    async def now(self, interaction: Interaction, acting_as: ActingAs = None) -> None:
        """Take the action that you hold, ahead of whoever is acting

        Args:
            acting_as: GM: who acts, such as an NPC who lies in wait
        """
        await play(interaction, order.act_now)

    @app_commands.command()
    async def back(self, interaction: Interaction) -> None:
        """GM: give the turn back to whoever had it last"""
        await play(interaction, order.step_back)

    @app_commands.command()
    async def thing(
        self,
        interaction: Interaction,
        name: Range[str, 1, order.LONGEST_THING],
        rounds: Rounds | None = None,
        secret: bool = False,
    ) -> None:
        """GM: put a thing in the order, such as a bomb's timer

        Args:
            name: What it is
            rounds: Until its time is up
            secret: Show it only on your tracker
        """
        await play(interaction, lambda game: order.add_thing(game, name, rounds, secret=secret))

    @app_commands.command(name="deadline")
    async def limit_turns(self, interaction: Interaction, length: Range[str, 1, 40]) -> None:
        """GM: have players' turns end by themselves

        Args:
            length: Such as 2 minutes or 1 day, or off
        """
        await play(interaction, lambda game: deadline.choose(game, length))

    @app_commands.command()
    async def start(
        self, interaction: Interaction, encounter: EncounterName, with_map: bool = True
    ) -> None:
        """GM: start a ready or saved encounter against the team

        Args:
            encounter: Its name
            with_map: Whether to play it on its map
        """
        await play(interaction, lambda game: encounters.start(game, encounter, with_map=with_map))

    @app_commands.command()
    async def add(
        self,
        interaction: Interaction,
        role: Role,
        number: Range[int, 1, combatants.MOST_AT_ONCE] = 1,
        name: Range[str, 1, LONGEST_CODENAME] | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: make an NPC or a group from a template, and add them to any fight

        Args:
            role: The template
            number: How many; they share a turn
            name: In place of the template's
            hidden: They lie in wait, with no hint to the players
        """
        await play(interaction, lambda g: encounters.add(g, role, number, name, hidden=hidden))

    @app_commands.command()
    async def template(
        self,
        interaction: Interaction,
        npc: AnyAgent,
        name: Range[str, 1, templates.LONGEST_NAME] | None = None,
    ) -> None:
        """GM: keep an NPC's sheet, to make more like them

        Args:
            npc: Whose sheet
            name: In place of their codename
        """
        await play(interaction, lambda game: templates.save(game, npc, name))

    @app_commands.command()
    async def save(
        self,
        interaction: Interaction,
        name: Range[str, 1, encounters.LONGEST_NAME],
        npcs: Targets | None = None,
    ) -> None:
        """GM: keep NPCs and the map as an encounter, to start in one step

        Args:
            name: Players see it as the fight's name
            npcs: Who is in it; those of the fight or the map if you leave it out
        """
        await play(interaction, lambda game: encounters.save(game, name, npcs))

    @app_commands.command()
    async def forget(self, interaction: Interaction, name: Kept) -> None:
        """GM: delete a saved encounter, template or map

        Args:
            name: Which
        """
        await play(interaction, lambda game: encounters.forget(game, name))

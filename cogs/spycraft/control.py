"""`/control`: the GM's side of Spycraft."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Range

from bot.api import AnyAgent, GroupCog, Interaction, combatants, play
from bot.rules.spycraft import missions
from bot.rules.spycraft.agents import levels, npcs
from bot.rules.spycraft.combat import blasts, fights, recovery
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.gear import issuing
from bot.rules.spycraft.skills import attitudes, called_checks
from bot.rules.spycraft.values import Category, Harm
from cogs.spycraft import options as o


class Control(GroupCog, group_name="control", group_description="GM: run Spycraft"):
    ruleset = "spycraft"

    @app_commands.command()
    async def session(self, interaction: Interaction, moment: missions.Moment) -> None:
        """GM: deal action dice, or turn the leftovers into XP

        Args:
            moment: Start or end
        """
        await play(interaction, lambda game: missions.session(game, moment))

    @app_commands.command()
    async def mission(
        self, interaction: Interaction, moment: missions.Moment, caliber: Range[int, 1, 5] = 1
    ) -> None:
        """GM: start or end a mission

        Args:
            moment: Start or end
            caliber: It sets your pool of action dice
        """
        await play(interaction, lambda game: missions.mission(game, moment, caliber))

    @app_commands.command()
    async def npc(
        self,
        interaction: Interaction,
        codename: o.Words,
        minor: bool | None = None,
        defense: Range[int, 0, 99] | None = None,
        attack: Range[int, 0, 99] | None = None,
        vitality: o.Amount | None = None,
        damage_save: o.Modifier | None = None,
        initiative: o.Modifier | None = None,
        watchful: bool | None = None,
        hidden: bool | None = None,
        number: Range[int, 1, combatants.MOST_AT_ONCE] = 1,
        role: o.Role = None,
        weapon: o.MaybeWeaponKind = None,
        armor: o.Armor = None,
        skills: Range[str, 1, 200] | None = None,
    ) -> None:
        """GM: create an NPC or a group, or change them

        Args:
            codename: What they are called
            minor: A minor NPC saves against damage, and has no points
            defense: Their Defense
            attack: Their Base Attack Bonus
            vitality: For a major NPC
            damage_save: For a minor NPC
            initiative: Their bonus
            watchful: They actively look out for a stakeout
            hidden: Players can neither list nor name them
            number: For a group, such as Guard 1 to Guard 6, who share a turn
            role: A template to start from
            weapon: The one in their hand
            armor: What they wear
            skills: Their bonuses in skills and saves, such as Notice 4, Reflex 2
        """
        figures = {
            "minor": minor,
            "defense": defense,
            "base_attack": attack,
            "vitality": vitality,
            "max_vitality": vitality,
            "damage_save": damage_save,
            "initiative": initiative,
            "watchful": watchful,
        }
        outfit = npcs.Outfit(number, role, weapon, armor, skills)
        await play(interaction, lambda game: npcs.npc(game, codename, figures, hidden, outfit))

    @app_commands.command()
    async def fight(
        self,
        interaction: Interaction,
        add: o.Fighters = None,
        without: o.Fighters = None,
        name: o.Words | None = None,
    ) -> None:
        """GM: roll initiative for the team and others, or change who is fighting

        Args:
            add: Codenames, or groups
            without: Who is not in it
            name: What to call it
        """
        await play(interaction, lambda game: fights.start(game, add, without, name))

    @app_commands.command()
    async def damage(
        self,
        interaction: Interaction,
        targets: o.Targets,
        amount: o.Words,
        kind: Harm = "lethal",
        reflex_dc: o.Dc | None = None,
        ignore_armor: bool = False,
    ) -> None:
        """GM: deal damage or stress: a bomb, a fall, a fright

        Args:
            targets: Codenames, or groups
            amount: A number, or dice such as 3d6
            kind: The kind of damage
            reflex_dc: If a Reflex save halves it
            ignore_armor: For a fall, a poison and the like
        """
        await play(
            interaction, lambda g: blasts.deal(g, targets, amount, kind, reflex_dc, ignore_armor)
        )

    @app_commands.command()
    async def heal(
        self,
        interaction: Interaction,
        agent: AnyAgent,
        vitality: o.Amount = 0,
        wounds: o.Amount = 0,
        stress: o.Amount = 0,
    ) -> None:
        """GM: heal someone: wholly, unless you give amounts

        Args:
            agent: Their codename
            vitality: Points recovered
            wounds: Points recovered
            stress: Points recovered
        """
        await play(interaction, lambda game: recovery.heal(game, agent, vitality, wounds, stress))

    @app_commands.command()
    async def rest(
        self,
        interaction: Interaction,
        agents: o.Party = None,
        vitality: o.Amount = 0,
        wounds: o.Amount = 0,
        stress: o.Amount = 0,
    ) -> None:
        """GM: rest the team: wholly, unless you give amounts

        Args:
            agents: If not the whole team
            vitality: Points recovered by each
            wounds: Points recovered by each
            stress: Points recovered by each
        """
        await play(
            interaction, lambda game: recovery.rest_team(game, agents, vitality, wounds, stress)
        )

    @app_commands.command()
    async def call(
        self,
        interaction: Interaction,
        skill: o.RequiredSkill,
        agents: o.Party = None,
        dc: o.Dc | None = None,
        against: o.Someone = None,
        their_skill: o.Skill = None,
        their_bonus: o.Modifier | None = None,
        secret: bool = False,
        hide_dc: bool = False,
        modifier: o.Modifier = 0,
        reason: o.Words | None = None,
    ) -> None:
        """GM: call a check or a save for the team, or for some

        Args:
            skill: What they roll
            agents: If not the whole team
            dc: The DC
            against: Who makes the one opposing roll
            their_skill: What the opposition rolls, if it differs
            their_bonus: For an opposing roll that uses no sheet
            secret: Players learn nothing of it
            hide_dc: They see the outcome, but not the DC
            modifier: Any other bonus or penalty, for each of them
            reason: What it is for. Whoever sees the roll reads it
        """
        called = called_checks.Called(
            skill, agents, dc, against, their_skill, their_bonus, secret, hide_dc, modifier, reason
        )
        await play(interaction, lambda game: called_checks.call(game, called))

    @app_commands.command()
    async def xp(
        self,
        interaction: Interaction,
        amount: Range[int, -1_000_000, 1_000_000],
        agents: o.Party = None,
        reason: o.Words | None = None,
    ) -> None:
        """GM: give XP to the team, or to some

        Args:
            amount: For each of them
            agents: If not the whole team
            reason: What for. The table reads it, or the private room that you type in
        """
        await play(interaction, lambda game: levels.award(game, amount, agents, reason))

    @app_commands.command()
    async def award(
        self, interaction: Interaction, agent: AnyAgent, reason: o.Words | None = None
    ) -> None:
        """GM: award an action die, and gain one

        Args:
            agent: Their codename
            reason: What for. The table reads it, or the private room that you type in
        """
        await play(interaction, lambda game: missions.award(game, agent, reason))

    @app_commands.command()
    async def pool(self, interaction: Interaction, change: o.Modifier = 0) -> None:
        """GM: see or change your own action dice

        Args:
            change: Such as -1, to spend one
        """
        await play(interaction, lambda game: missions.pool(game, change))

    @app_commands.command()
    async def give(
        self,
        interaction: Interaction,
        agent: AnyAgent,
        item: o.Catalogued,
        category: Category | None = None,
        power: Range[int, 0, 99] | None = None,
    ) -> None:
        """GM: issue gear from Control. A gadget fills one of their picks

        Args:
            agent: Their codename
            item: From the list, or anything else
            category: If it is not on the list
            power: Its Power Rating, as for a cover identity
        """
        await play(interaction, lambda game: issuing.give(game, agent, item, category, power))

    @app_commands.command()
    async def kit(
        self, interaction: Interaction, agent: AnyAgent, event: Literal["stripped", "safe house"]
    ) -> None:
        """GM: strip an agent of their gear, or restock them

        Args:
            agent: Their codename
            event: What happens
        """
        await play(interaction, lambda game: issuing.kit(game, agent, event))

    @app_commands.command()
    async def disposition(
        self, interaction: Interaction, npc: AnyAgent, towards: o.Words, grade: o.Grade
    ) -> None:
        """GM: set how an NPC feels about someone

        Args:
            npc: Their codename
            towards: An agent, a person or an organization
            grade: The disposition
        """
        await play(interaction, lambda game: attitudes.set_disposition(game, npc, towards, grade))

    @app_commands.command()
    async def conflict(
        self, interaction: Interaction, agent: AnyAgent, lead: Range[int, 0, 20] | None = None
    ) -> None:
        """GM: move the lead of a chase or a hack, or call it off

        Args:
            agent: Their codename
            lead: 0 or 10 ends it with a winner. Leave it out to call it off
        """
        await play(interaction, lambda game: rounds.steer(game, agent, lead))

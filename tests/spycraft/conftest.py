import pytest

from tests.stored import entities


class Crew:
    """The GM, two players and two NPCs. Every attribute is 10, so a bonus is its ranks."""

    def __init__(self, stage, heron, kestrel):
        self.stage, self.gm, self.heron, self.kestrel = stage, stage.gm, heron, kestrel

    async def enter(self, player, agent_class, figures="Level: 1", **answers):
        await player.do("spycraft sheet")
        return await player.fill(**{"class": [agent_class]}, figures=figures, **answers)

    async def set(self, agent, **fields):
        for field, value in fields.items():
            answer = await self.gm.do("gm set", agent=agent, field=field, value=str(value))
            assert "→" in answer or "is now" in answer, answer

    async def no_dice(self):
        """Nobody can spend one, so no roll waits."""
        await self.set("Heron", action_dice=0)
        await self.set("Kestrel", action_dice=0)
        await self.gm.do("control pool", change=-4)

    async def roll(self, faces, person, command, /, **options):
        """What this puts at the table, with these dice."""
        return await self.then(faces, person.do(command, **options))

    async def then(self, faces, deed):
        self.table()
        self.stage.load_dice(*faces)
        answer = await deed
        assert not self.stage.dice.waiting, answer
        return self.table()

    def table(self):
        """What is new there for an onlooker."""
        return self.onlooker.news(self.stage.table)

    def open_prompts(self):
        (campaign,) = self.stage.bot.directory
        stored = entities(self.stage, campaign.id)
        return [body for (kind, _), body in stored.items() if kind == "prompt"]

    async def sheet(self, agent):
        return await self.gm.do("sheet", agent=agent)


@pytest.fixture
async def crew(stage):
    crew = Crew(stage, *await stage.campaign("spycraft", "Heron", "Kestrel"))
    crew.onlooker = stage.person("onlooker")
    await stage.gm.do("control npc", codename="Viper", defense=14, attack=4, vitality=47)
    await stage.gm.do("control npc", codename="Guard", minor=True, defense=12, damage_save=2)
    return crew


@pytest.fixture
async def quick(crew):
    await crew.no_dice()
    return crew

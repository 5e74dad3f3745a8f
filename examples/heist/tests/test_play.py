"""Through a simulated Discord. The game has no code for the mirror, undo or exports."""

from bot.api import Stage

from spymaster_heist import scene


async def test_a_heist_is_mirrored_undone_exported_and_finished_elsewhere(tmp_path):
    async with Stage.open(tmp_path / "heist.db") as stage:
        await scene.opening(stage)
        gm, ann, ben, cy = stage.people.values()
        assert "You are the informer" in ben.reads()
        assert "You are the informer" not in ann.reads() + cy.reads()
        assert "row F" not in ben.reads() + cy.reads()
        mirror = await stage.mirror()
        assert "You are the informer" in mirror and "Pressed Grab" in mirror

        await ben.press("Keep watch")
        await cy.press("Grab")
        assert "The alarm rings at the pawnshop" in ann.reads(stage.table)
        assert "Loot: $6,000" in await ben.do("sheet")
        await gm.do("gm undo")
        await gm.press("Confirm")
        assert "Loot: $2,000" in await ben.do("sheet")
        assert "row F" in await ann.do("sheet")

        await gm.do("campaign export")
        answers = filter(None, [gm.last.response, *gm.last.followups])
        (export,) = (file for answer in answers for file in answer.attachments)
        abroad = stage.env.create_guild("Abroad")
        table = abroad.create_text_channel("table")
        for person in (ann, ben, cy):
            abroad.add_member(person.user)
        new_gm = stage.person("new-gm", abroad, manage_guild=True)
        file = (export.filename, await export.read())
        assert "is imported" in await new_gm.do("campaign import", file=file)

        # Heron's grab and Kestrel's watch came along, still sealed. Nobody answers from now on.
        for _ in range(3):
            await stage.wait(hours=25)
        assert "**Heron** grabbed, and takes $3,000" in new_gm.reads(table)
        assert "Won by: Heron\nThe informer: Kestrel" in new_gm.reads(table)


async def test_a_second_season_keeps_the_loot_and_nothing_else(tmp_path):
    async with Stage.open(tmp_path / "heist.db") as stage:
        await scene.opening(stage)
        gm, ann, ben, _ = stage.people.values()
        await gm.do("campaign end")
        await gm.press("Confirm")
        assert "informer" in await ben.do("sheet") and "row F" in await ann.do("sheet")
        await gm.do("campaign season")
        await gm.press("Start season 2")
        sheet = await ben.do("sheet")
        assert "Loot: $2,000" in sheet and "informer" not in sheet
        assert "row F" not in await ann.do("sheet")
        ann.news()
        await gm.do("heist start")
        assert "[Grab]" in ann.news()

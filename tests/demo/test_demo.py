import asyncio
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.demo.script import transcript
from bot.rules.registry import RULESETS

PATIENCE = 60_000


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_each_scene_prints_what_the_gm_and_a_player_saw(ruleset):
    rooms = re.findall(r"==== (\S+) in (\S+) ====", await transcript(ruleset))
    assert {who for who, room in rooms if room.startswith("#gm-")} == {"gm"}
    assert any(who != "gm" and room == "DMs" for who, room in rooms)


@pytest.fixture
async def switchboard(browser):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo"),
        cwd=Path(__file__).parents[2],
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        url = (await process.stdout.readline()).decode().split()[-1]
        context = await browser.new_context(viewport={"width": 900, "height": 1200})
        context.set_default_timeout(PATIENCE)
        page = await context.new_page()
        await page.goto(url)
        yield page
    finally:
        process.terminate()
        await process.wait()


async def test_the_first_game_in_chromium(switchboard):
    async with switchboard.expect_popup() as opened:
        await switchboard.locator("#ben").get_by_text("DMs").click()
    room = await opened.value
    timeline = room.locator("#channel-message-list")

    async def follow(link):
        async with room.expect_navigation():
            await link.click()

    await expect(timeline).to_contain_text("Someone attempts a confusion", timeout=PATIENCE)
    await follow(switchboard.get_by_role("link", name="1 day"))
    await expect(timeline).to_contain_text("Reminder", timeout=PATIENCE)
    await follow(switchboard.get_by_role("link", name="Restart the bot"))
    await timeline.get_by_role("button", name="8", exact=True).last.click()
    await expect(timeline).to_contain_text("Heron tried to confuse you", timeout=PATIENCE)

    await follow(switchboard.locator("#ann").get_by_text("DMs"))
    await expect(timeline.get_by_text("XX", exact=True).last).to_be_visible(timeout=PATIENCE)
    await follow(switchboard.locator("#cy").get_by_text("DMs"))
    await expect(timeline).to_contain_text("Welcome, Owl", timeout=PATIENCE)
    await expect(timeline).not_to_contain_text("tried to confuse")
    await follow(switchboard.locator("#gm").get_by_text("#gm-"))
    await expect(timeline).to_contain_text("Margin 1", timeout=PATIENCE)

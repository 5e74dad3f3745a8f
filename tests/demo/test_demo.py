import asyncio
import os
import re
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from bot.demo import cast, typed_commands, window
from bot.demo.script import transcript
from bot.demo.tours import TOURS
from bot.rules.kernel.errors import Refusal
from bot.rules.registry import RULESETS

PATIENCE = 60_000


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_each_scene_prints_what_the_gm_and_a_player_saw(ruleset):
    rooms = re.findall(r"==== (\S+) in (\S+) ====", await transcript(ruleset))
    assert {who for who, room in rooms if room.startswith("#gm-")} == {"gm"}
    assert any(who != "gm" and room == "DMs" for who, room in rooms)


@pytest.fixture
async def phone(browser):
    """The demo's page, at a phone's size."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo"),
        cwd=Path(__file__).parents[2],
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        url = (await process.stdout.readline()).decode().split()[-1]
        context = await browser.new_context(
            viewport={"width": 390, "height": 844}, has_touch=True, reduced_motion="reduce"
        )
        context.set_default_timeout(PATIENCE)
        expect.set_options(timeout=PATIENCE)
        page = await context.new_page()
        await page.goto(url.rsplit("/", 2)[0])  # the bare address
        yield page
    finally:
        process.terminate()
        await process.wait()


def room_of(page):
    return page.frame_locator("iframe").locator("#channel-message-list")


async def tap(page, button):
    """One of the page's own, after which a room is open again."""
    await button.tap()
    await expect(page.locator("body")).not_to_have_class(re.compile("busy"))


async def choose(page, label, within="#panel"):
    await page.locator("#menu").tap()
    await tap(page, page.locator(within).get_by_role("button", name=label, exact=True).last)


async def take_the_tour(page, title):
    await tap(page, page.locator("#guide").get_by_role("button", name=title, exact=True))


async def send(page, text):
    await page.frame_locator("iframe").locator("#channel-composer-input").fill(text)
    await page.frame_locator("iframe").locator("#send-message").tap()


async def do(page, press):
    if press.startswith("/"):
        composer = page.frame_locator("iframe").locator("#channel-composer-input")
        await composer.fill(press)
        await page.frame_locator("iframe").get_by_role("option", name=press).first.tap()
        await page.frame_locator("iframe").locator("#send-message").tap()
    else:
        await room_of(page).get_by_role("button", name=press, exact=True).last.tap()


async def test_the_front_door_is_a_solo_game_whose_screens_work(phone):
    rules = min((e for e in RULESETS.values() if e.solo_starts), key=lambda e: e.key != "crosses")
    await expect(room_of(phone)).to_contain_text(f"{rules.title}, for one")
    await expect(phone.locator("#here")).to_contain_text("newcomer in DMs")
    await expect(phone.locator("#guide [data-deed^=game]")).to_have_count(len(RULESETS))
    await do(phone, next(iter(rules.solo_starts)))
    await expect(phone.locator("#here")).not_to_contain_text("has not joined")
    await expect(phone.locator("#guide")).to_be_empty()

    await send(phone, "/note text:The porter: he lies")
    await expect(room_of(phone)).to_contain_text("Noted")
    await send(phone, "/casebook search:porter")
    await expect(room_of(phone)).to_contain_text("The porter: he lies")
    await do(phone, "Delete")  # beside its item, on a screen that then redraws
    await expect(room_of(phone)).to_contain_text("Nothing in your casebook has")


async def test_a_stray_from_the_tour_and_commands_typed_whole(phone):
    guide = phone.locator("#guide")
    await take_the_tour(phone, "Crosses")
    await do(phone, "1")  # the tour asks for another number
    await expect(guide).to_contain_text("gone its own way")
    await tap(phone, guide.get_by_role("button", name="Next"))
    await expect(guide).to_contain_text("2 of")
    await tap(phone, guide.get_by_role("button", name="Close the guide"))
    await expect(guide).to_be_empty()

    await choose(phone, "#table", "#gm")
    await send(phone, "/sey text:Hello")
    await expect(guide).to_contain_text("There is no /sey")
    for speaker in ("Heron", "Owl"):
        await send(phone, f"/say text:{speaker[::-1]} acting_as:{speaker}")
        await expect(room_of(phone)).to_contain_text(speaker[::-1])
    await expect(guide).to_be_empty()
    await send(phone, "/gm appoint person:@newcomer")
    await expect(room_of(phone)).to_contain_text("@newcomer is now a GM too")
    assert not re.search(r"<[@#/]|/sey", await room_of(phone).inner_text())


def test_two_speakers_of_one_webhook_each_keep_their_name():
    def is_headless(kind):
        return window._mended({"compact": True, "author": {"kind": kind}}, {})["compact"]

    assert is_headless("application") and not is_headless("webhook")


def option(name, kind="string", required=False, choices=()):
    choices = [{"name": each.title(), "value": each[:4]} for each in choices]
    return {"name": name, "type": kind, "required": required, "choices": choices}


ATTACK = {
    **{"path": ["spy", "attack"], "invocation": "spy attack", "commandId": "1"},
    "schemaFingerprint": "",
    "options": [
        option("kind", required=True, choices=["confuse", "kill"]),
        option("target", required=True),
        option("aim", "boolean"),
    ],
}


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("/spy attack kind:confuse target:Guard 1", {"kind": "conf", "target": "Guard 1"}),
        (
            "/Spy  attack Target: a:b kind:KILL aim:True",
            {"kind": "kill", "target": "a:b", "aim": True},
        ),
        ("/spy attack kill Red Five", {"kind": "kill", "target": "Red Five"}),
        ("/spy attack kind:kill", "also needs target"),
        ("/spy attack kind:hug target:Owl", "is one of"),
        ("/spy", "There is no /spy here"),
    ],
)
def test_a_typed_command_is_read_or_explained(typed, options):
    if isinstance(options, str):
        with pytest.raises(Refusal, match=options):
            typed_commands.read(typed, [ATTACK], {})
    else:
        assert typed_commands.read(typed, [ATTACK], {})["options"] == options


async def test_every_tour_ticks_itself_off_by_thumb(phone):
    phone.on("dialog", lambda dialog: dialog.accept())
    for key, stops in TOURS.items():
        await choose(phone, RULESETS[key].title)
        for number, stop in enumerate(stops, 1):
            guide = phone.locator("#guide")
            await expect(guide).to_contain_text(f"{number} of {len(stops)}")
            await expect(phone.locator("#here b")).to_have_text(stop.who)
            if stop.press:
                await expect(guide).not_to_contain_text("✓")
                await do(phone, stop.press)
            await expect(guide).to_contain_text(stop.notice)
            await expect(room_of(phone)).to_contain_text(stop.sees)
            if folder := os.environ.get("SPYMASTER_SCREENSHOTS"):
                await phone.wait_for_timeout(3000)  # for fonts and pictures
                await phone.screenshot(path=Path(folder, f"{key}-{number}.png"))
            if number < len(stops):
                await tap(phone, guide.get_by_role("button", name="Next"))
            await expect(room_of(phone)).not_to_contain_text("gone quiet")  # the clock stands still
    assert await phone.evaluate("document.documentElement.scrollWidth") == 390


async def test_the_page_says_who_is_who_and_survives_careless_use(phone):
    await take_the_tour(phone, "Crosses")
    await phone.locator("#menu").tap()
    await expect(phone.locator("#ben")).to_contain_text(re.compile(r"Kestrel\s+\d waiting"))
    for button in await phone.locator("#panel button").all():
        assert (await button.bounding_box())["height"] >= 44
    await phone.locator("#menu").tap()

    await choose(phone, "1 day")
    await choose(phone, "Restart the bot")
    await expect(room_of(phone)).to_contain_text("Reminder")
    await choose(phone, "Crosses")  # it asks first, and nobody says yes
    await phone.locator("#menu").tap()
    await phone.reload()
    await expect(room_of(phone)).to_contain_text("Reminder")
    await choose(phone, "Add a person")
    await expect(phone.locator("#here")).to_contain_text("has not joined")

    await choose(phone, "#gm-cold-harbour", "#gm")
    for command in ("/campaign end", "/campaign delete"):
        await do(phone, command)
        await expect(room_of(phone)).to_contain_text(
            "End Cold" if "end" in command else "Delete Cold"
        )
        await do(phone, "Confirm")
        await expect(phone.locator("#here b")).to_have_text("gm")
    await expect(phone.locator("#here")).not_to_contain_text("GM of")
    await choose(phone, "1 minute")
    await expect(phone.locator("#here")).to_contain_text("in DMs")
    assert await phone.evaluate("history.length") <= 2  # so Back has no closed room to go to


async def test_two_gm_channels_of_one_name_are_both_listed(stage):
    await stage.campaign("danger")
    other = stage.guild.create_text_channel("other")
    await stage.gm.do_in(other, "campaign create", name="Cold Harbour", ruleset="crosses")
    (row,) = await cast.rows(stage)
    assert [room.name for room in row.rooms].count("gm-cold-harbour") == 2

import pytest

from bot.pictures.canvas import Canvas
from tests import stored

HOSTILE = (
    "<script>document.title='x'</script><img src=//a.invalid/x> [a](javascript:1) " + "w" * 300
)


@pytest.fixture
async def played(stage, agents):
    heron, kestrel, owl = agents
    photo = Canvas(120).file("a.png")
    await heron.do(
        "mail", to="Kestrel", text="I was never in Vienna", attachment=("a.png", photo.data)
    )
    await owl.do("mail", to="Heron", text=HOSTILE)
    await kestrel.do("mail", to="Heron", text="Too personal")
    await owl.user.send_dm("I am away on Tuesday")
    await heron.do("spy attack", kind="confuse", target="Kestrel", number=9)
    await kestrel.press("9")
    await stage.mirror()


def reference(stage, text):
    embeds = [
        e for m in stage.gm_channel.history() for e in m.embeds if text in (e.description or "")
    ]
    return embeds[0].footer.text.split()[-1]


async def test_the_gm_edits_and_publishes_a_debrief_that_works_on_a_phone(
    stage, agents, played, browser
):
    assert "waits for `/campaign end`" in await stage.gm.do("campaign debrief")
    await stage.gm.do("campaign end")
    await stage.gm.press("Confirm")
    assert "Only this campaign's GM" in await agents[0].do("campaign debrief")
    await stage.gm.do("campaign debrief")
    await stage.gm.press("Edit")
    assert "is no reference" in await stage.gm.fill(left_out="private, bbbbbbbb")
    await stage.gm.press("Edit")
    left_out = f"Private, campaign; {reference(stage, 'Too personal').upper()}"
    await stage.gm.fill(left_out=left_out, lies=reference(stage, "Vienna"))
    assert "declassified" not in agents[0].reads()
    await stage.gm.press("Publish")
    html = (await agents[2].find("declassified").attachments[0].read()).decode()
    for absent in ("Too personal", "Tuesday", *(str(person.id) for person in agents)):
        assert absent not in html

    page = await browser.new_page(viewport={"width": 360, "height": 740}, java_script_enabled=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.set_content(html)
    lie = page.locator("article", has_text="never in Vienna")
    assert await lie.locator(".stamp").text_content() == "Lie"
    assert await page.get_by_text("Margin 0").is_visible()
    assert await page.get_by_text("<script>").is_visible()
    assert await page.locator("article script, article a").count() == 0
    assert await page.evaluate("[...document.images].filter(i => i.naturalWidth).length") == 3
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    assert not [url for url in requests if not url.startswith("data:")]
    record = page.locator("article", has_text="kind: confuse")
    assert not await record.is_visible()
    await page.get_by_role("searchbox").fill("CONFUSE kind")
    assert (await record.is_visible(), await lie.is_visible()) == (True, False)
    await page.get_by_role("searchbox").fill("")
    await page.locator("label", has_text="Owl").click()
    assert await page.get_by_text("<script>").is_visible()
    assert not await lie.is_visible()


@pytest.mark.parametrize("form", ["html", "text"])
async def test_a_players_download_holds_their_own_view_alone(stage, agents, played, form):
    await agents[2].do("campaign dossier", format=form)
    ((name, data),) = await stored.downloads(agents[2])
    view = data.decode()
    assert name == f"cold-harbour-dossier.{'txt' if form == 'text' else 'html'}"
    for own in ("Welcome, Owl", "away on Tuesday", "document.title"):
        assert own in view
    for others in ("Vienna", "Too personal", "confus", "Margin", "Kestrel"):
        assert others not in view

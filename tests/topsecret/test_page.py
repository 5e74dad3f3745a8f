"""The first exchange of docs/topsecret.md, played as it is written."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs" / "topsecret.md"
DICE = {"Use Lock kit d8": (5, 6, 4), "topsecret attack": (7, 6, 4, 3, 4)}


async def test_the_first_exchange_goes_as_the_page_says(stage):
    (heron,) = await stage.campaign("topsecret", "Heron")
    section = PAGE.read_text(encoding="utf-8").split("## A first exchange")[1].split("## ")[0]
    _, *rows = re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", section, re.M)
    assert len(rows) > 5
    for who, does, sees in rows:
        person = {"GM": stage.gm, "Heron": heron}[who]
        person.news()
        deed, *given = re.split(r" (\w+):", does.removeprefix("Presses ").strip("`/*"))
        options = {k: v == "True" or v for k, v in zip(given[::2], given[1::2], strict=True)}
        stage.load_dice(*DICE.get(deed, ()))
        reply = await (person.press(deed) if does[0] == "P" else person.do(deed, **options))
        seen = (reply + person.news()).replace("**", "")
        quoted = re.findall("“(.+?)”", sees)
        assert quoted and [each for each in quoted if each not in seen] == [], seen

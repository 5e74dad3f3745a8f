"""The guide's first exchange, played as it is written."""

import re
from pathlib import Path

from tests.clandestine.cast import ALERT

GUIDE = Path(__file__).parents[2] / "docs" / "clandestine.md"


async def test_the_first_exchange(stage):
    section = GUIDE.read_text(encoding="utf-8").split("## A first exchange")[1].split("\n## ")[0]
    _header, *rows = re.findall(r"^\| (\w+) \| (.+) \| (.+) \|$", section, re.MULTILINE)
    heron, kestrel = await stage.campaign("clandestine", "Heron", "Kestrel")
    await stage.gm.press("Live")
    stage.load_dice(*ALERT)
    for who, does, sees in rows:
        person = {"Heron": heron, "Kestrel": kestrel, "Minister": stage.gm}[who]
        person.news()
        if command := re.fullmatch(r"`/([a-z ]+?)((?: \w+:\w+)*)`", does):
            await person.do(command[1], **dict(each.split(":") for each in command[2].split()))
        elif does.startswith("Presses"):
            await person.press(does.split("**")[1])
        else:
            await person.member.send(stage.table, does.split("*")[1])
        await stage.wait(seconds=stage.LAST_COPIES)
        quoted = re.match(r'"(.+)"', sees)
        assert quoted[1] in person.news() if quoted else person.news() == does.split("*")[1]
    assert rows

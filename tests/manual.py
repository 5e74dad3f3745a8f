"""Plays the table under "A first exchange" on a game's page, as it is written."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


async def play_first_exchange(stage, page, people, dice=(), forms=()):
    """Whoever acts in a row must then see its words in quotation marks.

    `dice` and `forms` go by command or label. A row's words in italics are its form's text.
    """
    section = (DOCS / page).read_text(encoding="utf-8").split("## A first exchange")[1]
    _header, *rows = re.findall(r"^\| (.+) \| (.+) \| (.+) \|$", section.split("\n## ")[0], re.M)
    assert len(rows) > 5
    for who, does, sees in rows:
        person = people[who]
        person.news()
        reply = await _do(stage, person, does, dict(dice), dict(forms))
        await stage.wait(seconds=stage.LAST_COPIES)
        seen = (reply + person.news()).replace("*", "")
        if quoted := re.findall('[“"](.+?)[”"]', sees):
            assert [each for each in quoted if each not in seen] == [], seen
        else:
            assert sees.startswith("Nothing") and seen == _italics(does), seen


async def _do(stage, person, does, dice, forms):
    if typed := re.search(r"`/([a-z ]+?)((?: \w+:.+)?)`", does):
        options = re.findall(r" (\w+):(.+?)(?= \w+:|$)", typed[2])
        stage.load_dice(*dice.get(typed[1], ()))
        return await person.do(typed[1], **{key: _value(value) for key, value in options})
    if pressed := re.search(r"\*\*(.+?)\*\*", does):
        stage.load_dice(*dice.get(pressed[1], ()))
        reply = await person.press(pressed[1])
        if not person.last.modal:
            return reply
        written = {"text": _italics(does)} if _italics(does) else {}
        return await person.fill(**forms[pressed[1]], **written)
    await person.member.send(stage.table, _italics(does))
    return ""


def _value(typed):
    return int(typed) if typed.isdigit() else typed == "True" or typed


def _italics(cell):
    return "".join(re.findall(r"(?<!\*)\*([^*]+)\*(?!\*)", cell))

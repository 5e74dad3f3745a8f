"""Counting lines, and reading logs as people save them."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.clandestine.stalking_logs import logfile
from bot.rules.clandestine.stalking_logs.chat import read_day
from bot.rules.clandestine.stalking_logs.counting import counted_lines
from bot.rules.kernel.errors import Refusal

TODAY = date(2026, 6, 1)
SCENE = [("Heron", ["*bows*"]), ("Lady Kestrel", ["“Café” at 9:30 – sharp…", "Be there."])] * 8
LAYOUTS = {
    "plain": "{name}: {text}",
    "aol": "{name}:\t{text}",
    "bold": "**{name}** : {text}",
    "timed": "[9:14 PM] {name}: {text}",
    "timed after": "{name} (21:14:03): {text}",
    "irc": "21:14 <{name}> {text}",
    "irc in colour": "21:14 <\x0304,01\x02{name}\x0f> {text}",
    "terminal": "\x1b[32m{name}: {text}\x1b[0m",
    "discord": "{name} — Today at 9:14\u202fPM\n{text}",
    "discord today": "{name} — 21:14\n{text} (edited)",
    "discord dated": "{name} — 3/14/26, 9:14 PM\n{text}\n[9:15 PM]",
    "discord run together": "{name}Yesterday at 9:14 PM\n{text}",
    "discord badge": "{name}\nOP\n — 14.03.2026 21:14\n{text}",
    "discord role": "{name}\nRole icon, Guild — 9:14 PM\n{text}",
    "discord proxied": "{name}\nAPP\n — Today at 21:14\n{text}\nImage",
    "discord tag below": "{name}\n[:3]\n — Yesterday at 2:30 PM\n{text}",
    "discord tag": "{name} [SPY],  — 9:14 PM\n{text}",
    "exported": "[14-Mar-26 09:14 PM] {name}\n{text}\n",
}


def saved(layout):
    return "\n".join(layout.format(name=name, text="\n".join(lines)) for name, lines in SCENE)


def said(chat):
    return [
        (m.name.strip("* "), m.lines) for m in chat.messages if m.name.strip("* ") in dict(SCENE)
    ]


@pytest.mark.parametrize(
    ("message", "lines"),
    [
        ("one\n\n  \ntwo", 2),
        ("((ooc))", 0),
        ("((a\nb)) *waves* ((c))", 1),
        ("((back soon :)))", 0),
        ("((never closed\nstill out of character", 0),
        ("（（full width））", 0),
        ("AFK\nbrb!\n*BbL*\nafk, brb", 0),
        ("brb ((phone))", 0),
        ("I'll brb, my lord", 1),
        ("(an aside)", 1),
        ("OnlineHost: Heron rolled 2 20-sided dice: 11 18", 0),
        (f"OnlineHost: {'Long name ' * 4}the Last rolled 2 20-sided dice: 11 18", 0),
        ("//roll-dice2-sides20", 0),
        ("*rolled 2 barrels in*", 1),
    ],
)
def test_which_lines_count(message, lines):
    assert len(counted_lines(message)) == lines


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_reads_alike(layout):
    assert said(logfile.read(saved(LAYOUTS[layout]).encode())) == SCENE


@pytest.mark.parametrize("layout", ["plain", "discord"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_with_a_title_and_blank_lines(layout, encoding):
    text = "The Red Lantern - 2026-03-14\nSaved - 21:00\n=====\n" + saved(LAYOUTS[layout])
    data = text.replace("\u202f", " ").replace("\n", " \r\n\r\n").encode(encoding)
    chat = logfile.read(data)
    assert [(name, len(lines)) for name, lines in said(chat)] == [(n, len(x)) for n, x in SCENE]
    assert chat.day == "2026-03-14"


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("line", ["We sail today at 10:30", "Midnight? No - 11:30"])
def test_a_line_that_ends_in_a_time_is_no_speaker(layout, line):
    posts = [LAYOUTS[layout].format(name="Heron", text=f"Listen.\n{line}")] * 2
    chat = logfile.parse("\n".join([saved(LAYOUTS[layout]), *posts, saved(LAYOUTS[layout])]))
    assert said(chat) == [*SCENE, *[("Heron", ["Listen.", line])] * 2, *SCENE]


def test_a_csv_file_that_a_spreadsheet_has_rearranged():
    (message,) = logfile.parse(
        "Tavern\n\nContent;Date;Author\nHello;14.03.2020 21:14;Heron"
    ).messages
    assert (message.name, message.day, message.lines) == ("Heron", "14.03.2020", ["Hello"])


def test_a_date_that_someone_mentions_does_not_date_the_log():
    assert logfile.parse("Heron: We met on 2020-01-02.\nKestrel: So we did.").day == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nobody speaking"),
        (b"just some prose", "nobody speaking"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        (b"Heron: hi\n" * 100_001, "1 MB"),
        (b"<!DOCTYPE html><p>Heron: hi", "web page"),
        (b'{"messages": [{"author": ', "damaged at line 1"),
        (b'{"messages": [{"author": 3}]}', "not DiscordChatExporter's"),
        (b"AuthorID,Author,Date\n1,Heron,2020-03-14", "no Content column"),
    ],
    ids=["empty", "prose", "picture", "huge", "page", "cut short", "other JSON", "column"],
)
def test_other_files_are_refused_with_the_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        logfile.read(data)


@given(st.lists(st.sampled_from([*LAYOUTS.values(), "APP", " — 9:14", ":", "((", "\n", "é"])))
def test_no_jumble_crashes_the_reader(pieces):
    for message in logfile.parse("\n".join(pieces)).messages:
        assert all(counted_lines("\n".join(message.lines)))


@given(st.binary(max_size=40), st.integers(0, 60), st.sampled_from(sorted(LAYOUTS)))
def test_a_damaged_file_is_read_or_refused(noise, position, layout):
    data = "\n".join([LAYOUTS[layout].format(name="Heron", text="Hello")] * 3).encode()
    with suppress(Refusal):
        chat = logfile.read(data[:position] + noise + data[position:])
        assert chat.messages
        if chat.day:
            assert read_day(chat.day, TODAY) <= TODAY


@pytest.mark.parametrize(
    "typed",
    [
        *("2026-03-14", "2026/3/14", "14.03.2026", "3/14/26", "14-Mar-26", "2026‑03‑14"),
        *("14 March 2026", "March 14th, 2026", "Saturday, mar. 14 2026"),
    ],
)
def test_days_however_spelled(typed):
    assert read_day(typed, TODAY) == date(2026, 3, 14)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("01/02/2026", "could be 2 January 2026 or 1 February 2026"),
        ("2026-06-02", "still to come"),
        ("2026-02-30", "cannot read"),
        ("last week", "cannot read"),
    ],
)
def test_a_doubtful_day_is_not_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_day(typed, TODAY)

import re

import pytest

from bot.rules.features.gm import house_tables
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.ruleset import shipped_text
from bot.rules.registry import RULESETS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n" + "a." * 5000 + "a = 1", "Line 2: keys nest 20 deep at most"),
        ('b = """\n\\""""\n' + '"a".' * 21 + "a = 1", "Line 3: keys nest"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=["a long dotted key", "a quoted one after a text", "a long number", "deep nesting"],
)
def test_a_file_that_would_choke_the_parser_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        house_tables.checked(RULESETS["crosses"].tables, text.encode())


def test_dots_in_prose_are_no_keys():
    tables = RULESETS["crosses"].tables
    text = shipped_text(tables.FILE).replace(
        '"Japanese"', '"Japanese" # ' + "Well... " * 50 + "\n", 1
    )
    assert house_tables.checked(tables, text.encode()) == text


@pytest.mark.parametrize("game", RULESETS)
def test_tables_copied_from_a_chat_or_a_web_page_read_the_same(game):
    tables = RULESETS[game].tables
    text = shipped_text(tables.FILE, tables.PACKAGE)
    spaced = re.sub(r"(?m)^(\w+) = ", "\\1\u00a0=\u00a0", text)
    assert spaced != text
    for copied in (f"```toml\n{text}```\n", spaced):
        assert tables.read(house_tables.checked(tables, copied.encode())) == tables.shipped()


def test_an_empty_file_is_called_that():
    with pytest.raises(Refusal, match="no text in it"):
        house_tables.checked(RULESETS["crosses"].tables, b"")

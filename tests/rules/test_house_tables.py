import pytest

from bot.rules.core import house_tables
from bot.rules.core.errors import Refusal
from bot.rules.registry import RULESETS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n" + "a." * 5000 + "a = 1", "Line 2: a line holds 300 dots at most"),
        ("a = " + "9" * 5000, "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
    ids=["a long dotted key", "a long number", "deep nesting"],
)
def test_a_file_that_would_choke_the_parser_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        house_tables.checked(RULESETS["crosses"].tables, text.encode())

from hypothesis import given
from hypothesis import strategies as st

from bot.engine.pages import pages, size
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import quote

long_text = st.lists(
    st.tuples(st.sampled_from(["a", "b ", "c\n"]), st.integers(1, 5000)), max_size=4
).map(lambda runs: "".join(piece * times for piece, times in runs))


def letters_of(notices):
    parts = [part for each in notices for part in (each.text, *(text for _, text in each.fields))]
    return "".join(filter(str.isalpha, "".join(parts)))


@given(long_text, st.lists(long_text, max_size=3), st.integers(0, 30))
def test_pages_fit_discord_lose_nothing_and_stay_quoted(text, values, small_fields):
    fields = [("Name", value) for value in values] + [("Name", "v")] * small_fields
    notice = Notice(quote(text), "T" * 300, fields)
    cut = pages(notice)
    assert letters_of(cut) == letters_of([notice])
    for page in cut:
        assert len(page.text) <= 4096
        assert len(page.title) <= 256
        assert size(page) + 250 + 80 <= 6000  # with the longest heading and footer
        assert len(page.fields) <= 25
        assert all(0 < len(value.strip()) <= 1024 for _, value in page.fields)
        assert all(line.startswith("> ") for line in page.text.splitlines())

import re
from pathlib import Path
from textwrap import indent

import pytest

from bot import api
from bot.reference import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
GUIDE = ROOT / "docs" / "rulesets.md"


async def test_the_command_reference_is_current():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert page == await reference(), "run: python -m bot.reference > docs/commands.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guide_to_rulesets_quotes_the_examples_real_code():
    """Each excerpt is whole lines of the file that was last linked to above it."""
    parts = re.split(r"```(?:python|toml)\n(.*?)```", GUIDE.read_text(encoding="utf-8"), flags=re.S)
    assert len(parts) > 1
    for prose, excerpt in zip(parts[::2], parts[1::2], strict=False):
        name = re.findall(r"\]\(\.\./(examples/heist/[^)]+)\)", prose)[-1]
        source = "\n" + (ROOT / name).read_text(encoding="utf-8")
        assert any("\n" + indent(excerpt, "    " * depth) in source for depth in range(3)), name


def test_the_guide_to_rulesets_lists_real_names():
    _, _, listed = GUIDE.read_text(encoding="utf-8").partition("## `bot.api`")
    cells = re.findall(r"^\| (`.*?) \|", listed, flags=re.M)
    names = set(re.findall(r"`(\w+)`", "".join(cells)))
    assert "move" in names and names <= set(api.__all__)

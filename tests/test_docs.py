import re
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.reference import reference
from bot.rules.crosses.sheet import SpySheet
from bot.rules.kernel import calls, prompts
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Cause, Game
from bot.rules.kernel.notices import Notice
from bot.rules.kernel.text import money

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


async def test_the_command_reference_is_current():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert page == await reference(), "run: python -m bot.reference > docs/commands.md"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@patch.dict(calls.STEPS)
async def test_the_example_of_a_rule_plays(stage):
    page = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")
    known = (Game, Notice, Refusal, prompts.Choice, calls.step, money, timedelta)
    names = {each.__name__: each for each in known} | {"prompts": prompts, "HeistSheet": SpySheet}
    exec(re.search("```python(.*?)```", page, re.DOTALL)[1], names)
    heron, owl = await stage.campaign("crosses", "Heron", "Owl")
    await stage.gm.do("gm set", agent="Heron", field="cash", value="500")
    (campaign,) = stage.bot.directory

    cause = Cause("/heist bribe", user_id=heron.id)
    await stage.bot.engine.act(campaign.id, cause, lambda game: names["bribe"](game, "owl", 200))
    assert "Someone offers you $200" in await owl.do("inbox")
    await owl.press("Take it")
    for codename, cash in (("Heron", 300), ("Owl", 200)):
        assert f"{cash} → 0" in await stage.gm.do("gm set", agent=codename, field="cash", value="0")

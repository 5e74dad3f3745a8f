"""What the first release stored becomes today's shapes."""

from bot.rules.kernel.prompts import Prompt
from bot.store.upgrades.danger import SHAPES
from tests.danger.table import Table
from tests.releases import server
from tests.stored import entities, rows


async def test_an_old_window_closes_with_its_roll_and_undo_brings_back_no_old_shape(tmp_path, luck):
    async with server.upgraded("1", "danger", tmp_path) as stage:

        def stored(kind):
            found = entities(stage, next(iter(stage.bot.directory)).id)
            return [body for (each, _), body in found.items() if each == kind]

        (chain,), (window,) = stored("danger-chain"), stored("prompt")
        assert window["about"] == f"danger-chain/{chain['id']}"
        await stage.gm.do("danger overrule settle")
        assert stored("prompt") == stored("danger-chain") == []
        await stage.gm.do("gm undo", steps=12)
        assert "Undid 12 steps" in await stage.gm.press("Confirm")
        for table, column in (("entity", "body"), ("journal", "changes")):
            old = f"SELECT count(*) FROM {table} WHERE instr({column}, ?)"
            assert rows(stage, old, "prompt_id") == rows(stage, old, "danger.spend\\") == [(0,)]


def test_a_choice_that_held_its_form_builds_one():
    table = Table()
    table.event("Heron", 3)
    (today,) = table.all(Prompt)
    body = today.model_dump(mode="json")
    body["choices"][1]["call"]["name"] = "danger.spend"
    body["choices"][1]["questions"] = [{"key": "pay", "label": "Pay one point from"}]
    SHAPES.converters["prompt"](body, None)
    assert Prompt.model_validate(body) == today

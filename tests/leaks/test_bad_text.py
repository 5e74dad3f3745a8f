"""Every text option and form field, with each awkward text in an otherwise acceptable deed.

Forms are found by play. SPYMASTER_MOVES makes that longer.
"""

from dataclasses import replace

import pytest

from bot.rules.registry import RULESETS
from tests.leaks.bad_text import TEXTS, problems
from tests.leaks.deeds import GM, GM_CHANNEL, TABLE, Autocomplete, Command, Press
from tests.leaks.sandbox import Sandbox
from tests.leaks.survey import Survey
from tests.leaks.troupe import rehearsal


async def follow_up(world, user, outcome):
    """Stored text comes back later: once it is approved or accepted, and in the summaries."""
    for _ in range(3):
        asking = [each for each in outcome.shown if each.controls and each.to != TABLE]
        if not asking or "options" in (control := asking[-1].controls[0]):
            break
        presser = GM if asking[-1].to == GM_CHANNEL else asking[-1].to
        outcome = await world.perform(Press(presser, control["custom_id"], asking[-1]))
    for deed in ((user, "sheet"), (GM, "gm desk"), (GM, "gm undo")):
        await world.perform(Command(*deed, {}))


async def try_text(world, saved, deed, key, text):
    await world.restore(saved)
    try:
        if isinstance(deed, Command) and any(
            each.display_name == key and each.autocomplete
            for each in world.commands[deed.name].parameters
        ):
            await world.perform(Autocomplete(deed.user, deed.name, {}, key, text[:100]))
        outcome = await world.perform(replace(deed, options={**deed.options, key: text}))
        if outcome.changed:
            await follow_up(world, deed.user, outcome)
    except Exception as crash:
        return [f"a crash: {str(crash)[-400:]}"]
    return [problem for message in world.history for problem in problems(message)]


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_no_text_crashes_forges_or_overflows(sandboxes, ruleset):
    world = await Sandbox.open()
    survey = Survey(world, await rehearsal(ruleset), ruleset)
    await survey.explore()
    faults = []
    for (name, key), sample in survey.fields.items():
        for kind, text in TEXTS.items():
            found = await try_text(world, sample.before, sample.deed, key, text(sample.limit))
            faults += [f"{name} {key}, {kind}: {problem}" for problem in dict.fromkeys(found)]
    forms = sum(not name.startswith("/") for name, _ in survey.fields)
    refused = sorted({name for (name, _), sample in survey.fields.items() if not sample.merit})
    print(
        f"{ruleset}: {len(survey.fields) - forms} options, {forms} form fields; refused: {refused}"
    )
    assert not faults, "\n".join(faults)

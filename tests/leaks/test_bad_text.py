"""Every text option and form field, with each awkward text in an otherwise acceptable deed.

Forms are found by play. The long version plays longer, finds more, and gives each field every text.
In the short one a field meets a quarter of the texts: another quarter in each game that has it.
"""

from dataclasses import replace

import pytest

from bot.rules.features.mail import writing
from bot.rules.kernel.authors import unsigned
from bot.rules.registry import RULESETS
from tests.leaks.bad_text import TEXTS, problems
from tests.leaks.deeds import GM, GM_CHANNEL, TABLE, Autocomplete, Command, Press, Shown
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


async def faults_of(world, fields, texts=TEXTS):
    faults = []
    for (name, key), sample in fields.items():
        for kind, text in texts.items():
            found = await try_text(world, sample.before, sample.deed, key, text(sample.limit))
            faults += [f"{name} {key}, {kind}: {problem}" for problem in dict.fromkeys(found)]
    return "\n".join(faults)


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_no_text_crashes_forges_or_overflows(sandboxes, ruleset):
    survey = Survey(await Sandbox.open(), await rehearsal(ruleset), ruleset)
    await survey.explore()
    options, refused = survey.text_options(), [f for f, s in survey.fields.items() if not s.merit]
    print(f"{ruleset}: {len(options)} options, {len(survey.fields) - len(options)} form fields")
    print(f"{len(refused)} only in deeds that were refused anyway: {refused}")
    assert options <= survey.fields.keys()
    assert not await faults_of(survey.world, survey.fields)


async def test_planted_faults_are_found(sandboxes, monkeypatch):
    survey = Survey(await Sandbox.open(), await rehearsal("topsecret"), "topsecret")
    await survey.world.restore(survey.played.moments[0])
    await survey.gm.do("mail", to="Heron", text="Hello")
    field = {("/mail", "text"): survey.fields["/mail", "text"]}
    monkeypatch.setattr(writing, "quote", lambda text: unsigned(text).encode("latin-1").decode())
    found = await faults_of(survey.world, field)
    assert "markdown: markup gets through" in found
    assert "emoji: a crash" in found


@pytest.mark.parametrize("kind", TEXTS)
async def test_no_campaign_name_forges_or_overflows(stage, kind):
    """Founding needs a server, so this one option is tried on the stage."""
    gm, ann = stage.person("gm", manage_guild=True), stage.person("ann")
    (name, _) = stage.bot.tree.get_command("campaign").get_command("create").parameters[:2]
    await gm.do("campaign create", name=TEXTS[kind](name.max_value), ruleset="danger")
    for command in ("sheet", "help", "campaign switch"):
        await ann.do(command)
    await ann.do("campaign join", codename="Heron")
    for message in (*gm.messages(), *ann.messages()):
        for embed in message.embeds:
            assert not list(problems(Shown(0, embed.to_dict())))

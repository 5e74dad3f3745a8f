"""What a release stored in the middle of play opens whole today, and play goes on."""

import json
import sqlite3
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import discord
import pytest

from bot.demo.person import controls_of, text_of
from bot.history.verify import verify
from bot.post import references
from bot.rules.kernel.authors import unsigned
from bot.rules.kernel.entities import KINDS
from tests import exports, rooms
from tests.releases import server
from tests.stored import downloads, entities, rows

KEPT = [(path.parent.name, path.stem) for path in sorted(server.HERE.glob("*/*.zip"))]
SCRIPTED = [(release, game) for release, game in KEPT if not game.endswith("random")]
DEAD_ENDS = ("no longer does anything", "Something went wrong")


def each_of(kept):
    return pytest.mark.parametrize("kept", kept, ids="-".join)


@pytest.fixture
async def old(kept, tmp_path, luck):
    async with server.upgraded(*kept, tmp_path) as stage:
        yield stage


@pytest.fixture
def record(kept):
    """The release's own account of the campaign, less the kinds and fields that are converted."""
    with ZipFile(BytesIO(server.stored(*kept, "export.zip"))) as export:
        found = json.loads(export.read("campaign.json"))
    found["entities"] = {
        kind: [{k: v for k, v in body.items() if k in KINDS[kind].model_fields} for body in bodies]
        for kind, bodies in found["entities"].items()
        if kind in KINDS
    }
    for past in found["entities"].get("danger-past-mission", ()):
        del past["mission"]["prompt_id"]
    for conflict in found["entities"].get("spycraft-conflict", ()):
        for part in (conflict["opening"], *conflict["sides"]):
            del part["prompt_id"]  # a prompt now names what it is about
    return found


def holds(new, old):
    """Whether nothing of the old value is lost or changed. New fields may have come."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old or (
        isinstance(new, str) and unsigned(new) == unsigned(old)
    )  # its author is marked


def campaign_id(stage):
    return next(iter(stage.bot.directory)).id


def buttons_of(stage, prompt):
    """Each posted button of this prompt, with someone who can see it."""
    return [
        (person, message, control)
        for person in stage.people.values()
        for message in person.messages()
        for control in controls_of(message)
        if f'|prompt.press|"{prompt["id"]}"' in control.custom_id
    ]


async def use(person, message, control):
    actor = person.member if message.guild else person.user
    if isinstance(control, discord.Button):
        result = await actor.click(message, custom_id=control.custom_id)
    else:
        values = [option.value for option in control.options[: max(control.min_values, 1)]]
        result = await actor.select(message, values, custom_id=control.custom_id)
    assert result.acknowledged
    return text_of(result.response.message) if result.response else ""


@each_of(KEPT)
async def test_it_opens_whole_and_the_unsent_letters_go_out(old, record):
    stored = entities(old, campaign_id(old))
    for kind, bodies in record["entities"].items():
        if kind != "trouble":  # the closed DMs are open again
            assert all(holds(stored[kind, body["id"]], body) for body in bodies), kind
    assert [each for each in record["letters"] if each["state"] == "waiting"]
    assert rows(old, "SELECT count(*) FROM letter WHERE state = 'waiting'") == [(0,)]
    ben = old.people["ben"]
    waited = [each["letter"] for each in record["letters"] if each["state"] == "waiting"]
    arrived = [references.in_message(each) for each in ben.messages(ben.dms)]
    assert sum(waited[-1]["reference"] in each for each in arrived) == 1


@each_of(SCRIPTED)
async def test_each_open_question_takes_its_answer(old, record):
    answered = 0
    for prompt in record["entities"]["prompt"]:
        closing_at = [
            position
            for position, choice in enumerate(prompt["choices"])
            if choice["closes"] and not choice["questions"]
        ]
        key = ("prompt", prompt["id"])
        for person, message, control in buttons_of(old, prompt):
            if closing_at and control.custom_id.partition("#")[0].endswith(f",{closing_at[0]}"):
                await use(person, message, control)
            if key not in entities(old, campaign_id(old)):
                break
        if closing_at:
            assert key not in entities(old, campaign_id(old)), prompt["notice"]["title"]
            answered += 1
        elif found := buttons_of(old, prompt):  # everyone passes, or it takes a form
            before = rows(old, "SELECT max(number) FROM journal")
            for person, message, control in found:  # unless an earlier press has redrawn it
                left = [(m.id, c.custom_id) for _, m, c in buttons_of(old, prompt)]
                if (message.id, control.custom_id) in left:
                    await use(person, message, control)
            answered += rows(old, "SELECT max(number) FROM journal") > before
    assert answered


@each_of(KEPT)
async def test_every_kind_of_old_button_is_understood(old):
    newest = {
        control.custom_id.split("|")[2]: (person, message.channel.id, message.id, control)
        for person in old.people.values()
        for message in person.messages()
        for control in controls_of(message)
    }
    pressed = 0
    for name, (person, channel_id, message_id, control) in newest.items():
        message = old.env.backend.messages[channel_id].get(message_id)
        if name.startswith(("campaign.", "roster.leave")) or message is None:
            continue
        (message,) = (each for each in person.messages() if each.id == message_id)
        if control.custom_id in [each.custom_id for each in controls_of(message)]:
            answer = await use(person, message, control)
            assert not any(dead_end in answer for dead_end in DEAD_ENDS), name
            pressed += 1
    assert pressed >= 3


@each_of(KEPT)
async def test_its_timers_fire(old, record):
    await old.wait(hours=24 * 8)
    left = entities(old, campaign_id(old))
    for timer in record["entities"].get("timer", ()):
        assert left.get(("timer", timer["id"]), {}).get("due") != timer["due"], timer["call"]
    assert "failed. Please settle it" not in await old.mirror()


@each_of(SCRIPTED)
async def test_its_steps_can_be_undone(old, record):
    assert "Undo 12 steps?" in await old.gm.do("gm undo", steps=12)
    assert "Undid 12 steps" in await old.gm.press("Confirm")
    stored = entities(old, campaign_id(old))
    assert not [key for key, body in stored.items() if body.get("text") == "Good morning"]
    ann = old.people["ann"]
    assert "I have the documents" not in ann.reads(ann.dms)


@each_of(KEPT)
async def test_its_export_imports_and_verifies(kept, record, old):
    await old.gm.do("campaign end")
    await old.gm.press("Confirm")
    original = campaign_id(old)
    old.gm.room = old.guild.create_text_channel("annex")
    export = server.stored(*kept, "export.zip")
    assert "is imported" in await old.gm.do("campaign import", file=("export.zip", export))
    (copy,) = (listing.id for listing in old.bot.directory if listing.id != original)
    stored = entities(old, copy)
    for kind in record["entities"].keys() - {"campaign", "mirror", "trouble", "prompt", "room"}:
        assert all(holds(stored[kind, body["id"]], body) for body in record["entities"][kind]), kind
    assert all(("prompt", body["id"]) in stored for body in record["entities"].get("prompt", ()))
    assert "joined as **Heron**" in await old.gm.do("gm log", text="joined as heron")

    await old.wait(hours=24 * 8)
    await old.gm.do("campaign end")
    await old.gm.press("Confirm")
    await old.gm.do("campaign export")
    ((_, data),) = await downloads(old.gm)
    ((seals,),) = rows(old, "SELECT seals FROM campaign WHERE id = ?", original)
    seeds = [json.loads(seals)[0]["seed"]]
    verdict = verify(exports.unpack([data]), seeds)
    loaded_by_the_scene = verify(exports.unpack([export]), seeds).problems
    assert (verdict.problems, verdict.unchecked) == (loaded_by_the_scene, 0)
    assert verdict.checked >= record["dice_thrown"] > 0


@each_of(KEPT)
def test_the_kept_database_is_the_releases_own(kept, tmp_path):
    (tmp_path / "kept.db").write_bytes(server.stored(*kept, "spymaster.db"))
    with closing(sqlite3.connect(tmp_path / "kept.db")) as database:
        (revision,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
    assert revision == {"1": "0001", "2": "0003"}[kept[0]]


@each_of([("1", "clandestine")])
@pytest.mark.parametrize("mishap", ["deleted", "imported"])
async def test_its_private_room_keeps_its_readers(kept, old, mishap):
    """Wren is closing in on Owl in the cellar, and Kestrel knows nothing of it."""
    kestrel, owl = old.people["ben"], old.people["cy"]
    if mishap == "deleted":
        await rooms.delete(old, old.guild.channels["cellar"])
    else:
        await old.gm.do("campaign end")
        await old.gm.press("Confirm")
        export = ("export.zip", server.stored(*kept, "export.zip"))
        await old.gm.do_in(old.guild.create_text_channel("annex"), "campaign import", file=export)
    await old.wait(minutes=6)
    assert "From a room that is gone\nAA on Owl" in owl.reads(owl.dms)
    await kestrel.do_in(kestrel.dms, "campaign dossier", format="text")
    ((_, dossier),) = await downloads(kestrel)
    assert b"AA on Kestrel" in dossier
    assert "AA on Owl" not in kestrel.reads() + dossier.decode()


@each_of([each for each in SCRIPTED if each[0] != "1"])
async def test_its_story_file_loads(kept, old):
    old.gm.room = old.guild.create_text_channel("annex")
    await old.gm.do("campaign create", name="Again", ruleset=kept[1])
    story = ("story.json", server.stored(*kept, "story.json"))
    assert "is loaded" in await old.gm.do("gm story", file=story)
    assert "Taken at dawn" in await old.gm.do("handout read", title="The quay")
    assert "She keeps the café" in await old.gm.do("gm note", agent="Chloé")

"""A mission written through forms, saved, loaded and played."""

import pytest

from bot.rules.features.missions import drafts
from bot.rules.kernel.campaign import GM
from bot.rules.kernel.errors import Refusal
from bot.rules.topsecret.models import Draft, Operation
from tests import stored


async def test_a_drafted_mission_is_secret_until_it_is_played(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret drafts")
    await gm.press("Draft a scene")
    await gm.fill(name="Dock", briefing="Fog.", places="Crane\n\nShed", notes="It is a trap.")
    await gm.press("Add to the cast")
    await gm.fill(kind=["Guard"], number="3")
    await gm.choose("Take out", "cast:2")
    await gm.press("Add to the cast")
    await gm.fill(kind=["Mastermind"], name="Vole", side=["Hostile and hidden"])
    await gm.press("Add a check")
    await gm.fill(task="Climb the crane", attribute=["Pulse"], tradecraft=["COMBAT"])
    await gm.do("map new", name="Quay", layout="@@... .....", secret=True)
    await gm.press("Attach a map")
    assert "Quay" in await gm.fill(map=["Quay"])
    await gm.press("Add a part")
    assert "Cargo, 2 of 2: Hold" in await gm.fill(name="Hold", briefing="Dark.", mission="Cargo")
    await gm.press("Add to the cast")
    assert "12 at most" in await gm.fill(kind=["Guard"], number="13")
    assert "Fog" not in heron.reads() and "Only this" in await heron.do("topsecret drafts")

    await gm.do("gm story")
    (file,) = await stored.downloads(gm)
    await gm.press("Delete")
    await gm.do("fight forget", name="Quay")
    assert "1 draft" in await gm.do("gm story", file=file)
    await gm.do("play")
    await gm.choose("Start a mission", "Cargo")
    await gm.choose("Call for a roll", "0")
    await gm.fill(agents=["Heron"])
    assert "Quay" not in heron.reads()
    await gm.press("Lay the map")
    await gm.press("Start the fight")
    assert "**Guard** at E2" in await heron.do("map show")
    seen = heron.reads()
    assert all(each in seen for each in ("Fog.", "• Shed", "Climb the crane", "Guard 2"))
    assert not any(each in seen for each in ("trap", "Vole", "Guard 3", "Dark."))
    await gm.press("Next part")
    assert "Dark." in heron.reads()


def test_a_second_pick_takes_nothing_more_out(table):
    def use(screen, label, **answers):
        control = next(each for each in screen.controls if each.label == label)
        if "pick" in answers:
            return table.act(GM, control.call.run, {"": answers["pick"]})
        return table.fill(GM, table.act(GM, control.call.run), **answers)

    screen = use(table.gm(drafts.show), "Draft a scene", name="One")
    for name in ("Two", "Three", "Four"):
        screen = use(screen, "Add a part", name=name)
    mapped = use(use(screen, "Open a part", pick="1"), "Attach a map", map="Checkpoint")
    second = use(mapped, "Take out", pick="map")
    use(second, "Take out", pick="part:1")
    for label, answers in (("Take out", {"pick": "part:1"}), ("Edit", {}), ("Delete", {})):
        with pytest.raises(Refusal, match="has changed") as refused:
            use(second, label, **answers)
        assert " of 3: " in refused.value.screen.title
    assert [each.name for each in table.all(Draft)[0].mission.parts] == ["One", "Three", "Four"]
    assert ("Map", "Checkpoint") in mapped.fields and not second.fields


@pytest.mark.parametrize(
    ("side", "hostile", "hidden"),
    [
        ("Hostile", 1, 0),
        ("Hostile and hidden", 1, 1),
        ("Bystander", 0, 0),
        ("Bystander and hidden", 0, 1),
    ],
)
def test_a_cast_member_has_the_part_that_was_chosen(table, side, hostile, hidden):
    screen = table.fill(GM, table.act(GM, table.gm(drafts.show).controls[0].call.run), name="Dock")
    table.fill(GM, table.act(GM, screen.controls[0].call.run), kind="Guard", side=side)
    table.scene("Dock")
    assert (len(table.get(Operation).hostile), table.agent("Guard").hidden) == (hostile, hidden)


async def test_branches_written_in_forms_go_through_the_story_file_and_are_narrated(stage, team):
    gm, heron, _ = team
    await gm.do("topsecret drafts")
    await gm.press("Draft a scene")
    await gm.fill(name="Dock", briefing="Fog.")
    await gm.press("Add a check")
    await gm.fill(task="Climb the crane")
    await gm.press("Add an ending")
    await gm.fill(name="Aloft", epilogue="You see it all.", needs="Top")
    await gm.choose("Say what follows", "failure:0")
    assert "no reward or cost called" in await gm.fill(text="You fall.", gives="gold 2")
    await gm.choose("Say what follows", "failure:0")
    await gm.fill(text="You fall.")
    await gm.choose("Say what follows", "success:0")
    await gm.fill(text="Up.", clue="A red boat.", to=["3"], gives="2 Damage", marks="top")
    await gm.do("gm story")
    (file,) = await stored.downloads(gm)
    await gm.press("Delete")
    await gm.do("gm story", file=file)
    await gm.do("topsecret scene", name="Dock")
    await gm.press("Narrate it for me")
    stage.load_dice(7, 4, 4)
    await heron.press("Climb the crane")
    await stage.wait(seconds=1)
    seen = heron.reads(stage.table)
    assert all(each in seen for each in ("Up.", "A red boat.", "HP 4/6", "You see it all."))
    assert "You fall" not in heron.reads()
    assert "A red boat" in await heron.do("casebook", search="boat")


def test_beats_and_conditions_are_written_in_forms(table):
    def use(label, pick=None, **answers):
        control = next(each for each in screen.controls if each.label == label)
        form = table.act(GM, control.call.run, pick and {"": pick})
        if "to" in answers:
            (ways,) = (each.options for each in form.questions if each.key == "to")
            answers["to"] = next(each.value for each in ways if each.label == answers["to"])
        return table.fill(GM, form, **answers)

    screen = table.gm(drafts.show)
    screen = use("Draft a scene", name="Bank")
    with pytest.raises(Refusal, match="means a part or an ending"):
        use("Add a check", task="Wait", beat="bank")
    for task, beat in (("Walk in", ""), ("Open it", "Safe"), ("Blow it", " safe")):
        screen = use("Add a check", task=task, beat=beat)
    screen = use("Set a condition", check="2", needs="not quiet")
    assert "nothing leads yet" in dict(screen.fields)["Checks"]
    screen = use("Say what follows", "success:0", to="Beat: safe", marks="quiet")
    assert "nothing leads yet" not in dict(screen.fields)["Checks"]
    table.scene("Bank")
    table.press(GM, "Narrate it for me")
    assert [each.label for each in table.waiting("Heron")[0].choices] == ["Walk in"]
    table.load_dice(5, 4, 4)
    table.press("Heron", "Walk in")
    assert [each.label for each in table.waiting("Heron")[0].choices] == ["Open it"]

"""`/fight auto` through Discord: the GM's work, undoing, and what an end of turn costs."""

import pytest

from bot.demo.person import Person, text_of

WAREHOUSES = {"topsecret": "Bonded Warehouse", "spycraft": "The bonded warehouse"}


async def tough_team(stage, key):
    team = await stage.campaign(key, "Heron", "Kestrel")
    for player, name, ready in zip(
        team, ("Heron", "Kestrel"), ("The Ghost", "The Hammer"), strict=True
    ):
        if key == "topsecret":
            await player.press(ready)
        figures = {"hp": 99, "fortune": 0} if key == "topsecret" else {"vitality": 900}
        for field, value in (figures | ({"action_dice": 0} if key == "spycraft" else {})).items():
            await stage.gm.do("gm set", agent=name, field=field, value=str(value))
    return dict(zip(("Heron", "Kestrel"), team, strict=True))


def tracker(person):
    return [
        m
        for m in person.messages(person.room)
        if not m.flags.ephemeral and "[End turn]" in text_of(m)
    ][-1]


async def end_turn(stage, team):
    await stage.wait(seconds=1)
    card = tracker(team["Heron"])
    name = next(name for name in team if name in text_of(card).partition("\n")[0])
    await team[name].press("End turn", card)
    await stage.wait(seconds=1)


@pytest.mark.long
async def test_five_rounds_of_the_warehouse_take_the_gm_two_actions(stage, key, monkeypatch):
    team, gm = await tough_team(stage, key), stage.gm
    made, answer = [], Person._answer
    monkeypatch.setattr(Person, "_answer", lambda *given: made.append(given[0]) or answer(*given))
    await gm.do("fight start", encounter=WAREHOUSES[key])
    assert "I play the NPCs" in await gm.do("fight auto")
    gm.pings()
    for _ in range(10):
        await end_turn(stage, team)
    assert "round 6" in text_of(tracker(team["Heron"]))
    assert made.count(gm) == 2 and gm.pings() == []
    assert "nothing needs you" in gm.reads(stage.gm_channel)
    assert "goes for Heron" in await stage.mirror()
    seen = team["Heron"].reads()
    assert "Guard ×" in seen and "goes for" not in seen and "🤖" not in seen


async def test_the_gm_undoes_an_npcs_turn_and_takes_over(stage):
    team, gm = await tough_team(stage, "topsecret"), stage.gm
    await gm.do("fight start", encounter="Checkpoint", with_map=False)
    await gm.do("fight auto", npcs="Border Guards")
    for _ in team:
        await end_turn(stage, team)
    assert "Border Guard 1 fires at" in team["Heron"].reads()
    assert "Now acting: Sergeant" in text_of(tracker(gm))
    assert "Border Guard" in await gm.do("gm undo")
    await gm.press("Confirm")
    await stage.wait(minutes=1)
    assert "Border Guard 1 fires at" not in team["Heron"].reads(stage.table)
    await gm.do("fight auto", on=False)
    await stage.wait(hours=1)
    assert "Now acting: Border Guard 1" in text_of(tracker(gm))


async def test_the_gm_rates_an_encounter_before_it_starts(stage):
    team = await tough_team(stage, "topsecret")
    answer = await stage.gm.do("fight start", encounter="Blind Alley", rate=True)
    assert "Blind Alley: easy" in answer and "of 30** trial fights" in answer
    assert "Blind Alley" not in team["Heron"].reads()
    refusal = await team["Heron"].do("fight start", encounter="Blind Alley", rate=True)
    assert "Only this campaign's GM" in refusal
    await stage.gm.press("Start an encounter")
    assert "Against the team" in await stage.gm.fill(encounter=["Blind Alley"])


async def test_an_end_of_turn_takes_one_request_at_the_table_and_one_for_the_gm(stage):
    team = await tough_team(stage, "topsecret")
    await stage.gm.do("fight start", encounter="Checkpoint")
    team["Kestrel"].pings()
    before = len(stage.env.http_requests)
    await end_turn(stage, team)
    made = [(r.method, r.path.split("/")[1:3]) for r in stage.env.http_requests[before:]]
    limited = sorted((how, int(to)) for how, (kind, to) in made if kind == "channels")
    table, gms = stage.table.id, stage.gm_channel.id
    assert limited == sorted([("POST", table), ("PATCH", gms)])
    assert "The fight goes on below" in team["Kestrel"].reads(stage.table)
    assert "Turn ended for Heron" in team["Heron"].reads()
    assert "Turn ended" not in team["Kestrel"].reads()
    (ping,) = team["Kestrel"].pings()
    assert text_of(ping).startswith("Your turn, Kestrel") and "[End turn]" in text_of(ping)


async def test_one_post_calls_all_who_share_a_turn(stage):
    team = await stage.campaign("topsecret", "Heron", "Kestrel", "Owl")
    for player in team:
        await player.press("The Ghost")
        player.pings()
    await stage.gm.do("fight start", encounter="Checkpoint")
    (call,) = {message.id for player in team for message in player.pings()}
    assert call == tracker(team[0]).id
    assert all(f"<@{player.id}>" in tracker(player).content for player in team)

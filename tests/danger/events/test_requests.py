"""What an event costs in requests that Discord limits. An interaction's answer is free."""

import pytest

from tests.danger.playing import card, cards, mission


def limited(stage, since):
    requests = stage.env.http_requests[since:]
    return [each.method for each in requests if each.path.startswith("/channels/")]


@pytest.mark.parametrize(("keep", "die", "most"), [(True, 2, 1), (True, 6, 2), (False, 2, 3)])
async def test_an_event_that_two_players_pass(stage, keep, die, most):
    heron, *others = await mission(stage, "Heron", "Kestrel", "Owl")
    await stage.gm.do("danger pass")
    await stage.wait(minutes=1)
    for player in others:
        player.pings()
    stage.load_dice(die)
    since = len(stage.env.http_requests)
    await heron.do("danger event", score="style", text="I bow.", keep=keep)
    if not keep:
        await heron.press("Keep the dice", cards(stage)[-1])
    assert [len(each.pings()) > 0 for each in others] == [True, True]
    for player in others:
        await player.press("Pass", cards(stage)[-1])
    await stage.wait(seconds=stage.LAST_COPIES)
    assert "Heron's event stands" in card(stage)
    assert 0 < len(limited(stage, since)) <= most

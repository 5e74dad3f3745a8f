"""That the benchmarks still measure something, and what they rest on. Nothing here is timed."""

import asyncio
from types import SimpleNamespace

import pytest
from yarl import URL

from benchmarks import answers
from bot.post.pacing import Pacer
from tests.loss import bare, evening


async def test_the_stopwatch_hears_a_command_and_a_press_answered(monkeypatch, tmp_path):
    monkeypatch.setattr(answers, "ROUNDS", 1)
    monkeypatch.setattr(answers, "SAMPLES", 2)
    assert [lap.seconds > 0 for lap in await answers.measure(tmp_path)] == [True] * 3


async def test_each_move_of_a_short_evening_takes_at_least_its_trips(host):
    found = await evening.measure(host, ["crosses"], tables=1, seconds=40, seed="1")
    assert found["crosses"]
    for ours, theirs, _ in found["crosses"]:
        assert ours >= 2 * bare.ONE_WAY and theirs >= 4 * bare.ONE_WAY


@pytest.mark.parametrize(
    ("headers", "path", "waits"),
    [
        ({}, "/api/channels/1/messages", 0),
        ({"X-RateLimit-Global": "true"}, "/api/interactions/1/token/callback", 0),
        ({"X-RateLimit-Global": "true"}, "/api/channels/1/messages", 2),
    ],
)
async def test_posts_are_paced_after_a_refusal_for_the_whole_bot(monkeypatch, headers, path, waits):
    pacer, slept = Pacer(), []

    async def sleep(seconds):
        slept.append(seconds)

    (start,), (end,) = pacer.on_request_start, pacer.on_request_end
    with monkeypatch.context() as patch:
        patch.setattr(asyncio, "sleep", sleep)
        patch.setattr(asyncio.get_running_loop(), "time", lambda: sum(slept))
        await end(None, None, SimpleNamespace(response=SimpleNamespace(headers=headers)))
        for _ in range(101):
            await start(None, None, SimpleNamespace(url=URL(path)))
    assert sum(slept) == pytest.approx(1.03 * waits)

import asyncio
import threading

import pytest

from config.server import request_queue, turns
from config.server.ranks import Rank
from config.server.request_queue import RequestQueue
from webapi.http.lanes import Lane
from webapi.problems import Unavailable

pytestmark = pytest.mark.django_db


class Scene:
    """A queue with one thread, whose jobs can be held up."""

    def __init__(self, spare_threads=0, threads=1):
        self.queue = RequestQueue(threads=threads, spare_threads=spare_threads)
        self.ran, self.release = [], threading.Event()

    def send(self, name, *, held=False, **options):
        def work():
            self.ran.append(name)
            assert not held or self.release.wait(30)
            return name

        return asyncio.ensure_future(self.queue.run(work, **options))

    async def hold(self, name="held", **options):
        job = self.send(name, held=True, **options)
        async with asyncio.timeout(30):
            while name not in self.ran:
                await asyncio.sleep(0.001)
        return job

    async def order_of(self, *jobs):
        """Of those that were sent behind a held one."""
        await asyncio.sleep(0)  # They are all in the queue now.
        return (await self.finish(*jobs))[1:-1]

    async def finish(self, *jobs):
        self.release.set()
        await asyncio.gather(*jobs, return_exceptions=True)
        await self.send("last")
        return self.ran


def on_a_loop(test):
    return lambda monkeypatch: asyncio.run(test(monkeypatch))


@on_a_loop
async def test_past_its_depth_it_refuses_and_one_lane_cannot_fill_it(monkeypatch):
    monkeypatch.setattr(request_queue, "MAX_DEPTH", 3)
    monkeypatch.setattr(request_queue, "MAX_LANE_DEPTH", 2)
    scene, lane = Scene(), Lane("a", "Full.")
    jobs = [scene.send(n, held=True, lane=lane if n < 3 else None) for n in range(5)]
    for refused, why in ((2, "Full"), (4, "overloaded")):
        with pytest.raises(Unavailable, match=why):
            await jobs[refused]
    assert await scene.finish(*jobs) == [0, 3, 1, "last"]


@on_a_loop
async def test_what_waits_too_long_is_refused_and_never_runs(monkeypatch):
    monkeypatch.setattr(request_queue, "LONGEST_WAIT", 0.5)
    scene, lane = Scene(), Lane("a", "Busy.", seconds=0)
    running = scene.send("running", held=True, lane=lane)
    for options, why in (({"lane": lane}, "Busy"), ({}, "overloaded")):
        with pytest.raises(Unavailable, match=why):
            await scene.send("late", **options)
    assert await scene.finish(running) == ["running", "last"]
    assert running.result() == "running"


@on_a_loop
async def test_a_lane_takes_one_thread_and_spare_ones_are_bounded(monkeypatch):
    scene = Scene(spare_threads=2)
    jobs = [scene.send(key, held=True, lane=Lane(key, "")) for key in "aabb"]
    assert await scene.send("stranger") == "stranger"
    jobs += [scene.send(key, held=True) for key in "cd"]
    await asyncio.sleep(5 * request_queue.CHECK_SECONDS)
    assert scene.ran == ["a", "b", "stranger", "c"]
    assert len(await scene.finish(*jobs)) == 8


@on_a_loop
async def test_a_failure_reaches_its_request_and_frees_its_lane(monkeypatch):
    scene, lane = Scene(), Lane("a", "")
    with pytest.raises(ZeroDivisionError):
        await scene.queue.run(lambda: 1 / 0, lane=lane)
    assert await scene.send("next", lane=lane) == "next"


@on_a_loop
async def test_changes_go_before_reads_and_watchers_last(monkeypatch):
    scene = Scene()
    await scene.hold()
    jobs = [scene.send((rank, n), rank=rank) for n in range(2) for rank in reversed(Rank)]
    assert await scene.order_of(*jobs) == [(rank, n) for rank in Rank for n in range(2)]


@on_a_loop
async def test_no_rank_starves(monkeypatch):
    monkeypatch.setattr(turns, "MOST_PASSED_OVER", 3)
    scene = Scene()
    await scene.hold()
    sent = {Rank.WATCHING: "ww", Rank.ORDINARY: "oo", Rank.CHANGE: "c" * 8}
    jobs = [scene.send(name, rank=rank) for rank, names in sent.items() for name in names]
    assert "".join(await scene.order_of(*jobs)) == "cccowcccowcc"


@on_a_loop
async def test_a_change_hurries_what_is_ahead_of_it_in_its_lane(monkeypatch):
    scene, lane = Scene(), Lane("a", "")
    await scene.hold()
    jobs = [
        scene.send("read"),
        scene.send("ahead", lane=lane),
        scene.send("move", lane=lane, rank=Rank.CHANGE),
    ]
    assert (await scene.order_of(*jobs))[0] == "ahead"
    assert sorted(scene.ran) == ["ahead", "held", "last", "move", "read"]


@on_a_loop
async def test_watchers_take_one_thread_and_none_of_the_others_room(monkeypatch):
    monkeypatch.setattr(request_queue, "MAX_DEPTH", 2)
    scene = Scene(threads=2, spare_threads=2)
    await scene.hold(rank=Rank.WATCHING)
    waiting = scene.send("waiting", rank=Rank.WATCHING)
    with pytest.raises(Unavailable, match="overloaded"):
        await scene.send("one too many", rank=Rank.WATCHING)
    await scene.send("move", rank=Rank.CHANGE)
    await scene.send("read")
    assert await scene.order_of(waiting) == ["move", "read", "waiting"]


@on_a_loop
async def test_a_watcher_waits_for_a_running_move_unless_that_is_stuck(monkeypatch):
    monkeypatch.setattr(turns, "QUICK_SECONDS", 3600)
    scene = Scene(threads=2)
    move = await scene.hold(rank=Rank.CHANGE)
    watcher = scene.send("watcher", rank=Rank.WATCHING)
    await scene.send("read")
    await scene.send("another")
    assert "watcher" not in scene.ran
    monkeypatch.setattr(turns, "QUICK_SECONDS", 0)
    assert await watcher == "watcher"
    await scene.finish(move)

"""Watchers' hints, tick by tick, on a loop whose time the test moves."""

import asyncio
import json
from types import SimpleNamespace
from uuid import uuid4

import pytest

from config.server import spreading
from config.server.spreading import HINTS_A_TICK, TICKS_WHILE_BACKED_UP, Spreader


class Scene:
    def __init__(self):
        self.is_backed_up, self._due, self._told = False, [], []
        self.spreader = Spreader(is_backed_up=lambda: self.is_backed_up)

    def call_later(self, seconds, callback):
        assert seconds == spreading.TICK_SECONDS
        self._due.append(callback)

    def crowd(self, size):
        match = uuid4()
        return match, [Watcher(match, self._told) for _ in range(size)]

    def tick(self, times=1):
        """Give who was told, and of which version, since the last call."""
        for _ in range(times):
            due, self._due = self._due, []
            for callback in due:
                callback()
        told, self._told[:] = list(self._told), []
        return told


class Watcher:
    def __init__(self, match, told):
        self.subscription, self._told = SimpleNamespace(watch=match), told

    def send(self, frame, *, about):
        self._told.append((self, json.loads(frame.partition(b"data:")[2])["version"]))


@pytest.fixture
def scene(monkeypatch):
    scene = Scene()
    monkeypatch.setattr(asyncio, "get_running_loop", lambda: scene)
    return scene


def test_a_few_are_told_in_each_tick_and_a_newer_move_takes_nobodys_place(scene):
    match, crowd = scene.crowd(3 * HINTS_A_TICK)
    first, rest = crowd[:HINTS_A_TICK], crowd[HINTS_A_TICK:]
    scene.spreader.owe(crowd, match=match, version=1)
    assert scene.tick(0) == [(each, 1) for each in first]
    scene.spreader.owe(crowd, match=match, version=3)
    scene.spreader.owe(crowd, match=match, version=2)  # Hints can arrive out of order.
    assert scene.tick(2) == [(each, 3) for each in rest]
    assert scene.tick(5) == [(each, 3) for each in first]
    scene.spreader.owe(first, match=match, version=4)
    assert scene.tick(0) == [(each, 4) for each in first]


def test_a_crowd_does_not_delay_the_watcher_of_another_match(scene):
    (popular, crowd), (quiet, [parent]) = scene.crowd(1000), scene.crowd(1)
    scene.spreader.owe(crowd, match=popular, version=1)
    scene.spreader.owe([parent], match=quiet, version=7)
    assert (parent, 7) in scene.tick()


def test_hints_slow_down_but_do_not_stop_while_fetches_are_backed_up(scene):
    match, crowd = scene.crowd(1000)
    scene.is_backed_up = True
    scene.spreader.owe(crowd, match=match, version=1)
    assert len(scene.tick(2 * TICKS_WHILE_BACKED_UP)) == 2 * HINTS_A_TICK
    scene.is_backed_up = False
    assert len(scene.tick(2)) == 2 * HINTS_A_TICK


def test_a_stream_that_has_ended_is_owed_nothing(scene):
    (match, [gone, staying]), (other, [alone]) = scene.crowd(2), scene.crowd(1)
    busy, first = scene.crowd(1)
    scene.spreader.owe(first, match=busy, version=1)  # The others must wait for the next tick.
    scene.tick(0)
    scene.spreader.owe([gone, staying], match=match, version=1)
    scene.spreader.owe([alone], match=other, version=1)
    scene.spreader.drop(gone)
    scene.spreader.drop(alone)
    assert scene.tick(3) == [(staying, 1)]

import re
import traceback

import pytest
from django.core.management import call_command
from django.db import connections

from games.matches import commit
from games.matches.locking import lock
from games.models import Match, Seat
from store.batching import Link
from tests.support.api import DAY, start

pytestmark = pytest.mark.django_db


@pytest.fixture
def changes(now):
    seen = []
    commit.reactions().append(seen.append)
    yield seen
    commit.reactions.cache_clear()


def story(change):
    asked = [seat.number for seat in change.asked]
    return len(change.moves), asked, change.started, change.ended, set(map(str, change.people))


def test_a_change_says_what_happened_and_to_whom(changes, ada, ben, cleo):
    match = ada.create(seat_count=3, invite=["ben", "cleo"])
    cleo.do("decline", match).ok(204)
    ben.do("join", match).ok()
    ada.do("start", match).ok()
    ada.move(match, "borrow")
    ada.do("resign", match).ok()
    two, three = {ada.id, ben.id}, {ada.id, ben.id, cleo.id}
    assert list(map(story, changes)) == [
        (0, [], False, False, three),
        (0, [], False, False, three),
        (0, [], False, False, two),
        (1, [0], True, False, two),
        (1, [1], False, False, two),
        (1, [], False, True, two),
    ]


def test_a_lobby_ends_once_however_it_ends(changes, wait, ada):
    ada.do("leave", ada.create()).ok(204)
    ada.create()
    wait(15 * DAY)
    assert [change.ended for change in changes] == [False, True, False, True]
    assert not Match.objects.filter(ended_at=None).exists()


def test_a_refusal_a_retry_and_a_look_change_nothing(changes, ada, ben):
    match = start(ada, ben)
    ada.send(match, action := match["legal_actions"][-1]).ok(201)
    changes.clear()
    ada.send(match, action).ok(200)
    ada.do("start", match).ok()
    ada.do("leave", match).refused(409, "match_not_open")
    call_command("verify_log")
    assert changes == []


@pytest.mark.parametrize(
    ("model", "column", "is_seen"),
    [(Match, "max_timeouts", True), (Match, "clock_failures", False), (Seat, "timeouts", True)],
)
def test_any_column_is_saved_unasked(ada, ben, model, column, is_seen):
    start(ada, ben)
    before = Match.objects.get()
    with lock(before.id) as locked:
        setattr(row := locked.match if model is Match else locked.match.roster[1], column, 7)
    assert getattr(model.objects.get(id=row.id), column) == 7
    assert Match.objects.get().revision == before.revision + is_seen


@pytest.mark.parametrize("status", ["active", "finished"])
def test_a_repair_mends_the_start_and_the_end_and_announces_neither(changes, ada, ben, status):
    match = start(ada, ben)
    Match.objects.update(snapshot={}, status=status, started_at=None, ended_at=match["created_at"])
    call_command("verify_log", repair=True)
    assert (ada.see(match), changes[-1].started, changes[-1].ended) == (match, False, False)


def test_json_that_is_edited_in_place_is_saved(ada, ben):
    with lock(start(ada, ben)["id"]) as locked:
        locked.match.roster[1].orders["defend"] = "lowest"
    assert Seat.objects.get(number=1).orders["defend"] == "lowest"


@pytest.mark.slow
def test_nothing_else_writes_to_a_match(monkeypatch):
    """The demo plays matches into every state, through every subject."""
    writers, by_store, write = set(), set(), Link.write

    def note(sql):
        tables = "match|seat|move|invitation|journalentry"
        if found := re.match(rf'(?:INSERT INTO|UPDATE|DELETE FROM) "games_({tables})"', sql):
            frames = traceback.walk_stack(None)
            writers.add((found[1], any(f.f_code is commit.commit.__code__ for f, _ in frames)))

    def watch(execute, sql, *rest):
        if sql not in by_store:  # Those are sent later than they are written.
            note(sql)
        return execute(sql, *rest)

    def watch_store(link, sql, values):
        by_store.add(sql)
        note(sql)
        write(link, sql, values)

    monkeypatch.setattr(Link, "write", watch_store)
    with connections["default"].execute_wrapper(watch):
        call_command("seed_demo")
    assert writers == {(t, True) for t in ("match", "seat", "move", "invitation", "journalentry")}

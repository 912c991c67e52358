"""The plain SQL agrees with the models, on either database and by either way of sending it."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, connections
from django.utils import timezone

from accounts.models import Device, User
from accounts.notifications.models import Notice
from games.models import Match, Move, Seat
from tests.support.api import start
from webapi import batching, rows, sql

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["prepared", "unprepared", "watched"])
def match(request, settings, monkeypatch, ada, ben):
    settings.TURNPOST_PREPARED_STATEMENTS = request.param == "prepared"
    monkeypatch.setattr(connections["default"], "force_debug_cursor", request.param == "watched")
    connection.close()
    ada.put("/me/push", {"provider": "fcm", "token": "phone"}).ok(204)
    ada.prefer(time_zone="Asia/Tokyo", digest_at="08:00").ok()
    match = start(ada, ben)
    ada.move(match, "borrow")
    ben.put("/me/vacation", {"until": (timezone.now() + timedelta(days=1)).isoformat()}).ok()
    return Match.objects.get()


def columns(row, *without):
    fields = (field for field in row._meta.concrete_fields if field.name not in without)
    values = {field.name: getattr(row, field.attname) for field in fields}
    return {name: bytes(v) if isinstance(v, memoryview) else v for name, v in values.items()}


def test_it_reads_what_the_orm_reads(match):
    assert [columns(row) for row in sql.Select(Match, by="id")(match.id)] == [columns(match)]
    for model, by, value in ((Seat, "match", match.id), (Device, "push_address", "phone")):
        found = sql.Select(model, by=by, join="user")(value)
        assert len(found) == model.objects.filter(**{by: value}).count() > 0
        for row in found:
            own = model.objects.get(id=row.id)
            assert (columns(row), columns(row.user)) == (columns(own), columns(own.user))


def test_a_column_that_is_left_out_is_fetched_when_asked_for(match):
    only = {Seat: ("id", "user"), User: ("id", "username")}
    [seat] = sql.Select(Seat, by="id", join="user", only=only)(match.roster[1].id)
    assert "orders" in seat.get_deferred_fields()
    assert columns(seat) == columns(match.roster[1])
    assert "password" in seat.user.get_deferred_fields()
    assert columns(seat.user) == columns(match.roster[1].user)


def test_a_new_row_is_what_its_model_would_make(match):
    given = {"user": match.host, "kind": "nudge", "match": match.id}
    first, second = rows.new(Notice, **given), rows.new(Notice, **given)
    assert columns(first, "public_id") == columns(Notice(**given), "public_id")
    assert first.user is match.host
    assert first.public_id != second.public_id
    assert rows.new(Match, rematch=None).rematch_id is None
    with pytest.raises(TypeError, match="knid"):
        rows.new(Notice, knid="nudge")


def test_the_orm_reads_what_it_writes(match):
    text = 'Zoë\'s "100%s" \\ $1 🐒'
    move, notice, seat = match.moves.last(), Notice.objects.last(), match.roster[1]
    move.number, move.action, notice.text, notice.key = 99, {"type": text}, text, "key"
    seat.time_left, seat.orders = timedelta(days=3, microseconds=7), {text: None}
    match.snapshot, match.status, match.ended_at = None, Match.Status.ABORTED, timezone.now()
    with batching.batch():
        sql.insert([move])
        sql.insert([notice])
        assert Move.objects.filter(number=99).exists()
        sql.insert(match.roster, or_update=("time_left", "orders"))
        sql.update(match, ("snapshot", "status", "ended_at"))
    assert columns(Notice.objects.get(key="key"), "id") == columns(notice, "id")
    for row in (move, seat, match):
        assert columns(type(row).objects.get(pk=row.pk)) == columns(row)


def test_any_json_value_is_stored_as_it_is(match):
    for value in ("12", "text", 12, True, [], {"a": [None]}, None):
        match.snapshot = value
        sql.update(match, ("snapshot",))
        assert Match.objects.get().snapshot == sql.Select(Match, by="id")(match.id)[0].snapshot
        assert Match.objects.get().snapshot == value


def test_a_batch_that_fails_stores_nothing_and_leaves_the_connection_sound(match):
    def write():
        with batching.batch():
            sql.update(match, ("join_code",))
            sql.insert([match.moves.last()])

    before, match.join_code = match.join_code, "CHANGED"
    with pytest.raises(IntegrityError):
        write()
    assert sql.Select(Match, by="id")(match.id)[0].join_code == before


@pytest.mark.needs("postgres")
def test_a_migration_under_a_running_server_costs_one_retry(ada):
    ada.get("/me").ok()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_device ALTER COLUMN name TYPE varchar(61)")
    ada.get("/me").refused(503, "unavailable")
    connection.close_if_unusable_or_obsolete()  # A server does this after each request.
    ada.get("/me").ok()

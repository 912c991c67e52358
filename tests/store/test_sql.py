"""The plain SQL agrees with the models, on either database and whether or not it is prepared."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, connection
from django.db.models import BigIntegerField, Count
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

import store
from accounts.models import Device
from accounts.notifications.models import Notice
from games.models import Match, Move, Seat
from tests.support.api import start

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(params=["prepared", "unprepared"])
def match(request, monkeypatch, ada, ben):
    prepare = request.param == "prepared"
    monkeypatch.setitem(connection.settings_dict, "PREPARED_STATEMENTS", prepare)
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


def select(rows, by, value):
    parameter = store.Parameter("value", rows.model, by)
    return store.Select(rows.filter(**{by: parameter}))(value=value)


def test_it_gives_annotations_and_outer_joins_and_takes_several_values(match):
    rows = Match.objects.select_related("rematch").annotate(seated=Count("seats"))
    rows = rows.filter(
        version__gte=store.Parameter("version", Match, "version"),
        status="active",
        id=store.Parameter("id", Match),
    )
    find = store.Select(rows)
    [found] = find(id=match.id, version=match.version)
    assert (columns(found), found.seated, found.rematch) == (columns(match), 2, None)
    assert find(id=match.id, version=match.version + 1) == []


def test_a_number_need_not_be_as_wide_as_what_it_meets(match):
    wide = Coalesce(Cast("version", BigIntegerField()), 0)
    find = store.Select(Match.objects.annotate(wide=wide).filter(version__gte=0))
    assert [found.wide for found in find()] == [match.version]


def test_it_reads_what_the_orm_reads(match):
    assert [columns(row) for row in select(Match.objects, "id", match.id)] == [columns(match)]
    for model, by, value in ((Seat, "match", match.id), (Device, "push_address", "phone")):
        found = select(model.objects.select_related("user"), by, value)
        assert len(found) == model.objects.filter(**{by: value}).count() > 0
        for row in found:
            own = model.objects.get(id=row.id)
            assert (columns(row), columns(row.user)) == (columns(own), columns(own.user))


def test_a_column_that_is_left_out_is_fetched_when_asked_for(match):
    seats = Seat.objects.select_related("user").only("user__username")
    [seat] = select(seats, "id", match.roster[1].id)
    assert "orders" in seat.get_deferred_fields()
    assert columns(seat) == columns(match.roster[1])
    assert "password" in seat.user.get_deferred_fields()
    assert columns(seat.user) == columns(match.roster[1].user)


def test_a_new_row_is_what_its_model_would_make(match):
    given = {"user": match.host, "kind": "nudge", "match": match.id}
    first, second = store.new(Notice, **given), store.new(Notice, **given)
    assert columns(first, "public_id") == columns(Notice(**given), "public_id")
    assert first.user is match.host
    assert first.public_id != second.public_id
    assert store.new(Match, rematch=None).rematch_id is None
    with pytest.raises(TypeError, match="knid"):
        store.new(Notice, knid="nudge")


def test_the_orm_reads_what_it_writes(match):
    text = 'Zoë\'s "100%s" \\ $1 🐒'
    move, notice, seat = match.moves.last(), Notice.objects.last(), match.roster[1]
    move.number, move.action, notice.message, notice.key = 99, {"type": text}, text, "key"
    seat.time_left, seat.orders = timedelta(days=3, microseconds=7), {text: None}
    match.snapshot, match.status, match.ended_at = None, Match.Status.ABORTED, timezone.now()
    with store.batch():
        store.insert([move])
        store.insert([notice])
        assert Move.objects.filter(number=99).exists()
        store.update(seat, ("time_left", "orders"))
        store.update(match, ("snapshot", "status", "ended_at"))
    assert columns(Notice.objects.get(key="key"), "id") == columns(notice, "id")
    for row in (move, seat, match):
        assert columns(type(row).objects.get(pk=row.pk)) == columns(row)


def test_any_json_value_is_stored_as_it_is(match):
    for value in ("12", "text", 12, True, [], {"a": [None]}, None):
        match.snapshot = value
        store.update(match, ("snapshot",))
        assert Match.objects.get().snapshot == select(Match.objects, "id", match.id)[0].snapshot
        assert Match.objects.get().snapshot == value


def test_a_batch_that_fails_stores_nothing_and_leaves_the_connection_sound(match):
    def write():
        with store.batch():
            store.update(match, ("join_code",))
            store.insert([match.moves.last()])

    before, match.join_code = match.join_code, "CHANGED"
    with pytest.raises(IntegrityError):
        write()
    assert select(Match.objects, "id", match.id)[0].join_code == before


@pytest.mark.needs("postgres")
def test_a_migration_under_a_running_server_costs_one_retry(ada):
    ada.get("/me").ok()
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE accounts_device ALTER COLUMN name TYPE varchar(61)")
    ada.get("/me").refused(503, "unavailable")
    connection.close_if_unusable_or_obsolete()  # A server does this after each request.
    ada.get("/me").ok()

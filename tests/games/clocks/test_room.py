"""A database with no room holds the clocks. `test_held_clocks.py` fills a real disk."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils import timezone

from games.clocks import outages, room
from games.models import Match
from tests.support.api import deadline, start

STRICT = {"turn_seconds": 60, "on_timeout": "forfeit"}

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.needs("postgres")]


@contextmanager
def moves_fail_with(code):
    """As under a quota: one table cannot grow, while files and the heartbeat can be written."""
    with connection.cursor() as cursor:
        cursor.execute(
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql"
            f" AS $$BEGIN RAISE {code}; END$$;"
            "CREATE TRIGGER refuse BEFORE INSERT ON games_move EXECUTE FUNCTION refuse()"
        )
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("DROP FUNCTION refuse CASCADE")


def try_to_move(player, match):
    return player.send(match, match["legal_actions"][0])


def test_a_move_that_finds_no_room_holds_the_clocks(run, boss, ada, ben):
    match = start(ada, ben, clock=STRICT)
    run(50)
    with moves_fail_with("disk_full"):
        try_to_move(ada, match).refused(503, "unavailable")
        run(30)
        try_to_move(ada, match).refused(503, "unavailable")
    assert "Every clock is held. The database has run out of room." in boss.read("")
    run(65)
    assert deadline(ada, match) == "2027-01-01T09:32:30Z"
    run(10)
    assert ada.see(match)["status"] == "finished"


@pytest.mark.parametrize("code", ["lock_not_available", "program_limit_exceeded", "data_corrupted"])
def test_an_error_that_a_player_could_repeat_holds_nothing(run, ada, ben, code):
    match = start(ada, ben, clock=STRICT)
    with moves_fail_with(code):
        assert try_to_move(ada, match).status >= 500
    assert not outages.is_ongoing(timezone.now())


def test_a_timeout_that_finds_no_room_is_not_blamed_on_its_match(run, ada, ben):
    start(ada, ben, clock=STRICT)
    run(55)
    with moves_fail_with("disk_full"):
        run(10)
    assert outages.is_ongoing(timezone.now())
    assert Match.objects.get().clock_failures == 0


def test_the_proof_writes_a_file_on_postgresql_and_changes_no_setting():
    said = []
    with connection.cursor() as cursor:
        cursor.execute("SET log_temp_files = 0; SET client_min_messages = log")
        connection.connection.add_notice_handler(lambda each: said.append(each.message_primary))
        room.prove()
        cursor.execute("SHOW work_mem")
        assert cursor.fetchone() == ("4MB",)
    connection.close()
    assert max(int(line.rpartition("size ")[2]) for line in said) >= room.KILOBYTES * 1024


def test_forbidding_temporary_files_holds_nothing(run):
    with connection.cursor() as cursor:
        cursor.execute("SET temp_file_limit = 0")
    try:
        room.prove()
    finally:
        connection.close()
    assert not outages.is_ongoing(timezone.now())


def test_monitors_see_the_hold_while_the_database_is_read_only(run, now, settings, client):
    settings.TURNPOST_METRICS_TOKEN = "t"
    with connection.cursor() as cursor:
        cursor.execute("SET default_transaction_read_only = on")
    try:
        now.shift(20)
        assert client.get("/readyz").status_code == 503
        metrics = client.get("/metrics", headers={"Authorization": "Bearer t"}).text
    finally:
        connection.close()
    assert "\nturnpost_clocks_held 1.0\n" in metrics

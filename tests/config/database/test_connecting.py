import pytest

from harness.processes import free_port
from harness.servers import Postgres


def ask(db, sql):
    with db.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchone()[0]


@pytest.mark.needs("postgres")
def test_it_connects_by_a_socket_and_past_hosts_that_are_down_or_read_only(postgres, database):
    with Postgres("unix_socket_directories=.", "default_transaction_read_only=on") as standby:
        folder = f"{standby.folder}/data".replace("/", "%2F")
        db = database(f"postgres://turnpost@{folder}:{standby.port}/postgres")
        assert ask(db, "SELECT inet_server_port()") is None
        hosts = ",".join(f"127.0.0.1:{port}" for port in (free_port(), standby.port, postgres.port))
        db = database(f"postgres://turnpost@{hosts}/postgres?target_session_attrs=read-write")
        assert ask(db, "SELECT inet_server_port()") == postgres.port


@pytest.mark.needs("postgres")
@pytest.mark.parametrize(
    ("seconds", "query", "expected"),
    [
        (0.25, "", "250ms 4MB"),
        (2, "?options=-c%20work_mem%3D7MB", "2s 7MB"),
        (2, "?options=-c%20lock_timeout%3D7s", "7s 4MB"),
        (0, "?options=-c%20work_mem%3D7MB", "0 7MB"),
    ],
)
def test_the_urls_options_add_to_the_lock_timeout(postgres, database, seconds, query, expected):
    db = database(postgres.url + query, lock_timeout=seconds)
    assert f"{ask(db, 'SHOW lock_timeout')} {ask(db, 'SHOW work_mem')}" == expected

import environ
import pytest

from config.env.database import url_parts


@pytest.mark.parametrize(
    ("hosts", "host", "port"),
    [
        ("a:5432,b:5433", "a,b", "5432,5433"),
        ("a:5433,b", "a,b", "5433,"),
        ("a,b:6432", "a,b", "6432"),
        ("a,b,c", "a,b,c", ""),
        ("[::1]:5432,[::2]:5433", "::1,::2", "5432,5433"),
        ("%2Fvar%2Frun%2FPostgres", "/var/run/Postgres", ""),
        ("%2ftmp:5433,b:5432", "/tmp,b", "5433,5432"),
    ],
)
def test_several_hosts_or_a_socket(hosts, host, port):
    config = url_parts(f"PostgreSQL://ada:p@s,s%2F@{hosts}/games?conn_max_age=5&sslmode=require")
    assert (config["HOST"], config["PORT"]) == (host, port)
    assert (config["USER"], config["PASSWORD"], config["NAME"]) == ("ada", "p@s,s/", "games")
    assert (config["CONN_MAX_AGE"], config["OPTIONS"]) == (5, {"sslmode": "require"})


@pytest.mark.parametrize(
    "rest",
    [
        "ada:p@ss,word@db:5433/games",
        "ada:12#34@db/games",
        "ada:100%@db/games#note",
        "ada@[fe80::1%eth0]:5433/games",
        "ada@//var/run/postgresql/games",
        "/games?host=/tmp,/var/tmp&application_name=a@b,c",
        "db/my+games?conn_max_age=0&atomic_requests=True&isolation_level=2",
    ],
)
def test_what_libpq_would_read_otherwise_is_read_by_django_environ(rest):
    assert url_parts(f"POSTGRES://{rest}") == environ.Env.db_url_config(f"postgres://{rest}")


@pytest.mark.parametrize(
    "rest",
    ["a:1,b:hunter2/db", "a:1,b:65536/db", "%hunter2/db", "%ff/db", "ada:hunter2,x/y@a/db", "a,b"],
)
def test_a_bad_list_is_refused_and_not_quoted(rest):
    with pytest.raises(ValueError, match="expected") as refusal:
        url_parts(f"postgres://{rest}")
    assert "hunter2" not in str(refusal.value)

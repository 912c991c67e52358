"""REDIS_URL means the same to Celery and to the rate limits' counters."""

import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
import redis
from celery import Celery
from kombu.exceptions import OperationalError

from config.env import broker
from config.env.environment import Environment
from harness.processes import Process, free_port, wait_until
from harness.programs import environment, find
from webapi.limits import counters

PASSWORD = "hunter2;/?@ %41"


class TlsRedis(Process):
    """Its certificate is self-signed, and names localhost but not 127.0.0.1."""

    def __init__(self, folder):
        self.certificate, self.key = folder / "certificate.pem", folder / "key.pem"
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        names = ["-addext", "subjectAltName=DNS:localhost"]
        files = ["-out", self.certificate, "-keyout", self.key]
        subprocess.run(
            ["openssl", *request.split(), *names, *files], check=True, capture_output=True
        )
        port = free_port()
        command = [find("redis-server"), "--bind", "127.0.0.1", "--port", 0, "--save", ""]
        command += ["--tls-port", port, "--tls-auth-clients", "no", "--requirepass", PASSWORD]
        command += ["--tls-cert-file", self.certificate, "--tls-key-file", self.key]
        super().__init__(command, port=port)

    def url(self, host, query):
        query = query.format(ca=self.certificate, key=self.key)
        return f"rediss://:{quote(PASSWORD, safe='')}@{host}:{self.port}/1?{query}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with TlsRedis(tmp_path_factory.mktemp("tls")) as server:
        yield server


@pytest.fixture
def admin(server):
    with redis.Redis(
        "127.0.0.1", server.port, 1, PASSWORD, ssl=True, ssl_cert_reqs="none"
    ) as client:
        client.flushall()
        client.config_resetstat()
        yield client


@pytest.fixture
def configure(monkeypatch, settings):
    """Points the counters at a URL, and gives a Celery app with that URL's settings."""

    def configure(url):
        monkeypatch.setenv("REDIS_URL", url)
        values = broker.settings(Environment(Path("/nonexistent")))
        settings.REDIS_URL = values["REDIS_URL"]
        app = Celery(set_as_current=False)
        app.config_from_object(values, namespace="CELERY")
        return app

    return configure


def send(app):
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)
        app.send_task("task", connection=connection)


def commands_received(admin):
    """But for the admin's own. Redis counts a command that it refuses, too."""
    return set(admin.info("commandstats")) - {"cmdstat_config|resetstat", "cmdstat_config"}


@pytest.mark.needs("redis-server", "openssl")
@pytest.mark.parametrize(
    ("host", "query", "cause"),
    [
        ("127.0.0.1", "", "self.signed"),
        ("localhost", "socket_timeout=5", "self.signed"),
        ("localhost", "ssl_cert_reqs=", "self.signed"),
        ("localhost", "ssl_cert_reqs=CERT_REQUIRED", "self.signed"),
        ("localhost", "ssl_cert_reqs=optional", "self.signed"),
        ("localhost", "ssl_check_hostname=false", "self.signed"),
        ("127.0.0.1", "ssl_ca_certs={ca}", "mismatch"),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_cert_reqs=Required", "mismatch"),
    ],
)
def test_a_wrong_certificate_never_gets_the_password(
    server, admin, configure, caplog, host, query, cause
):
    app = configure(server.url(host, query))
    with pytest.raises(OperationalError, match=cause):
        send(app)
    counters.increment("calls", lifetime=60)
    assert "certificate verify failed" in caplog.text
    assert commands_received(admin) == set()


@pytest.mark.needs("redis-server", "openssl")
@pytest.mark.parametrize(
    ("host", "query"),
    [
        ("127.0.0.1", "ssl_cert_reqs=none"),
        ("127.0.0.1", "ssl_cert_reqs=CERT_NONE"),
        ("127.0.0.1", "SSL_Cert_Reqs=%20cert_none%20"),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_check_hostname=no"),
        ("127.0.0.1", "ssl_ca_certs={ca}&ssl_check_hostname=off"),
        ("localhost", "ssl_ca_certs={ca}"),
        ("localhost", "ssl_ca_certs={ca}&ssl_cert_reqs=CERT_REQUIRED&ssl_min_version=771"),
        ("localhost", "ssl_ca_certs={ca}&ssl_certfile={ca}&ssl_keyfile={key}"),
        ("localhost", "ssl_ca_certs={ca}&socket_timeout=5&socket_connect_timeout=2.5"),
        ("localhost", "ssl_ca_certs={ca}&socket_keepalive=true&retry_on_timeout=true&db=1"),
        ("localhost", "ssl_ca_certs={ca}&health_check_interval=0&max_connections=1&protocol=2"),
        ("localhost", "ssl_ca_certs={ca}&client_name=turnpost&decode_responses=True"),
    ],
)
def test_celery_and_the_counters_both_connect(server, admin, configure, host, query):
    send(configure(server.url(host, query)))
    counters.increment("calls", lifetime=60)
    assert (admin.llen("celery"), admin.get("calls")) == (1, b"1")


@pytest.mark.needs("redis-server", "openssl")
@pytest.mark.slow
def test_beat_and_a_worker_say_what_is_wrong_with_a_certificate(server, admin, folder):
    options = {"cwd": folder, "env": environment(REDIS_URL=server.url("127.0.0.1", ""))}
    with (
        Process(["celery", "-A", "config", "worker", "--concurrency", 1], **options) as worker,
        Process(["celery", "-A", "config", "beat"], **options) as beat,
    ):
        for process in (worker, beat):
            wait_until(lambda process=process: "certificate verify failed" in process.output)
            assert "hunter2" not in process.output
            process.kill()
    assert commands_received(admin) == set()


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("redis://", ("localhost", 6379, None, None, "0")),
        ("REDIS://ada:a;b%40@[::1]:7000/2/", ("::1", 7000, "ada", "a;b@", "2")),
        ("redis://cache?db=3&username=ada&password=%20x", ("cache", 6379, "ada", " x", "3")),
    ],
)
def test_celery_reads_the_address_as_redis_py_does(configure, url, address):
    it = configure(url).connection_for_write()
    assert (it.hostname, it.port, it.userid, it.password, it.virtual_host) == address


def test_a_timeout_in_the_url_reaches_celery(configure):
    connection = configure("redis://cache?socket_timeout=5").connection_for_write()
    assert connection.transport_options["socket_timeout"] == 5


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:12?hunter2=x@cache", "not supported"),
        ("redis://cache?retry=3", "not supported"),
        ("redis://cache?db=-1", "db"),
        ("redis://cache?db=1&db=2", "two values for db"),
        ("redis://cache?socket_keepalive=flase", "on or off for socket_keepalive"),
        ("redis://cache?port=x", "port"),
        ("redis://cache?protocol=4", "protocol"),
        ("redis://cache?max_connections=-1", "max_connections"),
        ("redis://cache?socket_timeout=soon", "socket_timeout"),
        ("redis://cache?socket_timeout=0", "socket_timeout"),
        ("redis://cache?socket_connect_timeout=nan", "socket_connect_timeout"),
        ("redis://cache?ssl_cert_reqs=none", "rediss://"),
        ("rediss://cache?ssl_cert_reqs=maybe", "ssl_cert_reqs"),
        ("rediss://cache?ssl_ca_certs=/nonexistent", "ssl_ca_certs"),
        ("rediss://cache?ssl_ca_data=x", "ssl_ca_data"),
        ("rediss://cache?ssl_certfile=/dev/null&ssl_password=hunter2", "ssl_certfile"),
        ("rediss://cache?ssl_keyfile=/dev/null", "ssl_keyfile"),
        ("rediss://cache?ssl_ciphers=x", "ssl_ciphers"),
        ("rediss://cache?ssl_min_version=12", "ssl_min_version"),
    ],
)
def test_a_bad_option_is_refused_in_one_line(configure, url, cause):
    with pytest.raises(SystemExit, match=f"^Bad REDIS_URL: .*{cause}.*$") as refusal:
        configure(url)
    assert "hunter2" not in str(refusal.value)

"""A folder that stands for an empty Debian machine, on which to follow a page's commands.

Paths move into the folder, and ports to free ones. The shell can find only the programs that are
named here, so a new command on the page fails until somebody has made it safe to run.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psycopg

from harness.processes import Process, free_port
from harness.programs import ROOT, environment, find
from tests.support.tls_proxies import Authority, Caddy

REAL = ("amtool", "cat", "cp", "createdb", "createuser", "curl", "envsubst", "jq", "openssl", "sed")
STAND_INS = {
    "apt-get": 'echo "$@" >> "$MACHINE/apt-get.log"',
    "install": 'exec /usr/bin/install $(echo "$@" | sed -E "s/--(owner|group) \\w+//g")',
    "pip": "",
    # The virtualenv of the tests. `check_install.py` installs a real one.
    "python3": '/bin/mkdir -p "$3/bin" && /bin/ln -s "$VENV/turnpost" "$MACHINE/bin/pip" "$3/bin"',
    "runuser": 'export PGUSER=$2; shift 3; exec "$@"',
    "systemctl": 'echo "$@" >> "$MACHINE/systemctl.log"',
    "useradd": "",
}
DEBIANS_FOLDERS = (
    *("etc/caddy", "etc/default", "etc/prometheus", "etc/systemd/system"),
    *("usr/local/bin", "var/lib/prometheus/node-exporter"),
)


class Machine:
    def __init__(self, root, postgres, running):
        self.root, self.running, self.services, self.timers = root, running, {}, []
        self.authority, self.https_port = Authority(root), free_port()
        self.ports = {usual: free_port() for usual in (8000, 9090, 9093, 9100)}
        self.changes = {
            r"(?<![\w/])/(etc|opt|var|usr/local)/": rf"{root}/\1/",
            "%2Fvar%2Frun%2Fpostgresql": f"127.0.0.1:{postgres.port}",
            rf"\b({'|'.join(map(str, self.ports))})\b": lambda port: str(self.ports[int(port[0])]),
            # Prometheus and Alertmanager, in a hurry.
            r"\b((?:scrape|evaluation|group)_interval|group_wait): \w+": r"\1: 2s",
            r"\bfor: \w+": "for: 0s",
        }
        self.variables = environment(
            CURL_CA_BUNDLE=self.authority.file,
            MACHINE=root,
            PATH=f"{root}/usr/local/bin:{root}/bin",
            PGHOST="127.0.0.1",
            PGPORT=postgres.port,
            SSL_CERT_FILE=self.authority.file,
            VENV=Path(sys.executable).parent,
            no_proxy="*",
        )
        self._make_files()
        _make_like_debians(postgres)

    def _make_files(self):
        for folder in ("bin", *DEBIANS_FOLDERS):
            (self.root / folder).mkdir(parents=True)
        for name in (*REAL, "pg_dump"):
            (self.root / "bin" / name).symlink_to(find(name))
        for name, script in STAND_INS.items():
            (self.root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.root / "bin" / name).chmod(0o755)
        for file in shutil.copytree(ROOT / "deploy", self.root / "source/deploy").rglob("*"):
            if file.is_file():
                file.write_text(self.moved(file.read_text()))

    def moved(self, text):
        for pattern, replacement in self.changes.items():
            text = re.sub(pattern, replacement, text)
        return text

    def shell(self, script):
        """Run commands and keep their variables. Then do what they asked of systemd."""
        asked, kept = self.root / "systemctl.log", self.root / "variables"
        asked.write_text("")
        script = f"{self.moved(script)}\n/usr/bin/env --null > {kept}"
        command = ["/bin/bash", "-aeuo", "pipefail", "-c", script]
        output = _run(command, cwd=self.root / "source", env=self.variables)
        self.variables = dict(pair.split("=", 1) for pair in kept.read_text().split("\0")[:-1])
        for line in asked.read_text().splitlines():
            for unit in re.fullmatch(r"(?:enable --now|restart|start) (.+)", line)[1].split():
                self.start(unit)
        return output

    def start(self, unit):
        if unit.endswith(".timer"):
            assert (self.root / "etc/systemd/system" / unit).exists()
            self.timers.append(unit)
        elif unit.startswith("turnpost-"):
            self._start_ours(unit)
        elif unit == "caddy":
            caddyfile = self.root / "etc/caddy/Caddyfile"
            self._keep(unit, Caddy(self.root, self.authority, caddyfile, port=self.https_port))
        else:
            self._start_prometheus(unit)

    def _keep(self, unit, process):
        self.services[unit] = self.running.enter_context(process)

    def _start_ours(self, unit):
        units = self.root / "etc/systemd/system"
        files = [units / f"{unit}.service", *units.glob("turnpost-.service.d/*.conf")]
        text = "".join(file.read_text() for file in files)
        variables = dict(re.findall(r"(?m)^Environment=(\w+)=(.*)", text))
        text = re.sub(r"\$\{(\w+)\}", lambda name: variables[name[1]], text)
        commands = [*map(shlex.split, re.findall(r"(?m)^ExecStart(?:Post)?=[-+]*(.*)", text))]
        options = {
            "cwd": re.search(r"(?m)^WorkingDirectory=(.*)", text)[1],
            "env": self.variables | variables,
        }
        if "Type=oneshot" in text:
            for command in commands:
                _run(command, **options)
        else:
            self._keep(unit, Process(*commands, port=self.ports[8000], **options))

    def _start_prometheus(self, unit):
        """As Debian's unit does, with the paths that Debian compiles in."""
        paths = {
            "prometheus": "--config.file=/etc/prometheus/prometheus.yml "
            "--storage.tsdb.path=/var/lib/prometheus/metrics2",
            "prometheus-alertmanager": "--config.file=/etc/prometheus/alertmanager.yml "
            "--storage.path=/var/lib/prometheus/alertmanager",
            "prometheus-node-exporter": "--collector.disable-defaults --collector.filesystem "
            "--collector.textfile --collector.textfile.directory=/var/lib/prometheus/node-exporter",
        }[unit]
        given = re.fullmatch(r'ARGS="(.*)"\n', (self.root / "etc/default" / unit).read_text())[1]
        port = int(re.search(r"--web.listen-address=127.0.0.1:(\d+)", given)[1])
        command = [find(unit), *given.split(), *self.moved(paths).split()]
        self._keep(unit, Process(command, port=port, env=self.variables))


def _make_like_debians(postgres):
    """There the superuser is `postgres`, and there is no `turnpost` yet."""
    with psycopg.connect(postgres.url) as connection:
        connection.execute("CREATE ROLE postgres SUPERUSER LOGIN")
    with psycopg.connect(postgres.url, user="postgres") as connection:
        connection.execute("ALTER ROLE turnpost RENAME TO harness")
    postgres.url = postgres.url.replace("turnpost@", "postgres@")


def _run(command, **options):
    result = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600, **options
    )
    assert result.returncode == 0, f"{command}\n{result.stdout}{result.stderr}"
    return result.stdout

"""The proxies of `deploy/`, changed only as far as it takes to keep them on loopback."""

import re
import resource
import shutil
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx2
import trustme

from harness.nginx import TEMPORARY
from harness.processes import Process, free_port
from harness.programs import ROOT, environment, find

DEBIANS_NGINX = Path("/etc/nginx")


class Authority:
    """Signs for `localhost`. Only what is given its `file` or its `context` trusts it."""

    def __init__(self, folder):
        authority = trustme.CA()
        self.file, self.key = folder / "authority.pem", folder / "authority.key"
        authority.cert_pem.write_to_path(self.file)
        authority.private_key_pem.write_to_path(self.key)
        self.leaf = authority.issue_cert("localhost")
        self.context = ssl.create_default_context(cafile=self.file)

    def client(self, url, *, address="127.0.0.1"):
        transport = httpx2.HTTPTransport(verify=self.context, local_address=address)
        return httpx2.Client(base_url=url, transport=transport, timeout=60, trust_env=False)


class Caddy(Process):
    """It asks no outside authority, installs no root certificate, and has no admin endpoint."""

    def __init__(self, folder, authority, caddyfile, *, port, **variables):
        self.authority, self.plain_port = authority, free_port()
        self.url = f"https://localhost:{port}"
        options = f"""{{
            admin off
            local_certs
            skip_install_trust
            default_bind 127.0.0.1
            http_port {self.plain_port}
            https_port {port}
            storage file_system {folder}/caddy
            pki {{
                ca local {{
                    root {{
                        cert {authority.file}
                        key {authority.key}
                    }}
                }}
            }}"""
        text, count = re.subn(r"(?m)^\{$", options, caddyfile.read_text())
        assert count == 1, "Without those options, Caddy would reach beyond this machine."
        (folder / "Caddyfile").write_text(text)
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder)
        command = ["caddy", "run", "--config", "Caddyfile"]
        super().__init__(command, port=port, cwd=folder, env=environment(**homes, **variables))

    def is_ready(self):
        """It listens before it has a certificate."""
        with suppress(httpx2.TransportError), self.authority.client(self.url) as client:
            return bool(client.get("/healthz"))
        return False


def install_nginx_site(folder, domain="localhost"):
    """Run `deploy/nginx/install` on a copy of Debian's own nginx.conf."""
    if not (folder / "nginx.conf").exists():
        shutil.copy(DEBIANS_NGINX / "nginx.conf", folder)
        for name in ("sites-available", "sites-enabled"):
            (folder / name).mkdir()
    command = [ROOT / "deploy/nginx/install", domain, folder]
    return subprocess.run(command, capture_output=True, text=True)


class NginxSite(Process):
    """Runs what was installed in a folder, with one worker and systemd's limit on open files."""

    def __init__(self, folder, authority, *, upstream_port):
        port, self.plain_port, self.folder = free_port(), free_port(), folder
        self.url = f"https://localhost:{port}"
        authority.leaf.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
        authority.leaf.private_key_pem.write_to_path(folder / "privkey.pem")
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        changes = {
            r"/etc/nginx/(?!mime)|/etc/letsencrypt/live/localhost/": f"{folder}/",
            r"/var/log/nginx/|/run/": f"{folder}/",
            r"listen \[::\].*": "",
            r"listen 443\b": f"listen 127.0.0.1:{port}",
            r"listen 80\b": f"listen 127.0.0.1:{self.plain_port}",
            r"127.0.0.1:8000\b": f"127.0.0.1:{upstream_port}",
            r"worker_processes auto": "worker_processes 1",
            r"(?<=worker_rlimit_nofile )\d+": lambda found: str(min(int(found[0]), most_files)),
            r"(?m)^http \{": "http {" + "".join(f"{n}_temp_path {n};" for n in TEMPORARY),
        }
        for file in (folder / "nginx.conf", folder / "sites-available/turnpost"):
            text = file.read_text()
            for pattern, replacement in changes.items():
                text = re.sub(pattern, replacement, text)
            file.write_text(text)
        self.nginx = [find("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        super().__init__(["prlimit", "--nofile=1024:", *self.nginx, "-g", "daemon off;"], port=port)

    @property
    def output(self):
        return super().output + "".join(log.read_text() for log in self.folder.glob("*.log"))

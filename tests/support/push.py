"""Stand-ins for FCM and APNs. They check what the providers' rules ask, and can answer errors."""

import json
import socketserver
import threading
import time
from functools import cache
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

import h2.config
import h2.connection
import h2.events
import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from harness.processes import free_port

ADDRESSES = {
    "fcm": {"provider": "fcm", "token": "phone:1"},
    "apns": {"provider": "apns", "token": "ab" * 32},
}


@cache
def _rsa_key():
    return rsa.generate_private_key(65537, 2048)


def _pem(key):
    forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return key.private_bytes(*forms, serialization.NoEncryption()).decode()


def _check_for_iphone(headers, aps, kind):
    assert len(headers["apns-collapse-id"].encode()) <= 64
    assert int(headers["apns-expiration"]) <= time.time() + 30 * 86400
    assert aps.keys() == {"badge"} if kind == "badge" else aps["sound"]
    assert isinstance(aps["badge"], int)


def _check_for_android(android, kind):
    assert 0 <= int(android["ttl"].removesuffix("s")) <= 28 * 86400
    assert android["priority"] in ("high", "normal")
    assert android["priority"] == "high" or kind not in ("your_turn", "reminder"), "Doze holds it"
    assert android["notification"]["channel_id"]
    assert android["notification"].get("notification_count", 1) == 1, "launchers add these up"


class StandIn(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True
    request_queue_size = 128

    def __init__(self, handler, key):
        super().__init__(("127.0.0.1", free_port()), handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.public_key = key.public_key()
        self.pem = _pem(key)
        self.pushes, self.tokens, self.errors = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Fcm(StandIn):
    def __init__(self):
        super().__init__(_FcmHandler, _rsa_key())

    def variables(self, folder):
        account = {"project_id": "games", "client_email": "us@example.com", "private_key": self.pem}
        (folder / "fcm.json").write_text(json.dumps(account | {"token_uri": f"{self.url}/token"}))
        return {"TURNPOST_FCM_CREDENTIALS": folder / "fcm.json", "TURNPOST_FCM_URL": self.url}

    def answer(self, path, headers, body):
        if path == "/token":
            form = parse_qs(body.decode())
            assert form["grant_type"] == ["urn:ietf:params:oauth:grant-type:jwt-bearer"]
            expected = {"audience": f"{self.url}/token", "issuer": "us@example.com"}
            claims = jwt.decode(form["assertion"][0], self.public_key, ["RS256"], **expected)
            assert claims["scope"].endswith("/firebase.messaging")
            self.tokens.append(time.time())
            return 200, {"access_token": str(len(self.tokens) - 1), "expires_in": 3600}, {}

        assert path == "/v1/projects/games/messages:send"
        assert time.time() - self.tokens[int(headers["Authorization"].split("Bearer ")[1])] < 3600
        message = json.loads(body)["message"]
        shown, kind = message.get("notification"), message["data"]["kind"]
        assert len(json.dumps([shown, message["data"]], ensure_ascii=False).encode()) <= 4096
        assert ("token" in message) != ("fid" in message)
        if kind == "badge":
            assert (shown, message["android"].get("notification")) == (None, None), "It would show"
            assert message["apns"]["headers"]["apns-priority"] == "5"
        else:
            _check_for_android(message["android"], kind)
        _check_for_iphone(message["apns"]["headers"], message["apns"]["payload"]["aps"], kind)
        for key, value in message["data"].items():
            assert isinstance(value, str)
            assert not key.startswith(("from", "gcm", "google"))
        if self.errors:
            status, code, extra = self.errors.pop(0)
            return status, {"error": {"code": status, "details": [{"errorCode": code}]}}, extra
        self.pushes.append(message)
        return 200, {}, {}


class _FcmHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, answer, headers = self.server.answer(self.path, self.headers, body)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


class Apns(StandIn):
    def __init__(self):
        super().__init__(_ApnsHandler, ec.generate_private_key(ec.SECP256R1()))
        self.connections = 0
        self.keys = {"production": ("KEY", self.public_key), "sandbox": ("KEY", self.public_key)}
        self.issued, self.expired = {}, set()
        self.lost = {}
        """By a connection's number, what the next request finds: "closed" or "silent"."""

    def variables(self, folder):
        (folder / "apns.p8").write_text(self.pem)
        values = {
            "KEY": folder / "apns.p8",
            "KEY_ID": "KEY",
            "TEAM_ID": "TEAM",
            "TOPIC": "org.example",
        }
        values |= {"URL": self.url, "SANDBOX_URL": self.url.replace("127.0.0.1", "localhost")}
        return {f"TURNPOST_APNS_{name}": value for name, value in values.items()}

    def sandbox_variables(self, folder):
        """Limits the first key to production, and makes another for the sandbox."""
        key, path = ec.generate_private_key(ec.SECP256R1()), folder / "sandbox.p8"
        path.write_text(_pem(key))
        self.keys["sandbox"] = "SANDBOX", key.public_key()
        return {"TURNPOST_APNS_SANDBOX_KEY": path, "TURNPOST_APNS_SANDBOX_KEY_ID": "SANDBOX"}

    def answer(self, headers, body):
        token = headers["authorization"].removeprefix("bearer ")
        key_id, key = self.keys["sandbox" if "localhost" in headers[":authority"] else "production"]
        if jwt.get_unverified_header(token)["kid"] != key_id:
            return 403, {"reason": "BadEnvironmentKeyInToken"}
        issued = jwt.decode(token, key, ["ES256"], issuer="TEAM")["iat"]
        assert time.time() - issued < 3600
        if token not in self.tokens:
            last, last_issued = self.issued.get(key_id, (None, 0))
            assert last in self.expired or issued - last_issued >= 1200
            self.issued[key_id] = token, issued
            self.tokens.append(token)
        if token in self.expired:
            return 403, {"reason": "ExpiredProviderToken"}
        assert (headers["apns-topic"], headers["apns-push-type"]) == ("org.example", "alert")
        assert len(body) <= 4096
        _check_for_iphone(headers, json.loads(body)["aps"], json.loads(body)["kind"])
        if self.errors:
            status, reason, extra = self.errors.pop(0)
            if reason == "ExpiredProviderToken":
                self.expired.add(token)
            return status, {"reason": reason, **extra}
        self.pushes.append(headers | json.loads(body))
        return 200, {}


class _ApnsHandler(socketserver.BaseRequestHandler):
    def handle(self):
        number = self.server.connections = self.server.connections + 1
        link = h2.connection.H2Connection(h2.config.H2Configuration(False, header_encoding="utf-8"))
        link.initiate_connection()
        requests = {}
        while data := self.request.recv(65536):
            if self.server.lost.get(number) == "closed":
                return
            if self.server.lost.get(number) == "silent":
                continue
            for event in link.receive_data(data):
                if isinstance(event, h2.events.RequestReceived):
                    requests[event.stream_id] = [dict(event.headers), b""]
                elif isinstance(event, h2.events.DataReceived):
                    requests[event.stream_id][1] += event.data
                    link.acknowledge_received_data(len(event.data), event.stream_id)
                elif isinstance(event, h2.events.StreamEnded):
                    status, answer = self.server.answer(*requests.pop(event.stream_id))
                    link.send_headers(event.stream_id, [(":status", str(status))])
                    link.send_data(event.stream_id, json.dumps(answer).encode(), end_stream=True)
            self.request.sendall(link.data_to_send())

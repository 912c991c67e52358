"""Stand-ins for FCM and APNs. They check signatures, headers and sizes, and can answer errors."""

import json
import socketserver
import threading
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

import h2.config
import h2.connection
import h2.events
import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa

from harness.processes import free_port


class StandIn(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True

    def __init__(self, handler, key):
        super().__init__(("127.0.0.1", free_port()), handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.public_key = key.public_key()
        forms = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        self.pem = key.private_bytes(*forms, serialization.NoEncryption()).decode()
        self.pushes, self.tokens, self.errors = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Fcm(StandIn):
    def __init__(self):
        super().__init__(_FcmHandler, rsa.generate_private_key(65537, 2048))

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
        assert (
            len(json.dumps([message["notification"], message["data"]], ensure_ascii=False).encode())
            <= 4096
        )
        assert ("token" in message) != ("fid" in message)
        assert 0 <= int(message["android"]["ttl"].removesuffix("s")) <= 28 * 86400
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

    def answer(self, headers, body):
        token = headers["authorization"].removeprefix("bearer ")
        issued = jwt.decode(token, self.public_key, ["ES256"], issuer="TEAM")["iat"]
        assert jwt.get_unverified_header(token)["kid"] == "KEY"
        assert time.time() - issued < 3600
        if issued not in self.tokens:
            assert all(issued - earlier >= 1200 for earlier in self.tokens)
            self.tokens.append(issued)
        assert (headers["apns-topic"], headers["apns-push-type"]) == ("org.example", "alert")
        assert len(body) <= 4096
        assert len(headers["apns-collapse-id"].encode()) <= 64
        assert int(headers["apns-expiration"]) <= time.time() + 30 * 86400
        if self.errors:
            status, reason, extra = self.errors.pop(0)
            return status, {"reason": reason, **extra}
        self.pushes.append(headers | json.loads(body))
        return 200, {}


class _ApnsHandler(socketserver.BaseRequestHandler):
    def handle(self):
        self.server.connections += 1
        link = h2.connection.H2Connection(h2.config.H2Configuration(False, header_encoding="utf-8"))
        link.initiate_connection()
        while data := self.request.recv(65536):
            for event in link.receive_data(data):
                if isinstance(event, h2.events.RequestReceived):
                    headers, body = dict(event.headers), b""
                elif isinstance(event, h2.events.DataReceived):
                    body += event.data
                elif isinstance(event, h2.events.StreamEnded):
                    status, answer = self.server.answer(headers, body)
                    link.send_headers(event.stream_id, [(":status", str(status))])
                    link.send_data(event.stream_id, json.dumps(answer).encode(), end_stream=True)
            self.request.sendall(link.data_to_send())

"""Somebody else's server, which takes POSTs."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness.processes import free_port


class Receiver(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", free_port()), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.status, self.awake = [], 200, threading.Event()
        self.headers, self.clients = {}, set()
        self.awake.set()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.awake.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.server.clients.add(self.client_address)
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((body, dict(self.headers)))
        self.server.awake.wait()
        self.send_response(self.server.status)
        for header in (
            {"Location": "/elsewhere", "Content-Length": 0} | self.server.headers
        ).items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *arguments):
        pass

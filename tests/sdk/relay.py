"""A proxy on loopback, for subclasses to make trouble with."""

import socket
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from harness.processes import free_port

PASSED_BACK = ("content-type", "etag", "retry-after", "x-request-id")


class Relay(ThreadingHTTPServer):
    """A context manager."""

    request_queue_size = 64

    def __init__(self, server, handler):
        super().__init__(("127.0.0.1", free_port()), handler)
        self.url, self.target = f"http://127.0.0.1:{self.server_port}", server

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02]).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class RelayHandler(BaseHTTPRequestHandler):
    """Calls a subclass's `respond(route, body)`. To give no answer is to drop the connection."""

    def receive(self):
        route = f"{self.command} {self.path.removeprefix('/api/v1').partition('?')[0]}"
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError, HTTPException):
            self.respond(route, body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = receive

    @contextmanager
    def forwarding(self, body):
        """Gives the real server's response."""
        with closing(HTTPConnection("127.0.0.1", self.server.target.port)) as connection:
            replaced = ("accept-encoding", "content-length")
            headers = {k: v for k, v in self.headers.items() if k.lower() not in replaced}
            connection.request(self.command, self.path, body or None, headers)
            self.upstream = connection.sock
            yield connection.getresponse()

    def pass_back(self, response, rewrite=bytes):
        headers = {k: v for k, v in response.getheaders() if k.lower() in PASSED_BACK}
        if response.headers.get_content_type() == "text/event-stream":
            threading.Thread(target=self.hang_up_too, daemon=True).start()
            self.answer(response.status, headers)
            while data := response.read1():
                self.wfile.write(data)
        else:
            data = response.read()
            data = data and rewrite(data)
            self.answer(response.status, headers | {"Content-Length": len(data)}, data)

    def wait_for_hang_up(self):
        with suppress(OSError):
            self.connection.recv(1)

    def hang_up_too(self):
        """As a real proxy does. Otherwise the server would count the stream as open."""
        self.wait_for_hang_up()
        with suppress(OSError):
            self.upstream.shutdown(socket.SHUT_RDWR)

    def answer(self, status, headers, body=b""):
        self.send_response_only(status)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass

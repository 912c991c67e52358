import asyncio
import json
from types import SimpleNamespace

import pytest
from django.http import JsonResponse

from config.server import gateway


def echo(request):
    return JsonResponse({"forwarded": request.headers.get("X-Forwarded-For")})


class StalledUpload:
    async def __call__(self):
        await asyncio.Event().wait()

    client_disconnect = __call__

    def response_bytes(self, status, headers, body):
        self.answer = status, json.loads(body)


def call(*headers):
    scope = SimpleNamespace(method="POST", scheme="http", path="/", query_string="")
    scope.client = scope.server = "127.0.0.1:1"
    scope.headers, protocol = SimpleNamespace(items=lambda: headers), StalledUpload()
    application = gateway.Gateway(SimpleNamespace(get_response=echo), threads=1, connections=10)
    asyncio.run(application(scope, protocol))
    return protocol.answer


def test_half_a_body_never_reaches_django(monkeypatch):
    monkeypatch.setattr(gateway, "UPLOAD_SECONDS", 0.01)
    status, problem = call(("content-length", "100"))
    assert (status, problem["code"]) == (408, "request_timeout")


@pytest.mark.django_db
def test_an_underscore_cannot_forge_a_proxys_header():
    headers = [("x-forwarded-for", "a"), ("x-forwarded-for", "b"), ("x_forwarded_for", "c")]
    assert call(*headers) == (200, {"forwarded": "a,b"})

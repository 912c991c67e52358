import asyncio
import json

import pytest
from django.http import JsonResponse

from config import gateway

SCOPE = {
    "method": "POST",
    "scheme": "http",
    "path": "/",
    "query_string": b"",
    "client": ("127.0.0.1", 1),
    "server": ("127.0.0.1", 2),
    "headers": [],
}


def echo(environ, start_response):
    start_response("200 OK", [])
    return JsonResponse({"forwarded": environ.get("HTTP_X_FORWARDED_FOR")})


def call(messages, **scope):
    sent = []

    async def receive():
        return messages.pop(0) if messages else await asyncio.Event().wait()

    async def send(message):
        sent.append(message)

    asyncio.run(gateway.Gateway(echo)(SCOPE | scope, receive, send))
    return sent[0]["status"], json.loads(sent[1]["body"])


@pytest.mark.parametrize("ending", [[], [{"type": "http.disconnect"}]], ids=["stalled", "cut off"])
def test_half_a_body_never_reaches_django(monkeypatch, ending):
    monkeypatch.setattr(gateway, "UPLOAD_SECONDS", 0.01)
    status, problem = call([{"type": "http.request", "body": b"{}", "more_body": True}, *ending])
    assert (status, problem["code"]) == (408, "request_timeout")


@pytest.mark.django_db
def test_an_underscore_cannot_forge_a_proxys_header():
    headers = [(b"x-forwarded-for", b"a"), (b"x-forwarded-for", b"b"), (b"x_forwarded_for", b"c")]
    assert call([{"type": "http.request", "body": b""}], headers=headers) == (
        200,
        {"forwarded": "a,b"},
    )

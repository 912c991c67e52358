import time
from functools import cache

from django.test import Client

from tests.support.threads import together
from webapi.routing import document


def test_first_requests_that_come_together_make_the_document_once(monkeypatch):
    made = []

    def make():
        made.append(True)
        time.sleep(0.1)  # For the others to arrive.
        return {"openapi": "3.1.0"}

    monkeypatch.setattr(document, "_document", cache(make))
    answers = together(*[lambda: Client().get("/api/v1/schema").json()] * 4)
    assert (answers, len(made)) == ([{"openapi": "3.1.0"}] * 4, 1)

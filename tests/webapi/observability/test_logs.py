import json
import logging

import pytest
from django.test import Client

from accounts.sign_in import addresses
from games.matches.reading import showing
from webapi.observability.logs import JsonFormatter

pytestmark = pytest.mark.django_db


@pytest.fixture
def lines(caplog):
    caplog.set_level(logging.INFO, "turnpost.requests")
    caplog.handler.setFormatter(JsonFormatter())
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


def fail(*arguments, **more):
    raise ValueError("a hidden card")


def test_an_error_returns_the_id_that_finds_it_in_the_log(ada, lines, monkeypatch):
    monkeypatch.setattr(showing, "list_matches", fail)
    answer = ada.get("/matches")
    assert answer.json["request_id"] == answer.headers["X-Request-ID"]
    error, request = (each for each in lines() if each["request_id"] == answer.json["request_id"])
    assert (error["error"], error["frames"][-1].split()[-1]) == ("ValueError", "fail")
    assert (request["route"], request["status"]) == ("/api/v1/matches", 500)
    assert "hidden card" not in str(lines())
    assert ada.token not in str(lines())


def test_a_token_in_a_path_stays_out_of_the_log(lines, monkeypatch):
    monkeypatch.setattr("accounts.sign_in.pages.VerifyEmail.question", fail)
    monkeypatch.setattr(addresses, "verify", fail)
    Client(raise_request_exception=False).get("/account/verify/secret-token?and=secret")
    assert [line["route"] for line in lines()] == ["/account/verify/<token>"] * 2
    assert "secret" not in str([{**line, "frames": []} for line in lines()])


def test_a_proxys_request_id_is_kept_if_it_is_plain(anyone):
    for given, kept in (("edge-0123456789", True), ("<script>alert</script>", False)):
        answer = anyone.get("/me", headers={"X-Request-ID": given})
        assert (answer.json["request_id"] == given) == kept

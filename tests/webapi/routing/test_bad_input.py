import json

import pytest
from django.db import OperationalError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.matches.reading import showing
from tests.support.api import MANIACS, document, start
from tests.support.studio import Studio
from webapi.routing import fields

pytestmark = pytest.mark.django_db

BAD_BODIES = [
    (b"{", 400, "malformed", "not JSON"),
    (b"  ", 400, "malformed", "not JSON"),
    (b'{"a": NaN}', 400, "malformed", "NaN"),
    (b'{"a": 1, "a": 2}', 400, "malformed", "twice"),
    (b'{"a": ' + b"9" * 5000 + b"}", 400, "malformed", "digits"),
    (b'{"a": "\xff"}', 400, "malformed", "UTF-8"),
    ("{}".encode("utf-16"), 400, "malformed", "UTF-8"),
    (b"[" * 17 + b"]" * 17, 400, "malformed", "deep"),
    (b'{"a":' * 5000 + b"1" + b"}" * 5000, 400, "malformed", "deep"),
    (b"[" * 60000, 400, "malformed", "deep"),
    (rb'{"a": ["\u0000"]}', 400, "invalid", "a.0: Text cannot hold a NUL"),
    (rb'{"\ud800": "\u0000"}', 400, "invalid", "surrogate"),
    (b"[]", 400, "invalid", "object"),
    (b"null", 400, "invalid", "object"),
    (b'{"surprise": 1}', 400, "invalid", "surprise: Unknown field"),
    (b" " * 65535 + b"{}", 413, "too_large", "65536"),
]

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=5,
)


def test_every_write_refuses_every_bad_body_and_changes_nothing(ada, ben):
    match, child = start(ada, ben), ada.add_child("Mia")
    for path, operations in document()["paths"].items():
        caller = Studio() if "/server/" in path else ada
        for method in operations.keys() - {"get"}:
            for raw, status, code, cause in BAD_BODIES:
                answer = caller.call(
                    method.upper(),
                    path.format(
                        id=match["id"],
                        game=MANIACS,
                        provider="apple",
                        player=child.id,
                        code="AAAA-AAAA",
                        key="k",
                        external_id=7,
                        **dict.fromkeys(("friend", "device", "club", "clubmate", "league"), ben.id),
                    ),
                    raw=raw,
                )
                assert cause in answer.refused(status, code)["detail"], (path, raw[:30])
    assert ada.see(match) == match


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), value=json_values)
def test_no_value_in_any_field_gives_a_500(ada, ben, data, value):
    match = start(ada, ben)
    account = {"username": "eve", "password": "plum-kettle-42"}
    new_match = {"game": MANIACS, "seat_count": 2, "seating": "joined"}
    requests = [
        ("POST", "/auth/register", account | {"email": None}),
        ("POST", "/auth/login", account),
        ("PATCH", "/me", {"username": "ada", "email": None}),
        (
            "POST",
            "/matches",
            new_match | {"options": {"turns_each": 5}, "clock": {"max_timeouts": 1}},
        ),
        ("POST", "/matches/join", {"code": ""}),
        ("PUT", "/me/vacation", {"until": ""}),
        ("PUT", "/me/push", {"provider": "fcm", "token": "t"}),
        ("PUT", f"/me/orders/{MANIACS}", {"defend_animals": {"lion": "ask"}}),
        (
            "PATCH",
            "/me/preferences",
            {"time_zone": "UTC", "channels": {"nudge": []}, "digest_at": None},
        ),
        (
            "POST",
            f"/matches/{match['id']}/moves",
            {"version": 1, "action": match["legal_actions"][-1]},
        ),
    ]
    method, route, body = requests[data.draw(st.integers(0, len(requests) - 1))]
    places = [(body, name) for name in body]
    places += [(inner, name) for inner in body.values() if type(inner) is dict for name in inner]
    holder, name = places[data.draw(st.integers(0, len(places) - 1))]
    holder[name] = value
    assert ada.call(method, route, body).status < 500


def test_a_chunked_body_that_no_server_has_joined_is_refused(ada):
    ada.post("/matches", headers={"Transfer-Encoding": "chunked"}).refused(411, "length_required")


def test_an_empty_body_is_named(ada):
    assert "empty" in ada.post("/matches").refused(400, "malformed")["detail"]


def test_a_body_at_the_limit_or_with_a_byte_order_mark_is_read(ada):
    body = json.dumps({"game": MANIACS, "seat_count": 2}).encode("utf-8-sig").ljust(65536)
    ada.post("/matches", raw=body, headers={"Content-Type": "Application/JSON; charset=UTF-8"}).ok(
        201
    )


def test_a_flood_of_unknown_fields_gets_a_short_answer(ada):
    problem = ada.post("/matches", {f"f{n}": 0 for n in range(4000)}).refused(400, "invalid")
    assert len(problem["errors"]) == 20


def test_a_long_list_is_refused_before_its_items_are_read(ada, monkeypatch):
    statuses = ada.get("/matches?status=" + ",".join(["open"] * 9000))
    monkeypatch.setattr(fields.Id, "run_validation", None)
    many = {"game": MANIACS, "seat_count": 2, "invite": [0] * 20000}
    for answer, field in (
        (ada.post("/matches", many), "invite"),
        (ada.post("/me/notifications/read", {"ids": [""] * 101}), "ids"),
        (ada.prefer(channels={"nudge": [0] * 20000}), "channels.nudge"),
        (statuses, "status"),
    ):
        [error] = answer.refused(400, "invalid", field=field)["errors"]
        assert error["code"] == "max_length"
    flood = {f"kind{number}": 0 for number in range(4000)}
    ada.prefer(channels=flood).refused(400, "invalid", field="channels.kind0")


@pytest.mark.parametrize(
    "kind", ["text/plain", "application/x-www-form-urlencoded", "multipart/form-data"]
)
def test_another_media_type_is_named(ada, kind):
    ada.post("/matches", {}, headers={"Content-Type": kind}).refused(415, "unsupported_media_type")


@pytest.mark.parametrize(
    "path", ["/api/", "/api/v1", "/api/v2/games", "/api/v1/games//", "/api/v1/x/y"]
)
def test_an_unknown_route_is_a_problem(anyone, path):
    anyone.get(path).refused(404, "not_found")


def test_a_wrong_method_is_a_problem(ada):
    answer = ada.call("DELETE", "/matches")
    answer.refused(405, "method_not_allowed")
    assert "POST" in answer.headers["Allow"]
    ada.call("POST", "/api/docs").refused(405, "method_not_allowed")


def test_a_trailing_slash_and_a_browsers_accept_header_are_fine(ada):
    ada.post("/matches/", {"game": MANIACS, "seat_count": 2}, headers={"Accept": "text/html"}).ok(
        201
    )


def test_options_is_answered_and_if_match_ignored(ada):
    assert "PATCH" in ada.call("OPTIONS", "/me").headers["Allow"]
    ada.get("/me", headers={"If-Match": '"x"'}).ok()


def test_a_bad_host_is_a_problem(anyone):
    assert (
        "Host" in anyone.get("/games", headers={"Host": "a b"}).refused(400, "malformed")["detail"]
    )


@pytest.mark.parametrize(
    ("error", "status", "code"),
    [(KeyError("secret"), 500, "server_error"), (OperationalError("secret"), 503, "unavailable")],
)
def test_our_own_failure_is_a_problem_that_tells_nothing(ada, monkeypatch, error, status, code):
    def fail(**arguments):
        raise error

    monkeypatch.setattr(showing, "list_matches", fail)
    assert "secret" not in str(ada.get("/matches").refused(status, code))

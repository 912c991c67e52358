"""The limits on signing in, and the other kinds of limit beside them."""

from collections import Counter
from functools import partial

import pytest

from tests.support.api import MANIACS, PASSWORD
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def limit(now, settings):
    def limit(**numbers):
        settings.TURNPOST_LIMITS = numbers

    return limit


def behind_proxy(address, forged="192.0.2.1"):
    return {"headers": {"X-Forwarded-For": f"{forged}, {address}"}}


def test_a_class_of_thirty_signs_up_behind_one_router(anyone):
    for number in range(30):
        anyone.guest().post(
            "/auth/upgrade",
            {"username": f"pupil{number}", "password": PASSWORD, "email": "teacher@example.com"},
        ).ok()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("name", "route", "body", "passed"),
    [
        ("sign_ups", "/auth/guest", None, 201),
        ("logins", "/auth/login", {"username": "ada", "password": "guess"}, 401),
        ("resets", "/auth/forgot_password", {"email": "ada@example.com"}, 204),
        ("mails", "/auth/send_verification", None, 204),
        ("join_codes", "/matches/join", {"code": "AAAA-AAAA"}, 404),
        ("requests", "/me/notifications/read", None, 204),
        ("live_matches", "/matches", {"game": MANIACS, "seat_count": 2}, 201),
    ],
)
def test_thirty_parallel_tries_at_a_limit_of_five(now, limit, anyone, name, route, body, passed):
    ada = anyone.register("ada", verified=False)
    now.shift(3600)
    limit(**{name: 5})
    tries = [partial(ada.post, route, body, **behind_proxy(f"203.0.113.{n}")) for n in range(30)]
    refused = 409 if name == "live_matches" else 429
    assert Counter(answer.status for answer in together(*tries)) == {passed: 5, refused: 25}


def test_a_stranger_locks_out_neither_a_device_nor_another_network(settings, limit, anyone, ada):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": 1}
    limit(logins=2, logins_by_account=4)
    tries = [
        anyone.log_in("ada", "x", **behind_proxy("203.0.113.1", f"10.0.0.{n}")) for n in range(6)
    ]
    assert [answer.status for answer in tries] == [401] * 2 + [429] * 4
    anyone.log_in("ada", **behind_proxy("203.0.113.2")).ok()

    tries = [anyone.log_in("ada", "x", **behind_proxy(f"198.51.100.{n}")) for n in range(3)]
    assert [answer.status for answer in tries] == [401, 401, 429]
    change = {"password": PASSWORD, "new_password": "fig-lantern-17"}
    ada.post("/auth/change_password", change).ok(204)


def test_a_forwarded_header_that_the_server_blanked_is_refused(settings, anyone):
    settings.TURNPOST_PROXIES = 1
    anyone.post("/auth/guest", headers={"X-Forwarded-For": ""}).refused(400, "malformed")


def test_pending_invitations_have_a_quota(limit, ada, ben, cleo):
    limit(pending_invitations=1)
    match = ada.create(invite=["ben"])
    form = {"game": MANIACS, "seat_count": 2, "invite": ["cleo"]}
    ada.post("/matches", form).refused(409, "quota_exceeded")
    assert len(ada.list("/matches")) == 1
    ben.do("decline", match).ok(204)
    ada.post("/matches", form).ok(201)


def test_the_throttle_can_be_lifted(settings, limit, ada):
    limit(requests=1, live_matches=1)
    settings.TURNPOST_THROTTLE = False
    ada.create()
    ada.create()

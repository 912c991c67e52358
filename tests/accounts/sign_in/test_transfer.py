from functools import partial
from uuid import uuid4

import pytest

from tests.games.players.test_deletion import everything_stored
from tests.support.api import PASSWORD
from tests.support.threads import together

pytestmark = pytest.mark.django_db


def make(player, password=PASSWORD):
    return player.post("/auth/transfer_code", {"password": password})


def use(anyone, code):
    return anyone.post("/auth/transfer", {"code": code})


def test_a_guest_takes_their_matches_to_another_device_once(now, anyone):
    guest = anyone.guest()
    match, made = guest.create(bots=1), guest.post("/auth/transfer_code").ok(201)
    assert made["expires_at"] == "2027-01-01T09:40:00Z"
    assert made["code"].lower() not in everything_stored()
    tablet = anyone.signed_in(use(anyone, made["code"].lower().replace("-", " ")).ok())
    assert tablet.see(match)["you"] == guest.see(match)["you"] == 0
    use(anyone, made["code"]).refused(401, "wrong_credentials")


def test_a_lost_answer_is_given_again_for_the_same_code_and_key_alone(now, anyone, ada):
    def send(code, key):
        return anyone.post("/auth/transfer", {"code": code}, headers={"Idempotency-Key": str(key)})

    code, key = make(ada).ok(201)["code"], uuid4()
    assert send(code, key).ok()["token"] == send(code, key).ok()["token"]
    assert len(ada.list("/me/devices")) == 2
    send(code, uuid4()).refused(401, "wrong_credentials")
    send("AAAA-AAAA-AAAA", key).refused(401, "wrong_credentials")
    assert anyone.post("/auth/guest", headers={"Idempotency-Key": str(key)}).ok(201)["user"][
        "guest"
    ]
    now.shift(601)
    send(code, key).refused(401, "wrong_credentials")


def test_it_needs_the_password_if_there_is_one(ada):
    for password in (None, "guess"):
        make(ada, password).refused(400, "invalid", field="password")


@pytest.mark.parametrize("how", ["time", "logout", "a new code", "a new password", "deletion"])
def test_a_code_dies(now, anyone, ada, how):
    code = make(ada).ok(201)["code"]
    new = {"password": PASSWORD, "new_password": "fig-lantern-17"}
    {
        "time": partial(now.shift, 600),
        "logout": partial(ada.post, "/auth/logout"),
        "a new code": partial(make, ada),
        "a new password": partial(ada.post, "/auth/change_password", new),
        "deletion": partial(ada.delete, "/me", {"password": PASSWORD}),
    }[how]()
    use(anyone, code).refused(401, "wrong_credentials")


def test_wrong_codes_are_limited(now, anyone, ada):
    for _ in range(20):
        use(anyone, "AAAA-AAAA-AAAA").refused(401, "wrong_credentials")
    use(anyone, make(ada).ok(201)["code"]).refused(429, "throttled")


@pytest.mark.django_db(transaction=True)
def test_of_several_who_use_a_code_at_once_one_gets_in(anyone, ada):
    answers = together(*[partial(use, anyone, make(ada).ok(201)["code"])] * 4)
    assert sorted(answer.status for answer in answers) == [200, 401, 401, 401]

"""Signing in with Apple and Google, against a stand-in."""

import hashlib
import threading
from functools import partial
from types import SimpleNamespace

import jwt
import pytest

from accounts.models import AppleGrant, User
from accounts.sign_in import links, provider_keys
from config.env import sign_in
from config.env.environment import Environment
from tests.games.players.test_deletion import everything_stored
from tests.support.api import DAY, HOUR, PASSWORD, Caller
from tests.support.sign_in import Providers
from tests.support.threads import together

pytestmark = pytest.mark.django_db
both = pytest.mark.parametrize("name", ["apple", "google"])


def configured(variables, folder):
    env = Environment(folder / "none")
    env._values = {name: str(value) for name, value in variables.items()}
    return sign_in.providers(env)


@pytest.fixture
def providers(now, settings, tmp_path):
    with Providers() as stand_in:
        settings.TURNPOST_SIGN_IN = configured(stand_in.variables(tmp_path), tmp_path)
        provider_keys.at.cache_clear()
        yield stand_in


@pytest.fixture
def send(providers):
    def send(caller, name, subject="001", *, password=None, **claims):
        form = providers.form(name, subject, **claims) | {"password": password}
        return caller.post(f"/auth/{name}", form)

    return send


def test_each_is_off_until_it_is_configured(tmp_path, anyone):
    assert (configured({}, tmp_path), anyone.get("/meta").ok()["sign_in_with"]) == ({}, [])
    with pytest.raises(SystemExit, match="Bad TURNPOST_APPLE_KEY"):
        configured({"TURNPOST_APPLE_CLIENT_IDS": "com.example.games"}, tmp_path)


@both
def test_the_subject_is_the_account_and_the_address_is_not(providers, send, anyone, ada, name):
    first, again = send(anyone, name).ok(201), send(anyone, name, email="new@example.com").ok(200)
    other = send(anyone, name, "002").ok(201)
    assert first["user"] == again["user"]
    assert len({ada.id, first["user"]["id"], other["user"]["id"]}) == 3
    assert [first["user"][each] for each in ("guest", "email", "has_password")] == [
        False,
        None,
        False,
    ]
    assert (providers.fetches, anyone.get("/meta").ok()["sign_in_with"]) == (1, ["apple", "google"])
    User.objects.filter(id=first["user"]["id"]).update(is_active=False)
    assert send(anyone, name).refused(401, "wrong_credentials")["reason"] == "account_closed"


@both
@pytest.mark.parametrize(
    "wrong",
    [
        {"iss": "https://example.com"},
        {"aud": "com.example.other"},
        {"exp": 1},
        {"nonce": "another"},
        {"key": "a forger's", "key_id": "first"},
        {"key": "a forger's"},
        *({claim: None} for claim in ("iss", "aud", "exp", "sub", "nonce")),
    ],
    ids=str,
)
def test_a_token_that_is_wrong_in_any_way_is_refused(send, anyone, name, wrong):
    send(anyone, name, **wrong).refused(401, "wrong_credentials")


def test_an_unsigned_or_copied_token_is_refused(providers, send, anyone):
    form = providers.form("google")
    claims = jwt.decode(form["id_token"], options={"verify_signature": False})
    forged = [
        jwt.encode(claims, key, alg, {"kid": "first"})
        for key, alg in ((None, "none"), ("k" * 32, "HS256"))
    ]
    for change in (
        *({"id_token": token} for token in (*forged, "é.b.c")),
        {"nonce": claims["nonce"]},
    ):
        anyone.post("/auth/google", form | change).refused(401, "wrong_credentials")
    send(anyone, "google", nonce="a nonce", iss="accounts.google.com").ok(201)


def test_a_nonce_that_looks_like_a_hash_is_explained(providers, anyone):
    form = providers.form("google", nonce="aB" * 32) | {"nonce": "aB" * 32}
    problem = anyone.post("/auth/google", form).refused(401, "wrong_credentials")
    assert "Give the provider the SHA-256" in problem["detail"]
    hashed = hashlib.sha256(b"aB" * 32).hexdigest()
    anyone.post("/auth/google", providers.form("google", nonce=hashed) | {"nonce": "aB" * 32}).ok(
        201
    )


@pytest.fixture
def age_keys(monkeypatch):
    """The keys' clock moves only by this."""
    passed = []
    monkeypatch.setattr(provider_keys, "time", SimpleNamespace(monotonic=lambda: sum(passed)))
    return passed.append


@pytest.mark.parametrize(
    "body", [None, [], {"keys": []}, {"keys": [1]}, {"keys": [{"kty": "RSA"}]}], ids=str
)
@pytest.mark.parametrize("status", [200, 500])
def test_a_failed_fetch_is_no_wrong_token_and_is_not_repeated_at_once(
    age_keys, providers, send, anyone, status, body
):
    providers.errors.append((status, body))
    for left in ("10", "5"):
        answer = send(anyone, "google")
        answer.refused(503, "unavailable")
        assert (answer.headers["Retry-After"], providers.fetches) == (left, 0)
        age_keys(5)
    send(anyone, "google").ok(201)


def test_the_last_good_keys_outlast_an_outage_for_a_day(age_keys, providers, send, anyone):
    send(anyone, "google").ok(201)
    providers.errors += [(500, None)] * 3
    age_keys(HOUR)
    for _ in range(3):
        send(anyone, "google").ok(200)
    send(anyone, "google", key="second").refused(503, "unavailable")
    send(anyone, "google", key="second", key_id="first").refused(401, "wrong_credentials")
    assert len(providers.errors) == 2
    age_keys(DAY - HOUR - 10)
    send(anyone, "google").ok(200)
    age_keys(10)
    send(anyone, "google").refused(503, "unavailable")
    age_keys(10)
    send(anyone, "google").ok(200)


def test_a_new_key_waits_for_the_cool_down_and_a_withdrawn_one_ends(
    age_keys, providers, send, anyone
):
    send(anyone, "google").ok(201)
    providers.published = ["second"]
    for _ in range(3):
        age_keys(3)
        send(anyone, "google", key="second").refused(503, "unavailable")
    assert providers.fetches == 1
    age_keys(1)
    send(anyone, "google", key="second").ok(200)
    providers.published = ["first"]
    age_keys(HOUR)
    send(anyone, "google", key="second").refused(401, "wrong_credentials")


def test_a_slow_provider_holds_up_only_the_one_who_fetches(monkeypatch, age_keys, providers):
    monkeypatch.setattr(provider_keys, "FETCH_TIMEOUT_SECONDS", 60)
    keys = provider_keys.at(f"{providers.url}/auth/keys")
    first, published = keys.find("first"), providers.keys()
    is_asked, may_answer = threading.Event(), threading.Event()

    def slowly():
        is_asked.set()
        may_answer.wait(60)
        return published

    def meanwhile():
        assert is_asked.wait(60)
        key = keys.find("first")
        may_answer.set()
        return key

    providers.keys = slowly
    age_keys(HOUR)
    fetched, kept = together(partial(keys.find, "first"), meanwhile)
    assert (fetched is first, kept is first) == (False, True)


@both
def test_a_guest_links_and_keeps_their_matches(send, anyone, ada, name):
    guest = anyone.guest()
    match = guest.create(bots=1)
    for _ in range(2):
        session = send(guest, name).ok(200)
    assert (session["token"], session["user"]["guest"]) == (guest.token, False)
    assert anyone.signed_in(send(anyone, name).ok(200)).see(match)["you"] == 0
    send(ada, name, password=PASSWORD).refused(409, "identity_taken")
    send(guest, name, "002").refused(409, "already_linked")
    send(Caller("dead"), name, "003").refused(401, "unauthenticated")
    assert guest.get("/me/export").ok()["identities"] == guest.list("/me/identities") != []


def test_unlinking_leaves_a_way_in(send, anyone):
    player = anyone.signed_in(send(anyone, "apple").ok(201))
    player.delete("/me/identities/apple").refused(409, "last_way_in")
    send(player, "google").ok()
    for _ in range(2):
        player.delete("/me/identities/Apple").ok(204)
    player.delete("/me/identities/google").refused(409, "last_way_in")
    player.post("/auth/upgrade", {"username": "zoe", "password": PASSWORD}).ok()
    player.delete("/me/identities/google", {"password": PASSWORD}).ok(204)
    assert send(anyone, "google").ok(201)["user"]["id"] != player.id


def test_a_borrowed_phone_does_not_take_an_account(send, anyone, ada):
    for password in (None, "guess"):
        send(ada, "google", password=password).refused(400, "invalid", field="password")
    send(ada, "google", password=PASSWORD).ok()
    ada.delete("/me/identities/google").refused(400, "invalid", field="password")
    link = links.RESET_PASSWORD.url(User.objects.get(id=ada.id))
    anyone.post("/auth/reset_password", {"token": link, "password": "fig-lantern-17"}).ok()
    assert send(anyone, "google").ok(201)["user"]["id"] != ada.id


@pytest.mark.parametrize("is_exchanged_first", [True, False])
@pytest.mark.parametrize("route", ["/me", "/me/identities/apple"])
def test_apples_token_is_revoked(wait, providers, send, ada, route, is_exchanged_first):
    send(ada, "apple", "apple-subject", password=PASSWORD).ok()
    if is_exchanged_first:
        wait(0)
        assert "refresh-" not in str(ada.get("/me/export").ok())
    assert providers.revoked == []
    providers.errors += [(503, None), (400, {"error": "invalid_client"})]
    ada.delete(route, {"password": PASSWORD}).ok(204)
    for _ in range(3):
        wait(60)
    assert providers.revoked == ["refresh-code0"]
    assert [text for text in ("code0", "apple-subject") if text in everything_stored()] == []


def test_only_the_latest_token_is_kept_and_a_spent_code_is_dropped(wait, providers, send, anyone):
    for _ in range(3):
        assert send(anyone, "apple").status < 300
    providers.codes.remove("code2")
    wait(HOUR)
    assert list(AppleGrant.objects.values_list("refresh_token", "status")) == [
        ("refresh-code1", "sent")
    ]


@pytest.mark.django_db(transaction=True)
def test_a_double_tap_makes_one_account(providers, anyone):
    answers = together(*[partial(anyone.post, "/auth/apple", providers.form("apple"))] * 4)
    assert sorted(answer.status for answer in answers) == [200, 200, 200, 201]
    assert (User.objects.count(), AppleGrant.objects.count()) == (1, 1)


def test_a_borrowed_phone_cannot_unlink_by_moving_the_address(send, ada):
    send(ada, "apple", password=PASSWORD).ok()
    ada.call("PATCH", "/me", {"email": "other@example.com"}).refused(400, "invalid")

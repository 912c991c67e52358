import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher, get_hasher

from accounts.models import Device, User
from accounts.sign_in import login
from accounts.sign_in.hashing import Argon2Hasher


def test_one_thread_hashes_for_all_so_only_one_keeps_the_memory(monkeypatch):
    threads, load = set(), Argon2PasswordHasher._load_library

    def note_thread(self):
        threads.add(threading.get_ident())
        return load(self)

    def sign_up_and_in(password):
        encoded = Argon2Hasher().encode(password, "some salt")
        return Argon2Hasher().verify(password, encoded), Argon2Hasher().verify("wrong", encoded)

    monkeypatch.setattr(Argon2PasswordHasher, "_load_library", note_thread)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(sign_up_and_in, "abcd")) == {(True, False)}
    assert len(threads) == 1


def test_a_forked_child_can_hash():
    script = """
import os, signal
from accounts.sign_in.hashing import Argon2Hasher
encoded = Argon2Hasher().encode("a", "some salt")
if os.fork() == 0:
    signal.alarm(20)
    print(Argon2Hasher().verify("a", encoded))
else:
    os.wait()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "True\n", result.stderr


COMPOSED, DECOMPOSED, WIDE = (
    "cr\u00e8me-fra\u00eeche",
    "cre\u0300me-frai\u0302che",
    "\uff43r\u00e8me-fra\u00eeche",
)


@pytest.mark.django_db
@pytest.mark.parametrize("chosen", [COMPOSED, DECOMPOSED, WIDE])
def test_a_password_is_the_same_in_any_unicode_form(settings, anyone, chosen):
    settings.PASSWORD_HASHERS = ["accounts.sign_in.hashing.Argon2Hasher"]
    anyone.register("ada", password=chosen)
    for name, typed in (("ada", COMPOSED), ("ada@example.com", DECOMPOSED), ("ada", WIDE)):
        anyone.log_in(name, typed).ok()
    anyone.log_in("ada", "creme-fraiche").refused(401, "wrong_credentials")


def store_as_typed(password, **fields):
    hasher = get_hasher()
    User.objects.update(
        password=Argon2PasswordHasher.encode(hasher, password, hasher.salt()), **fields
    )


def is_stored_as(password):
    return Argon2PasswordHasher().verify(password, User.objects.get().password)


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["ada", "ada@example.com"])
@pytest.mark.parametrize(
    ("stored", "typed"), [(DECOMPOSED, COMPOSED), (DECOMPOSED, DECOMPOSED), (WIDE, WIDE)]
)
def test_one_that_was_stored_as_typed_is_rehashed_at_sign_in(anyone, ada, name, stored, typed):
    store_as_typed(stored)
    anyone.log_in(name, "cr\u00e8me").refused(401, "wrong_credentials")
    assert not is_stored_as(COMPOSED)
    tablet = anyone.signed_in(anyone.log_in(name, typed).ok())
    assert is_stored_as(COMPOSED)
    for device in (ada, tablet):
        device.get("/me").ok()
    for form in (COMPOSED, DECOMPOSED, WIDE):
        anyone.log_in(name, form).ok()


@pytest.mark.django_db
def test_a_rehash_fails_no_request_that_is_under_way(monkeypatch, anyone, ada):
    def identify_while_another_signs_in(**given):
        user = identify(**given)
        monkeypatch.setattr(login, "identify", identify)
        anyone.log_in("ada", DECOMPOSED).ok()
        assert is_stored_as(COMPOSED)
        return user

    store_as_typed(DECOMPOSED)
    device, identify = Device.objects.select_related("user").get(), login.identify
    monkeypatch.setattr(login, "identify", identify_while_another_signs_in)
    anyone.log_in("ada", DECOMPOSED).ok()
    assert User.objects.lock_signed_in(device) == device.user


@pytest.mark.django_db
def test_staff_stay_signed_in_to_the_admin(anyone, client, ada):
    store_as_typed(DECOMPOSED, is_staff=True, is_superuser=True)
    assert client.login(username="ada", password=COMPOSED)
    anyone.log_in("ada", COMPOSED).ok()
    assert client.get("/admin/").status_code == 200


@pytest.mark.django_db
def test_a_new_password_during_the_check_still_fails_a_sign_in(monkeypatch, anyone, ada):
    def identify_while_it_changes(**given):
        user = identify(**given)
        store_as_typed("fig-lantern-17")
        return user

    store_as_typed(DECOMPOSED)
    identify = login.identify
    monkeypatch.setattr(login, "identify", identify_while_it_changes)
    anyone.log_in("ada", DECOMPOSED).refused(401, "wrong_credentials")
    assert is_stored_as("fig-lantern-17")

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher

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


@pytest.mark.parametrize(
    ("stored", "typed"), [(DECOMPOSED, COMPOSED), (DECOMPOSED, DECOMPOSED), (WIDE, WIDE)]
)
def test_one_that_was_stored_as_it_was_typed_still_works(stored, typed):
    as_released = Argon2PasswordHasher.encode(Argon2Hasher(), stored, "some salt")
    assert Argon2Hasher().verify(typed, as_released)

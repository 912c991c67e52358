"""Password hashing, on one thread and in one Unicode form."""

import os
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import Argon2PasswordHasher, get_hasher

# Each thread that has hashed a password keeps the memory for it, so only one thread does.
_hashing = ThreadPoolExecutor(max_workers=1)


def _start_afresh() -> None:
    """Give a forked child a new pool, since it inherits the old one but not its thread."""
    global _hashing
    _hashing = ThreadPoolExecutor(max_workers=1)


os.register_at_fork(after_in_child=_start_afresh)


class Argon2Hasher(Argon2PasswordHasher):
    """Argon2id at the cost that OWASP gives. Django's default takes 100 MiB for each login."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        return _hashing.submit(super().encode, normalize(password), salt).result()

    def verify(self, password: str, encoded: str) -> bool:
        verify = super().verify
        return any(_hashing.submit(verify, form, encoded).result() for form in forms(password))


def normalize(password: str) -> str:
    """Return the form that is hashed. Keyboards differ in how they write a letter such as è."""
    return unicodedata.normalize("NFKC", password)


def forms(password: str) -> list[str]:
    """List the forms that a password may be stored in. Release 1 stored it as it was typed."""
    others = (unicodedata.normalize(form, password) for form in ("NFC", "NFD"))
    return list(dict.fromkeys([normalize(password), password, *others]))


def in_normal_form(password: str, encoded: str) -> str:
    """Hash a right password again under the same salt. Only an old form's hash changes."""
    if len(forms(password)) == 1:
        return encoded
    hasher = get_hasher()
    return hasher.encode(password, hasher.decode(encoded)["salt"])

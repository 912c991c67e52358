"""Reads and writes a player's values, so that two devices lose no write."""

import hashlib
import json
import secrets
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop as noop

from accounts.models import AppValue, User
from webapi.limits.rates import Quota
from webapi.problems import IdempotencyKeyReused, Invalid, NotFound, Problem

MOST_BYTES = 16 * 1024
ATTEMPTS_KEPT = 20
KEYS = Quota("app_data_keys", 100, noop("keys of app data"))


class PreconditionFailed(Problem):
    """This value has changed since you read it. Read it again, and redo your change."""

    status, code = 412, "precondition_failed"


class Condition(NamedTuple):
    """The versions that a write's `If-Match` and `If-None-Match` name. `*` stands for any."""

    one_of: frozenset[str] = frozenset()
    none_of: frozenset[str] = frozenset()

    def require(self, stored: AppValue | None) -> None:
        names = {"*", stored.version} if stored else set()
        if self.one_of and not self.one_of & names:
            what = "changed" if stored else "been deleted"
            raise PreconditionFailed(f"This value has {what} since you read it. Read it again.")
        if self.none_of & names:
            raise PreconditionFailed("This key has a value already. Read it first.")


def find(user: User, key: str) -> AppValue:
    if stored := user.app_values.filter(key=key).first():
        return stored
    raise NotFound("You have no value under that key.")


@transaction.atomic
def put(user: User, key: str, value: object, *, condition: Condition, attempt: str) -> AppValue:
    """Store a value. A repeat of a recent `attempt` changes nothing, and gives the present one."""
    text = _as_json(value)
    user = User.objects.lock_active(user.id)
    stored = user.app_values.filter(key=key).first()
    if stored and (earlier := dict(stored.attempts).get(_hash(attempt))):
        if earlier != _hash(text):
            raise IdempotencyKeyReused
        return stored
    condition.require(stored)
    if stored is None:
        KEYS.require_room(held=user.app_values.count())
        stored = AppValue(user=user, key=key)
    if attempt:
        stored.attempts = [*stored.attempts, [_hash(attempt), _hash(text)]][-ATTEMPTS_KEPT:]
    # Not a hash of the value: two devices that each count from 5 to 6 would then both succeed.
    stored.json, stored.version, stored.updated_at = text, secrets.token_hex(16), timezone.now()
    stored.save()
    return stored


@transaction.atomic
def delete(user: User, key: str, *, condition: Condition) -> None:
    """Delete a value. One that is gone already is no error, so that this is safe to repeat."""
    if stored := User.objects.lock_active(user.id).app_values.filter(key=key).first():
        condition.require(stored)
        stored.delete()


def _as_json(value: object) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except ValueError:
        raise Invalid.field("value", "invalid", "It holds a number that is too large.") from None
    if (size := len(text.encode())) > MOST_BYTES:
        message = f"It has {size} bytes as JSON, and the limit is {MOST_BYTES}."
        raise Invalid.field("value", "max_length", message)
    return text


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]

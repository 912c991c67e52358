"""Locking a family, while its members change."""

from uuid import UUID

import pytest
from django.db import transaction

from accounts.models import User
from accounts.models.users import UserManager
from tests.support.threads import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.needs("postgres")]


def held():
    """The ids of the users who are locked, as another connection finds them."""

    @transaction.atomic
    def ask():
        free = User.objects.select_for_update(skip_locked=True)
        return {user.id for user in User.objects.all()} - {user.id for user in free}

    return together(ask)[0]


def test_nobody_stays_locked_while_a_newcomer_is_waited_for(monkeypatch, ada, mia):
    """Whoever holds the newcomer, whose id is the lowest, may be waiting for the others."""
    guardian, newcomer = User.objects.get(id=ada.id), UUID(int=1)
    lock_all, held_before_each_try = UserManager.lock_all, []

    def add_a_child():
        User.objects.create_user(
            "tom", id=newcomer, family_id=guardian.family_id, guardian=guardian
        )

    def as_a_child_is_added(self, ids):
        if not held_before_each_try:
            together(add_a_child)
        held_before_each_try.append(held())
        return lock_all(self, ids)

    monkeypatch.setattr(UserManager, "lock_all", as_a_child_is_added)
    with transaction.atomic():
        family = User.objects.lock_with_families([guardian.id])
        assert held() == set(family) == {guardian.id, UUID(mia.id), newcomer}
    assert held_before_each_try == [set(), set()]

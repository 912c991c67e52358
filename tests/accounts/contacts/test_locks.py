"""The locks on people, which must never wait for each other in a circle."""

from uuid import UUID

import pytest
from django.db import connection, transaction

from accounts.contacts import ties
from accounts.devices import sessions
from accounts.models import Block, FriendRefusal, FriendRequest, Friendship, Report, User
from accounts.models.users import UserManager
from accounts.moderation import actions
from games.players import deletion
from tests.support.api import start
from tests.support.families import PROOF, code_of
from tests.support.threads import together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.needs("postgres")]


def held(model=User):
    """The ids of the rows that are locked, as another connection finds them."""

    @transaction.atomic
    def ask():
        ids = model.objects.values_list("id", flat=True)
        return set(ids) - set(ids.select_for_update(skip_locked=True))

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


def test_all_that_a_family_shares_is_locked_before_anybody_is_erased(
    monkeypatch, anyone, ada, ben, cleo, mia, tom, lily
):
    """Ben may be leaving too. Taken member by member, the rows would come in another order."""
    for child in (mia, tom):
        ada.introduce(child, ben)
        cleo.post("/me/friends", code_of(child)).ok(202)
        ben.post(f"/users/{child.id}/report", {"reason": "spam"}).ok(204)
        child.put(f"/me/blocks/{anyone.guest().id}").ok(204)
    ada.delete(f"{tom.route}/friends/{ben.id}").ok(204)
    shared = (Block, Friendship, FriendRequest, FriendRefusal, Report)
    rows = [set(model.objects.values_list("id", flat=True)) for model in shared]
    assert all(rows)
    cleo.introduce(lily, ben)

    locked = []
    monkeypatch.setattr(sessions, "sign_out_all", lambda user: locked.append([*map(held, shared)]))
    deletion.begin_erasure(ada.id)
    assert locked[0] == rows


@pytest.mark.parametrize("change", ["join", "grow up", "rename"])
def test_other_changes_lock_first_what_they_share_with_outsiders(
    monkeypatch, ada, ben, cleo, mia, lily, change
):
    ada.introduce(mia, lily)
    ben.put(f"/me/blocks/{cleo.id}").ok(204)
    friendships = set(Friendship.objects.values_list("id", flat=True))
    lock, locked = ties.lock, []

    def lock_and_look(users):
        assert held(Friendship) == set()
        lock(users)
        locked.append((held(Friendship), UUID(lily.id) in held()))

    monkeypatch.setattr(ties, "lock", lock_and_look)
    {
        "join": lambda: ada.share_family_with(ben),
        "grow up": lambda: ada.post(f"{mia.route}/grow_up", PROOF).ok(),
        "rename": lambda: actions.rename(UUID(mia.id), to="Player One"),
    }[change]()
    # The first two end the friendship, which changes Lily's code.
    assert locked == [(friendships, change != "rename")]


def test_a_match_is_saved_while_an_opponents_unique_columns_change(ada, ben):
    """Erasing changes them all, and the resignation leaves Ada a notice, which refers to her."""
    ada.get("/me/friend_code").ok()
    User.objects.filter(id=ada.id).update(verified_email_key="ada@example.com")
    match = start(ada, ben)

    def resign_without_waiting():
        connection.cursor().execute("SET lock_timeout = '1s'")
        return ben.do("resign", match)

    with transaction.atomic():
        deletion.begin_erasure(ada.id)
        assert together(resign_without_waiting)[0].ok()["status"] == "finished"

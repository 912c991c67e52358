"""A batch behaves the same on both databases. `make test-sqlite` runs these on the other one."""

from contextlib import nullcontext, suppress

import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.db.transaction import TransactionManagementError, atomic
from django.utils import timezone

import store
from accounts.models import User
from accounts.notifications.models import Notice

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def user():
    return User.objects.create_user("ada")


@pytest.fixture(params=[nullcontext, atomic, store.batch])
def outer(request):
    """What the batch is inside of."""
    return request.param


@pytest.fixture
def write(user):
    def write(subject):
        """None is refused by the database."""
        store.insert([Notice(user=user, kind=subject, created_at=timezone.now())])

    return write


def stored():
    return list(Notice.objects.order_by("id").values_list("kind", flat=True))


@pytest.mark.parametrize("inner", [atomic, store.batch])
def test_an_error_can_be_caught_round_a_nested_block(write, outer, inner):
    with outer(), store.batch():
        write("before")
        with pytest.raises(IntegrityError), inner():  # noqa: PT012
            write("undone")
            write(None)
        write("after")
    assert stored() == ["before", "after"]


@pytest.mark.parametrize("inner", [atomic, store.batch])
def test_a_nested_block_that_is_rolled_back_takes_only_its_own_writes(write, outer, inner):
    with outer(), store.batch():
        write("before")
        with suppress(KeyError), inner():
            write("undone")
            raise KeyError
        savepoint = transaction.savepoint()
        write("undone too")
        transaction.savepoint_rollback(savepoint)
        write("after")
    assert stored() == ["before", "after"]


def test_a_write_fails_as_the_batch_ends_even_after_a_nested_one(write, outer):
    reached = []
    with outer():
        write("outside")
        with pytest.raises(IntegrityError), store.batch():  # noqa: PT012
            with store.batch():
                write("undone")
            write(None)
            reached.append("the end")
    assert (reached, stored()) == (["the end"], ["outside"])


@pytest.mark.parametrize("failing", ["a held write", "a raw statement", "set_rollback"])
def test_a_batch_never_ends_quietly_with_nothing_stored(write, outer, failing):
    committed = []
    with outer(), pytest.raises(TransactionManagementError), store.batch():  # noqa: PT012
        write("undone")
        transaction.on_commit(lambda: committed.append(True))
        with suppress(DatabaseError), connection.cursor() as cursor:
            if failing == "a held write":
                write(None)
            cursor.execute("SELECT nonsense" if failing == "a raw statement" else "SELECT 1")
        if failing == "set_rollback":
            transaction.set_rollback(True)
    assert (committed, stored()) == ([], [])


def test_every_other_statement_sees_the_writes_before_it(write, user, outer):
    seen = []
    with outer(), store.batch(), connection.cursor() as cursor:
        write("1")
        seen.append(len(Notice.objects.select_for_update()))
        write("2")
        cursor.execute("SELECT count(*) FROM notifications_notice")
        seen += cursor.fetchone()
        write("3")
        seen.append(len(store.Select(user.notices.all())()))
        transaction.on_commit(lambda: seen.append(len(stored())))
        write("4")
    assert seen == [1, 2, 3, 4]

"""The record of erasures. A rolled-back transaction stands in for a restore."""

from contextlib import contextmanager
from uuid import UUID, uuid4

import pytest
from django.core.management import CommandError
from django.db import connection, transaction

from accounts.me import erasure_record as record
from accounts.models import User
from config import starting
from config.backups import erasures
from games.players import deletion
from tests.support.api import DAY, PASSWORD, start
from tests.support.threads import together

pytestmark = pytest.mark.django_db


@pytest.fixture
def after_the_backup(django_capture_on_commit_callbacks):
    """What the block does is committed, as far as it can tell, and then undone."""

    @contextmanager
    def after_the_backup():
        with transaction.atomic():
            with django_capture_on_commit_callbacks(execute=True):
                yield
            transaction.set_rollback(True)

    return after_the_backup


def leave(player):
    player.delete("/me", {"password": PASSWORD}).ok(204)


def apply():
    said = []
    erasures.apply(say=said.append)
    return " ".join(said)


def ids(*players):
    return {UUID(player.id) for player in players}


def test_a_child_is_erased_again_and_leaves_nobody_waiting(after_the_backup, ada):
    kit, pip = ada.add_child("Kit"), ada.add_child("Pip")
    match = start(ada, kit)
    with after_the_backup():
        ada.delete(kit.route, {"password": PASSWORD}).ok(204)
    kit.get("/me").ok()
    assert record.path().read_text() == f"{kit.id}\n"
    assert record.path().stat().st_mode & 0o777 == 0o600

    assert "erased again: 1" in apply()
    kit.get("/me").refused(401, "unauthenticated")
    assert ada.see(match)["status"] == "finished"
    assert [child["id"] for child in ada.list("/me/children")] == [pip.id]
    assert apply() == ""


def test_children_go_again_with_their_last_guardian(after_the_backup, ada, ben):
    family = [ada, ada.add_child("Kit"), ada.add_child("Pip")]
    with after_the_backup():
        leave(ada)
    assert "deactivated" not in apply()
    assert record.erased_in_database() == ids(*family)
    assert not User.objects.exclude(family_id=None).exists()


def test_a_child_stays_with_the_other_guardian(after_the_backup, ada, ben):
    kit = ada.add_child("Kit")
    ada.share_family_with(ben)
    with after_the_backup():
        leave(ada)
    apply()
    assert record.erased_in_database() == ids(ada)
    assert [child["id"] for child in ben.list("/me/children")] == [kit.id]


def test_a_child_who_was_never_erased_is_only_shut_out(after_the_backup, wait, ada, ben, cleo):
    kit = ada.add_child("Kit", password=PASSWORD)
    ada.introduce(kit, cleo)
    with after_the_backup():
        ada.share_family_with(ben)
        leave(ada)
    assert f"Child {kit.id} is deactivated" in apply()
    assert record.erased_in_database() == record.read(record.path()) == ids(ada)
    kit.get("/me").refused(401, "unauthenticated")
    assert User.objects.get(id=kit.id).nickname == "Kit"

    invitation = {"game": "animal-maniacs", "seat_count": 2, "invite": [kit.name]}
    User.objects.filter(id=kit.id).update(is_active=True)
    assert 400 <= cleo.post("/matches", invitation).status < 500
    deletion.erase(UUID(kit.id))
    assert not User.objects.exclude(family_id=None).exists()


def test_whoever_has_the_name_since_is_not_erased(after_the_backup, anyone):
    with after_the_backup():
        leave(anyone.register("zelda"))
    another = anyone.register("zelda")
    assert len(record.read(record.path())) == 1
    assert apply() == ""
    another.get("/me").ok()


def test_an_erasure_that_is_rolled_back_is_not_recorded(after_the_backup, ada):
    with after_the_backup(), transaction.atomic():
        deletion.begin_erasure(UUID(ada.id))
        transaction.set_rollback(True)
    assert apply() == ""
    ada.get("/me").ok()


def test_a_deletion_that_had_only_begun_is_finished(after_the_backup, wait, ada, ben, cleo):
    matches = [start(ada, cleo), start(ben, cleo)]
    deletion.begin_erasure(UUID(ada.id))
    with after_the_backup():
        deletion.begin_erasure(UUID(ben.id))
    assert "erased again: 1" in apply()
    wait(DAY / 24)
    assert [cleo.see(match)["status"] for match in matches] == ["finished"] * 2
    assert record.read(record.path()) == ids(ada, ben)


def test_a_record_that_cannot_be_written_stops_a_start_but_no_deletion(
    django_capture_on_commit_callbacks, settings, tmp_path, caplog, ada
):
    settings.TURNPOST_DATA_DIR = tmp_path
    record.path().mkdir()
    with django_capture_on_commit_callbacks(execute=True):
        leave(ada)
    assert "until the next start or backup" in caplog.text
    with pytest.raises(CommandError, match=r"erasures\.txt: Is a directory"):
        apply()
    record.path().rmdir()
    apply()
    assert record.read(record.path()) == ids(ada)


def test_a_torn_or_foreign_line_hides_no_other(after_the_backup, caplog, ada, ben):
    record.path().write_bytes(f"\ufeff{ada.id}\r\n\n".encode() + b"\xff\n" + ben.id[:28].encode())
    with after_the_backup():
        leave(ben)
    assert "erased again: 2" in apply()
    assert "Line 4 of" in caplog.text


def test_a_long_record_is_applied_to_its_end(monkeypatch, ada, ben, cleo):
    monkeypatch.setattr(connection.features, "max_query_params", 2)
    record.complete(ids(ada, ben, cleo) | {uuid4() for _ in range(4)})
    assert "erased again: 3" in apply()


@pytest.mark.django_db(transaction=True)
def test_processes_that_start_together_agree(ada, ben):
    kit = ada.add_child("Kit")
    match = start(ada, ben)
    record.complete(ids(ada, kit))
    together(apply, apply, apply)
    assert record.erased_in_database() == ids(ada, kit)
    assert ben.see(match)["status"] == "finished"


@pytest.mark.django_db(transaction=True)
def test_a_process_that_does_not_migrate_applies_it_too(ada):
    record.complete(ids(ada))
    starting.prepare_database()
    ada.get("/me").refused(401, "unauthenticated")

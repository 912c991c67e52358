"""The queue's order, fairness and batches, and that a bad row fails alone."""

from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from accounts.notifications import outbox, routing
from accounts.notifications.channels.fcm import Fcm
from accounts.notifications.models import Delivery, Notice
from accounts.sending import leases
from accounts.sending.lane import Lane
from accounts.sending.queue import Queue
from harness.processes import wait_until
from tests.support.api import start
from tests.support.notices import reminder
from tests.support.sending import drain, send_all
from tests.support.threads import together

pytestmark = pytest.mark.django_db


def people(count):
    names = [f"player{User.objects.count() + number}" for number in range(count)]
    return [User.objects.create_user(n, verified_email=f"{n}@example.com") for n in names]


def after_commit():
    for work in (work for source in Queue()._sources for work in source.after_commit):
        work()


def within(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def test_the_urgent_go_first(now, mailoutbox, anyone, ada, ben):
    User.objects.create_superuser("sam", email="sam@example.com")
    later, none, sooner = people(3)
    outbox.post([reminder(later, expires_at=within(9000)), reminder(none)])
    outbox.post([reminder(sooner, expires_at=within(90))])
    now.shift(1)
    ada.post(f"/users/{ben.id}/report", {"reason": "child_safety"}).ok(204)
    assert anyone.post("/auth/forgot_password", {"email": "ada@example.com"}).status < 300
    send_all()
    order = ["sam", "ada", sooner.username, later.username, none.username]
    assert [mail.to[0].partition("@")[0] for mail in mailoutbox] == order


def test_a_reset_overtakes_a_backlog_that_is_under_way(now, mailoutbox, anyone, ada, monkeypatch):
    outbox.post([reminder(user, expires_at=within(90)) for user in people(6)])
    record = leases.record

    def ask_meanwhile(sender, results):
        if len(mailoutbox) == 2:
            anyone.post("/auth/forgot_password", {"email": "ada@example.com"})
            after_commit()
        return record(sender, results)

    monkeypatch.setattr(leases, "record", ask_meanwhile)
    send_all()
    assert (len(mailoutbox), mailoutbox[2].subject) == (7, "Choose a new password")


def give_phones(user, *addresses):
    for address in addresses:
        user.devices.create(token_hash=address, push_channel="fcm", push_address=address)


@pytest.mark.django_db(transaction=True)
def test_one_person_with_stuck_phones_holds_up_nobody(fcm):
    hog, stranger = people(2)
    give_phones(hog, *(f"stuck{number}" for number in range(40)))
    give_phones(stranger, "free")
    outbox.post([reminder(hog, expires_at=within(60)) for _ in range(3)])
    (queue := Queue()).sweep()
    for count in (1, 2):
        outbox.post([reminder(stranger, expires_at=within(9000))])
        queue.sweep()
        wait_until(lambda count=count: fcm.sent == ["free"] * count, 20)
    fcm.let_go.set()
    wait_until(lambda: not Delivery.objects.exclude(status="sent").exists())
    queue.stop()
    assert len(fcm.sent) == 122


def test_a_batch_takes_as_many_statements_as_a_single_row(fcm, monkeypatch, ben):
    monkeypatch.setattr("accounts.sending.lane.UNHURRIED_GATHER_SECONDS", 30)

    def statements(count):
        for user in (users := people(count)):
            give_phones(user, user.username)
        User.objects.update(is_guest=True)  # Each sees names by their own friends.
        outbox.post([reminder(user, opponents=[ben.id]) for user in users])
        with CaptureQueriesContext(connection) as captured:
            routing.route_batch()
            drain(fcm)
        return len(captured)

    assert statements(1) == statements(30)
    assert len(fcm.sent) == 31


@pytest.mark.parametrize(
    ("damage", "error"),
    [
        ({"kind": "gossip"}, "No kind called 'gossip'"),
        ({"message": "gossip"}, "has a text called 'gossip'"),
        ({"params": {}}, "needs game, opponents"),
        ({"params": {"game": 1, "opponents": 2}}, "Expected `str`"),
        ({"preferences": {"time_zone": 7}}, "Expected `str`"),
    ],
)
def test_a_bad_row_fails_alone(now, fcm, mailoutbox, damage, error):
    for user in (users := people(5)):
        give_phones(user, user.username)
    outbox.post([reminder(user) for user in users])
    bad = users[2]
    rows = User.objects.filter(id=bad.id) if "preferences" in damage else bad.notices
    rows.update(**damage)
    send_all(drain)
    assert (len(fcm.sent), len(mailoutbox)) == (4, 4)
    failed = Delivery.objects.filter(notice__user=bad, status="pending")
    assert [error in each.error for each in failed] == [True, True]


def test_an_outcome_that_cannot_be_stored_fails_alone(fcm, monkeypatch):
    def settle(self, results):
        if any(error is None and row.device.push_address == "b" for row, _, error in results):
            raise KeyError

    monkeypatch.setattr(Fcm, "settle", settle)
    for user, address in zip(people(3), "abc", strict=True):
        give_phones(user, address)
        outbox.post([reminder(user)])
    send_all(drain)
    pushes = Delivery.objects.filter(channel="fcm").order_by("id")
    assert ([each.status for each in pushes], len(fcm.sent)) == (["sent", "failed", "sent"], 3)


@pytest.mark.needs("postgres")
@pytest.mark.django_db(transaction=True)
def test_a_locked_row_is_recorded_later_and_not_sent_again(fcm):
    for user, address in zip(people(2), ("stuck", "stuck too"), strict=True):
        give_phones(user, address)
        outbox.post([reminder(user)])
    routing.route_batch()
    pushes = Delivery.objects.filter(channel="fcm").order_by("id")

    def hold_the_first():
        wait_until(lambda: pushes.filter(attempts=1).count() == 2)
        with transaction.atomic():
            pushes.select_for_update().first()
            fcm.let_go.set()
            wait_until(lambda: pushes.last().status == "sent")

    together(hold_the_first, lambda: drain(fcm))
    assert ([each.status for each in pushes], len(fcm.sent)) == (["sent", "sent"], 2)


@pytest.mark.django_db(transaction=True)
def test_stopping_records_what_is_under_way_and_leases_no_more(fcm):
    give_phones(user := people(1)[0], "stuck")
    outbox.post([reminder(user) for _ in range(20)])
    routing.route_batch()
    (lane := Lane(fcm)).wake()
    pushes = Delivery.objects.filter(channel="fcm")

    def stop():
        wait_until(pushes.filter(attempts=1).exists)
        lane.stop()
        fcm.let_go.set()

    together(lane.run, stop)
    assert sorted(pushes.values_list("status", "attempts")) == [
        *[("pending", 0)] * 4,
        *[("sent", 1)] * 16,
    ]


def test_only_what_can_go_at_once_is_routed_before_the_sweep(fcm, ada, ben):
    ada.put("/me/push", {"provider": "fcm", "token": "phone"}).ok(204)
    start(ada, ben)
    after_commit()
    assert {str(each.user_id) for each in Notice.objects.filter(routed=False)} == {ben.id}

import json

import pytest
import standardwebhooks

from accounts.sending.queue import Queue
from games.models import Webhook, WebhookDelivery
from harness.processes import wait_until
from tests.support.api import DAY, MANIACS, PASSWORD, start
from tests.support.receiver import Receiver
from tests.support.sending import send_all

pytestmark = pytest.mark.django_db


@pytest.fixture
def receiver(boss):
    with Receiver() as server:
        form = {"url": f" {server.url}/in ", "events": Webhook.Event.values, "is_active": "on"}
        assert "added successfully" in boss.confirm("games/webhook/add/", **form)
        yield server


def send(receiver):
    """What arrives, checked as a receiver would check it."""
    receiver.requests.clear()
    send_all()
    verifier = standardwebhooks.Webhook(Webhook.objects.first().secret)
    return [verifier.verify(*request) for request in receiver.requests]


def test_each_event_arrives_signed_and_holds_only_ids(receiver, ada, ben):
    match = start(ada, ben)
    ada.move(match, "borrow")
    for _ in range(2):
        ada.post(f"/users/{ben.id}/report", {"reason": "spam"}).ok(204)
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    got = send(receiver)
    assert [each["type"] for each in got] == [
        *("match.started", "turn.started", "turn.started"),
        *("report.created", "user.deleted", "match.finished"),
    ]
    assert got[2]["data"] == {
        "match": match["id"],
        "game": MANIACS,
        "version": 2,
        "league": None,
        "seat": 1,
        "player": ben.id,
        "deadline": "2027-01-02T09:30:00Z",
        "bank_from": None,
    }
    assert [seat["rank"] for seat in got[5]["data"]["seats"]] == [1, 2]
    assert '"ben"' not in json.dumps(got)
    assert send(receiver) == []


def test_a_webhook_gets_the_events_that_it_chose_and_no_refused_change(receiver, ada, ben):
    Webhook.objects.update(events=["match.started"])
    ben.send(match := ada.create(bots=1), {"type": "resign"})
    assert [each["data"]["match"] for each in send(receiver)] == [match["id"]]


@pytest.mark.parametrize("status", [307, 500])
def test_a_failure_is_shown_tried_again_and_can_be_sent_again(now, boss, receiver, ben, status):
    receiver.status = status
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    assert (len(send(receiver)), send(receiver)) == (1, [])
    first_id = WebhookDelivery.objects.get().message_id.hex
    assert f"is failing. The receiver answered {status}." in boss.read("")
    for _ in range(9):
        now.shift(DAY)
        assert len(send(receiver)) == 1
    delivery = WebhookDelivery.objects.get(status="failed")
    assert "user.deleted" in boss.read(f"games/webhookdelivery/{delivery.id}/change/")
    receiver.status = 204
    boss.confirm(f"games/webhookdelivery/act/send_again/?on={delivery.id}")
    assert len(send(receiver)) == 1
    assert receiver.requests[0][1]["webhook-id"] == f"msg_{first_id}"
    assert "is failing" not in boss.read("")


def test_a_410_turns_it_off(boss, receiver, ada, ben):
    receiver.status = 410
    start(ada, ben)
    assert len(send(receiver)) == 1
    assert "was turned off by its receiver" in boss.read("")
    again = f"games/webhookdelivery/act/send_again/?on={WebhookDelivery.objects.first().id}"
    assert "Refused" in boss.confirm(again)


@pytest.mark.parametrize("url", ["example.com", "ftp://example.com", "http://", "http://a:x"])
def test_a_bad_url_is_refused(boss, url):
    form = {"url": url, "events": ["user.deleted"]}
    assert "Expected a whole URL" in boss.client.post("/admin/games/webhook/add/", form).text


@pytest.mark.django_db(transaction=True)
def test_a_slow_receiver_delays_no_other(receiver, ada, ben):
    receiver.awake.clear()
    with Receiver() as other:
        Webhook.objects.create(url=other.url, events=Webhook.Event.values)
        start(ada, ben)
        (queue := Queue()).sweep()
        wait_until(lambda: (len(other.requests), len(receiver.requests)) == (2, 2))
        receiver.awake.set()
        wait_until(lambda: not WebhookDelivery.objects.exclude(status="sent").exists())
        queue.stop()


def test_a_success_does_not_hide_another_that_is_failing(boss, receiver, ada, ben):
    receiver.status = 500
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    send(receiver)
    receiver.status = 200
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    assert len(send(receiver)) == 1
    assert "is failing. The receiver answered 500." in boss.read("")
    failing = WebhookDelivery.objects.get(status="pending")
    boss.confirm(f"games/webhookdelivery/act/dismiss/?on={failing.id}")
    assert "is failing" not in boss.read("")


@pytest.mark.parametrize(
    ("retry_after", "seconds"), [("120", 120), ("Fri, 01 Jan 2027 09:31:30 GMT", 90), ("soon", 60)]
)
def test_a_429_rests_the_whole_webhook(now, receiver, ada, ben, retry_after, seconds):
    receiver.status, receiver.headers = 429, {"Retry-After": retry_after}
    start(ada, ben)
    assert len(send(receiver)) == 1
    receiver.status = 200
    now.shift(seconds - 1)
    assert send(receiver) == []
    now.shift(1)
    assert len(send(receiver)) == 2
    assert list(WebhookDelivery.objects.values_list("attempts", flat=True)) == [1, 1]


def test_429s_use_up_no_tries_but_end_after_three_days(now, receiver, ben):
    receiver.status = 429
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    for _ in range(12):
        send(receiver)
        now.shift(DAY / 4)
    assert WebhookDelivery.objects.get().status == "pending"
    send(receiver)
    assert WebhookDelivery.objects.get().status == "failed"


def test_any_failure_can_ask_for_a_longer_wait(now, receiver, ben):
    receiver.status, receiver.headers = 503, {"Retry-After": "100"}
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    sent = []
    for seconds in (0, 99, 1):
        now.shift(seconds)
        sent.append(len(send(receiver)))
    assert sent == [1, 0, 1]


@pytest.mark.parametrize("is_ended_by_staff", [True, False])
def test_a_secret_changes_with_no_gap(now, boss, receiver, anyone, is_ended_by_staff):
    def signed_by():
        anyone.guest().delete("/me").ok(204)
        send(receiver)
        return receiver.requests[0][1]["webhook-signature"].count("v1,")

    old = Webhook.objects.get()
    change = f"games/webhook/act/change_secret/?on={old.id}"
    assert ("Done" in boss.confirm(change), "Refused" in boss.confirm(change)) == (True, True)
    assert (signed_by(), Webhook.objects.get().secret != old.secret) == (2, True)
    standardwebhooks.Webhook(old.secret).verify(*receiver.requests[0])
    if is_ended_by_staff:
        boss.confirm(f"games/webhook/act/end_old_secret/?on={old.id}")
    else:
        now.shift(7 * DAY)
    assert signed_by() == 1


@pytest.mark.parametrize("how", ["off", "410", "deleted"])
def test_nothing_is_left_pending(boss, receiver, ada, ben, how):
    start(ada, ben)
    webhook, late = Webhook.objects.get(), WebhookDelivery.objects.last()
    if how == "off":
        boss.confirm(f"games/webhook/{webhook.id}/change/", url=webhook.url, events=webhook.events)
    elif how == "410":
        receiver.status = 410
    else:
        assert boss.confirm(f"games/webhook/act/delete/?on={webhook.id}").endswith("Done. ")
        late.save()  # As a move does that read the webhook just before.
    send_all()
    send_all()
    assert len(receiver.requests) == (how == "410")
    assert not WebhookDelivery.objects.filter(status="pending").exists()
    boss.html("games/webhookdelivery/")


def test_a_paused_match_starts_no_turn(receiver, ada, ben, cleo):
    Webhook.objects.update(events=["turn.started"])
    match = start(ada, ben, cleo)
    for player in (ada, ben, cleo):
        player.do("pause", match).ok()
    ada.do("resign", match).ok()
    assert (send(receiver), WebhookDelivery.objects.count()) == ([], 1)
    ben.do("resume", match).ok()
    assert [each["data"]["player"] for each in send(receiver)] == [ben.id]


def test_a_connection_is_used_again(receiver, ada, ben):
    start(ada, ben)
    assert (len(send(receiver)), len(receiver.clients)) == (2, 1)

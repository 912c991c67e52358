"""An answer never reports a gift that was not made."""

import pytest

from games.models import JournalEntry
from tests.support.api import HOUR, deadline, start

pytestmark = pytest.mark.django_db


def give(player, match, seconds):
    route = f"/matches/{match['id']}/give_time"
    return player.post(route, {"seconds": seconds}, headers={"Idempotency-Key": "k"})


def test_a_repeat_says_that_it_gave_nothing(now, ada, ben):
    match = start(ada, ben)
    answers = [give(ben, match, HOUR) for _ in range(2)]
    assert [each.headers["Idempotent-Replayed"] for each in answers] == ["false", "true"]
    assert answers[0].ok() == answers[1].ok()
    assert JournalEntry.objects.get().length.total_seconds() == HOUR


def test_another_gift_with_the_same_key_is_refused(now, ada, ben):
    match = start(ada, ben)
    give(ben, match, HOUR).ok()
    give(ben, match, 2 * HOUR).refused(422, "idempotency_key_reused")
    assert deadline(ada, match) == "2027-01-02T10:30:00Z"

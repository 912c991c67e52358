"""What the stored releases lacked is filled in, so that no code has to do without it."""

import json
from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.clocks import outages
from games.models import Heartbeat, Match
from tests.releases.test_releases import HERE, load_at_its_own_state
from tests.support.api import MANIACS, Caller

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_release_1_gains_its_unsettled_options_sources_and_next_heartbeat(now):
    stored = json.loads((HERE / "1/database.json").read_text())
    tables = stored["rows"]
    now.move_to(datetime.fromisoformat(tables["games.Heartbeat"][0]["at"]))
    dealt = [row for row in tables["games.Match"] if row["game"] == MANIACS and row["version"]]
    chosen, of_four, chosen_of_four, *usual = dealt
    for row, seats, triplets in [(chosen, 2, 2), (of_four, 4, 2), (chosen_of_four, 4, 1)]:
        options = row["options"] | {"triplets_to_win": triplets}
        row |= {"seat_count": seats, "options": options}
    created = {"id": 9999, "match_id": chosen["id"], "kind": "created"}
    tables["games.JournalEntry"].append(tables["games.JournalEntry"][0] | created)
    load_at_its_own_state(stored)

    left_to_the_game = {row["id"] for row in (of_four, *usual)}
    for match in Match.objects.filter(version__gt=0):
        expected = {"triplets_to_win": None} if str(match.id) in left_to_the_game else {}
        assert match.unsettled_options == expected
    assert str(Match.objects.get(source="staff").id) == chosen["id"]
    assert Match.objects.get(source="rematch") == Match.objects.exclude(rematch_of=None).get()

    assert Heartbeat.objects.get().next_by == timezone.now() + timedelta(seconds=15)
    now.shift(16)
    assert outages.is_ongoing(timezone.now())

    over = Match.objects.filter(id__in=[row["id"] for row in usual], status="finished")
    match = over.filter(rematch=None, seats__user__username="ada").latest("seat_count")
    ada = Caller(stored["tokens"][str(match.seats.get(user__username="ada").user_id)])
    assert ada.do("rematch", {"id": match.id}).ok(201)["options"]["triplets_to_win"] is None

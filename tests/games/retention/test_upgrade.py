"""Retention on a database that an earlier release stored."""

import json
from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import Report, User
from games.models import Match, OpeningBalance
from games.players import profiles
from games.retention import accounts, matches
from tests.releases.test_releases import HERE, load_at_its_own_state
from tests.support.ratings import assert_a_rebuild_changes_nothing

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def results():
    users = list(User.objects.filter(is_active=True, is_bot=False).order_by("id"))
    return [
        (profiles.profile(user, viewer=user), profiles._head_to_head(user, viewer))
        for user in users
        for viewer in users
    ]


def test_old_accounts_count_from_the_upgrade_and_old_matches_leave_their_results(settings, now):
    now.shift(timedelta(days=1000))
    load_at_its_own_state(json.loads((HERE / "2/database.json").read_text()))
    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=60)
    settings.TURNPOST_DELETE_MATCHES_AFTER = timedelta(days=30)
    assert not any(accounts.candidates(accounts.Cutoffs.of(timedelta(days=60))))

    Report.objects.all().delete()
    before, rated = results(), Match.objects.exclude(rating_number=None)
    assert rated.exists()
    matches.delete_some()
    assert not rated.exists()
    assert OpeningBalance.objects.filter(number__gt=0).exists()
    assert results() == before
    assert_a_rebuild_changes_nothing()
    connection.check_constraints()

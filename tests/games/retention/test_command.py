import io
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.models import Match
from tests.support.api import start

pytestmark = pytest.mark.django_db


def dry_run(*arguments):
    with CaptureQueriesContext(connection) as queries:
        call_command("retention", "--dry-run", *arguments, stdout=(out := io.StringIO()))
    assert all(query["sql"].lstrip("(").startswith(("SELECT", "DECLARE")) for query in queries)
    return out.getvalue()


def test_it_says_that_both_are_off():
    assert "Unused accounts are kept." in (said := dry_run())
    assert "Finished matches are kept." in said


def test_it_says_what_the_scheduler_then_does(settings, now, ada, ben, cleo, days):
    mia = ada.add_child("Mia")
    ben.do("resign", match := start(ada, ben)).ok()
    ben.do("resign", start(cleo, ben)).ok()
    ben.post(f"/users/{cleo.id}/report", {"reason": "spam"}).ok(204)
    days(100)

    said = dry_run("--erase-unused-after-days=90", "--delete-matches-after-days= 30", "--list")
    assert "Would be warned now: 3 (children: 1)" in said
    assert "Would be erased now: 0" in said
    assert f"warn {mia.id}, last used 2027-01-01" in said
    assert f"delete {match['id']}, ended 2027-01-01" in said
    assert "Would be deleted now: 1 (lobbies: 0)" in said
    assert "still needed: 1" in said
    assert "Would be warned now: 0" in dry_run("--erase-unused-after-days=365")

    settings.TURNPOST_ERASE_UNUSED_AFTER = timedelta(days=90)
    settings.TURNPOST_DELETE_MATCHES_AFTER = timedelta(days=30)
    days(0)
    assert (User.objects.exclude(warned_at=None).count(), Match.objects.count()) == (3, 1)
    assert "still have time: 3 (children: 1)" in dry_run()
    now.shift(timedelta(days=30))
    assert "Would be erased now: 3 (children: 1)" in dry_run()
    days(0)
    assert User.objects.exclude(erased_at=None).count() == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required: --dry-run"),
        (["--dry-run", "--erase-unused-after-days=59"], "from 60 to 36500"),
        (["--dry-run", "--delete-matches-after-days=a year"], "from 30 to 36500"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("retention", *arguments)

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Report, User
from accounts.moderation import reports
from tests.support.api import HOUR

pytestmark = pytest.mark.django_db


@pytest.fixture
def staff():
    User.objects.create_superuser("root", email="root@example.com")
    for name, may in (("mod", "change_report"), ("help", "view_report")):
        user = User.objects.create_user(name, is_staff=True, email=f"{name}@example.com")
        user.user_permissions.add(Permission.objects.get(codename=may))


def report(reporter, player, reason):
    reporter.post(f"/users/{player.id}/report", {"reason": reason}).ok(204)


def test_child_safety_is_mailed_at_once_and_once(wait, mailoutbox, staff, ada, ben):
    for _ in range(2):
        report(ada, ben, "child_safety")
    assert wait(0) == [("mod", "Urgent: a"), ("root", "Urgent: a")]
    assert "/admin/accounts/report/?state=open" in mailoutbox[0].body
    assert wait(2 * HOUR) == []


def test_the_rest_go_in_a_batch_unless_they_are_closed(wait, mailoutbox, staff, ada, ben):
    report(ben, ada, "cheating")
    reports.close(Report.objects.get().id)
    for reporter, player, reason in ((ada, ben, "spam"), (ben, ada, "spam"), (ada, ben, "other")):
        report(reporter, player, reason)
        assert wait(HOUR / 4) == []
    assert wait(HOUR / 4) == [("mod", "New repor"), ("root", "New repor")]
    assert "Spam: 2, Other: 1." in mailoutbox[0].body
    assert wait(2 * HOUR) == []


def test_with_no_staff_to_tell_the_log_says_so(caplog, ada, ben):
    report(ada, ben, "child_safety")
    assert "No staff were told" in caplog.text

from functools import partial
from uuid import UUID

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import Report
from games.players import deletion
from tests.support.api import DAY, MANIACS, PASSWORD
from tests.support.threads import together

pytestmark = pytest.mark.django_db

PAGE = "admin/logentry/"


def test_it_lists_all_that_staff_have_done_and_can_be_filtered(now, boss, moderator, cleo, match):
    moderator.act("pause", match, reason="<b>Stuck</b>")
    now.shift(2 * DAY)
    moderator.confirm(f"accounts/user/act/sign_out/?on={cleo.id}", reason="Lost phone.")
    new = {"game": MANIACS, "players": "ada,ben", "bots": 0, "turn_time": 2, "on_timeout": "bot"}
    boss.confirm("games/match/add/", **new, reason="A cup.")
    boss.confirm("games/match/give_time/", length="1", reason="The proxy.")
    boss.confirm("auth/group/add/", name="Readers")
    done = [
        *("Pause: <b>Stuck</b>", "moderator User cleo Sign out everywhere: Lost phone."),
        *("Create a match: A cup.", "Give every clock time: The proxy.", "Readers Added."),
    ]
    boss.html("")  # It takes the messages.
    for query, expected in (
        ("", done),
        (f"?staff={moderator.user.id}", done[:2]),
        ("?kind=user", done[1:2]),
        ("?days=1", done[1:]),
        ("?q=PHONE", done[1:2]),
        (f"?q={match['id']}", done[:1]),
        ("?staff=nobody", []),
    ):
        shown = boss.read(PAGE + query)
        assert [each for each in done if each in shown] == expected, query
    boss.html(f"{PAGE}?user__password__startswith=a", 400)


def test_it_is_read_only_and_needs_its_permission(boss, moderator, ada):
    boss.confirm("games/webhook/add/", url="http://127.0.0.1:9/", events="user.deleted")
    boss.confirm(f"accounts/user/act/sign_out/?on={ada.id}")
    entry = LogEntry.objects.first().id
    for page in ("add/", f"{entry}/change/", f"{entry}/delete/"):
        assert boss.client.post(f"/admin/{PAGE}{page}", {"post": "yes"}).status_code == 403
    moderator.html(PAGE, 403)
    assert "Audit log" not in moderator.read("")
    moderator.user.user_permissions.add(Permission.objects.get(codename="view_logentry"))
    shown = moderator.html(PAGE)
    assert ("Sign out everywhere" in shown, "/games/webhook/" in shown) == (True, False)


def test_it_keeps_a_report_from_the_person_concerned(boss, appoint, ada, ben, match):
    accused = appoint(ben)
    ada.post(f"/users/{ben.id}/report", {"reason": "cheating"}).ok(204)
    secret = {"reason": "ada-complained"}
    boss.confirm(f"accounts/report/act/close/?on={Report.objects.get().id}", **secret)
    boss.act("pause", match, **secret)
    for player in (ada, ben):
        boss.confirm(f"accounts/user/act/unlock_name/?on={player.id}", **secret)
    assert boss.read(PAGE).count("ada-complained") == 4
    pages = [PAGE, f"{PAGE}?q=complained", f"games/match/{match['id']}/history/"]
    pages += [f"accounts/user/{player.id}/history/" for player in (ada, ben)]
    for page in pages:
        assert ("ada-comp" in boss.html(page), "ada-comp" in accused.html(page)) == (True, False)
    for entry in LogEntry.objects.all():
        accused.html(f"{PAGE}{entry.id}/change/", 302)


def test_an_erased_persons_names_leave_the_reasons_too(now, boss, anyone, ada, ben):
    sign_out = f"accounts/user/act/sign_out/?on={ada.id}"
    boss.confirm(sign_out, reason="She was rude to BEN (ben@example.com), and bent the rules.")
    now.shift(1)
    for player in (ben, anyone.register("rules")):
        player.delete("/me", {"password": PASSWORD}).ok(204)
    assert "rude to [erased] ([erased]), and bent the rules." in boss.read(PAGE)


@pytest.mark.django_db(transaction=True)
def test_two_who_are_erased_at_once_both_leave_the_log(boss, ada, ben):
    for player, other in [(ada, ben), (ben, ada)] * 3:
        boss.confirm(f"accounts/user/act/sign_out/?on={player.id}", reason=f"Met {other.name}.")
        boss.confirm(f"accounts/user/act/sign_out/?on={player.id}", reason="ada and ben.")
    together(*(partial(deletion.erase, UUID(player.id)) for player in (ada, ben)))
    assert set(LogEntry.objects.values_list("change_message", flat=True)) == {
        "Sign out everywhere: Met [erased].",
        "Sign out everywhere: [erased] and [erased].",
    }

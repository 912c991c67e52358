import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Club, Report
from tests.support.clubs import ask, new_club, open_league

pytestmark = pytest.mark.django_db


def page(club, which="change"):
    return f"accounts/club/{club['id']}/{which}/"


def act(staff, action, club, **form):
    return staff.confirm(f"accounts/club/act/{action}/?on={club['id']}.", **form)


def test_a_club_is_found_and_shown_without_its_code(boss, ada, ben, cleo):
    club, other = new_club(ada, ben), new_club(ben, name="Chess")
    ask(club, cleo).ok(202)
    league = open_league(ada, club)
    for text in (" class ", club["id"].upper(), club["id"][:8]):
        found = boss.read(f"accounts/club/?q={text}")
        assert (f"{club['id'][:8]} ada" in found, other["id"][:8] in found) == (True, False)
    code = Club.objects.get(id=club["id"]).code
    assert "Nothing here" in boss.read(f"accounts/club/?q={code}")
    boss.html("accounts/club/?code__startswith=A", 400)

    shown = boss.read(page(club))
    for part in ("Leader ada", "Adult ben", "Requests to join Adult cleo", league["id"][:8]):
        assert part in shown
    for html in map(boss.html, (page(club), "accounts/club/")):
        assert code not in html
        assert club["code"] not in html
    assert page(club) in boss.html(f"accounts/user/{cleo.id}/change/")


def test_its_pages_take_the_same_statements_for_any_size(boss, ada, ben, cleo):
    def statements(club):
        with CaptureQueriesContext(connection) as captured:
            for path in ("accounts/club/", "accounts/report/", page(club)):
                boss.html(path)
        return len(captured)

    statements(first := new_club(ada))  # Django remembers content types.
    few = statements(first)
    club = new_club(ben, ada, cleo)
    cleo.post(f"{club['route']}/report").ok(204)
    assert statements(club) == few


def test_a_report_leads_to_renaming_the_club(boss, ada, ben):
    club = new_club(ada, ben)
    ben.post(f"{club['route']}/report").ok(204)
    report = f"accounts/report/{Report.objects.get().id}/change/"
    assert page(club) in boss.html(report)
    assert report in boss.html(page(club))

    assert "Refused" in act(boss, "rename", club, name="<b>")
    assert "Done" in act(boss, "rename", club, name="Room 12")
    assert ben.get(club["route"]).ok()["name"] == "Room 12"
    assert ada.patch(club["route"], {"name": "Mine"}).status == 403
    assert "Done" in act(boss, "unlock_name", club)
    ada.patch(club["route"], {"name": "Mine"}).ok()


def test_a_moderator_removes_and_closes_and_support_only_looks(now, with_role, ada, ben):
    support, moderator, club = with_role("Support"), with_role("Moderator"), new_club(ada, ben)
    league = f"games/league/{open_league(ada, club)['id']}/change/"
    for path in (page(club), league):
        assert ("/act/" in support.html(path), "/act/" in moderator.html(path)) == (False, True)

    assert "Done" in act(moderator, "remove_member", club, member=ben.id)
    assert ben.get(club["route"]).status == 404
    assert "Removed: ben" in moderator.read(page(club, "history"))
    assert "Done" in act(moderator, "close", club)
    assert ada.get(club["route"]).status == 404
    assert "closed already" in act(moderator, "close", club)


@pytest.mark.parametrize("tie", ["child_asks", "reported_it"])
def test_staff_with_a_tie_to_it_neither_act_nor_read_its_history(tie, boss, appoint, ada, ben):
    club = new_club(ben)
    act(boss, "rename", club, name="Room 12", reason="Cleo wrote in.")
    if tie == "child_asks":
        ask(club, ada.add_child("Mia")).ok(202)
    else:
        ada.post(f"/club_codes/{club['code']}/report").ok(204)
    staff = appoint(ada)
    assert "Ask a colleague" in act(staff, "close", club)
    assert "Cleo wrote in" not in staff.read(page(club, "history"))
    assert "Cleo wrote in" in boss.read(page(club, "history"))

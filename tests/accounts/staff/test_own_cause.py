"""Staff who are reported, or whose family plays."""

import pytest
from django.contrib.auth.models import Group

from accounts.models import Report, User
from accounts.notifications.models import Delivery, Notice
from accounts.staff.own_cause import ACTED_ALONE
from games.models import Match, Seat
from tests.support.api import DAY, HOUR, PASSWORD, start

pytestmark = pytest.mark.django_db


def report(reporter, player, reason="child_safety", **more):
    reporter.post(f"/users/{player.id}/report", {"reason": reason, **more}).ok(204)
    return Report.objects.latest("id")


def close(report):
    return f"accounts/report/act/close/?on={report.id}"


def to(act, player):
    return f"accounts/user/act/{act}/?on={player.id}"


def has_buttons(staff, player):
    return "/act/" in staff.html(f"accounts/user/{player.id}/change/")


def test_a_reported_moderator_is_not_told_and_cannot_close_it(wait, appoint, ada, ben, cleo):
    accused, colleague = appoint(ben, "Moderator"), appoint(cleo, "Moderator")
    filed = report(ada, ben)
    report(ada, ben, "spam")
    assert wait(0) + wait(HOUR) == [("cleo", "Urgent: a"), ("cleo", "New repor")]
    assert "0 Open reports" in accused.read("")
    mail = Notice.objects.filter(kind="reports").first()
    for page, sign in (
        ("accounts/report/", f"report/{filed.id}/"),
        (f"accounts/report/?user={ben.id}&reason__exact=child_safety", f"report/{filed.id}/"),
        (f"accounts/user/{ben.id}/change/", f"report/{filed.id}/"),
        (f"accounts/user/{cleo.id}/change/", "risk to a child"),
        ("notifications/notice/?q=cleo", f"notice/{mail.id}/"),
        ("notifications/delivery/", f"delivery/{Delivery.objects.get(notice=mail).id}/"),
    ):
        assert (sign in colleague.html(page), sign in accused.html(page)) == (True, False), page
    for page in ("change", "history"):
        accused.html(f"accounts/report/{filed.id}/{page}/", 302)
    assert accused.client.post(f"/admin/{close(filed)}", {"reason": "No."}).status_code == 404
    assert "Done" in colleague.confirm(close(filed))
    appoint(ada)
    User.objects.filter(id=cleo.id).update(is_staff=False)
    assert "risk to a child" not in accused.html(f"accounts/user/{cleo.id}/change/")


def test_the_reporter_is_safe_from_them_until_long_after(now, boss, appoint, ada, ben, cleo):
    accused, mia = appoint(ben, "Moderator"), ada.add_child("Mia")
    filed, match = report(ada, ben), start(ada, cleo)
    for _ in ("open", "closed"):
        for player in (ada, mia):
            assert "Refused" in accused.confirm(to("erase", player))
        assert "Refused" in accused.act("forfeit", match, seat="0")
        assert (has_buttons(accused, ada), has_buttons(accused, cleo)) == (False, True)
        boss.confirm(close(filed))
    now.shift(90 * DAY)
    assert has_buttons(appoint(ben, "Moderator"), ada)


def test_the_missing_buttons_do_not_say_which_opponent_it_was(boss, appoint, ada, ben, cleo):
    accused = appoint(ben, "Moderator")
    for opponent in (ada, cleo):
        opponent.do("resign", start(opponent, ben)).ok()
    assert has_buttons(accused, cleo)
    report(ada, ben)
    said = [accused.confirm(to("sign_out", each)).partition(":")[2] for each in (ada, cleo)]
    assert said == [" Refused. You may have an interest in this. Ask a colleague."] * 2


def test_staff_do_not_judge_their_own_complaint(boss, appoint, ada, ben):
    staff, filed = appoint(ben, "Moderator"), report(ben, ada, "spam")
    assert "Refused" in staff.confirm(to("deactivate", ada))
    staff.html(close(filed), 404)


def test_a_bulk_action_passes_over_ones_own_cause(boss, appoint, ada, ben, cleo):
    staff = appoint(ben, "Moderator")
    report(ada, ben)
    path = f"{to('deactivate', ada)}&on={cleo.id}&on={ben.id}"
    page = staff.html(path)
    assert ("<li>cleo</li>" in page, "<li>ada</li>" in page) == (True, False)
    staff.confirm(path)
    assert [user.username for user in User.objects.filter(is_active=False)] == ["cleo"]


def test_a_childs_live_match_keeps_its_secrets(boss, appoint, ada, ben):
    ada.introduce(mia := ada.add_child("Mia"), ben)
    match, parent = start(mia, ben), appoint(ada)
    Seat.objects.update(plan={"turns": [{}]})
    boss.act("reveal", match, reason="ben says she cheats.")
    assert "Refused" in parent.act("reveal", match)
    seed = bytes(Match.objects.get().seed).hex()
    for secret in (seed, "What was hidden", "Has planned", "she cheats", "(your turn)", "Abort"):
        assert (secret in boss.see(match), secret in parent.see(match)) == (True, False), secret
    assert "she cheats" not in parent.read(f"games/match/{match['id']}/history/")


def test_an_opponents_notices_are_hidden_while_the_match_lasts(
    wait, boss, appoint, ada, ben, match
):
    staff = appoint(ada)
    wait(600)
    notice = Notice.objects.get(user=ben.id, kind="your_turn")
    Notice.objects.filter(id=notice.id).update(message="plan_dropped")
    unrelated = Notice.objects.create(
        user_id=ben.id, kind="family", message="guardian_removed", created_at=notice.created_at
    )
    signs = {
        f"accounts/user/{ben.id}/change/": "Your plan could not",
        "notifications/notice/": "Plan dropped",
        "notifications/delivery/": "Plan dropped",
    }
    for page, sign in signs.items():
        assert (sign in boss.read(page), sign in staff.read(page)) == (True, False), page
    staff.html(f"notifications/notice/{unrelated.id}/change/")
    ada.do("resign", match).ok()
    staff.html(f"notifications/notice/{notice.id}/change/")


def test_open_secrets_close_on_joining_a_players_family(appoint, ada, cleo, match):
    staff = appoint(cleo)
    staff.act("reveal", match)
    assert "What was hidden" in staff.see(match)
    ada.share_family_with(cleo)
    assert "What was hidden" not in staff.see(match)


def test_a_lone_operator_answers_a_report_about_themself_on_record(wait, appoint, ada, ben):
    ada.do("resign", match := start(ada, ben)).ok()
    operator, filed = appoint(ben), report(ada, ben, match=match["id"])
    assert ("ben", "Urgent: a") in wait(0)
    for page in ("accounts/report/", f"accounts/report/{filed.id}/change/"):
        shown = operator.read(page)
        assert "Child Safety" in shown
        assert not {"ada", match["id"][:8]} & set(shown.split())
    assert "Refused" in operator.confirm(to("erase", ada))
    assert "Done" in operator.confirm(close(filed))
    assert ACTED_ALONE in operator.read(f"accounts/report/{filed.id}/history/")
    assert "Done" in operator.confirm(to("deactivate", ada))
    assert operator.read("admin/logentry/?own_cause=alone").count(ACTED_ALONE) == 2


def test_reporting_every_moderator_gives_no_immunity(appoint, ada, ben, cleo):
    first, second = appoint(ben, "Moderator"), appoint(cleo, "Moderator")
    about_first, about_second = report(ada, ben), report(ada, cleo)
    assert "Done" in first.confirm(close(about_second))
    assert "Done" in second.confirm(close(about_first))
    assert "no colleague to ask" in first.confirm(to("deactivate", ada))
    assert not User.objects.get(id=ada.id).is_active


def test_a_colleague_who_made_the_report_comes_before_the_accused(appoint, ada, ben):
    reporter, accused = appoint(ada), appoint(ben, "Moderator")
    filed = report(ada, ben)
    accused.html(close(filed), 404)
    assert "no colleague to ask" in reporter.confirm(close(filed))


def test_a_childs_report_never_opens_to_a_lone_guardian(wait, caplog, appoint, ada):
    operator = appoint(ada)
    filed = report(ada.add_child("Mia"), ada)
    assert (wait(0), "No staff were told" in caplog.text) == ([], False)
    operator.html(close(filed), 404)


@pytest.mark.parametrize("way", ["deactivate", "erase", "demote", "strip", "delete_group"])
def test_removing_ones_colleagues_does_not_make_one_alone(
    now, caplog, moderator, appoint, ada, ben, way
):
    accused, group = appoint(ben), f"auth/group/{Group.objects.get(name='Moderator').id}"
    path, form = {
        "demote": (f"accounts/user/{moderator.user.id}/change/", {}),
        "strip": (f"{group}/change/", {"name": "Moderator"}),
        "delete_group": (f"{group}/delete/", {"post": "yes"}),
    }.get(way, (to(way, moderator.user), {}))
    earlier = report(ada, ben, "spam")
    accused.confirm(path, **form)
    later = report(ada, ben)
    assert "No staff were told" in caplog.text
    for filed in (earlier, later):
        accused.html(close(filed), 404)
    assert "Removed a colleague who" in accused.read("admin/logentry/?own_cause=removal")
    now.shift(30 * DAY)
    assert "Done" in appoint(ben).confirm(close(later))


def test_a_lone_operator_clears_their_own_failed_mail(wait, appoint, ben, match):
    operator = appoint(ben)
    wait(600)
    dismiss = f"notifications/delivery/act/dismiss/?on={Delivery.objects.get().id}"
    Delivery.objects.update(status="pending", error="No.")
    assert "Refused" in operator.confirm(dismiss)
    Delivery.objects.update(status="failed")
    assert "Done" in operator.confirm(dismiss)


def test_ones_own_password_needs_the_old_one(boss):
    form = {"password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    answer = boss.client.post(f"/admin/accounts/user/{boss.user.id}/password/", form)
    assert answer.url == "/admin/password_change/"


def test_a_closed_childs_pairing_code_says_so(moderator, anyone, ada):
    mia = ada.add_child("Mia")
    code = ada.post(f"{mia.route}/pairing_code", {"password": PASSWORD}).ok(201)["code"]
    moderator.confirm(to("deactivate", mia))
    refusal = anyone.post("/auth/transfer", {"code": code}).refused(401, "wrong_credentials")
    assert refusal["reason"] == "account_closed"


def test_erasing_a_reported_child_does_not_open_the_report(boss, appoint, ada, ben):
    ada.introduce(mia := ada.add_child("Mia"), ben)
    guardian, filed = appoint(ada, "Moderator"), report(ben, mia)
    ada.delete(mia.route, {"password": PASSWORD}).ok(204)
    guardian.html(close(filed), 404)
    assert not has_buttons(guardian, ben)
    assert "Done" in boss.confirm(close(filed))


def test_nor_does_removing_a_reported_guardian(boss, appoint, ada, ben, cleo):
    ada.add_child("Mia")
    ada.share_family_with(ben)
    guardian, filed = appoint(ada, "Moderator"), report(cleo, ben)
    ada.delete(f"/me/family/guardians/{ben.id}", {"password": PASSWORD}).ok(204)
    guardian.html(close(filed), 404)
    assert not has_buttons(guardian, cleo)

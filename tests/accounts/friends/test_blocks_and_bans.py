"""A block or a ban covers the family on both sides, and a no means no."""

import pytest

from accounts.models import Report, User
from accounts.notifications.models import Delivery
from games.models import Webhook, WebhookDelivery
from tests.games.lobby.test_finding import ended
from tests.support.api import DAY, HOUR, MANIACS, column, start
from tests.support.families import PROOF, askers, code_of, friends, heard, say_hello

pytestmark = pytest.mark.django_db


def invite(host, guest):
    return host.post("/matches", {"game": MANIACS, "seat_count": 2, "invite": [guest.id]})


def assert_out_of_reach(other, child, match):
    say_hello(other, match)
    assert heard(child, match) == []
    other.do("nudge", match).refused(403, "forbidden")
    other.do("pause", match).ok()
    assert child.inbox("pause_proposed") == []
    other.get(f"/users/{child.id}").refused(404, "not_found")
    invite(other, child).refused(403, "forbidden")
    other.join(child.create()).refused(403, "forbidden")
    assert other.list("/me/opponents") == []


@pytest.mark.parametrize("blocker", ["ada", "dad", "mia"])
@pytest.mark.parametrize("blocked", ["cleo", "lily"])
def test_a_block_keeps_a_whole_family_from_a_child(
    request, ada, dad, cleo, mia, lily, blocker, blocked
):
    for other in (cleo, lily):
        ada.introduce(mia, other)
    matches = {other: start(mia, other) for other in (cleo, lily)}
    blocker, blocked = map(request.getfixturevalue, (blocker, blocked))
    blocker.put(f"/me/blocks/{blocked.id}").ok(204)
    assert friends(mia) == []
    for other, match in matches.items():
        assert_out_of_reach(other, mia, match)
    puppet = cleo.add_child("Sam")
    for route in ("/me", lily.route, puppet.route):
        cleo.post(f"{route}/friends", code_of(mia)).refused(404, "not_found")


def test_a_childs_block_binds_nobody_else_in_their_family(ada, cleo, mia, tom, lily):
    ada.introduce(tom, lily)
    ada.befriend(cleo).ok(201)
    mia.put(f"/me/blocks/{lily.id}").ok(204)
    assert (friends(tom), friends(ada)) == (["Lily"], ["cleo"])
    invite(lily, tom).ok(201)


def test_a_guardian_who_joins_brings_their_blocks(anyone, ada, ben, cleo, mia):
    ada.introduce(mia, cleo)
    lobby = cleo.create(seat_count=3, invite=[mia.id])
    ben.put(f"/me/blocks/{cleo.id}").ok(204)
    ada.share_family_with(ben)
    assert (friends(mia), cleo.see(lobby)["invited"]) == ([], [])
    code = ada.post("/me/family/code", PROOF).ok(201)["code"]
    cleo.post("/me/family/join", {"code": code} | PROOF).refused(404, "not_found")


def test_a_ban_holds_for_the_children_of_whoever_is_banned(moderator, ada, ben, cleo, mia, lily):
    ada.introduce(mia, lily)
    match, lobby, code = start(mia, lily), lily.create(invite=[mia.id]), code_of(lily)
    assert "Done" in moderator.confirm(f"accounts/user/act/deactivate/?on={cleo.id}.")
    assert_out_of_reach(lily, mia, match)
    assert (lily.see(lobby)["invited"], friends(mia)) == ([], ["Lily"])
    assert "deactivated a guardian" in invite(lily, mia).json["detail"]
    ben.post("/me/friends", code).refused(404, "not_found")
    assert lily.create(bots=1)["status"] == "active"
    moderator.confirm(f"accounts/user/act/reactivate/?on={cleo.id}.")
    invite(lily, mia).ok(201)


def test_the_other_guardian_can_remove_one_who_is_banned(moderator, ada, dad, ben, mia):
    ada.introduce(mia, ben)
    moderator.confirm(f"accounts/user/act/deactivate/?on={ada.id}.")
    dad.delete(f"/me/family/guardians/{dad.id}", PROOF).refused(403, "forbidden")
    dad.delete(f"/me/family/guardians/{ada.id}", PROOF).ok(204)
    mia.get("/me").refused(401, "unauthenticated")
    invite(ben, mia).ok(201)


def test_a_stranger_sees_no_childs_record(ada, ben, cleo, mia):
    ada.introduce(mia, ben)
    ended(mia, ben)
    played = [
        sum(game["played"] for game in viewer.get(f"/users/{mia.id}").ok()["games"])
        for viewer in (ada, ben, cleo)
    ]
    assert played == [1, 1, 0]


def test_what_was_pending_goes_with_a_block(wait, ada, ben, mia):
    match, lobby = start(ada, ben), ben.create(seat_count=3)
    ada.join(lobby).ok()
    for verb in ("nudge", "pause"):
        ben.do(verb, match).ok()
    invite(ben, ada).ok(201)
    ben.befriend(ada).ok(201)
    ben.post("/me/friends", code_of(mia)).ok(202)
    ada.put(f"/me/blocks/{ben.id}").ok(204)
    unread = {notice["kind"] for notice in ada.list("/me/notifications?unread=true")}
    assert (unread, ada.list("/me/invitations")) == ({"match_started", "your_turn"}, [])
    assert (askers(mia), column(ben.see(match), "wants_pause")) == ([], [False, False])
    assert len(ben.see(lobby)["seats"]) == 1
    assert [subject for to, subject in wait(HOUR) if to == "ada"] == ["Your turn"]


def test_a_rematch_that_was_declined_is_not_offered_again(ada, ben):
    over = ended(ada, ben)
    ben.do("decline", offer := ada.do("rematch", over).ok(201)).ok(204)
    ada.post(f"/matches/{offer['id']}/invitations", {"invite": [ben.id]}).ok()
    ada.do("leave", offer).ok(204)
    ada.do("rematch", over).refused(409, "too_few_players")
    assert len(ben.ever_told("invited")) == 2
    ben.do("rematch", over).ok(201)


def test_invitations_after_a_no_reach_the_inbox_alone_for_a_day(wait, ada, ben):
    for delay in (1, 1, 1, DAY):
        wait(delay)
        lobby = invite(ada, ben).ok(201)
        wait(1)
        ben.do("decline", lobby).ok(204)
        sent = Delivery.objects.filter(notice__kind="invited").count()
        assert sent == (2 if delay == DAY else 1)


def test_a_late_no_holds_through_withdrawals(wait, ada, ben):
    lobby = invite(ada, ben).ok(201)
    wait(2 * DAY)
    ben.do("decline", lobby).ok(204)
    for _ in range(2):
        ada.post(f"/matches/{lobby['id']}/invitations", {"invite": [ben.id]}).ok()
        assert wait(HOUR) == []
        ada.delete(f"/matches/{lobby['id']}/invitations/{ben.id}").ok()


def test_blocking_somebody_does_not_show_who_their_children_are(ada, ben, mia):
    ben.put(f"/me/blocks/{ada.id}").ok(204)
    ben.get(f"/users/{mia.id}").ok()


def test_a_child_can_report_a_guardian_who_never_learns_of_it(
    wait, boss, anyone, ada, dad, ben, mia
):
    User.objects.filter(id=dad.id).update(is_staff=True, is_superuser=True)
    staff_dad = type(boss)(User.objects.get(id=dad.id))
    wait(1)
    Webhook.objects.create(url="http://127.0.0.1:9/", events=["report.created"])
    mia.put(f"/me/blocks/{ada.id}").refused(403, "forbidden")
    for reason in ("child_safety", "other"):
        mia.post(f"/users/{ada.id}/report", {"reason": reason}).ok(204)
    assert wait(2 * HOUR) == []
    assert "0 Open reports" in staff_dad.read("")
    for page in ("accounts/report/", f"accounts/user/{ada.id}/change/"):
        link = f"report/{Report.objects.first().id}/"
        assert (link in boss.html(page), link in staff_dad.html(page)) == (True, False)

    assert [each.data["confidential"] for each in WebhookDelivery.objects.all()] == [True] * 2
    link = f"webhookdelivery/{WebhookDelivery.objects.first().id}/"
    assert [link in staff.html("games/webhookdelivery/") for staff in (boss, staff_dad)] == [
        True,
        False,
    ]

    mia.post(f"/users/{ben.id}/report", {"reason": "spam"}).ok(204)
    for export in (mia.get("/me/export"), ada.get(f"{mia.route}/export")):
        assert [each["reason"] for each in export.ok()["reports"]] == ["spam"]
    ada.post(f"{mia.route}/grow_up", PROOF).ok()
    for player in (mia, ada, dad):
        assert "child_safety" not in str(player.get("/me/export").ok())

"""The admin says what is so, and does a thing once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

from accounts.models import Report, User
from accounts.notifications.models import Delivery
from config.env import mail
from games.models import JournalEntry, Match, Move
from harness.processes import free_port
from tests.support.api import DAY, HOUR, MANIACS, deadline, start

pytestmark = pytest.mark.django_db

NEW_MATCH = {"game": MANIACS, "players": "ada,ben", "bots": 0, "turn_time": 2, "on_timeout": "bot"}


@pytest.fixture
def dead_mail_server(settings):
    for name, value in mail.parse_url(f"smtp://127.0.0.1:{free_port()}").items():
        setattr(settings, name, value)


def test_failing_mail_shows_at_once_and_its_error_stays(dead_mail_server, wait, moderator, match):
    wait(600)
    assert "Sending by email is failing. The server refused the connection." in moderator.read("")
    assert "Done" in moderator.confirm(
        f"notifications/delivery/act/retry/?on={Delivery.objects.get().id}"
    )
    wait(DAY)
    assert "dropped. It is no longer true. Last error: The server refused" in moderator.see(match)


def test_a_failing_delivery_is_dismissed(dead_mail_server, wait, moderator, match):
    wait(600)
    assert "refused the connection" in moderator.read("notifications/delivery/?trouble=retrying")
    moderator.confirm(f"notifications/delivery/act/dismiss/?on={Delivery.objects.get().id}")
    assert "is failing" not in moderator.read("")
    assert "Staff dismissed it. Last error: The server refused" in moderator.see(match)


@pytest.mark.parametrize("acts", [["sign_out"], ["deactivate", "reactivate"]])
def test_a_member_of_staffs_session_ends(boss, appoint, ben, acts):
    moderator = appoint(ben, "Moderator")
    moderator.html("")
    for act in acts:
        assert "Done" in boss.confirm(f"accounts/user/act/{act}/?on={moderator.user.id}")
    moderator.html("", 302)


def filled_in(staff, path, **fields):
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)"', staff.html(path))[1]
    return fields | {"csrfmiddlewaretoken": token, "reason": "Asked."}


@pytest.mark.parametrize("act", ["extend", "remind", "skip", "abort"])
def test_a_double_click_is_one_action_and_one_true_message(moderator, match, act):
    form = filled_in(moderator, path := moderator.url(act, match), length="1")
    moderator.client.post(f"/admin/{path}", form)
    said = moderator.confirm(path, **form)
    assert (said.count("Done"), "Refused" in said) == (1, False)
    assert JournalEntry.objects.count() == LogEntry.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_make_one_match_and_a_new_page_another(moderator, ada, ben):
    def click(form):
        client = Client()
        client.cookies = moderator.client.cookies
        try:
            return client.post("/admin/games/match/add/", form).url
        finally:
            connection.close()

    for count in (1, 2):
        form = filled_in(moderator, "games/match/add/", **NEW_MATCH)
        with ThreadPoolExecutor() as pool:
            assert len(set(pool.map(click, [form, form]))) == 1
        assert Match.objects.count() == count


def test_history_has_both_names_until_the_account_is_erased(wait, boss, ben):
    boss.confirm(f"accounts/user/act/rename/?on={ben.id}", username="Otter")
    User.objects.get(id=ben.id).former_names.update(given_up_at="2020-01-01T00:00Z")
    wait(1)
    assert "Renamed from ben to Otter." in boss.read(f"accounts/user/{ben.id}/history/")
    assert "Otter" in boss.read("accounts/user/?q=BEN")
    boss.confirm(f"accounts/user/act/erase/?on={ben.id}")
    assert not re.search("ben|Otter", str(list(LogEntry.objects.values())))


@pytest.mark.parametrize("damage", [{"game": "chess"}, {"snapshot": {}, "version": 9}])
def test_a_match_beyond_repair_can_be_aborted(wait, moderator, ada, match, damage):
    Match.objects.update(**damage)
    assert "Done" in moderator.act("abort", match)
    assert (ada.see(match)["status"], ada.see(match)["waiting_on"]) == ("aborted", [])
    assert ada.get("/me/overview").ok()["live"] == []
    ada.get(f"/matches/{match['id']}/updates").ok()


def test_staff_hold_a_match_that_its_players_paused(wait, moderator, ada, ben, match):
    for player in (ada, ben):
        player.do("pause", match).ok()
    assert "Done" in moderator.act("pause", match)
    ada.do("resume", match).refused(403, "forbidden")
    assert ada.see(match)["paused_until"] is None


def test_no_reminder_goes_to_a_player_on_vacation(moderator, ben, match):
    ben.put("/me/vacation", {"until": "2027-01-05T00:00:00Z"}).ok()
    assert "on vacation" in moderator.act("remind", match)


def test_every_running_clock_gets_the_time_once(now, wait, boss, ada, ben, cleo):
    User.objects.filter(id=cleo.id).update(is_staff=True, is_superuser=True)
    boss.client.force_login(User.objects.get(id=cleo.id))
    running, own = start(ada, ben), start(cleo, ada)
    now.shift(HOUR)
    assert "Done" in boss.confirm("games/match/give_time/", length="3", reason="The proxy.")
    later = start(ada, ben)
    wait(1), wait(1)
    times = [deadline(ada, match)[8:16] for match in (running, own, later)]
    assert times == ["02T12:30", "02T12:30", "02T10:30"]
    assert "cleo (staff) gave ada 3" in boss.see(running)
    boss.html("")
    call_command("verify_log")


def test_open_reports_are_a_queue_and_a_bulk_action_returns_to_it(now, moderator, ada, ben):
    for reason in ("spam", "cheating"):
        ada.post(f"/users/{ben.id}/report", {"reason": reason}).ok(204)
        now.shift(2 * HOUR)
    queue = moderator.read("accounts/report/?state=open")
    assert re.search("Spam ben ada - 4 hours .* Cheating ben ada - 2 hours", queue)
    first = Report.objects.first().id
    form = {"action": "close", "index": 0, "_selected_action": first, "on": f"{first}."}
    page = moderator.client.post("/admin/accounts/report/?state=open", form).url
    assert moderator.client.post(page, {"reason": "Seen."}).url.endswith("report/?state=open")


def test_a_refusal_has_a_way_back(with_role):
    assert "Back to the front page" in with_role("Support").html("games/match/give_time/", 403)


def test_an_aborted_match_with_an_unreadable_log_breaks_nothing(moderator, ada, ben, match):
    bad = {
        "action": {"type": "borrow", "seat": 1, "animal": "bear", "card": 2},
        "events": [{"zz": 1}],
    }
    Move.objects.create(
        match_id=match["id"], number=3, seat=0, by="player", at=timezone.now(), **bad
    )
    assert "Done" in moderator.act("abort", match)
    own = [f"/matches/{match['id']}/{part}" for part in ("moves", "updates", "deal")]
    for route in ("/me/export", f"/users/{ada.id}", *own):
        ada.get(route).ok()
    assert "aborted because its log is damaged" in moderator.see(match)
    assert "Nothing here" in moderator.read("games/match/?trouble=failing")
    call_command("verify_log")


def test_a_removed_game_is_not_called_damage(wait, moderator, match):
    Match.objects.update(game="chess")
    wait(1)
    assert "The game chess is not installed" in moderator.read("")
    page = moderator.see(match)
    assert ("Install it again" in page, "was held" in page, "damaged" in page) == (
        True,
        True,
        False,
    )
    call_command("verify_log")

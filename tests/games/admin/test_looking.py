from unittest import mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Club, User
from accounts.sign_in.limits import FAILED_LOGINS
from games.leagues import standings
from games.management.demo_world import World
from games.models import JournalEntry, League, Match
from tests.support.api import DAY, HOUR, MONKEYS, PASSWORD, THROWS, start

pytestmark = pytest.mark.django_db


def in_order(text, *parts):
    for part in parts:
        assert part in text
        text = text[text.index(part) + len(part) :]


def test_the_front_page_shows_what_needs_attention(now, wait, boss, ada, ben, match):
    assert "The scheduler has never run" in boss.read("")
    wait(DAY)
    assert "Running Scheduler" in boss.read("")
    ada.post(f"/users/{ben.id}/report", {"reason": "stalling"}).ok(204)
    start(ada, ben)
    now.shift(DAY)
    in_order(
        boss.read(""),
        "has been silent for 1 day",
        "Routing is late",
        *("2 Overdue", "0 Failing", "1 Open reports", "routing 3 1 day", "email 2 "),
        "ANiMaL MaNiacS! 0 2 0",
        "2 2 0 Timeouts",
        "0 1 0 ",
    )


def test_a_match_is_found_by_id_code_or_player(now, boss, cleo, match):
    other = cleo.create(MONKEYS)
    Match.objects.filter(id=other["id"]).update(clock_failures=1)
    now.shift(DAY + HOUR)
    for query in (
        *(
            f"q={term}"
            for term in (match["id"].upper(), match["id"][:8], match["join_code"].lower())
        ),
        *("q=+@BEN", "q=ada@example.com", "trouble=overdue", "status__exact=active"),
        f"game={match['game']}",
    ):
        found = boss.read(f"games/match/?{query}")
        assert (match["id"][:8] in found, other["id"][:8] in found) == (True, False), query
    assert "ben 1 hour overdue" in found
    assert "cleo Open failing" in boss.read("games/match/?trouble=failing")
    assert "Nothing here" in boss.read("games/match/?q=nobody")


def test_the_list_takes_the_same_queries_for_any_size_and_counts_nothing(boss, ada):
    def queries(query=""):
        with CaptureQueriesContext(connection) as captured:
            assert boss.html(f"games/match/{query}").count("<select") == 1
        assert not [each for each in captured if "COUNT(" in each["sql"]]
        return len(captured)

    ada.create(bots=1)
    few = queries()
    for _ in range(55):
        ada.create(bots=1)
    assert queries() == queries("?p=2") == queries("?q=ada") - 1 == few  # One for former names.
    assert "Next" in boss.read("games/match/")
    assert "Next" not in boss.read("games/match/?p=2")


def test_no_filter_can_ask_about_a_secret(boss, match):
    boss.html("games/match/?snapshot__table__deck__0=5", 400)
    boss.html("games/match/?status__exact=%00", 400)
    boss.html("accounts/user/?password__startswith=a", 400)
    boss.html("notifications/delivery/?device__push_address__startswith=a", 400)


def test_the_timeline_says_why_a_turn_was_lost(now, wait, boss, ada, ben, match):
    wait(HOUR)
    ada.post(f"/matches/{match['id']}/give_time", {"seconds": HOUR}).ok()
    ben.put("/me/vacation", {"until": "2027-01-01T12:00:00Z"}).ok()
    for delay in (2 * HOUR, DAY - HOUR, HOUR):
        wait(delay)
    in_order(
        boss.see(match),
        "To ben (timed out): You ran out of time",
        "Move 3 The game played ben's timeout. ben met ada's",
        "by the clock",
        "ben's time ran out. Deadline: 02 Jan 12:30 UTC",
        "email: sent 02 Jan 11:30 UTC",
        "ben's clock restarted after a vacation",
        "ben's clock stopped for a vacation",
        "ada gave ben 1 hour more",
        "Move 2 ada played a card face down to borrow ben's",
        "Move 1 The animals were dealt",
    )


def test_a_long_log_is_paged_and_any_move_can_be_picked(boss, ada, ben):
    match = start(ada, ben, game=THROWS)
    for _ in range(22):
        for player in (ada, ben):
            player.move(match)
    assert "Move 6 " in boss.see(match)
    assert "Move 5 " not in boss.see(match)
    early = boss.see(match, "?move=2")
    in_order(early, "after move 2 of 45", "Ready yes; no", "Later moves", "Move 2 ada — thrown.")
    assert "rock" not in early
    for move in ("0", "46", "x", "9" * 5000):
        boss.html(f"games/match/{match['id']}/change/?move={move}", 404)


def test_secrets_need_a_recorded_click_and_close_again(now, boss, ada, ben, match):
    seed = bytes(Match.objects.get().seed).hex()
    hand = " ".join(map(str, ben.see(match)["view"]["hand"]))
    assert seed not in boss.html(f"games/match/{match['id']}/change/")
    assert "What was hidden" not in boss.see(match)

    assert "Done" in boss.act("reveal", match, reason="A dispute.")
    in_order(boss.see(match), f"Hand {hand}", "sam (staff) looked", "Reason: A dispute.", seed)
    now.shift(15 * 60)
    assert seed not in boss.see(match)
    boss.act("reveal", match)
    ben.move(match)
    assert seed not in boss.see(match)
    ada.do("resign", match).ok()
    assert seed in boss.see(match)


def test_secrets_are_refused_to_a_player_and_before_the_deal(boss, ada, ben, match):
    assert "has not started" in boss.act("reveal", ada.create())
    User.objects.filter(id=ben.id).update(is_staff=True, is_superuser=True)
    boss.client.force_login(User.objects.get(id=ben.id))
    assert "Show the secrets" not in boss.see(match)
    assert "You sit in this match" in boss.act("reveal", match)
    assert "What was hidden" not in boss.see(match)
    assert not JournalEntry.objects.exists()


def test_the_admin_shares_the_limit_on_wrong_passwords(now, client):
    User.objects.create_superuser("sam", PASSWORD)
    for _ in range(FAILED_LOGINS.times):
        client.post("/admin/login/", {"username": "sam", "password": "guess"})
    refusal = client.post("/admin/login/", {"username": "sam", "password": PASSWORD})
    assert "Too many" in refusal.text


@pytest.mark.slow
def test_the_demo_has_every_state_and_every_page_opens(boss, anyone):
    call_command("seed_demo")
    assert set(Match.objects.values_list("status", flat=True)) == set(Match.Status.values)
    call_command("verify_log")
    for match in Match.objects.values("id"):
        assert "None" not in boss.see(match)
    for user in User.objects.filter(is_bot=False):
        boss.html(f"accounts/user/{user.id}/change/")
    league = League.objects.get(status="active")
    played = league.matches.filter(status="finished").count()
    assert played >= 3  # Three are played out, and a lucky deal ends another early.
    assert sum(row.points for row in standings.of(league)) == 2 * played
    assert "Members: 5 Leader mika" in boss.read(f"accounts/club/{league.club_id}/change/")
    assert "(Mia)" in boss.read(f"games/league/{league.id}/change/")
    with mock.patch.object(World, "_stories"):
        call_command("seed_demo")  # Its own children are not taken for real users.
    assert Club.objects.count() == 1
    anyone.guest()
    with pytest.raises(CommandError, match="--force"):
        call_command("seed_demo")

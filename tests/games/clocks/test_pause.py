"""A pause is never silent, and never endless."""

import pytest
from django.core.management import call_command

from tests.support.api import DAY, HOUR, column, deadline, start

pytestmark = pytest.mark.django_db

SLOW = {"turn_seconds": 10 * DAY}


def told(player, *, unread=False):
    notices = [n for n in player.inbox() if "pause" in n["kind"] or "resumed" in n["kind"]]
    return [each["kind"] for each in notices if not (unread and each["read"])]


def paused(*players):
    match = start(*players)
    for player in players:
        match = player.do("pause", match).ok()
    return match


def test_the_others_are_told_of_a_proposal_a_start_and_an_end(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    for player in (ada, ada, ben):
        player.do("pause", match).ok()
    assert [told(p, unread=True) for p in (ada, ben, cleo)] == [[], [], ["pause_proposed"]]
    assert cleo.do("pause", match).ok()["paused_until"] == "2027-01-31T09:30:00Z"
    assert "until Sunday 31 January, 09:30 UTC" in ada.inbox("match_paused")[0]["text"]
    assert ben.do("resume", match).ok()["paused_until"] is None
    assert [told(p) for p in (ada, ben, cleo)] == [["match_resumed"], [], ["match_resumed"]]
    assert told(ada, unread=True) == ["match_resumed"]


@pytest.mark.parametrize(
    "how", ["the scheduler", "no scheduler", "a move", "a plan", "second thoughts"]
)
def test_consent_lapses(now, wait, ada, ben, how):
    match = start(ada, ben, clock=SLOW)
    ada.do("pause", match).ok()
    wait(3 * DAY - 1)
    assert column(ada.see(match), "wants_pause") == [True, False]
    if how == "a move":
        ada.move(match)
    elif how == "a plan":
        ada.put(f"/matches/{match['id']}/plan", {"turns": [match["legal_actions"][:1]]}).ok()
    elif how == "second thoughts":
        ada.do("resume", match).ok()
    elif how == "the scheduler":
        wait(1)
    else:
        now.shift(1)
    if how != "no scheduler":
        assert (column(ada.see(match), "wants_pause"), told(ben, unread=True)) == ([False] * 2, [])
    after = ben.do("pause", match).ok()
    assert (after["status"], column(after, "wants_pause")) == ("active", [False, True])
    assert told(ada) == ["pause_proposed"]


def test_an_opponents_move_leaves_the_proposal_standing(now, ada, ben):
    match = start(ada, ben)
    ben.do("pause", match).ok()
    ada.move(match)
    assert ada.do("pause", match).ok()["status"] == "paused"


def test_a_pause_ends_by_itself_after_a_warning(wait, ada, ben):
    match = paused(ada, ben)
    assert wait(27 * DAY - 1) == []
    assert wait(1) + wait(HOUR) == [("ada", "The pause"), ("ben", "The pause")]
    assert "ends on Sunday 31 January, 09:30 UTC" in ben.inbox("pause_ending")[0]["text"]
    wait(3 * DAY - HOUR - 1)
    assert ada.see(match)["status"] == "paused"
    wait(1)
    after = ada.see(match)
    assert (after["status"], after["paused_until"]) == ("active", None)
    assert (deadline(ada, match), column(after, "wants_pause")) == (
        "2027-02-01T09:30:00Z",
        [False, False],
    )
    assert told(ben) == ["match_resumed"]
    assert wait(HOUR) == [("ada", "Your turn")]
    call_command("verify_log")


def test_a_match_that_ends_in_a_pause_hears_no_more_of_it(wait, ada, ben):
    match = paused(ada, ben)
    assert ben.do("resign", match).ok()["paused_until"] is None
    wait(31 * DAY)
    assert (len(ada.ever_told("match_paused")), told(ada)) == (1, [])


def test_proposing_again_and_again_pesters_nobody(wait, ada, ben):
    match, mailed = start(ben, ada, clock=SLOW), []
    for _ in range(5):
        ada.do("pause", match).ok()
        mailed += wait(HOUR)
        ada.do("resume", match).ok()
    assert (mailed.count(("ben", "A pause i")), told(ben)) == (1, [])


def test_a_proposal_that_was_never_sent_holds_back_no_other(wait, ada, ben):
    match = start(ada, ben)
    ada.do("pause", match).ok()
    ada.move(match)
    ada.do("pause", match).ok()
    assert ("ben", "A pause i") in wait(HOUR)


def test_a_block_keeps_proposals_away(now, ada, ben):
    match = start(ada, ben)
    ada.put(f"/me/blocks/{ben.id}").ok(204)
    ben.do("pause", match).ok()
    assert (told(ada), ada.do("pause", match).ok()["status"]) == ([], "paused")


def test_whoever_holds_a_pause_up_is_told(now, ada, ben, cleo):
    match = start(ada, ben, cleo)
    for player in (ada, ben):
        player.do("pause", match).ok()
    ada.move(match)
    assert cleo.do("pause", match).ok()["status"] == "active"
    assert told(ada, unread=True) == ["pause_proposed"]

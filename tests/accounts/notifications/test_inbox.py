from urllib.parse import parse_qs, urlsplit

import pytest

from accounts.models import User
from accounts.notifications.models import Notice
from games.notices.turns import YourTurn
from tests.support.api import DAY, HOUR, deadline, start

pytestmark = pytest.mark.django_db


def test_the_inbox_is_paged_and_marked_read_by_its_owner(now, ada, ben):
    match = start(ada, ben)
    page = ada.get("/me/notifications?limit=1").ok()
    [turn], [started] = page["results"], ada.get(page["next"]).ok()["results"]
    assert (turn["kind"], started["kind"], turn["match"]) == (
        "your_turn",
        "match_started",
        match["id"],
    )
    ben.post("/me/notifications/read", {"ids": [turn["id"]]}).ok(204)
    ada.post("/me/notifications/read", {"ids": [started["id"]]}).ok(204)
    assert ada.get("/me/notifications?unread=true").ok()["results"] == [turn]
    ada.post("/me/notifications/read", {"ids": [7]}).refused(400, "invalid", field="ids.0")
    ada.post("/me/notifications/read").ok(204)
    assert [notice["read"] for notice in ada.inbox() + ben.inbox()] == [True, True, False]


def test_the_summary_follows_matches_and_notices(now, ada, ben):
    assert ada.get("/me/summary").ok() == {
        "my_turn": 0,
        "unread": 0,
        "invitations": 0,
        "matches": [],
        "badge": 0,
    }
    match = start(ada, ben)
    answer = ada.get("/me/summary")
    [live] = answer.ok()["matches"]
    assert (answer.json["my_turn"], answer.json["unread"]) == (1, 2)
    assert (live["id"], live["version"], live["deadline"]) == (match["id"], 1, deadline(ada, match))
    etag = {"If-None-Match": answer.headers["ETag"]}
    ada.get("/me/summary", headers=etag).ok(304)
    ada.move(match, "borrow")
    moved = ada.get("/me/summary", headers=etag).ok()
    assert (moved["my_turn"], moved["unread"], moved["matches"][0]["deadline"]) == (0, 0, None)
    ben.do("resign", match).ok()
    assert ada.get("/me/summary").ok() == {
        "my_turn": 0,
        "unread": 1,
        "invitations": 0,
        "matches": [],
        "badge": 0,
    }
    assert ada.inbox()[-1]["text"].endswith("You won!")


def test_mail_waits_and_is_dropped_in_quick_play(wait, ada, ben):
    match = start(ada, ben)
    assert wait(299) == []
    ada.move(match, "borrow")
    assert wait(299) == []
    assert wait(1) == [("ben", "Your turn")]


def test_each_kind_goes_by_the_channels_chosen_for_it(wait, ada, ben):
    ada.prefer(channels={"your_turn": ["push"]}).ok()
    chosen = ada.prefer(channels={"Match_Started": ["Email"]}).ok()["channels"]
    assert (chosen["your_turn"], chosen["nudge"]) == (["push"], ["push", "email"])
    start(ada, ben)
    assert wait(HOUR) == [("ada", "ANiMaL Ma")]


def test_a_digest_comes_daily_at_a_local_time_while_matches_wait(wait, mailoutbox, ada, ben):
    for player in (ada, ben):
        player.prefer(time_zone="America/New_York", digest_at="08:00", reminders=[]).ok()
    for _ in range(2):
        start(ada, ben, clock={"turn_seconds": 9 * DAY})
    wait(3.5 * HOUR - 1)
    assert wait(1) == [("ada", "2 matches")]
    assert mailoutbox[0].body.count("with ben: by Sunday 10 January, 04:30 EST") == 2
    assert (wait(DAY - 1), wait(1), len(ada.inbox())) == ([], [("ada", "2 matches")], 4)


@pytest.mark.parametrize(
    ("field", "changes"),
    [
        *(("time_zone", {"time_zone": zone}) for zone in ("Mars/Olympus", "../etc", "", "Europe")),
        ("quiet_hours", {"quiet_hours": {"start": "20:00", "end": "08:01"}}),
        ("quiet_hours", {"quiet_hours": {"start": "20:00", "end": "20:00"}}),
        ("quiet_hours.end", {"quiet_hours": {"start": "20:00", "end": "25:00"}}),
        ("reminders.0", {"reminders": [100]}),
        ("channels.gossip", {"channels": {"gossip": []}}),
        ("channels.nudge.0", {"channels": {"nudge": ["pigeon"]}}),
        ("digest_at", {"digest_at": 8}),
    ],
)
def test_a_bad_preference_is_named_and_changes_nothing(ada, field, changes):
    before = ada.get("/me/preferences").ok()
    ada.prefer(email=False, **changes).refused(400, "invalid", field=field)
    assert ada.get("/me/preferences").ok() == before


def test_a_digest_held_by_quiet_hours_outlasts_another_change(wait, ada, ben):
    ada.prefer(digest_at="10:00", quiet_hours={"start": "09:00", "end": "11:00"}).ok()
    start(ada, ben)
    wait(HOUR)
    ada.prefer(channels={"your_turn": []}).ok()
    assert wait(HOUR) == [("ada", "1 match i")]


def test_a_digest_that_fails_is_put_off_and_blocks_nothing_else(
    wait, monkeypatch, caplog, ada, ben
):
    ada.prefer(digest_at="10:00").ok()
    start(ada, ben)
    ada.put("/me/vacation", {"until": "2027-01-01T09:45:00Z"}).ok()
    with monkeypatch.context() as broken:
        broken.setattr("games.notices.digest.send_if_due", None)
        wait(HOUR)
        wait(60)
    assert caplog.text.count("The scheduler failed") == 1
    assert ada.get("/me/vacation").ok()["until"] is None
    assert ("ada", "1 match i") in wait(HOUR)


def test_a_page_follows_on_from_a_notice_that_has_been_deleted(now, ada, ben):
    for _ in range(3):
        start(ada, ben)
    ids = [notice["id"] for notice in ada.list("/me/notifications")]
    assert [n["id"] for n in ada.list(f"/me/notifications?before={ids[1]}")] == ids[2:]
    first = ada.get("/me/notifications?limit=2").ok()
    Notice.objects.filter(public_id=ids[1]).delete()
    assert [notice["id"] for notice in ada.list(first["next"])] == ids[2:4]
    assert len(ada.list(f"/me/notifications?cursor={10**30}")) == len(ids) - 1


def test_an_app_can_page_by_the_before_in_next(ada, ben):
    for _ in range(3):
        start(ada, ben)
    found, query = [], {"before": [""]}
    while query:
        page = ada.get(f"/me/notifications?limit=2&before={query['before'][0]}").ok()
        found, query = found + page["results"], parse_qs(urlsplit(page["next"] or "").query)
    assert found == ada.list("/me/notifications")


def kinds_in(player):
    notices = player.inbox()
    assert player.get("/me/summary").ok()["unread"] == sum(not each["read"] for each in notices)
    return [each["kind"] for each in notices]


def test_the_inbox_holds_what_is_true_once(wait, ada, ben):
    match = start(ada, ben, clock={"turn_seconds": 100})
    wait(50)
    wait(40)
    assert kinds_in(ada) == ["match_started", "reminder"]
    ben.do("give_time", match).ok()
    assert kinds_in(ada) == ["match_started", "your_turn"]
    wait(110)
    assert kinds_in(ada) == ["match_started", "timed_out"]


def test_nor_an_invitation_or_a_refusal_that_no_longer_holds(now, ada, ben):
    lobby = ada.create(seat_count=3, invite=["ben"])
    assert kinds_in(ben) == ["invited"]
    ben.do("decline", lobby).ok(204)
    assert (kinds_in(ada), kinds_in(ben)) == (["invitation_declined"], [])
    ben.join(lobby).ok()
    assert kinds_in(ada) == []


def test_a_bad_row_spoils_no_inbox_or_export(now, ada, ben):
    start(ada, ben)
    Notice.objects.filter(kind="your_turn").update(params={})
    Notice.objects.filter(kind="match_started").update(kind="gossip")
    assert [each["text"] for each in ada.inbox()] == ["This notice cannot be shown."]
    assert len(ada.get("/me/export").ok()["notices"]) == 2


def test_only_what_was_chosen_is_stored(monkeypatch, ada, ben):
    ada.prefer(email=True, channels={"Nudge": ["push", "push"]}).ok()
    ada.prefer(time_zone="europe/paris", channels={"reminder": []}).ok()
    channels = {"nudge": ["push"], "reminder": []}
    stored = {"email": True, "time_zone": "Europe/Paris", "channels": channels}
    assert User.objects.get(id=ada.id).preferences == stored

    monkeypatch.setattr(YourTurn, "mediums", ("push",))
    User.objects.update(preferences={"channels": channels | {"removed_since": ["push"]}})
    now_wanted = ada.prefer(hear_phrases=False).ok()["channels"]
    assert (now_wanted["your_turn"], "removed_since" in now_wanted) == (["push"], False)
    ada.move(start(ada, ben), "borrow")

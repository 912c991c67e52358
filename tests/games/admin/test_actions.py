import pytest
from django.contrib import admin
from django.core.management import call_command

from accounts.models import User
from games.models import JournalEntry, League, Match, Webhook, WebhookDelivery
from tests.support.api import DAY, HOUR, MANIACS, column, deadline, start, waiting

pytestmark = pytest.mark.django_db

FORM = {"length": "2", "seat": "1"}
ACTS = ["extend", "remind", "pause", "resume", "verify", "skip", "forfeit", "abort"]


@pytest.mark.parametrize("act", ACTS)
def test_each_act_is_confirmed_current_recorded_and_told(moderator, ada, ben, match, act):
    stale = moderator.url(act, match)
    ada.do("pause", match).ok()
    if act == "resume":
        ben.do("pause", match).ok()
    before, told = ada.see(match), len(ben.inbox())

    assert "Confirm" in moderator.read(moderator.url(act, match))
    assert moderator.act(act, match, **FORM, reason="  ") == ""
    assert "has moved on" in moderator.confirm(stale, **FORM)
    assert (ada.see(match), len(ben.inbox())) == (before, told)

    assert "Done" in moderator.act(act, match, **FORM, reason="A secret reason.")
    entry = JournalEntry.objects.get(reason="A secret reason.")
    assert entry.actor == moderator.user
    assert "moderator (staff)" in moderator.see(match)
    assert ben.inbox("reminder" if act == "remind" else "staff_action")
    assert "secret reason" not in str([ben.inbox(), ben.see(match), ben.get("/me/export").ok()])
    call_command("verify_log")


def test_an_act_is_refused_if_the_match_changes_after_staff_were_judged_impartial(
    monkeypatch, moderator, ada, match
):
    def judge_and_then_change(request, subject):
        Match.objects.update(revision=revision + 1)
        return ""

    revision = Match.objects.get().revision
    Match.objects.update(revision=revision + 1)
    ahead = moderator.url("abort", match)
    Match.objects.update(revision=revision)
    monkeypatch.setattr(admin.site.get_model_admin(Match), "refusal", judge_and_then_change)
    assert "has moved on" in moderator.confirm(ahead)
    assert ada.see(match)["status"] == "active"


def test_an_overdue_deadline_is_extended_from_now(now, moderator, ada, match):
    now.shift(3 * DAY)
    moderator.act("extend", match, length="1.5")
    assert deadline(ada, match) == "2027-01-04T11:00:00Z"


def test_only_staff_end_their_pause(now, wait, moderator, ada, ben, match):
    now.shift(HOUR)
    moderator.act("pause", match)
    assert ada.see(match)["paused_by_staff"]
    ada.do("resume", match).refused(403, "forbidden")
    assert "Refused" in moderator.act("skip", match)
    wait(5 * DAY)
    moderator.act("resume", match)
    assert deadline(ada, match) == "2027-01-07T09:30:00Z"
    for verb, player in (("pause", ada), ("pause", ben), ("resume", ada)):
        player.do(verb, match).ok()


def test_skip_forfeit_and_abort_are_moves_by_staff(moderator, ada, ben, cleo):
    match = start(ada, ben, cleo)
    moderator.act("skip", match)
    moderator.act("forfeit", match, seat="1")
    seen = ada.see(match)
    assert (waiting(seen), column(seen, "timeouts")) == ([2], [0, 0, 0])
    moderator.act("abort", match)
    assert [(move["by"], move["action"]["type"]) for move in ada.log(match)[1:]] == [
        ("staff", action) for action in ("timeout", "forfeit", "abort")
    ]
    assert "Refused" in moderator.act("abort", match)
    lobby = ada.create(invite=["ben"])
    moderator.act("abort", lobby)
    assert (ada.see(lobby)["status"], ben.list("/me/invitations")) == ("aborted", [])


def test_a_stuck_match_is_rebuilt_and_plays_on(wait, moderator, ben, match):
    Match.objects.update(snapshot={})
    wait(DAY)
    assert "differs from its log" in moderator.see(match)
    assert "rebuild it first" in moderator.act("skip", match)
    assert "has been rebuilt" in moderator.act("verify", match)
    wait(1)
    assert (deadline(ben, match), ben.see(match)["version"]) == ("2027-01-03T09:30:00Z", 2)
    assert [notice["read"] for notice in ben.inbox("your_turn")] == [False]
    assert "Nothing here" in moderator.read("games/match/?trouble=failing")
    ben.move(match)


@pytest.mark.parametrize("damage", [{"status": "finished"}, {"version": 9}])
def test_a_damaged_match_is_shown_as_such_and_keeps_its_secrets(moderator, ben, match, damage):
    Match.objects.update(**damage)
    assert "This match is damaged" in moderator.see(match)
    assert "Seed" not in moderator.see(match)
    moderator.html("games/match/")
    moderator.html(f"accounts/user/{ben.id}/change/")


def test_a_match_beyond_repair_says_so_and_blocks_no_ban(moderator, ben, match):
    Match.objects.update(snapshot={}, version=9)
    assert "It cannot be rebuilt" in moderator.act("verify", match)
    assert JournalEntry.objects.get().kind == "damaged"
    assert "Done" in moderator.confirm(f"accounts/user/act/deactivate/?on={ben.id}")


def test_staff_cannot_decide_their_own_match(boss, ada, ben, match):
    User.objects.filter(id=ben.id).update(is_staff=True, is_superuser=True)
    boss.client.force_login(User.objects.get(id=ben.id))
    for act in ACTS:
        assert "You sit in this match" in boss.act(act, match, seat="0", length="1")
    for act in ("deactivate", "erase", "sign_out", "rename"):
        path = f"accounts/user/act/{act}/?on={ada.id}"
        assert "playing a match with them" in boss.confirm(path, username="other")
    assert "playing a match with them" in boss.confirm(f"accounts/user/{ada.id}/password/")
    assert ada.see(match)["status"] == "active"


def test_a_bulk_act_passes_over_a_match_that_moved_on(moderator, ada, ben):
    quiet, busy, unticked = (start(ada, ben) for _ in range(3))
    tokens = [moderator.url("pause", each).partition("=")[2] for each in (quiet, busy, unticked)]
    assert all(f'value="{token}"' in moderator.html("games/match/") for token in tokens)
    ada.move(busy, "borrow")
    form = {"action": "pause", "index": 0, "_selected_action": [quiet["id"], busy["id"]]}
    url = moderator.client.post("/admin/games/match/", form | {"on": tokens}).url
    moderator.confirm(url.removeprefix("/admin/"))
    statuses = [ada.see(each)["status"] for each in (quiet, busy, unticked)]
    assert statuses == ["paused", "active", "active"]


def test_staff_create_a_match_for_chosen_players(moderator, ada, ben):
    form = {"game": MANIACS, "bots": 1, "turn_time": 2, "on_timeout": "bot", "reason": "A cup."}
    for players, cause in (("ada, nobody", "is called nobody"), ("ada", "2 to 5 seats")):
        wrong = form | {"players": players, "bots": 0}
        assert cause in moderator.client.post("/admin/games/match/add/", wrong).text
    moderator.confirm("games/match/add/", **form, players=" BEN, ada,")
    [match] = ada.list("/matches")
    assert [player["username"] for player in column(match, "player")] == ["ben", "ada", "Bot #1"]
    assert (match["status"], match["clock"]["turn_seconds"]) == ("active", 2 * HOUR)
    assert "created the match. Reason: A cup." in moderator.see(match)
    assert ada.inbox("staff_action")


def test_not_even_a_superuser_edits_a_match_or_a_move(boss, ada, match):
    ours = {model for model in admin.site._registry if model._meta.app_label == "games"}
    assert ours == {League, Match, Webhook, WebhookDelivery}
    for path in (f"games/match/{match['id']}/", f"accounts/user/{ada.id}/"):
        assert boss.client.post(f"/admin/{path}delete/", {"post": "yes"}).status_code == 403
    assert boss.client.post(f"/admin/games/match/{match['id']}/change/").status_code == 403


@pytest.mark.parametrize(
    ("role", "allowed"),
    [
        ("Nobody", set()),
        ("Support", {"extend", "remind"}),
        (
            "Moderator",
            {*ACTS, "sign_out", "rename", "unlock_name", "reactivate", "deactivate", "erase"}
            | {"close", "retry", "dismiss", "void_rating", "remove_member", "cancel"},
        ),
    ],
)
def test_each_role_has_its_acts_and_no_other(with_role, ada, match, role, allowed):
    staff, found = with_role(role), set()
    for model, model_admin in admin.site._registry.items():
        for name in (
            name for name, each in vars(type(model_admin)).items() if hasattr(each, "staff_action")
        ):
            path = f"/admin/{model._meta.app_label}/{model._meta.model_name}/act/{name}/"
            if staff.client.post(path).status_code != 403:
                found.add(name)
    assert found == allowed
    staff.html(f"games/match/{match['id']}/change/", 200 if allowed else 403)
    staff.html("games/match/add/", 200 if role == "Moderator" else 403)
    for path in (
        f"accounts/user/{ada.id}/password/",
        "accounts/user/add/",
        "auth/group/",
        "games/webhook/",
    ):
        staff.html(path, 403)
    assert staff.client.post(f"/admin/accounts/user/{ada.id}/change/").status_code == 403


def test_a_guest_is_not_signed_out_of_their_only_way_in(moderator, anyone):
    guest = anyone.guest()
    assert "Sign out everywhere" not in moderator.html(f"accounts/user/{guest.id}/change/")
    assert "lose the account" in moderator.confirm(f"accounts/user/act/sign_out/?on={guest.id}")
    guest.get("/me").ok()

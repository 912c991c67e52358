import pytest

from accounts.models import Hint
from accounts.notifications.models import Notice
from games.phrases.models import Phrase
from tests.support.api import DAY, PASSWORD, start

pytestmark = pytest.mark.django_db


def say(player, match, phrase="good_luck"):
    return player.post(f"/matches/{match['id']}/phrases", {"phrase": phrase})


def heard(player, match):
    return [each["text"] for each in player.list(f"/matches/{match['id']}/phrases")]


def etag(player, match):
    return player.get(f"/matches/{match['id']}").headers["ETag"]


def test_a_phrase_is_a_hint_to_the_table_and_nothing_more(now, boss, ada, ben, cleo):
    match = start(ada, ben, visibility="public")
    ben.prefer(locale="de").ok()
    tags, notices = [etag(each, match) for each in (ben, cleo)], Notice.objects.count()
    Hint.objects.all().delete()
    for _ in range(2):
        assert say(ada, match, " Good_Luck").ok(201)["text"] == "Good luck!"
    assert heard(ben, match) == ["Viel Glück!"]
    assert (ben.see(match)["version"], ben.see(match)["phrases_heard"]) == (1, 1)
    assert [etag(each, match) == tag for each, tag in zip((ben, cleo), tags, strict=True)] == [
        False,
        True,
    ]
    assert {str(hint.user) for hint in Hint.objects.filter(match=match["id"])} == {ada.id, ben.id}
    assert Notice.objects.count() == notices
    assert "ada: Good luck!" in boss.see(match)
    say(ada, match, "you stink").refused(400, "invalid", field="phrase")


@pytest.mark.parametrize("how", ["mute", "preference", "block", "be blocked"])
def test_it_does_not_reach_somebody_who_is_not_listening_even_later(ada, ben, cleo, how):
    match = start(ada, ben, cleo)
    player, route = {
        "block": (ben, f"/me/blocks/{ada.id}"),
        "be blocked": (ada, f"/me/blocks/{ben.id}"),
    }.get(how, (ben, f"/matches/{match['id']}/phrases/mute"))
    if how == "preference":
        ben.prefer(hear_phrases=False).ok()
    else:
        player.put(route).ok(204)
    tag = etag(ben, match)
    say(ada, match).ok(201)
    assert etag(ben, match) == tag
    player.delete(route).ok(204), ben.prefer(hear_phrases=True).ok()
    say(ada, match, "oops").ok(201)
    assert (heard(ben, match), heard(cleo, match)) == (["Oops!"], ["Good luck!", "Oops!"])


def test_they_are_limited_in_rate_and_time(now, ada, ben):
    say(ada, ada.create()).refused(409, "match_not_active")
    ben.do("resign", match := start(ada, ben)).ok()
    for _ in range(20):
        say(ada, match).ok(201)
        now.shift(11)
    say(ada, match).refused(429, "throttled")
    now.shift(8 * DAY)
    say(ada, match).refused(409, "match_not_active")


def test_they_are_exported_and_deleted(ada, ben):
    match = start(ada, ben)
    say(ada, match).ok(201), say(ben, match, "oops").ok(201)
    assert [each["phrase"] for each in ada.get("/me/export").ok()["phrases"]] == ["good_luck"]
    ada.delete("/me", {"password": PASSWORD}).ok(204)
    assert (heard(ben, match), Phrase.objects.count()) == (["Oops!"], 1)

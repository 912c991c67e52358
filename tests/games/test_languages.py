"""What a player reads, in their own language."""

import re

import pytest

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.models import Notice
from tests.support.api import HOUR, MANIACS, MONKEYS, PASSWORD, THROWS, start, waiting
from tests.support.notices import every_notice

pytestmark = pytest.mark.django_db

GERMAN = {"Accept-Language": "de"}


def refusal(caller, asked=None):
    answer = caller.get("/join_codes/AAAA-AAAA", headers={"Accept-Language": asked or ""})
    return answer.refused(404, "not_found")["detail"].split()[0], answer.headers["Content-Language"]


def replay(caller, match, **options):
    moves = caller.get(f"/matches/{match['id']}/updates?after=0", **options).ok()["moves"]
    return [frame["text"] for move in moves for frame in move["replay"] if frame["text"]]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ("", ("No", "en")),
        ("de-AT", ("Keine", "de")),
        ("DE_at", ("Keine", "de")),
        ("fr", ("No", "en")),
        ("fr-CH, de;q=0.5, es-419;q=0.9", ("Ninguna", "es")),
        ("de;q=0, *", ("No", "en")),
        ("en-GB, de", ("No", "en")),
        ("../../de;;" * 500, ("No", "en")),
    ],
)
def test_the_header_chooses_the_nearest_language(anyone, asked, expected):
    assert refusal(anyone, asked) == expected


def test_a_preference_comes_before_the_header(ada):
    assert ada.prefer(locale=" ES_mx ").ok()["locale"] == "es-MX"
    assert refusal(ada, "de") == ("Ninguna", "es")
    assert ada.list("/games")[1]["name"] != "Too Many Monkeys"
    ada.prefer(locale="fr").ok()
    assert refusal(ada, "de") == ("Keine", "de")
    assert refusal(ada) == ("No", "en")
    assert ada.prefer(locale="es_MX_#Latn").ok()["locale"] == "es-Latn-MX"
    assert refusal(ada, "de") == ("Ninguna", "es")
    ada.prefer(locale=None).ok()
    assert refusal(ada, "de") == ("Keine", "de")
    ada.prefer(locale="German, please").refused(400, "invalid", field="locale")


def test_a_notice_is_worded_for_its_reader_whoever_caused_it(now, wait, mailoutbox, ada, ben, cleo):
    ada.prefer(locale="de", time_zone="Europe/Vienna").ok()
    start(ada, ben, cleo, game=MONKEYS)
    (notice,) = ada.inbox("your_turn")
    assert notice["text"] == (
        "Du bist dran bei Zu viele Affen mit ben und cleo. "
        "Spiel bis Samstag, 2. Januar, 10:30 CET, sonst wirst du übersprungen."
    )
    assert notice["params"] == {"game": MONKEYS, "opponents": [ben.id, cleo.id], "at_stake": "skip"}
    assert ben.inbox()[0]["text"] == "Too Many Monkeys with ada, cleo has started."

    ada.prefer(locale="es").ok()
    wait(HOUR)
    (mail,) = mailoutbox
    assert mail.subject == "Te toca en Demasiados monos"
    assert mail.body.startswith("Hola, ada:\n\nTe toca en Demasiados monos con ben y cleo. ")
    assert "sábado 2 de enero, 10:30 CET" in mail.body
    assert '<html lang="es">' in mail.alternatives[0][0]


def test_mail_is_in_the_language_last_asked_for(now, wait, mailoutbox, anyone, ada, ben):
    form = {"username": "dev", "password": PASSWORD, "email": "dev@example.com"}
    anyone.post("/auth/register", form, headers=GERMAN).ok(201)
    wait(1)
    assert mailoutbox[0].subject == "Bestätige deine E-Mail-Adresse"

    for language in ("de", "es"):
        ada.get("/me/summary", headers={"Accept-Language": language}).ok()
    ada.prefer(digest_at="10:00").ok()
    start(ada, ben), start(ada, ben)
    wait(HOUR)
    assert "Te esperan 2 partidas" in [mail.subject for mail in mailoutbox]
    assert ada.get("/me/export").ok()["seen_language"] == "es"


def test_a_header_that_names_no_language_leaves_the_last_one_for_mail(
    now, wait, mailoutbox, ada, ben
):
    ada.prefer(locale="fr").ok()
    for header in ("de,,en", "*", "*;q=0.5", "undefined", ";"):
        ada.get("/me/summary", headers={"Accept-Language": header}).ok()
    start(ada, ben, game=MONKEYS)
    wait(HOUR)
    assert "Du bist dran bei Zu viele Affen" in [mail.subject for mail in mailoutbox]


def test_a_notice_shows_names_as_they_are_now_and_is_not_edited(now, ada, ben):
    start(ada, ben)
    stored = Notice.objects.filter(user=ada.id, kind="match_started").values("params")
    before = list(stored.all())
    ben.call("PATCH", "/me", {"username": "benedict"}).ok()
    assert ada.inbox()[0]["text"] == "ANiMaL MaNiacS! with benedict has started."
    ben.delete("/me", {"password": PASSWORD}).ok(204)
    ada.prefer(locale="de").ok()
    assert "mit Ehemaliger Spieler #" in ada.inbox()[0]["text"]
    assert list(stored.all()) == before


def test_every_notice_can_be_worded_in_every_language(now, ada, ben):
    mia, texts = ada.add_child("Mia"), []
    notices = every_notice(User.objects.get(id=ada.id), other=ben.id, child=mia.id)
    outbox.post(notices)
    for locale in ("en", "de", "es"):
        ada.prefer(locale=locale).ok()
        texts.append({each["text"] for each in ada.list("/me/notifications?limit=100")})
    # A reminder has the same text as the turn that it is about.
    assert [len(each) for each in texts] == [len(notices) - 1] * 3
    assert not texts[0] & (texts[1] | texts[2])


@pytest.mark.parametrize("game", [MANIACS, MONKEYS])
def test_a_replay_has_no_english_left(ada, ben, game):
    match = start(ada, ben, game=game)
    for _ in range(25):
        match = [ada, ben][waiting(match)[0]].move(match)
    ben.do("resign", match).ok()
    english, german = replay(ada, match), replay(ada, match, headers=GERMAN)
    assert {"ben gab auf.", "Du hast die Partie gewonnen."} <= set(german)
    assert len(german) == len(english)
    assert not re.findall(r"\b(?:the|a|and|was|drew|\w+'s)\b|[{}]", " ".join(german))


def test_a_game_with_no_translation_is_told_in_english_alone(ada, ben):
    match = start(ada, ben, game=THROWS)
    ada.move(match), ben.move(match), ben.do("resign", match).ok()
    assert replay(ada, match, headers=GERMAN) == replay(ada, match)


def test_an_etag_holds_for_one_language(ada, ben):
    route = f"/matches/{start(ada, ben)['id']}/updates"
    first = ada.get(route)
    assert "Accept-Language" in first.headers["Vary"]
    held = {"If-None-Match": first.headers["ETag"]}
    assert ada.get(route, headers=held | {"Accept-Language": "en-US"}).status == 304
    assert ada.get(route, headers=held | GERMAN).status == 200
    ada.prefer(locale="es").ok()
    assert ada.get(route, headers=held).status == 200


def test_games_animals_and_refusals_are_translated_but_codes_are_not(anyone, ada, ben):
    game = anyone.get("/games", headers=GERMAN).ok()["results"][0]
    assert (game["slug"], game["piece_names"]["lion"]) == (MANIACS, "Löwe")
    assert [(p["slug"], p["name"]) for p in game["presets"]][1] == ("short", "Kurz")
    assert game["options_schema"]["properties"]["turns_each"]["description"].startswith("Züge")
    assert anyone.list("/games")[0]["piece_names"]["lion"] == "lion"

    ada.prefer(locale="de").ok()
    problem = ada.send(start(ada, ben), {"type": "defend", "card": 2}).refused(
        422, "illegal_action"
    )
    assert (problem["reason"], problem["detail"][:7]) == ("wrong_phase", "Niemand")
    weak = anyone.post("/auth/register", {"username": "eve", "password": "x"}, headers=GERMAN)
    assert "zu kurz" in weak.refused(400, "invalid", field="password")["detail"]


def test_pages_are_translated_and_the_admin_is_not(client):
    page = client.get("/account/delete", headers=GERMAN)
    assert '<html lang="de">' in page.text
    assert "Endgültig löschen" in page.text
    assert "Accept-Language" in page["Vary"]
    assert "Log in" in client.get("/admin/login/", headers=GERMAN).text

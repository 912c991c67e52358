"""The name that signs in, and the name that others see."""

import importlib
import pkgutil

import pytest
from faker.providers import person

from accounts.models import User
from accounts.moderation import actions
from accounts.names import words
from games.admin import match_actions
from games.matches.locking import lock
from games.models import Match
from tests.support.api import DAY, HOUR, MANIACS, PASSWORD, start
from tests.support.names import is_generated

pytestmark = pytest.mark.django_db

DOUBTFUL = {
    "contact_details": [
        *("call me on +49 170 5551234", "5.5.5.1.2.3.4", "٠١٧٠٥٥٥١٢٣٤", "evil.example"),
        *("see BAD.COM now", "bad dot com", "snapchat ada99"),
        *("evil.shop", "evil.com.au", "evil. com", "roblox bob"),
    ],
    "abuse": [
        *("fuck you", "xXfuckXx", "f.u.c.k", "5h1t", "fuсk", "BigDick99", "shitface"),
        *("Arschloch", "puta", "хуй", "你是傻逼"),
        *("cabrón", "cabron", "Imbecil", "encule", "shït", "fu\u0307ck"),
    ],
    "impersonation": [
        "admin",
        "Аdmin",
        "ADM1N",
        "Turnpost Support",
        "TurnpostTeam",
        "Bot 3",
        "theadmin",
    ],
}
REAL = [
    *("Ida Cockburn", "O'Dickson", "小林", "Jonas2014", "Scunthorpe", "Badminton", "Matsushita"),
    *("maria.de.silva", "anna.lee", "Ana L", "Mama", "Abbott", "Cassie", "Max455", "Péter"),
]


def rename(player, name):
    return player.call("PATCH", "/me", {"username": name})


def all_that_is_got(player, match):
    routes = ["/me/overview", "/me/notifications", "/me/invitations", "/me/opponents", "/me/blocks"]
    routes += ["/me/export", "/matches", f"/matches/{match['id']}/updates?after=0"]
    routes += [f"/users/{seat['player']['id']}" for seat in match["seats"]]
    refusal = player.send(player.see(match), {"type": "defend", "card": 2}).json
    return str([refusal, *(player.get(route).ok() for route in routes)])


def test_the_filter_doubts_these_and_not_those():
    for problem, names in (*DOUBTFUL.items(), (None, REAL)):
        assert {name: words.problem(name) for name in names} == dict.fromkeys(names, problem)


@pytest.mark.slow
def test_nearly_all_real_names_pass():
    names = set()
    for locale in pkgutil.iter_modules(person.__path__):
        provider = importlib.import_module(f"{person.__name__}.{locale.name}").Provider
        for listed in (provider.first_names, provider.last_names):
            names |= set() if isinstance(listed, property) else set(listed)
    assert len(names) > 50_000
    assert len([name for name in names if words.problem(name)]) < 20


def test_the_operator_adds_words(settings):
    settings.TURNPOST_BLOCKED_WORDS = ["Grump", "no way", "yak"]
    found = [words.problem(name) for name in ("oldgrumpy", "No-Way", "a Yak", "Yakov")]
    assert found == ["abuse", "abuse", "abuse", None]


def test_a_new_blocked_word_applies_to_names_that_exist(settings, anyone, ben):
    grump = anyone.register("grump")
    match = start(ben, grump)
    routes = ("/me/overview", f"/matches/{match['id']}")
    etags = {route: {"If-None-Match": ben.get(route).headers["ETag"]} for route in routes}
    settings.TURNPOST_BLOCKED_WORDS = ["Grümp"]
    assert grump.get("/me").ok()["name_problem"] == "abuse"
    assert "grump" not in str([ben.get(route, headers=etags[route]).ok() for route in routes])
    assert "grump" not in all_that_is_got(ben, match)
    settings.TURNPOST_BLOCKED_WORDS = []
    assert "grump" in str(ben.see(match))


@pytest.mark.parametrize("how", ["sign-up", "upgrade", "rename"])
def test_a_doubtful_name_signs_in_and_is_shown_to_nobody(wait, mailoutbox, anyone, ben, how):
    name = "call me on +49 170 5551234"
    if how == "sign-up":
        eve = anyone.register(name, email="eve@example.com")
    elif how == "upgrade":
        eve = anyone.guest()
        eve.post("/auth/upgrade", {"username": name, "password": PASSWORD}).ok()
    else:
        rename(eve := anyone.register("eve"), name).ok()
    me = anyone.log_in(name).ok()["user"]
    assert (me["username"], me["name_problem"]) == (name, "contact_details")
    assert is_generated(me["shown_as"])

    eve.create(invite=["ben"])
    match = start(ben, eve)
    for verb in ("nudge", "pause"):
        eve.do(verb, match).ok()
    ben.move(match, "borrow")
    stored, staff = Match.objects.get(id=match["id"]), User.objects.create_superuser("root")
    with lock(stored.id) as locked:
        match_actions.skip(locked, by=match_actions.StaffContext(staff, "Stuck."))
    wait(HOUR)
    mailed = str([(mail.subject, mail.body) for mail in mailoutbox if "ben@" in mail.to[0]])
    for text in (all_that_is_got(ben, match), mailed):
        assert ("5551234" in text, me["shown_as"] in text) == (False, True)

    for known_as in (me["shown_as"].upper(), name, eve.id.upper()):
        assert ben.create(invite=[known_as])["invited"][0]["id"] == eve.id
    assert rename(eve, "Eve Smith").ok()["name_problem"] is None
    assert "Eve Smith" in str(ben.see(match))


@pytest.mark.parametrize(
    ("taken", "chosen", "problem"),
    [
        *[(taken, chosen, "look_alike") for taken, chosen in [("Bob", "Bоb"), ("bob", "Вob")]],
        *[(taken, chosen, "look_alike") for taken, chosen in [("bill", "BiII"), ("tom", "t0m")]],
        *[(taken, chosen, None) for taken, chosen in [("Ian", "Lan"), ("René", "Rene")]],
        *[("mia", chosen, "look_alike") for chosen in ("mi\u0307a", "mı\u0307a", "mi\u0358a")],
        ("René", "René\u0301", "look_alike"),
        *[(taken, chosen, None) for taken, chosen in [("Zoe", "Zoë"), ("Ilker", "İlker")]],
    ],
)
def test_a_look_alike_is_not_shown(anyone, taken, chosen, problem):
    first, second = (anyone.register(name, email=None) for name in (taken, chosen))
    assert [each.get("/me").ok()["name_problem"] for each in (first, second)] == [None, problem]


def test_nobody_takes_the_invitations_of_a_generated_name(anyone, ben):
    hidden = anyone.register("admin")
    shown_as = hidden.get("/me").ok()["shown_as"]
    assert anyone.register(shown_as, email=None).get("/me").ok()["name_problem"] == "look_alike"
    assert ben.create(invite=[shown_as])["invited"][0]["id"] == hidden.id


def test_the_operator_chooses_the_rule_for_stored_names_too(settings, anyone, ada):
    admin, guest = anyone.register("admin"), anyone.guest()
    match, etags = start(ada, admin, guest), set()
    for rule, problems in {
        "filtered": [None, "impersonation", None],
        "generated": ["generated_only", "generated_only", None],
        "free": [None, None, None],
    }.items():
        settings.TURNPOST_NAMES = rule
        users = [player.get("/me").ok() for player in (ada, admin, guest)]
        assert [user["name_problem"] for user in users] == problems
        shown = [seat["player"]["username"] for seat in guest.see(match)["seats"]]
        assert shown == [user["shown_as"] for user in users]
        etags.add(ada.get("/me/overview").headers["ETag"])
    assert len(etags) == 3


def test_a_generated_name_is_drawn_again(anyone, ben):
    for player, follows in ((anyone.guest(), True), (anyone.register("admin"), False)):
        match, before = start(player, ben), player.get("/me").ok()
        etag = {"If-None-Match": ben.get("/me/overview").headers["ETag"]}
        after = player.post("/me/generated_name").ok()
        assert after["shown_as"] != before["shown_as"]
        assert after["username"] == (after["shown_as"] if follows else "admin")
        assert after["shown_as"] in str(ben.get("/me/overview", headers=etag).ok())
        assert after["shown_as"] in str(ben.see(match))


def test_two_renames_in_thirty_days_and_the_old_name_is_held(wait, anyone, ben):
    zoe = anyone.guest()
    zoe.post("/auth/upgrade", {"username": "zoe", "password": PASSWORD}).ok()
    for name in ("Zoe", "zara", "zara", "zelda"):
        rename(zoe, name).ok()
        wait(DAY)
    refused = rename(zoe, "zoe")
    refused.refused(429, "throttled")
    assert (int(refused.headers["Retry-After"]), zoe.get("/me").ok()["username"]) == (
        27 * DAY,
        "zelda",
    )
    assert (
        rename(ben, "ZOE").refused(400, "invalid", field="username")["errors"][0]["code"] == "taken"
    )
    form = {"game": MANIACS, "seat_count": 2, "invite": ["zoe"]}
    ben.post("/matches", form).refused(400, "invalid", field="invite.0")
    assert anyone.register("zоe", email=None).get("/me").ok()["name_problem"] == "look_alike"
    wait(27 * DAY)
    rename(ben, "zoe").ok()
    rename(zoe, "zara").ok()


def test_a_name_from_staff_is_locked_and_the_old_one_goes(anyone, ben):
    rude = anyone.register("rudeboy")
    match = start(ben, rude)
    rude.do("nudge", match).ok()
    rude.create(invite=["ben"])
    actions.rename(rude.id, to="Player 7")
    assert "rudeboy" not in all_that_is_got(ben, match)
    rename(rude, "rudeboy").refused(403, "forbidden")
    assert rename(rude, "Player 7").ok()["name_locked"]
    actions.unlock_name(rude.id)
    rename(rude, "polite").ok()


def test_whoever_you_block_has_a_neutral_name(wait, mailoutbox, anyone, ben, cleo):
    troll = anyone.register("troll")
    match = start(troll, ben, cleo)
    routes = ("/me/overview", f"/matches/{match['id']}")
    etags = {route: {"If-None-Match": ben.get(route).headers["ETag"]} for route in routes}
    ben.put(f"/me/blocks/{troll.id}").ok(204)
    for route in routes:
        ben.get(route, headers=etags[route]).ok(200)
    rename(troll, "troll says hello").ok()
    assert "troll" not in all_that_is_got(ben, match)
    troll.move(match, "capture")
    troll.do("pause", match).ok()
    wait(HOUR)
    got = all_that_is_got(ben, match) + str([m.body for m in mailoutbox if "ben@" in m.to[0]])
    assert ("troll" in got, "Blocked player #" in got) == (False, True)
    assert "troll says hello" in str(cleo.see(match))
    ben.delete(f"/me/blocks/{troll.id}").ok(204)
    assert "troll says hello" in str(ben.see(match))


@pytest.mark.parametrize("address", ["stranger@example.com", "ada@example.com"])
def test_mail_to_an_address_that_is_not_yours_holds_none_of_your_text(
    wait, mailoutbox, anyone, ada, address
):
    anyone.register("buy my pills", verified=False, email=address)
    anyone.post("/auth/forgot_password", {"email": address}).ok(204)
    assert len(wait(0)) == 2
    assert "pills" not in str([mail.message().as_string() for mail in mailoutbox])

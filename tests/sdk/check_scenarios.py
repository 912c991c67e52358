"""A phone's bad days. Each scenario is written once, and each SDK is driven through it."""

import itertools
import json
import secrets

import httpx2
import pytest

from harness.servers import Turnpost
from tests.sdk.driving import App, Driver
from tests.sdk.faults import FaultyProxy, until

PASSWORD = "a long walk to the zoo"
HOUR = 3_600_000
MOVES = "POST /matches/.*/moves"
ORDERS = "PUT /matches/.*/orders"
NUMBERS = itertools.count(100)
ID = {"X-Request-ID": "0123456789abcdef"}


class Player:
    """An account, which speaks to the server with no SDK and no proxy."""

    def __init__(self, http, token=None):
        self.http, self.token = http, token or http.post("/auth/guest").json()["token"]

    def request(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.http.request(method, path, json=body, headers=headers)

    def __call__(self, method, path, body=None):
        response = self.request(method, path, body).raise_for_status()
        return response.content and response.json()

    def upgrade(self):
        self("POST", "/auth/upgrade", form := new_form())
        return form

    def is_signed_in(self):
        return self.request("GET", "/me").status_code == 200

    def start_match(self, other=None):
        """It waits on this player, and needs so many triplets that no early move ends it."""
        form = {"game": "animal-maniacs", "seat_count": 2, "seating": "joined"}
        form["options"] = {"triplets_to_win": 3}
        lobby = self("POST", "/matches", form)
        (other or Player(self.http))("POST", "/matches/join", {"code": lobby["join_code"]})
        return self.see(lobby)

    def see(self, match):
        return self("GET", f"/matches/{match['id']}")

    def move(self, match):
        move = {"version": match["version"], "action": match["legal_actions"][0]}
        return self("POST", f"/matches/{match['id']}/moves", move)["match"]


def new_form():
    return {"username": f"ada{next(NUMBERS)}", "password": PASSWORD}


@pytest.fixture(scope="session")
def server(new_folder):
    with Turnpost(new_folder(), TURNPOST_THROTTLE="off") as server:
        yield server


@pytest.fixture(scope="session")
def http(server):
    with httpx2.Client(base_url=f"{server.url}/api/v1", timeout=30, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def driver(build):
    with Driver(build) as driver:
        yield driver


@pytest.fixture
def proxy(server):
    with FaultyProxy(server) as proxy:
        yield proxy


@pytest.fixture
def ada(http):
    return Player(http)


@pytest.fixture
def launch(driver, proxy):
    """Starts the app, or starts it again. It never polls, unless the scenario says so."""
    usual = {"url": proxy.url, "store": secrets.token_hex(), "retries": 5, "timeout": 120_000}
    usual |= {"retryWait": 10, "pollEvery": HOUR}

    def launch(player=None, **options):
        app = App(driver, **usual | options)
        if player:
            app("setToken", token=player.token)
        return app

    yield launch
    driver.cancel_all()


def only_in(*languages):
    return pytest.mark.parametrize("language", languages, indirect=True, scope="session")


class TestLateAnswers:
    @pytest.mark.parametrize("later", ["logIn", "setToken", "logOut"])
    def test_a_slow_guest_does_not_undo_what_came_later(self, launch, proxy, ada, later):
        app, slow = launch(), proxy.hold_answer("POST /auth/guest")
        guest = app.start("startAsGuest")
        slow.wait()
        app(later, **ada.upgrade() if later == "logIn" else {"token": ada.token})
        token = app("token")
        slow.mend()
        assert guest.error()["type"] == "Superseded"
        assert app("token") == token
        assert (token is None) == (later == "logOut")

    def test_a_slow_guest_stands_if_the_later_login_fails(self, launch, proxy):
        app, slow = launch(), proxy.hold_answer("POST /auth/guest")
        guest = app.start("startAsGuest")
        slow.wait()
        assert app.fails("logIn", **new_form())["code"] == "wrong_credentials"
        slow.mend()
        assert guest.value()["token"] == app("token")

    def test_a_late_refusal_of_the_old_token_leaves_the_new_one(self, launch, proxy, ada):
        app, slow = launch(), proxy.hold_answer("GET /me")
        app("setToken", token="dead")
        call = app.start("getMe")
        slow.wait()
        app("setToken", token=ada.token)
        slow.mend()
        assert call.error()["code"] == "unauthenticated"
        assert (app("token"), app.endings) == (ada.token, [])

    def test_a_retry_does_not_undo_the_next_orders(self, launch, proxy, ada):
        match = ada.start_match()["id"]
        app, failing = launch(ada), proxy.replace(ORDERS, 503, "", {"Retry-After": 100}, times=1)
        first = app.start("setOrders", match=match, defend="highest")
        failing.wait()
        app("setOrders", match=match, defend="ask")
        assert first.error()["type"] == "Superseded"
        assert len(proxy.seen(ORDERS)) == 2
        assert ada("GET", f"/matches/{match}/orders")["defend"] == "ask"

    def test_slow_orders_are_not_overtaken(self, launch, proxy, ada):
        match = ada.start_match()["id"]
        app, slow = launch(ada), proxy.hold_request(ORDERS)
        calls = [
            app.start("setOrders", match=match, defend=it) for it in ("highest", "lowest", "ask")
        ]
        slow.wait()
        app("getMe")
        assert len(proxy.seen(ORDERS)) == 1
        slow.mend()
        assert [call.value()["defend"] for call in calls] == ["highest", "lowest", "ask"]
        assert ada("GET", f"/matches/{match}/orders")["defend"] == "ask"

    @pytest.mark.parametrize("is_fetching", [False, True])
    def test_a_watch_ends_when_the_account_changes(self, launch, proxy, http, ada, is_fetching):
        match = ada.start_match(ben := Player(http))
        app = launch(ada)
        watch = app.start("watch", match=match["id"])
        watch.wait_for_status("live")
        if is_fetching:
            slow = proxy.hold_answer("GET .*/updates")
            ada.move(match)
            slow.wait()
        app("setToken", token=ben.token)
        assert watch.error()["type"] == "Superseded"
        assert watch.all("item") == [{"you": 0, "version": match["version"], "moves": [1]}]

    def test_a_watch_outlives_an_upgrade(self, launch, ada):
        match, app = ada.start_match(), launch(ada)
        watch = app.start("watch", match=match["id"], after=0)
        watch.wait_for_status("live")
        app("upgrade", **new_form())
        version = ada.move(match)["version"]
        until(lambda: watch.all("item")[-1]["version"] == version)
        assert [n for it in watch.all("item") for n in it["moves"]] == [*range(1, version + 1)]


class TestQueue:
    @pytest.mark.parametrize("trouble", ["500", "silence"])
    def test_one_match_does_not_block_another(self, launch, proxy, ada, trouble):
        first, second, app = ada.start_match(), ada.start_match(), launch(ada)
        route = f"POST /matches/{first['id']}/moves"
        problem = {"type": "", "title": "", "status": 500, "code": "server_error", "detail": "Oh."}
        if trouble == "500":
            fault = proxy.replace(route, 500, json.dumps(problem), ID)
        else:
            fault = proxy.silence(route)
        assert [app("add", match=match) for match in (first, second)] == [True, True]
        run = app.start("run")
        assert run.wait("item") == [{"kind": "played", "match": second["id"]}]
        if trouble == "500":
            assert run.wait("warning")[0]["code"] == "server_error"
        fault.wait()
        fault.mend()
        app("refresh")
        assert run.wait("item", 2)[1] == {"kind": "played", "match": first["id"]}
        assert app("pending") == []

    @pytest.mark.parametrize("failing", ["read token", "read moves", "write moves"])
    def test_it_outlives_a_failing_store(self, launch, proxy, ada, failing):
        first, second, app = ada.start_match(), ada.start_match(), launch(ada)
        app("add", match=first)
        app("breakStore", failing=failing, times=3)
        run = app.start("run")
        assert run.wait("warning", 3)[0]["type"] == "Other"
        run.wait("item")
        app("add", match=second)
        assert [it["match"] for it in run.wait("item", 2)] == [first["id"], second["id"]]
        assert len(proxy.seen(MOVES)) == 2

    def test_a_full_disk_holds_up_no_move(self, launch, proxy, ada):
        first, second, app = ada.start_match(), ada.start_match(), launch(ada)
        offline = proxy.drop(f"POST /matches/{second['id']}/moves")
        assert [app("add", match=match) for match in (first, second)] == [True, True]
        app("breakStore", failing="write moves", times=1_000_000)
        run = app.start("run")
        until(lambda: "Other" in [it["type"] for it in run.all("warning")])
        offline.mend()
        app("refresh")
        assert [it["match"] for it in run.wait("item", 2)] == [first["id"], second["id"]]
        assert app("pending") == []

    def test_a_second_tap_is_not_a_second_move(self, launch, proxy, ada):
        match, other, app = ada.start_match(), ada.start_match(), launch(ada)
        assert [app("add", match=match), app("add", match=match)] == [True, False]
        run = app.start("run")
        run.wait("item")
        assert [app("add", match=match, action=index) for index in (0, 1)] == [False, False]
        app("add", match=other)
        assert [it["match"] for it in run.wait("item", 2)] == [match["id"], other["id"]]
        assert len(proxy.seen(MOVES)) == 2

    def test_a_refused_move_can_be_followed_by_another(self, launch, ada):
        match, app = ada.start_match(), launch(ada)
        run = app.start("run")
        app("add", match=match | {"legal_actions": [{"type": "cheat"}]})
        run.wait("item")
        assert app("add", match=match)
        assert [it["kind"] for it in run.wait("item", 2)] == ["refused", "played"]

    def test_a_move_is_withdrawn_and_another_takes_its_place(self, launch, proxy, ada):
        match, app = ada.start_match(), launch(ada)
        proxy.replace(MOVES, 503, "", {"Retry-After": 100}, times=1)
        app("add", match=match)
        run = app.start("run")
        run.wait("warning")
        assert app("withdrawTwice") == [True, False]
        assert launch()("pending") == []
        assert app("add", match=match, action=1)
        assert run.wait("item") == [{"kind": "played", "match": match["id"]}]
        assert json.loads(proxy.seen(MOVES)[1].body)["action"] == match["legal_actions"][1]
        assert len(proxy.seen(MOVES)) == 2

    def test_a_move_whose_answer_is_lost_is_played_once(self, launch, proxy, ada):
        match, app = ada.start_match(), launch(ada)
        proxy.lose_answer(MOVES, times=2)
        app("add", match=match)
        assert app.start("run").wait("item") == [{"kind": "played", "match": match["id"]}]
        log = ada("GET", f"/matches/{match['id']}/moves")["results"]
        assert [move["seat"] for move in log if move["by"] == "player"] == [0]

    def test_a_move_waits_for_its_own_account(self, launch, proxy, http, ada):
        hers, his = ada.start_match(), (ben := Player(http)).start_match()
        app, silent = launch(ada), proxy.silence(MOVES, times=1)
        app("add", match=hers)
        run = app.start("run")
        silent.wait()
        app("setToken", token=ben.token)
        app("add", match=his)
        assert run.wait("item") == [{"kind": "played", "match": his["id"]}]
        assert app("pending") == [hers["id"]]
        app("setToken", token=ada.token)
        assert run.wait("item", 2)[1] == {"kind": "played", "match": hers["id"]}


class TestSomethingInBetween:
    @pytest.mark.parametrize(
        ("status", "body", "headers"),
        [
            (200, '{"captive": true}', {}),
            (200, '{"captive": true}', ID),
            (200, '{"token": "theirs", "user": {}}', {}),
            (200, "null", ID),
            (200, "[]", ID),
            (204, "", {}),
            (302, "", {"Location": "/portal"}),
            (401, '{"status": 401, "code": "unauthenticated", "detail": "Pay first."}', {}),
        ],
    )
    def test_a_portal_does_not_touch_the_token(self, launch, proxy, ada, status, body, headers):
        app = launch(ada, retries=1)
        proxy.replace(".*", status, body, headers)
        assert app.fails("upgrade", **new_form())["type"] == "NoAnswer"
        assert (app("token"), app.endings, proxy.seen(".* /portal")) == (ada.token, [], [])

    def test_a_portal_does_not_answer_a_read_or_a_move(self, launch, proxy, ada):
        match, app = ada.start_match(), launch(ada, retries=0)
        portal = proxy.replace(f"GET /me|{MOVES}", 200, '{"captive": true}')
        assert app.fails("getMe") == {"type": "NoAnswer", "status": 200, "retryAfter": None}
        portal.route = MOVES
        app("add", match=match)
        run = app.start("run")
        assert run.wait("warning")[0]["type"] == "NoAnswer"
        portal.mend()
        run.wait("item")
        assert ada.see(match)["version"] > match["version"]

    @pytest.mark.parametrize("status", [429, 503])
    @pytest.mark.parametrize("wait", ["300", "Mon, 01 Jan 2001 00:05:00 GMT"])
    def test_a_proxys_page_keeps_its_status_and_its_wait(self, launch, proxy, ada, status, wait):
        headers = {"Retry-After": wait, "Date": "Mon, 01 Jan 2001 00:00:00 GMT"}
        busy = proxy.replace("GET /me", status, "<h1>Busy</h1>", headers)
        error = launch(ada).fails("getMe")
        assert (error, busy.hits) == ({"type": "NoAnswer", "status": status, "retryAfter": 300}, 1)

    def test_an_unsafe_call_is_sent_again_only_after_a_429(self, launch, proxy, ada):
        app, route = launch(ada), "POST /me/friend_code"
        proxy.replace(route, 429, "<h1>Slow down</h1>", times=1)
        proxy.replace(route, 503, "<h1>Busy</h1>", times=1)
        assert app.fails("replaceFriendCode")["status"] == 503
        assert len(proxy.seen(route)) == 2


class TestTheAppIsTold:
    def test_of_a_revoked_token_once_and_after_a_restart(self, launch, ada):
        app = launch()
        assert app("sessionState") == "none"
        app("setToken", token=ada.token)
        assert app("sessionState") == "active"
        ada("POST", "/auth/logout")
        for call in [app.start("getMe") for _ in range(3)]:
            assert call.error()["code"] == "unauthenticated"
        assert (app.endings, app("token")) == (["unauthenticated"], None)

        app = launch()
        assert app("sessionState") == "ended"
        app("startAsGuest")
        assert app("sessionState") == "active"
        app("logOut")
        assert (app("sessionState"), app.endings) == ("none", [])

    def test_a_session_stays_ended_if_the_new_token_cannot_be_stored(self, launch, ada):
        app = launch()
        app("setToken", token="dead")
        app.fails("getMe")
        app("breakStore", failing="write token", times=1)
        assert app.fails("logIn", **ada.upgrade())["type"] == "Other"
        assert launch()("sessionState") == "ended"

    def test_a_watch_ends_with_the_session(self, launch, proxy, ada):
        app = launch(ada)
        proxy.stall_stream()
        watch = app.start("watchHome")
        watch.wait_for_status("live")
        ada("POST", "/auth/logout")
        app.fails("getMe")
        assert watch.error()["code"] == "unauthenticated"
        assert app.endings == ["unauthenticated"]

    def test_a_watch_says_when_it_is_offline(self, launch, proxy, ada):
        match, app = ada.start_match(), launch(ada, pollEvery=50)
        no_stream = proxy.drop("GET /me/events")
        watch = app.start("watch", match=match["id"])
        watch.wait_for_status("polling")
        offline = proxy.drop()
        watch.wait_for_status("offline")
        version = ada.move(match)["version"]
        offline.mend()
        assert watch.wait("item", 2)[1]["version"] == version
        no_stream.mend()
        watch.wait_for_status("live")
        assert watch.all("status") == ["polling", "offline", "polling", "live"]

    def test_a_watch_outlives_a_failing_store(self, launch, ada):
        app = launch(ada)
        app("breakStore", failing="read token", times=2)
        watch = app.start("watchHome")
        watch.wait("item")
        assert watch.all("status")[0] == "offline"

    def test_a_refresh_replaces_a_dead_stream(self, launch, proxy, ada):
        match, app, stalled = ada.start_match(), launch(ada), proxy.stall_stream()
        watch = app.start("watch", match=match["id"])
        watch.wait_for_status("live")
        version = ada.move(match)["version"]
        app("refresh")
        assert watch.wait("item", 2)[1]["version"] == version
        until(lambda: stalled.ended and len(proxy.seen("GET /me/events")) == 2)

    def test_a_refresh_replaces_a_dead_request(self, launch, proxy, ada):
        app, silent = launch(ada), proxy.silence(times=1)
        watch = app.start("watchHome")
        silent.wait()
        app("refresh")
        watch.wait("item")

    def test_a_silent_server_takes_no_longer_than_the_timeout(self, launch, proxy, ada):
        app, silent = launch(ada, timeout=1000, retries=1000), proxy.silence()
        assert app.fails("getMe")["type"] == "NoAnswer"
        until(lambda: silent.ended == silent.hits)
        assert silent.hits <= 2

    @pytest.mark.parametrize("during", ["a request", "a wait"])
    def test_a_call_is_cancelled(self, launch, proxy, ada, during):
        if during == "a request":
            fault = proxy.silence()
        else:
            fault = proxy.replace(".*", 503, "", {"Retry-After": 100})
        call = launch(ada).start("getMe")
        fault.wait()
        call.cancel()
        assert call.error()["type"] == "Cancelled"
        until(lambda: fault.ended)
        assert fault.hits == 1


class TestLostAnswers:
    def test_register(self, launch, proxy, http):
        app, form = launch(), new_form()
        proxy.lose_answer("POST /auth/register")
        app("register", **form)
        assert Player(http, app("token"))("GET", "/me")["username"] == form["username"]

    def test_register_after_a_restart(self, launch, proxy):
        form = new_form()
        proxy.lose_answer("POST /auth/register")
        assert launch(retries=0).fails("register", **form)["type"] == "NoAnswer"
        app = launch()
        assert app.fails("register", **form | {"password": "another long one"})["code"] == "invalid"
        assert app("register", **form)["user"]["username"] == form["username"]

    def test_a_name_that_is_taken_is_refused_with_no_login(self, launch, proxy, ada):
        app, form = launch(), ada.upgrade()
        assert [app.fails("register", **form)["code"] for _ in range(2)] == ["invalid"] * 2
        assert proxy.seen("POST /auth/login") == []

    def test_upgrade(self, launch, proxy, ada):
        app, form = launch(ada), new_form()
        proxy.lose_answer("POST /auth/upgrade")
        session = app("upgrade", **form)
        assert (session["user"]["username"], session["user"]["guest"]) == (form["username"], False)
        assert session["token"] == app("token") == ada.token
        assert len(ada("GET", "/me/devices")["results"]) == 1

    def test_an_upgrade_to_other_credentials_is_still_refused(self, launch, http, ada):
        app, hers, his = launch(ada), ada.upgrade(), Player(http).upgrade()
        for form in (hers | {"password": "another long one"}, his):
            assert app.fails("upgrade", **form)["code"] == "not_a_guest"
        assert app("token") == ada.token

    def test_a_conditional_write(self, launch, proxy, ada):
        app = launch(ada)
        proxy.lose_answer("PUT /me/data/key")
        assert app("createData", value={"step": 1})["value"] == {"step": 1}
        assert app.fails("createData", value={"step": 2})["code"] == "precondition_failed"

    def test_log_out_ends_the_token(self, launch, ada):
        launch(ada)("logOut")
        assert not ada.is_signed_in()

    @pytest.mark.parametrize("then", ["a call", "a restart", "a refresh"])
    def test_log_out_while_offline(self, launch, proxy, ada, then):
        app, offline = launch(ada), proxy.drop()
        app("logOut")
        assert (app("token"), app("sessionState"), ada.is_signed_in()) == (None, "none", True)
        offline.mend()
        app = launch() if then == "a restart" else app
        app("refresh" if then == "a refresh" else "startAsGuest")
        until(lambda: not ada.is_signed_in())


class TestWhatIsSent:
    @pytest.mark.parametrize("value", [None, {"$kind": "mine", "list": [{"$kind": None}]}])
    def test_an_apps_data_is_kept_as_it_is(self, launch, ada, value):
        assert launch(ada)("createData", value=value)["value"] == value
        assert ada("GET", "/me/data/key")["value"] == value

    @pytest.mark.parametrize("key", ["", ".", ".."])
    def test_a_key_cannot_name_another_route(self, launch, proxy, ada, key):
        assert "An id or a key is empty" in launch(ada).fails("deleteData", key=key)["message"]
        assert proxy.seen(".*") == []

    def test_a_key_may_have_dots_in_it(self, launch, ada):
        ada("PUT", "/me/data/a..b", {"value": 1})
        launch(ada)("deleteData", key="a..b")
        assert ada("GET", "/me/data")["results"] == []


class TestPlatforms:
    def test_the_apps_own_http_client_is_used(self, launch, proxy, ada):
        launch(ada, ownClient=True)("getMe")
        assert proxy.seen("GET /me")[0].headers["User-Agent"] == "the app's own"

    @only_in("dart", "kotlin")
    def test_writes_to_a_file_at_once(self, launch, tmp_path):
        values = [f"{number} " * (3000 - 100 * number) for number in range(20)]
        assert launch()("writeAtOnce", folder=str(tmp_path), values=values) == values[-1]
        assert [path.name for path in tmp_path.iterdir()] == ["key"]

    @only_in("typescript")
    def test_react_native_needs_a_source_of_keys(self, launch):
        assert "`randomUUID`" in launch(isReactNative=True).fails("startAsGuest")["message"]
        assert "version 4" in launch(isReactNative=True, uuid="1").fails("startAsGuest")["message"]

    @only_in("typescript")
    def test_react_native_pages_and_polls(self, launch, proxy, http):
        app = launch(isReactNative=True, uuid="secure", pollEvery=50)
        ada = Player(http, app("startAsGuest")["token"])
        matches = [ada.start_match() for _ in range(3)]
        assert sorted(app("listMatches")) == sorted(match["id"] for match in matches)
        assert len(proxy.seen("GET /matches")) == 3

        watch = app.start("watch", match=matches[0]["id"])
        watch.wait("item")
        version = ada.move(matches[0])["version"]
        assert watch.wait("item", 2)[1]["version"] == version
        assert (watch.all("status"), proxy.seen("GET /me/events")) == (["polling"], [])

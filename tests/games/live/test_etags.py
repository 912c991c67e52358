"""A 304 is never wrong, whether Django or the gateway gives it."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.hints import revisions
from accounts.models import Hint, User
from accounts.moderation import actions
from games.matches import catch_up
from tests.support.api import DAY, HOUR, MANIACS, MONKEYS, PASSWORD, start
from tests.support.serving import confirmed, polled
from webapi.problems import Throttled

pytestmark = pytest.mark.django_db

HOME = ("/me/summary", "/me/overview")


class World:
    """Each public method is a change that anybody may try. Most refusals are of no account."""

    def __init__(self, luck, anyone, wait, monkeypatch):
        self._luck, self._anyone, self._wait, self._patch = luck, anyone, wait, monkeypatch
        self.people = [anyone.register(f"player{number}") for number in range(4)]
        self.matches = [start(*self.people[:2]), start(*self.people[1:], visibility="public")]

    def move(self, who, other, match):
        for player in self.people:
            seen = player.get(f"/matches/{match['id']}").json
            if seen.get("legal_actions"):
                player.send(seen, self._luck.choice(seen["legal_actions"])).ok(201)

    def create(self, who, other, match):
        form = {"game": self._luck.choice([MANIACS, MONKEYS]), "seat_count": 3}
        form |= {"invite": [other.name], "visibility": self._luck.choice(["public", "private"])}
        self._keep(who.post("/matches", form))

    def rematch(self, who, other, match):
        self._keep(who.do("rematch", match))

    def act(self, who, other, match):
        verbs = ("join", "decline", "leave", "start", "bots", "resign", "pause", "resume", "nudge")
        who.do(self._luck.choice([*verbs, "give_time", "join_code", "call_off"]), match)

    def quick(self, who, other, match):
        form = {"game": MANIACS, "seat_count": 2}
        self._keep(who.post("/matches", form | {"visibility": "public"}))
        other.post("/matches/quick", form)

    def plan(self, who, other, match):
        route = f"/matches/{match['id']}/plan"
        if choices := who.get(route).json.get("choices"):
            who.put(route, {"turns": [[self._luck.choice(choices)]]})

    def join(self, who, other, match):
        who.join(match)

    def invite(self, who, other, match):
        who.post(f"/matches/{match['id']}/invitations", {"invite": [other.name]})

    def remove(self, who, other, match):
        who.delete(f"/matches/{match['id']}/players/{other.id}")

    def rename(self, who, other, match):
        who.name = f"name{self._luck.getrandbits(30)}"
        who.call("PATCH", "/me", {"username": who.name})

    def vacation(self, who, other, match):
        until = timezone.now() + timedelta(hours=self._luck.randint(1, 30))
        with self._patch.context() as patch:
            if self._luck.random() < 0.5:  # As if the server were killed part of the way through.
                patch.setattr(catch_up, "try_to_run", lambda *arguments: None)
            if self._luck.random() < 0.7:
                who.put("/me/vacation", {"until": until.isoformat()})
            else:
                who.delete("/me/vacation")

    def block(self, who, other, match):
        self._luck.choice([who.put, who.delete])(f"/me/blocks/{other.id}")

    def read(self, who, other, match):
        who.post("/me/notifications/read")

    def wait(self, who, other, match):
        self._wait(self._luck.choice([60, 60, 13 * HOUR, DAY, 4 * DAY, 46 * DAY]))

    def leave(self, who, other, match):
        if self._luck.random() < 0.5:
            who.post("/auth/logout")
        else:
            who.delete("/me", {"password": PASSWORD})
        self.people[self.people.index(who)] = self._anyone.register(f"after{who.name}"[-30:])

    def _keep(self, answer):
        if answer.status == 201:
            self.matches = [*self.matches[-3:], answer.json]


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2))])
def test_whenever_a_body_would_differ_its_old_etag_does_not_match(anyone, wait, monkeypatch, seed):
    luck = random.Random(seed)
    world = World(luck, anyone, wait, monkeypatch)
    changes = [name for name in vars(World) if not name.startswith("_")] + ["act"] * 4
    held, confirmations = {}, 0
    for name in luck.sample(changes * 3, 3 * len(changes)):
        people = list(world.people)
        getattr(world, name)(*luck.sample(people, 2), luck.choice(world.matches))
        routes = [*HOME, *(f"/matches/{match['id']}" for match in world.matches)]
        for player in people:
            for route in (*routes, f"{routes[-1]}/updates?after=1"):
                etag, body = held.pop((player, route), ('"none"', None))
                is_confirmed = confirmed(player, route, etag)
                answer = player.get(route)
                if is_confirmed or answer.headers.get("ETag") == etag:
                    assert answer.json == body, (name, route)
                    confirmations += bool(is_confirmed)
                if answer.status == 200:
                    held[player, route] = answer.headers["ETag"], answer.json
    assert confirmations > 200


@pytest.mark.parametrize("route", [*HOME, "/matches/{id}", "/matches/{id}/updates?after=1"])
def test_only_the_viewer_who_was_given_it_is_confirmed_and_each_time_counts(
    now, settings, anyone, ada, ben, route
):
    route = route.format(id=start(ada, ben)["id"].upper())
    etag = ada.get(route).headers["ETag"]
    ada.get(route, headers={"If-None-Match": etag}).ok(304)
    assert [confirmed(ada, route, each) for each in (etag, f'"a", W/{etag}')] == [etag, f"W/{etag}"]
    assert confirmed(ben, route, etag) is confirmed(anyone, route, etag) is None

    now.shift(60)
    settings.TURNPOST_LIMITS = settings.TURNPOST_LIMITS | {"requests": 2}
    assert [confirmed(ada, route, each) for each in ('"old"', etag, etag)] == [None, etag, etag]
    with pytest.raises(Throttled):
        confirmed(ada, route, etag)
    now.shift(HOUR)
    assert confirmed(ada, route, etag) is None, "so that Django notes that the token is in use"


def test_a_reactivated_player_sees_what_changed_meanwhile(anyone, ada, ben):
    ben.do("resign", start(ada, ben)).ok()
    etag = {"If-None-Match": ada.get("/me/overview").headers["ETag"]}
    User.objects.filter(id=ada.id).update(is_active=False)
    ben.call("PATCH", "/me", {"username": "benedict"}).ok()
    actions.reactivate(ada.id)
    assert "benedict" in str(ada.get("/me/overview", headers=etag).ok())


@pytest.mark.parametrize("query", ["after=-1", "after=-1&_=1", "after=1&_=1&after=2", "after=1_=2"])
def test_a_query_that_django_would_refuse_is_left_to_it(ada, query):
    assert polled(f"/matches/{ada.id}/updates?{query}") is None


def test_a_poll_with_a_cache_buster_is_confirmed(ada, ben):
    match = f"/matches/{start(ada, ben)['id']}"
    updates = [f"{match}/updates?{query}" for query in ("_={}", "after=1&_={}", "_={}&after=1")]
    for route in ("/me/summary?_={}", match + "?_={}", *updates):
        etag = ada.get(route.format(1798891200000)).headers["ETag"]
        assert confirmed(ada, route.format(1798891205000), etag) == etag


def test_old_hints_are_deleted_and_no_etag_changes(now, monkeypatch, ada, ben):
    monkeypatch.setattr(revisions, "BATCH_SIZE", 2)
    match = start(ada, ben)
    for player in (ada, ben):
        player.move(match, "capture")
        etag = ada.get("/me/summary").headers["ETag"]
        revisions.fold_old_hints()
        assert Hint.objects.exists()
        now.shift(60)
        revisions.fold_old_hints()
        assert not Hint.objects.exists()
        assert confirmed(ada, "/me/summary", etag)

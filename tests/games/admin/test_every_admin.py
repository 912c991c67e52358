"""Walks every registered admin, with each of its pages and actions, in the reader's own cause."""

import re

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.test import RequestFactory

from accounts.models import Club, Report, ServerCall, ServerKey, User
from accounts.notifications.models import Delivery, Notice
from accounts.staff.impartial import ImpartialAdmin
from games.models import League, Match, Webhook, WebhookDelivery
from tests.support.api import MANIACS, PASSWORD, start
from tests.support.clubs import new_club, open_league
from webapi.admin.actions import ActionAdmin
from webapi.models import Announcement

ADMINS = admin.site._registry
CONCERN_NOBODY = {Announcement, LogEntry, ServerCall, ServerKey, Webhook}
PAGES_OF_NO_ROW = {
    "": "The list. Its actions are walked.",
    "act/<name>/": "The actions are walked.",
    "add/": "A new row concerns nobody yet, but for a match, which is walked.",
    "give_time/": "Every match gets the same.",
}
FORM = {
    "reason": "Mine.",
    "length": "1",
    "seat": "1",
    "username": "other",
    "name": "Other",
    "password1": f"{PASSWORD}!",
    "password2": f"{PASSWORD}!",
    "usable_password": "true",
    "post": "yes",
    "is_staff": "on",
    "is_superuser": "on",
}


@pytest.mark.parametrize("model", ADMINS, ids=lambda model: model.__name__)
def test_it_goes_through_the_check(model):
    kind = type(ADMINS[model])
    assert issubclass(kind, ImpartialAdmin), "List ImpartialAdmin first among its bases."
    assert kind.cause is not ImpartialAdmin.cause
    for name in ("refusal", "has_change_permission", "has_delete_permission", "urls", "history"):
        assert getattr(kind, name) is getattr(ImpartialAdmin, name)
    routes = {str(url.pattern) for url in ADMINS[model].urls}
    unwalked = {route for route in routes if "id>" not in route} - PAGES_OF_NO_ROW.keys()
    assert not unwalked, "Take it through the check, and say in PAGES_OF_NO_ROW how it is tested."


def everything():
    models = set(apps.get_models(include_auto_created=True)) - {Session}
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def actions_of(model_admin):
    members = ((name, getattr(type(model_admin), name, None)) for name in dir(model_admin))
    return [name for name, member in members if hasattr(member, "staff_action")]


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("who", ["ada", "dad", "mia"])
def test_nothing_can_be_done_in_the_cause_of_oneself_or_ones_family(
    who, wait, boss, appoint, anyone, ada, ben
):
    """Ada is a superuser. Dad is her fellow guardian, and Mia their child."""
    ada.share_family_with(dad := anyone.register("dad"))
    ada.introduce(mia := ada.add_child("Mia"), ben)
    player, staff = {"ada": ada, "dad": dad, "mia": mia}[who], appoint(ada)
    Webhook.objects.create(url="http://127.0.0.1:9/", events=["match.started"])
    match = start(player, ben)
    ben.post(f"/users/{player.id}/report", {"reason": "spam"}).ok(204)
    club = new_club(ben, player)
    open_league(ben, club, player)
    notice = Notice.objects.create(
        user_id=player.id, kind="family", message="guardian_removed", created_at="2027-01-01T09:00Z"
    )
    failed = {"status": "failed", "error": "No.", "due_at": notice.created_at}
    rows = {
        Match: Match.objects.get(id=match["id"]),
        User: User.objects.get(id=player.id),
        Report: Report.objects.get(),
        Club: Club.objects.get(),
        League: League.objects.get(),
        Group: Group.objects.create(name="Theirs"),
        Notice: notice,
        Delivery: Delivery.objects.create(notice=notice, channel="email", **failed),
        WebhookDelivery: WebhookDelivery.objects.get(),
    }
    rows[User].groups.add(rows[Group])
    assert rows.keys() | CONCERN_NOBODY == ADMINS.keys(), "Give the new admin a row of Ada's here."
    request = RequestFactory().get("/")
    request.user = boss.user
    before = everything()

    for model, row in rows.items():
        model_admin = ADMINS[model]
        base = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        stamp = model_admin.stamp(row) if isinstance(model_admin, ActionAdmin) else ""
        pages = [f"act/{name}/?on={row.pk}.{stamp}" for name in actions_of(model_admin)]
        routes = (str(url.pattern) for url in model_admin.urls)
        pages += [re.sub("<.+>", str(row.pk), route) for route in routes if "id>" in route]
        for page in pages:
            shown = staff.client.get(base + page, follow=True).text
            assert not re.search(r'/act/\w+/\?on|>Confirm<|name="_save"|/delete/"', shown), page
            staff.client.post(base + page, FORM | {"member": ben.id})
        for name in model_admin.get_actions(request):
            ticked = {"action": name, "_selected_action": row.pk, "on": f"{row.pk}.{stamp}"}
            answer = staff.client.post(base, FORM | ticked)
            if answer.status_code == 302:
                staff.client.post(answer.url, FORM)
        assert everything() == before, model
        if model is not Notice:  # It has no button for anybody.
            colleagues = boss.client.get(f"{base}{row.pk}/change/").text
            assert re.search(r'/act/\w+/\?on|name="_save"', colleagues), model

    new = {"game": MANIACS, "bots": 1, "turn_time": 2, "on_timeout": "bot", "reason": "Mine."}
    refused = staff.client.post("/admin/games/match/add/", new | {"players": rows[User].username})
    assert "Ask a colleague" in refused.text
    assert Match.objects.count() == 1

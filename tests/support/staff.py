"""Staff in the admin, and a match for them to act on. A `conftest.py` imports the fixtures."""

import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.models import User
from games.models import Match
from tests.support.api import start


class Staff:
    def __init__(self, user):
        self.user, self.client = user, Client()
        self.client.force_login(user)

    def html(self, path, status=200):
        response = self.client.get(f"/admin/{path}")
        assert response.status_code == status
        return response.text

    def read(self, path):
        return " ".join(unescape(re.sub(r"<[^>]+>", " ", self.html(path))).split())

    def see(self, match, query=""):
        return self.read(f"games/match/{match['id']}/change/{query}")

    def url(self, act, match):
        revision = Match.objects.get(id=match["id"]).revision
        return f"games/match/act/{act}/?on={match['id']}.{revision}"

    def act(self, act, match, **form):
        return self.confirm(self.url(act, match), **form)

    def confirm(self, path, **form):
        """What the next page says of it."""
        response = self.client.post(f"/admin/{path}", {"reason": "Asked."} | form, follow=True)
        assert response.status_code == 200
        return " ".join(map(str, response.context["messages"]))


@pytest.fixture
def with_role(db):
    if not Group.objects.exists():  # A test that commits has emptied the tables.
        apps = MigrationLoader(connection).project_state().apps
        roles = import_module("games.migrations.0005_staff_roles")
        roles.make_roles(apps, editor := SimpleNamespace(connection=connection))
        import_module("games.migrations.0044_club_roles").grant(apps, editor)

    def with_role(role):
        user = User.objects.create_user(role.lower(), is_staff=True)
        user.groups.set(Group.objects.filter(name=role))
        return Staff(user)

    return with_role


@pytest.fixture
def boss(now, db):
    return Staff(User.objects.create_superuser("sam"))


@pytest.fixture
def moderator(now, with_role):
    return with_role("Moderator")


@pytest.fixture
def appoint(now, with_role):
    """Make a player a superuser or a moderator, and sign them in to the admin."""

    def appoint(player, role=None):
        User.objects.filter(id=player.id).update(is_staff=True, is_superuser=role is None)
        user = User.objects.get(id=player.id)
        user.groups.set(Group.objects.filter(name=role))
        return Staff(user)

    return appoint


@pytest.fixture
def match(now, db, ada, ben):
    """It waits on ben to defend."""
    match = start(ada, ben)
    ada.move(match, "borrow")
    return match

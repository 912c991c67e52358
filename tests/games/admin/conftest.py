import pytest
from django.contrib.auth.models import Group

from accounts.models import User
from tests.games.conftest import Staff


@pytest.fixture
def appoint(now, with_role):
    """Make a player a superuser or a moderator, and sign them in to the admin."""

    def appoint(player, role=None):
        User.objects.filter(id=player.id).update(is_staff=True, is_superuser=role is None)
        user = User.objects.get(id=player.id)
        user.groups.set(Group.objects.filter(name=role))
        return Staff(user)

    return appoint

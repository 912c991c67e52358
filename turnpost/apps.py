"""What an operator's own app may import. `docs/apps.md` describes it."""

from django.utils import timezone

from accounts.devices.callers import Adult, Caller
from accounts.models import Device, User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Text
from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.own_cause import Cause
from games.matches.change import MatchChange
from turnpost.subjects import Subject
from webapi.limits.rates import Limit
from webapi.problems import Forbidden, NotFound
from webapi.routing.inputs import Body, path_id
from webapi.routing.routes import operation, route
from webapi.routing.schemas import Time

__all__ = [
    "Adult",
    "Body",
    "Caller",
    "Cause",
    "Device",
    "Forbidden",
    "ImpartialAdmin",
    "Kind",
    "Limit",
    "MatchChange",
    "NotFound",
    "Subject",
    "Text",
    "Time",
    "User",
    "notify",
    "operation",
    "path_id",
    "route",
]


def notify(user: User, notice: Kind) -> None:
    """Put a notice in a user's inbox, and send it as their preferences and quiet hours allow."""
    outbox.post([outbox.new_notice(user, notice, at=timezone.now())])

"""Routes that each fill one of an app's screens with one request."""

from typing import Any

from msgspec import Struct

from accounts.devices.callers import Caller, DeviceWithRevision
from accounts.preferences.choices import Preferences
from accounts.schemas import User
from games.clocks.api import Vacation
from games.matches import loading
from games.players import home
from games.rules import all_games
from webapi.http.serving import Poll
from webapi.routing.answers import Conditional
from webapi.routing.routes import operation


class Settings(Struct):
    """`orders` are your default orders, by game."""

    user: User
    preferences: Preferences
    vacation: Vacation
    orders: dict[str, Any]


@operation("Get what an app needs on opening", compress=True, poll=Poll(home.etag))
def get_summary(device: DeviceWithRevision) -> Conditional[home.Summary]:
    return Conditional(lambda: home.summary(viewer=device.user), home.etag(device))


@operation(
    "Get your invitations and matches, in the order to show them",
    compress=True,
    poll=Poll(home.etag),
)
def get_overview(device: DeviceWithRevision) -> Conditional[home.Overview]:
    return Conditional(lambda: home.overview(viewer=device.user), home.etag(device))


@operation("Get your account, preferences, vacation and default orders", compress=True)
def get_settings(user: Caller) -> Settings:
    orders = {slug: loading.default_orders(g, viewer=user) for slug, g in all_games().items()}
    return Settings(User.of(user), Preferences.of(user), Vacation.of(user), orders)

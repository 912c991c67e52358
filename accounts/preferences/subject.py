from msgspec import Struct

from accounts.models import Device, User
from accounts.preferences import api
from accounts.preferences.choices import Preferences
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    preferences: Preferences


def export(user: User, asking: Device) -> Export:
    return Export(Preferences.of(user))


SUBJECT = Subject(
    routes=[route("api/v1/me/preferences", get=api.get_preferences, patch=api.update_preferences)],
    export=export,
)

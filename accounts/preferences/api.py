from typing import Annotated, Any

from accounts.devices.callers import Caller
from accounts.preferences import choices
from accounts.preferences.choices import Preferences
from webapi.problems import Forbidden
from webapi.routing.inputs import raw_body
from webapi.routing.routes import operation


@operation("Get your quiet hours, reminders and channels", compress=True)
def get_preferences(user: Caller) -> Preferences:
    return Preferences.of(user)


@operation("Change some of them", errors=[Forbidden], compress=True)
def update_preferences(
    user: Caller, body: Annotated[dict[str, Any], raw_body(Preferences)]
) -> Preferences:
    """Fields and kinds that you leave out stay as they are."""
    return choices.update(user_id=user.id, changes=body)

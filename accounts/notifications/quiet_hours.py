"""When a notice that quiet hours hold back goes out."""

from datetime import datetime, timedelta

from accounts.notifications import kinds
from accounts.notifications.models import Notice
from accounts.preferences.choices import Preferences

SPREAD = timedelta(minutes=5)
"""How far held notices are spread. Most nights end on the hour, and providers dislike a burst."""
STEPS = 60


def held_until(notice: Notice, preferences: Preferences, moment: datetime) -> datetime | None:
    """Give the time to send a notice that is due at this moment, if it must not go then."""
    morning = preferences.after_quiet(moment)
    if morning == moment or notice.address or kinds.of(notice).is_silent:
        return None
    spread = SPREAD
    if notice.expires_at:
        spread = min(spread, max(notice.expires_at - morning, timedelta()) / 10)
    # By person, so that all of theirs come together.
    return morning + spread * (notice.user_id.int % STEPS) / STEPS

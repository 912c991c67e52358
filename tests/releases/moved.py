"""Where migrations have put what a release stored in a table or column that is now gone."""

import json
from copy import deepcopy

import msgspec

from accounts.models import User
from accounts.notifications import wording
from accounts.notifications.models import Delivery, Notice
from accounts.preferences.choices import Preferences
from games.models import Seat, UsedKey


def check_and_leave_out(tables):
    tables = deepcopy(tables)
    for label, scope in {"games.IdempotencyKey": "create", "games.QuickTicket": "quick"}.items():
        for row in tables.pop(label, []):
            assert UsedKey.objects.filter(scope=scope, **row).exists()
    for match in tables["games.Match"]:
        if "put_off_until" in match:
            match["retry_at"] = match.pop("put_off_until")
    for seat in tables["games.Seat"]:
        if key := seat.pop("last_gift_key", ""):
            scope = f"give_time/{seat['match_id']}"
            assert UsedKey.objects.filter(user=seat["user_id"], scope=scope, key=key).exists()
        if "quiet_loan" in seat:
            seat["lent_for_quiet_hours"] = seat.pop("quiet_loan")
        if "wants_pause" in seat:
            assert seat.pop("wants_pause") == bool(Seat.objects.get(id=seat["id"]).wants_pause_at)
    for user in tables["accounts.User"]:
        if "put_off_until" in user:
            user["retry_at"] = user.pop("put_off_until")
        # The filter now judges a name as it is shown, and finds what was stored.
        if "doubt" in user and (doubt := user.pop("doubt")):
            assert User.objects.get(id=user["id"]).name_problem == doubt
        if chosen := user.pop("preferences"):
            now = msgspec.to_builtins(Preferences.of(User.objects.get(id=user["id"])))
            assert chosen.pop("channels", {}).items() <= now["channels"].items()
            assert json.loads(json.dumps(now)).items() >= chosen.items()
    _check_notices(tables["notifications.Notice"])
    for row in tables["notifications.Delivery"]:
        if "error" not in row:  # Release 1 kept it in `reason`.
            assert row.pop("reason") in Delivery.objects.get(id=row["id"]).why
    return tables


def _check_notices(rows):
    """Each that was stored in words reads as it did."""
    notices = list(Notice.objects.select_related("user"))
    worded = {n.id: words for n, words in zip(notices, wording.of(notices), strict=True)}
    for row in rows:
        subject, text, warning = (row.pop(name, "") for name in ("subject", "text", "warning"))
        if row["kind"] == "friend_added":
            friend = row.pop("key").rpartition("/")[2].replace("-", "")
            whose = row["params"].get("child", row["user_id"]).replace("-", "")
            assert Notice.objects.get(id=row["id"]).key == f"friend/{whose}/{friend}"
        if not row.get("message"):
            row.pop("message", None), row.pop("params", None)
            words = worded[row["id"]]
            assert words.subject == subject
            # One whose text was cut down to its subject has a whole one again.
            assert text in ("", subject) or (words.text, words.warning) == (text, warning)

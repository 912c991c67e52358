"""Where migrations have put what a release stored in a table or column that is now gone."""

from copy import deepcopy

from accounts.models import User
from games.models import Seat, UsedKey


def check_and_leave_out(tables):
    tables = deepcopy(tables)
    for label, scope in {"games.IdempotencyKey": "create", "games.QuickTicket": "quick"}.items():
        for row in tables.pop(label, []):
            assert UsedKey.objects.filter(scope=scope, **row).exists()
    for seat in tables["games.Seat"]:
        if key := seat.pop("last_gift_key", ""):
            scope = f"give_time/{seat['match_id']}"
            assert UsedKey.objects.filter(user=seat["user_id"], scope=scope, key=key).exists()
        if "wants_pause" in seat:
            assert seat.pop("wants_pause") == bool(Seat.objects.get(id=seat["id"]).wants_pause_at)
    for user in tables["accounts.User"]:
        # The filter now judges a name as it is shown, and finds what was stored.
        if "doubt" in user and (doubt := user.pop("doubt")):
            assert User.objects.get(id=user["id"]).name_problem == doubt
    return tables

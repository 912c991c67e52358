from uuid import uuid4

import msgspec
from django.utils import timezone

from accounts.notifications import kinds, outbox
from games.notices.turns import Reminder
from tests.support.api import MANIACS


def every_notice(user, *, other, child):
    """One for each text that an inbox can show."""
    params = {"by": other, "player": other, "child": child, "opponents": [other]}
    params |= {"winners": [other], "game": MANIACS, "until": timezone.now(), "seconds": 90}
    params |= {"username": "{x}", "at_stake": "bot"}
    params |= {"club": str(uuid4()), "club_name": "{x}", "guardians": [other]}
    params |= {"league": str(uuid4()), "place": 2}
    return [
        outbox.new_notice(user, msgspec.convert(params, kind), at=timezone.now(), message=message)
        for kind in kinds.all_kinds()
        if kind.in_inbox
        for message in kind.texts
    ]


def reminder(user, *, game=MANIACS, opponents=(), **columns):
    """A notice whose push and mail both go at once. A game that is not installed reads as given."""
    content = Reminder(game=game, opponents=[*opponents], at_stake="skip")
    return outbox.new_notice(user, content, at=timezone.now(), **{"match": uuid4()} | columns)

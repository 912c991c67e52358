"""The cheap 304 of the routes that show one match."""

import re

from accounts.models import Device
from games.matches import loading
from games.matches.reading import showing
from games.models import Match
from webapi.http.serving import Poll


def _etag(device: Device, rows: list[Match]) -> str | None:
    return next((showing.etag(match, viewer=device.user) for match in loading.gathered(rows)), None)


MATCH_POLL = Poll(_etag, rows=showing.FOR_ETAG.rows, query=re.compile(r"(after=[0-9]{0,9})?"))

"""What the operator's systems are told of a league."""

from typing import Any

from accounts.sending import queue
from games.leagues import standings
from games.models import League, Webhook
from games.webhooks import events


def started(league: League) -> None:
    placed = league.entries.exclude(group=None).order_by("group", "id")
    entrants = [{"player": each.user_id, "group": each.group} for each in placed]
    _post(Webhook.Event.LEAGUE_STARTED, league, ends_at=league.ends_at, entrants=entrants)


def ended(league: League) -> None:
    rows = [
        {
            "player": row.entry.user_id,
            "group": row.entry.group,
            "place": row.place,
            "points": row.points,
            "played": row.played,
        }
        for row in standings.of(league)
    ]
    _post(Webhook.Event.LEAGUE_FINISHED, league, status=league.status, standings=rows)


def _post(event: Webhook.Event, league: League, **more: Any) -> None:
    events.post((event, {"league": league.id, "club": league.club_id, "game": league.game} | more))
    queue.wake_after_commit()

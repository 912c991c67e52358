"""What each event says. It holds ids alone: no name, and nothing from a table."""

from typing import Any

import msgspec
from django.utils import timezone

from accounts.models import Report, User
from accounts.sending import queue
from accounts.sending.models import due_now
from games.matches.change import MatchChange
from games.models import Match, Webhook, WebhookDelivery

Event = Webhook.Event


def follow_change(change: MatchChange) -> None:
    """Queue the events for a match's start, its end and each new turn."""
    match = change.locked.match
    if not (match.version and (change.asked or change.ended) and match.has_webhooks):
        return
    about = {"match": match.id, "game": match.game, "version": match.version}
    about |= {"league": match.league_id}
    events = [(Event.MATCH_STARTED, about | {"seats": _seats(match)})] if change.started else []
    if change.ended:
        end = {"status": match.status, "seats": _seats(match)}
        events.append((Event.MATCH_FINISHED, about | end))
    for seat in change.asked if match.status == Match.Status.ACTIVE else ():
        if not seat.user.is_bot and seat is not change.locked.next_automatic:
            turn = {"seat": seat.number, "player": seat.user_id, "deadline": seat.deadline}
            events.append((Event.TURN_STARTED, about | turn | {"bank_from": seat.bank_from}))
    post(*events)


def report_created(report: Report) -> None:
    about = {"report": report.id, "player": report.user_id, "match": report.match}
    about |= {"club": report.club_id} if report.club_id else {}
    about |= {"confidential": True} if report.is_confidential else {}
    post((Event.REPORT_CREATED, about | {"reason": report.reason}))
    queue.wake_after_commit()


def user_deleted(user: User) -> None:
    post((Event.USER_DELETED, {"user": user.id}))


def _seats(match: Match) -> list[dict[str, Any]]:
    return [
        {
            "seat": s.number,
            "player": s.user_id,
            "bot": s.user.is_bot,
            "status": s.status,
            "rank": s.rank,
        }
        for s in match.roster
    ]


def post(*events: tuple[Webhook.Event, dict[str, Any]]) -> None:
    """Queue events, in the transaction that makes them true."""
    now = timezone.now()
    WebhookDelivery.objects.bulk_create(
        WebhookDelivery(
            webhook=webhook,
            event=event,
            data=msgspec.to_builtins(data),
            created_at=now,
            **due_now(),
        )
        for webhook in Webhook.objects.filter(is_active=True)
        for event, data in events
        if event in webhook.events
    )

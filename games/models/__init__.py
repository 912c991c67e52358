from games.models.journal import JournalEntry
from games.models.leagues import Entry, League, Pairing
from games.models.lobby import Invitation, QuickQueue
from games.models.log import Checkpoint, Move
from games.models.matches import GameUnavailable, Match
from games.models.players import CatchUp, DefaultOrders, UsedKey, Vacation
from games.models.ratings import OpeningBalance, Rating, RatingOrder, RatingSpread
from games.models.retention import PastMeetings, PastPace, PastRecord
from games.models.scheduler import Heartbeat, Outage, Tally
from games.models.seats import Seat
from games.models.webhooks import Webhook, WebhookDelivery

__all__ = [
    "CatchUp",
    "Checkpoint",
    "DefaultOrders",
    "Entry",
    "GameUnavailable",
    "Heartbeat",
    "Invitation",
    "JournalEntry",
    "League",
    "Match",
    "Move",
    "OpeningBalance",
    "Outage",
    "Pairing",
    "PastMeetings",
    "PastPace",
    "PastRecord",
    "QuickQueue",
    "Rating",
    "RatingOrder",
    "RatingSpread",
    "Seat",
    "Tally",
    "UsedKey",
    "Vacation",
    "Webhook",
    "WebhookDelivery",
]

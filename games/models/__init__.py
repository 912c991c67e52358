from games.models.journal import JournalEntry
from games.models.lobby import Invitation, QuickQueue, QuickTicket
from games.models.matches import IdempotencyKey, Match, Move, Seat
from games.models.players import DefaultOrders, Vacation
from games.models.scheduler import Heartbeat, Outage, Tally

__all__ = [
    "DefaultOrders",
    "Heartbeat",
    "IdempotencyKey",
    "Invitation",
    "JournalEntry",
    "Match",
    "Move",
    "Outage",
    "QuickQueue",
    "QuickTicket",
    "Seat",
    "Tally",
    "Vacation",
]

"""What follows every change to a match, in this order and in the change's own transaction."""

from games.clocks import pause
from games.matches import hints
from games.matches.commit import Reaction
from games.notices import matches, turns
from games.webhooks import events

REACTIONS: list[Reaction] = [
    matches.follow_change,
    turns.follow_change,
    hints.follow_change,
    pause.follow_change,
    events.follow_change,  # Last, since a pause that this change completes starts no turn.
]

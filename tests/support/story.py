"""Rule tests are stories: this table, this action, these events."""

from games.engine import runner
from games.engine.chance import Chance
from games.engine.messages import tag_of
from games.engine.snapshot import Question, Snapshot


class Story:
    def __init__(self, game, table, *, seats, waiting):
        self.game = game
        self.snapshot = Snapshot(1, seats, table, version=1, questions=[Question(waiting, 1)])

    @property
    def table(self):
        return self.snapshot.table

    @property
    def waiting(self):
        return self.snapshot.waiting

    def play(self, action, seat=None):
        """Gives the types of the game's own events."""
        seat = min(self.waiting) if seat is None else seat
        chance = Chance(b"story")
        outcome = runner.apply(self.game, self.snapshot, seat=seat, action=action, chance=chance)
        self.snapshot = outcome.snapshot
        return [tag_of(type(e)) for e in outcome.events if isinstance(e, self.game.event_types)]

    def legal(self):
        return runner.legal_actions(self.game, self.snapshot, min(self.waiting))

    def view(self, viewer=None):
        return runner.view(self.game, self.snapshot, viewer)

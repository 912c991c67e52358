"""What takes everybody's consent: a pause, or calling a match off."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from accounts.contacts import rule
from accounts.contacts.rule import Way
from games.matches.change import LockedMatch
from games.models import Match, Seat

LASTS = timedelta(days=3)


@dataclass(frozen=True)
class Consent:
    """One kind of consent. A seat's `column` says when it was given, and its next move ends it."""

    column: str

    def given_at(self, seat: Seat) -> datetime | None:
        moment: datetime | None = getattr(seat, self.column)
        return moment

    def missing(self, match: Match) -> list[Seat]:
        """List the people who have still to agree."""
        return [seat for seat in match.playing_people if not self.given_at(seat)]

    def lapses_at(self, match: Match) -> datetime | None:
        """Return when the oldest consent lapses, if anybody has given one."""
        given = [at for seat in match.playing_people if (at := self.given_at(seat))]
        return min(given) + LASTS if given else None

    def drop_lapsed(self, locked: LockedMatch) -> None:
        for seat in locked.match.roster:
            if (at := self.given_at(seat)) and at + LASTS <= locked.now:
                setattr(seat, self.column, None)

    def drop_refused(self, match: Match) -> None:
        """Drop the consent of anybody who may no longer reach another of the players."""
        people = [seat.user for seat in match.playing_people]
        for seat in match.playing_people:
            if self.given_at(seat) and rule.reachable(seat.user, people, Way.MEET) != people:
                setattr(seat, self.column, None)

    def drop_all(self, match: Match) -> None:
        for seat in match.roster:
            setattr(seat, self.column, None)


TO_PAUSE = Consent("wants_pause_at")
TO_CALL_OFF = Consent("wants_call_off_at")

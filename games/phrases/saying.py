"""Saying, hearing and muting phrases."""

from datetime import timedelta
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop

from accounts.contacts import rule
from accounts.contacts.rule import Way
from accounts.hints import posting as hints
from accounts.models import User
from accounts.preferences.choices import Preferences
from games.matches.loading import own_seat
from games.matches.locking import lock
from games.matches.problems import MatchNotActive
from games.models import Match, Seat
from games.phrases.models import Phrase
from webapi.limits.rates import HOUR, Limit

TEXTS = {
    "hello": noop("Hello!"),
    "good_luck": noop("Good luck!"),
    "have_fun": noop("Have fun!"),
    "nice_move": noop("Nice move!"),
    "well_played": noop("Well played!"),
    "so_close": noop("So close!"),
    "oops": noop("Oops!"),
    "thank_you": noop("Thank you!"),
    "take_your_time": noop("Take your time."),
    "sorry_i_was_away": noop("Sorry, I was away."),
    "good_game": noop("Good game!"),
    "play_again": noop("Shall we play again?"),
}
LIMIT = Limit("phrases", 20, noop("phrases in this match"), HOUR)
AFTER_THE_END = timedelta(days=7)
DOUBLE_TAP = timedelta(seconds=10)
SHOWN = 100


def say(*, match_id: UUID, user: User, phrase: str) -> Phrase:
    with lock(match_id) as locked:
        match, now = locked.match, locked.now
        own = own_seat(match, viewer=user)
        if not match.version or (match.ended_at and match.ended_at + AFTER_THE_END < now):
            raise MatchNotActive(
                _("Phrases are for a match that is being played, or has just ended.")
            )
        User.objects.lock_active(user.id)
        said = Phrase.objects.filter(reader=user, match=match, sender=user, phrase=phrase)
        if earlier := said.filter(at__gt=now - DOUBLE_TAP).first():
            return earlier
        LIMIT.take(by=(user.id, match.id))
        in_reach = rule.reachable(user, match.people, Way.MEET)
        others = [seat for seat in match.roster if seat is not own and seat.user in in_reach]
        hearing = [own, *filter(_is_listening, others)]
        for seat in hearing:
            seat.phrases_heard += 1
        hints.post([seat.user_id for seat in hearing], match=match.id, version=match.version)
        return Phrase.objects.bulk_create(
            Phrase(match=match, sender=user, reader=seat.user, phrase=phrase, at=now)
            for seat in hearing
        )[0]


def set_muted(*, match_id: UUID, user: User, is_muted: bool) -> None:
    with lock(match_id) as locked:
        seat = own_seat(match := locked.match, viewer=user)
        User.objects.lock_active(user.id)
        if seat.is_muted != is_muted:
            seat.is_muted = is_muted
            hints.post([user.id], match=match.id, version=match.version)


def heard(match: Match, *, viewer: User) -> list[Phrase]:
    """List the latest, oldest first, leaving out all from anybody who is now out of reach."""
    own_seat(match, viewer=viewer)
    in_reach = rule.reachable(viewer, match.people, Way.MEET)
    phrases = Phrase.objects.filter(reader=viewer, match=match, sender__in=in_reach)
    return list(phrases.select_related("sender").order_by("-id")[:SHOWN])[::-1]


def _is_listening(seat: Seat) -> bool:
    return seat.user.is_active and not seat.is_muted and Preferences.of(seat.user).hear_phrases

"""What players are told as a match starts and ends."""

from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop
from django.utils.translation import ngettext

from accounts.notifications import outbox
from accounts.notifications.kinds import Reader, Text
from games.matches.change import LockedMatch, MatchChange
from games.models import Match
from games.notices.base import AboutAMatch, new_notice
from webapi.i18n import languages


class MatchStarted(AboutAMatch):
    name = "match_started"
    texts = {name: Text(noop("{game} has started"), noop("{match} has started."))}
    mediums = ("push",)


class MatchFinished(AboutAMatch, kw_only=True):
    name = "match_finished"
    texts = {name: Text(noop("{game} is over"), noop("{match} is over. {result}"))}
    blanks_from = {**AboutAMatch.blanks_from, "result": "winners"}

    winners: list[UUID]
    """The ids of those who came first. Each is the reader or an opponent."""

    def blanks(self, reader: Reader) -> dict[str, Any]:
        return super().blanks(reader) | {"result": self._result(reader)}

    def _result(self, reader: Reader) -> str:
        if not (count := len(self.winners)):
            return _("It was called off, with no winner.")
        if reader.notice.user_id in self.winners:
            return _("You won!") if count == 1 else _("You share first place!")
        listed = languages.listed(map(reader.name, self.winners), between=" and ")
        return ngettext("{names} won.", "{names} won.", count).format(names=listed)


def follow_change(change: MatchChange) -> None:
    """Tell the players of a start or an end, and clear the notices of whoever left a lobby."""
    locked, match = change.locked, change.locked.match
    if match.visibility == Match.Visibility.PRIVATE and (change.started or not match.version):
        outbox.forget_match(change.people - {user.id for user in match.people}, match_id=match.id)
    if not locked.is_announced:
        return
    if change.started:
        _tell_all(locked, MatchStarted())
    if change.ended and match.version:
        _tell_all(locked, MatchFinished(winners=[s.user_id for s in match.roster if s.rank == 1]))


def _tell_all(locked: LockedMatch, content: AboutAMatch) -> None:
    seats = locked.match.roster
    outbox.post([new_notice(locked, s.user, content, is_seen=s is locked.present) for s in seats])

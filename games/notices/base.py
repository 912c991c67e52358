"""What the notices about a match have in common."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Reader
from accounts.notifications.models import Notice
from games.matches import game_language
from games.matches.change import LockedMatch
from games.models import Match, Seat
from webapi.i18n import languages


class AboutAMatch(Kind, kw_only=True):
    """A notice about a match. Its texts can use `{game}` and, after the start, `{match}`."""

    blanks_from = {"match": "opponents"}

    game: str = ""
    opponents: list[UUID] | None = None

    @staticmethod
    def at_chosen_tables(notices: Sequence[Notice]) -> Collection[Notice]:
        if not (theirs := [each for each in notices if each.match and each.user.is_guest]):
            return ()
        users, matches = {n.user_id for n in theirs}, {n.match for n in theirs}
        seats = Seat.objects.filter(user__in=users, match__in=matches, chose_table=True)
        chosen = set(seats.values_list("user", "match"))
        return [each for each in theirs if (each.user_id, each.match) in chosen]

    def people(self) -> Iterator[UUID]:
        yield from super().people()
        yield from self.opponents or ()

    def blanks(self, reader: Reader) -> dict[str, Any]:
        game = game_language.name_of(self.game)
        others = languages.listed(map(reader.name, self.opponents or ()), last=", ")
        match = _("{game} with {names}").format(game=game, names=others) if others else game
        return super().blanks(reader) | {"game": game, "match": match}


def match_params(match: Match, reader: User) -> dict[str, Any]:
    """Give the params of `AboutAMatch`. Seats change until the start, so a lobby has none."""
    others = [seat.user_id for seat in match.roster if seat.user_id != reader.id]
    return {"game": match.game, "opponents": others if match.version else None}


def new_notice(
    locked: LockedMatch, user: User, content: AboutAMatch, child: User | None = None, **more: Any
) -> Notice:
    """Make a notice that leads to the match, and fill in its `game` and `opponents`.

    A guardian's names the opponents of their `child`. `more` is for `outbox.new_notice`.
    """
    content = msgspec.structs.replace(content, **match_params(locked.match, child or user))
    return outbox.new_notice(user, content, at=locked.now, match=locked.match.id, **more)

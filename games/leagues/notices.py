"""What people are told about a league: that it is open, that it has started, and how it ended."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop
from msgspec.structs import replace

from accounts.contacts import rule
from accounts.contacts.rule import Way
from accounts.models import User
from accounts.notifications import outbox
from accounts.notifications.kinds import Kind, Reader, Text
from accounts.notifications.models import Notice
from games.clubs import access as clubs
from games.leagues import standings, terms
from games.matches import game_language
from games.matches.durations import span
from games.models import Entry, League, Pairing

ENTRANTS_A_STEP = 40


class AboutALeague(Kind, kw_only=True):
    league: str
    game: str
    child: UUID | None = None

    def leads_to(self) -> tuple[str, str] | None:
        return "league", self.league

    def blanks(self, reader: Reader) -> dict[str, Any]:
        return super().blanks(reader) | {"game": game_language.name_of(self.game)}


class LeagueOpened(AboutALeague):
    name = "league_opened"
    texts = {
        name: Text(
            noop("Your club has a new league"),
            noop("Your club's members can now enter a league of {game}."),
        )
    }
    android_channel = "invitations"

    @staticmethod
    def key(league: League) -> str:
        """Name the notice, which holds while entries are taken."""
        return f"league/{league.id}/open"


class LeagueStarted(AboutALeague, kw_only=True):
    name = "league_started"
    texts = {
        name: Text(
            noop("Your league of {game} has started"),
            noop("Your league of {game} has started, and your matches are waiting. {end}"),
        ),
        "childs_league_started": Text(
            noop("Your child's league of {game} has started"),
            noop("{child}'s league of {game} has started, and their matches are waiting. {end}"),
        ),
        "unpaired": Text(
            noop("Your league of {game} has started"),
            noop("Your league of {game} has started, but it has nobody for you to play."),
        ),
        "childs_unpaired": Text(
            noop("Your child's league of {game} has started"),
            noop("{child}'s league of {game} has started, but it has nobody for them to play."),
        ),
    }
    blanks_from = {"end": "until"}
    mail_waits = False
    android_channel = "turns"
    wakes_phone = True

    until: datetime
    seconds: int | None = None
    """How long a match usually takes, if that is more than the league has."""

    def blanks(self, reader: Reader) -> dict[str, Any]:
        end = _("It ends on {until}.").format(until=reader.when(self.until))
        warning = clock_warning(timedelta(seconds=self.seconds)) if self.seconds else ""
        return super().blanks(reader) | {"end": f"{end} {warning}".strip()}


class LeagueEnded(AboutALeague):
    name = "league_finished"
    texts = {
        name: Text(
            noop("Your league of {game} is over"),
            noop("Your league of {game} is over. Your place in your group: {place}."),
        ),
        "childs_league_finished": Text(
            noop("Your child's league of {game} is over"),
            noop("{child}'s league of {game} is over. Their place in their group: {place}."),
        ),
        "league_cancelled": Text(
            noop("Your league of {game} was cancelled"),
            noop("Your league of {game} was cancelled, and any match left in it was called off."),
        ),
        "childs_league_cancelled": Text(
            noop("Your child's league of {game} was cancelled"),
            noop("{child}'s league of {game} was cancelled."),
        ),
    }

    place: int | None = None


def clock_warning(usual_length: timedelta) -> str:
    text = _("With this clock a match usually takes {length}, so many may not finish in time.")
    return text.format(length=span(usual_length))


def opened(league: League, *, by: User) -> None:
    """Tell the adult members and the guardians. A leader has no way to a child, even this one."""
    members = league.club.members()
    theirs = Q(id__in=members.values("user")) | Q(id__in=clubs.guardians_of(members))
    adults = User.objects.filter(theirs, guardian=None).exclude(id=by.id)
    content, key = LeagueOpened(**_about(league)), LeagueOpened.key(league)
    outbox.post(
        [
            outbox.new_notice(each, content, at=league.created_at, key=key)
            for each in rule.reachable(by, adults, Way.MEET)
        ]
    )


def withdraw_opened(league: League) -> None:
    outbox.withdraw_from_all(LeagueOpened.key(league))


def tell_some(league: League) -> bool:
    """Tell some entrants of a locked league how it stands. Say whether any was still to be told."""
    untold = league.entries.filter(left_at=None).exclude(told=league.status).order_by("id")
    if not (entries := list(untold.select_related("user")[:ENTRANTS_A_STEP])):
        return False
    told = (_start if league.status == League.Status.ACTIVE else _end)(league, entries)
    outbox.post([notice for each in told for notice in _notices(*each)])
    league.entries.filter(id__in=[entry.id for entry in entries]).update(told=league.status)
    return True


def _start(league: League, entries: list[Entry]) -> list[tuple[User, AboutALeague, str]]:
    theirs = Pairing.objects.filter(Q(first__in=entries) | Q(second__in=entries))
    paired = {id for pair in theirs.values_list("first", "second") for id in pair}
    length = terms.overrun(league)
    seconds = round(length.total_seconds()) if length else None
    content = LeagueStarted(**_about(league), until=league.ends_at, seconds=seconds)
    return [(e.user, content, "league_started" if e.id in paired else "unpaired") for e in entries]


def _end(league: League, entries: list[Entry]) -> list[tuple[User, AboutALeague, str]]:
    if league.status == League.Status.CANCELLED:
        return [(e.user, LeagueEnded(**_about(league)), "league_cancelled") for e in entries]
    places = {row.entry.id: row.place for row in standings.of(league)}
    return [
        (each.user, LeagueEnded(**_about(league), place=places[each.id]), "league_finished")
        for each in entries
        if each.id in places
    ]


def _notices(user: User, content: AboutALeague, message: str) -> list[Notice]:
    """Make an entrant's notice, and their guardians', since a child gets no mail."""
    now = timezone.now()
    of_child = replace(content, child=user.id)
    return [outbox.new_notice(user, content, at=now, message=message)] + [
        outbox.new_notice(each, of_child, at=now, message=f"childs_{message}")
        for each in (user.guardians() if user.is_child else ())
    ]


def _about(league: League) -> dict[str, Any]:
    return {"league": str(league.id), "game": league.game}

"""The words of each notice. They are chosen when it is read or sent, with names as they are now."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any, TypeAlias
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop as noop
from django.utils.translation import ngettext

from accounts.contacts import names
from accounts.models import User
from accounts.models.users import NAME_COLUMNS
from accounts.notifications.models import Notice
from accounts.notifications.preferences import DIGEST, Preferences
from accounts.notifications.wording import Wording
from games.matches import game_language
from games.matches.spans import span
from games.models import Seat
from webapi import languages

Namer: TypeAlias = Callable[[str], str]
"""Gives what a notice's reader calls the person with an id."""

_TURN, _TURN_TEXT = noop("Your turn in {game}"), noop("It is your turn in {match}.")
_INVITED = noop("You are invited to {game}")
_STAFF = noop("Staff acted on your match of {game}")

# Stored notices have these keys, so none is ever removed. Each has a subject and a text.
TEXTS = {
    "your_turn": (_TURN, _TURN_TEXT),
    "plan_dropped": (_TURN, noop("Your plan could not be played. It is your turn in {match}.")),
    "reminder": (noop("Reminder: time is running out in {game}"), _TURN_TEXT),
    "nudge": (
        noop("{by} nudged you in {game}"),
        noop("{by} nudged you. It is your turn in {match}."),
    ),
    "timed_out": (
        noop("You ran out of time in {game}"),
        noop("You ran out of time in {match}, so {at_stake}."),
    ),
    "match_started": (noop("{game} has started"), noop("{match} has started.")),
    "match_finished": (noop("{game} is over"), noop("{match} is over. {result}")),
    "invited": (_INVITED, noop("{by} invites you to play {game}.")),
    "invited_to_rated": (_INVITED, noop("{by} invites you to a rated match of {game}.")),
    "invited_to_rematch": (_INVITED, noop("{by} invites you to a rematch of {game}.")),
    "invitation_declined": (
        noop("An invitation to {game} was declined"),
        noop("{by} will not be joining you for {game}."),
    ),
    "removed": (
        noop("The host took back your seat for {game}"),
        noop("The host took back your seat for {game}."),
    ),
    "lobby_expired": (
        noop("Your lobby for {game} has closed"),
        noop("Your lobby for {game} has closed, since the match did not start in time."),
    ),
    "pause_proposed": (
        noop("A pause is proposed in {game}"),
        noop("{by} proposes to pause {match}."),
    ),
    "match_paused": (
        noop("{game} is paused"),
        noop("{match} is paused until {until} at the latest."),
    ),
    "pause_ending": (
        noop("The pause in {game} ends soon"),
        noop("The pause in {match} ends on {until}."),
    ),
    "match_resumed": (
        noop("The pause in {game} is over"),
        noop("The pause in {match} is over, and play goes on."),
    ),
    "vacation_ended": (
        noop("Your vacation is over"),
        noop("Your vacation is over, and your clocks are running again."),
    ),
    "friend_added": (noop("You have a new friend"), noop("{player} is now your friend.")),
    "childs_friend_added": (
        noop("Your child has a new friend"),
        noop("{player} is now a friend of {child}."),
    ),
    "friend_request": (
        noop("Somebody asks to be your child's friend"),
        noop("{player} asks to be a friend of {child}. Approve or refuse that under Family."),
    ),
    "review_friends": (
        noop("Please look over your children's friends"),
        noop(
            "You now approve each new friend of your children, and the name that they see. "
            "Please look over the friends that they have, under Family."
        ),
    ),
    "childs_reminder": (
        noop("Your child's time is running out in {game}"),
        noop("{child} has still to move in {match}."),
    ),
    "guardian_joined": (
        noop("Your family has a new guardian"),
        noop("{player} is now a guardian in your family, with full care of its children."),
    ),
    "guardian_left": (
        noop("A guardian has left your family"),
        noop(
            "{player} is no longer a guardian in your family. "
            "Devices that they set up for the children are signed out."
        ),
    ),
    "guardian_removed": (
        noop("You were removed from a family"),
        noop("Another guardian has removed you from the family."),
    ),
    "child_grew_up": (
        noop("Your child's account is now their own"),
        noop("A child of your family now has an account of their own, as {player}."),
    ),
    "staff_renamed_child": (
        noop("Staff changed your child's nickname"),
        noop("Staff changed your child's nickname to {child}."),
    ),
    "staff_changed_nickname": (
        noop("Staff changed your nickname"),
        noop("Staff changed your nickname to {username}."),
    ),
    "staff_renamed": (
        noop("Staff changed your username"),
        noop("Staff changed your username to {username}."),
    ),
    "game_missing": (
        noop("{game} is paused"),
        noop("{match} is paused, since the game is not available now."),
    ),
    "staff_created": (_STAFF, noop("{game}: staff set up this match.")),
    "staff_gave_time": (_STAFF, noop("{game}: staff gave {player} {length} more.")),
    "staff_voided": (_STAFF, noop("{game}: staff took back what this match did to the ratings.")),
    "staff_paused": (_STAFF, noop("{game}: staff paused the match.")),
    "staff_resumed": (_STAFF, noop("{game}: staff resumed the match.")),
    "staff_skipped": (_STAFF, noop("{game}: staff skipped {player}'s turn.")),
    "staff_forfeited": (_STAFF, noop("{game}: staff took {player} out of the match.")),
    "staff_aborted": (_STAFF, noop("{game}: staff called the match off.")),
    "staff_closed_lobby": (_STAFF, noop("{game}: staff closed the lobby.")),
    "staff_repaired": (_STAFF, noop("{game}: staff repaired the match.")),
    "staff_verified": (_STAFF, noop("{game}: staff checked the match's log.")),
}
_AT_STAKE = {
    "forfeit": noop("you are out of the match"),
    "bot": noop("a bot plays for you"),
    "skip": noop("you are skipped"),
}
_PEOPLE = ("by", "player", "child")


def word(notices: Sequence[Notice]) -> list[Wording]:
    ids = {id for notice in notices for id in _people_in(notice.params)}
    people = {str(user.id): user for user in User.objects.filter(id__in=ids).only(*NAME_COLUMNS)}
    chosen = _tables_chosen_by_guests(notices)

    def name(notice: Notice, id: str) -> str:
        if id not in people:  # A guest who never played leaves no row.
            return str(names.former(UUID(id)))
        child = people.get(notice.params.get("child"))
        chose_table = (notice.user_id, notice.match) in chosen
        return str(names.seen(people[id], by=notice.user, chose_table=chose_table, about=child))

    return [(_digest if n.message == DIGEST else _word)(n, partial(name, n)) for n in notices]


def warning(reader: User, deadline: datetime | None, at_stake: str) -> str:
    if deadline is None:
        return ""
    text = _("Move by {deadline}, or {at_stake}.")
    return text.format(deadline=_when(deadline, reader), at_stake=_(_AT_STAKE[at_stake]))


def _tables_chosen_by_guests(notices: Sequence[Notice]) -> set[tuple[UUID, UUID]]:
    """As pairs of a user and a match."""
    theirs = [notice for notice in notices if notice.match and notice.user.is_guest]
    users, matches = {n.user_id for n in theirs}, {n.match for n in theirs}
    seats = Seat.objects.filter(user__in=users, match__in=matches, chose_table=True)
    return set(seats.values_list("user", "match")) if theirs else set()


def _people_in(params: Mapping[str, Any]) -> Iterator[str]:
    """A winner is the reader or an opponent."""
    yield from (params[key] for key in _PEOPLE if key in params)
    yield from params.get("opponents", ())
    for match in params.get("matches", ()):
        yield from _people_in(match)


def _word(notice: Notice, name: Namer) -> Wording:
    params = notice.params
    blanks = _blanks(params, notice.user, name)
    subject, text = (_(each).format(**blanks) for each in TEXTS[notice.message])
    if text.endswith("!."):  # A game's name may bring its own exclamation mark.
        text = text[:-1]
    if "child" in params and notice.expires_at:
        ends = _("Their time runs out on {deadline}.")
        return Wording(subject, text, ends.format(deadline=_when(notice.expires_at, notice.user)))
    at_stake = params.get("at_stake")
    return Wording(
        subject, text, warning(notice.user, notice.expires_at, at_stake) if at_stake else ""
    )


def _digest(notice: Notice, name: Namer) -> Wording:
    count = notice.params["count"]
    subject = ngettext(
        "{count} match is waiting for you", "{count} matches are waiting for you", count
    ).format(count=count)
    lines = [
        _("{match}: by {deadline}").format(**_blanks(match, notice.user, name))
        for match in notice.params["matches"]
    ]
    return Wording(subject, "\n".join([f"{subject}.", "", *lines]))


def _blanks(params: Mapping[str, Any], reader: User, name: Namer) -> dict[str, Any]:
    blanks = dict(params)
    for key, value in params.items():
        if key in _PEOPLE:
            blanks[key] = name(value)
        elif key in ("until", "deadline"):
            blanks[key] = _when(datetime.fromisoformat(value), reader)
        elif key == "game":
            blanks[key] = game_language.name_of(value)
        elif key == "at_stake":
            blanks[key] = _(_AT_STAKE[value])
        elif key == "seconds":
            blanks["length"] = span(timedelta(seconds=value))
        elif key == "winners":
            blanks["result"] = _result(value, reader, name)
    if "opponents" in params:
        others = languages.listed(map(name, params["opponents"]), last=", ")
        blanks["match"] = _("{game} with {names}").format(game=blanks["game"], names=others)
    return blanks


def _result(winners: list[str], reader: User, name: Namer) -> str:
    if not winners:
        return _("It was called off, with no winner.")
    if str(reader.id) in winners:
        return _("You won!") if len(winners) == 1 else _("You share first place!")
    listed = languages.listed(map(name, winners), between=" and ")
    return ngettext("{names} won.", "{names} won.", len(winners)).format(names=listed)


def _when(moment: datetime, reader: User) -> str:
    return languages.weekday_and_time(moment.astimezone(Preferences.of(reader).zone))

"""Parts people who may no longer meet: in lobbies, invitations and proposals.

A match that has started goes on.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.contacts import rule
from accounts.contacts.rule import Way
from accounts.models import User
from games.clocks.consent import TO_CALL_OFF, TO_PAUSE
from games.lobby import invitations, seating
from games.matches import catch_up
from games.matches.catch_up import Steps
from games.matches.change import LockedMatch
from games.models import CatchUp, Invitation, Match, Seat
from turnpost import subjects


@contextmanager
def afterwards() -> Iterator[list[User]]:
    """Run the block in a transaction, and then see to the matches of those that it has listed.

    with parting.afterwards() as changed:
        changed += blocks.block(user=user, other=other)
    """
    changed: list[User] = []
    with transaction.atomic():
        yield changed
        jobs = begin(changed)
    for job in jobs:
        catch_up.try_to_run(job, steps(job))


def begin(people: Iterable[User]) -> list[CatchUp]:
    return [catch_up.begin(user, CatchUp.Kind.PARTING) for user in people]


def leave_to_scheduler(people: Iterable[User]) -> None:
    """Begin to part people, for a caller that cannot run the steps once it has committed."""
    CatchUp.objects.filter(id__in=[job.id for job in begin(people)]).update(due_at=timezone.now())


def steps(job: CatchUp) -> Steps:
    return catch_up.in_turn(reviews(job), _review_matches(job))


def reviews(job: CatchUp) -> Steps:
    """Have each subject take away what the user may no longer have."""
    user = User.objects.get(id=job.user_id)
    yield from catch_up.in_turn(
        *(each.review(user) for each in subjects.installed() if each.review)
    )


def _review_matches(job: CatchUp) -> Steps:
    live = catch_up.live_match_ids(job.user_id)
    lobbies = Match.objects.filter(id__in=live, status=Match.Status.OPEN).values_list("id")
    has_proposal = Q(wants_pause_at__isnull=False) | Q(wants_call_off_at__isnull=False)
    proposals = Seat.objects.filter(has_proposal, match__in=live)
    match_ids = [id for (id,) in lobbies.union(proposals.values_list("match"))]
    yield from catch_up.each_match(match_ids, partial(_review, job.user))


def _review(changed: User, locked: LockedMatch) -> None:
    if locked.match.status == Match.Status.OPEN:
        _review_invitations(locked)
        _review_table(locked, changed)
    else:
        TO_CALL_OFF.drop_refused(locked.match)
        if locked.match.status == Match.Status.ACTIVE:
            TO_PAUSE.drop_refused(locked.match)


def _review_invitations(locked: LockedMatch) -> None:
    """Withdraw each invitation whose sender may no longer reach them, even one who has left."""
    for each in locked.match.invitations.filter(Invitation.PENDING).select_related(
        "sender", "user"
    ):
        if each.sender and not rule.may_reach(each.sender, each.user, Way.MEET):
            invitations.end(locked, [each.user], Invitation.Status.WITHDRAWN)


def _review_table(locked: LockedMatch, changed: User) -> None:
    """Ask the rule about each person in a lobby in turn, and remove whoever it refuses."""
    match, staying = locked.match, list[User]()

    def weakest_claim_last(user: User) -> tuple[bool, ...]:
        return user != match.host, user in match.invited, user.is_child, user == changed

    for user in sorted(match.people, key=weakest_claim_last):
        table = rule.Table(staying, host=match.host, is_public=match.is_public)
        if rule.first_obstacle(user, table) is None:
            staying.append(user)
        elif user in match.invited:
            invitations.end(locked, [user], Invitation.Status.WITHDRAWN)
        else:
            seating.unseat(locked, user)

"""Starting a league: the draw, and then a few matches at a time. Any of it can be run twice."""

import random
from functools import cache

from django.db import transaction
from django.utils import timezone

from accounts.contacts import rule
from accounts.contacts.rule import Way
from accounts.models import User
from games.leagues import access, drawing, entering, terms, webhooks
from games.lobby.starting import start
from games.models import Entry, League, Match, Pairing, Rating
from games.models.ratings import FIRST_MU
from webapi.problems import Forbidden

MATCHES_A_STEP = 7


def draw(league: League) -> None:
    """Make the groups and their pairings. Children and adults are drawn apart."""
    # Before the lock, since the rule reads each entrant's ties. It is asked again at each deal.
    entries, may_reach = _strongest_first(league), rule.for_many()
    may_meet = cache(lambda one, other: may_reach(one.user, other.user, Way.MEET))
    groups = [
        [(one, other) for one, other in drawing.pairs(group) if may_meet(one, other)]
        for is_child in (True, False)
        for group in drawing.groups([e for e in entries if e.is_child == is_child], may_meet)
    ]
    with transaction.atomic():
        league = access.lock(league.id)
        # Nobody can enter any more, so the same count means the same people.
        is_unchanged = league.entries.filter(left_at=None).count() == len(entries)
        if league.status == League.Status.ACTIVE and not league.drawn_at and is_unchanged:
            _store(league, [pairs for pairs in groups if pairs])


def deal_some(league: League) -> bool:
    """Start the matches of a few pairings, in a locked league. Say whether any was waiting."""
    waiting = league.pairings.filter(Pairing.WAITS).order_by("id")
    if not (pairings := list(waiting[:MATCHES_A_STEP])):
        return False
    entries = league.entries.in_bulk({id for p in pairings for id in (p.first_id, p.second_id)})
    # Locked, so that none of them can leave the club unseen.
    people = {
        user.id: user for user in User.objects.lock_all([e.user_id for e in entries.values()])
    }
    if lapsed := entering.lapsed(league.entries.filter(id__in=entries)):
        for entry in lapsed:
            entering.concede(entry, Pairing.WAITS)
        return True
    settings = terms.match_settings(league)
    for pairing in pairings:
        players = [people[entries[id].user_id] for id in (pairing.first_id, pairing.second_id)]
        try:
            pairing.match, _ = start(players, settings, source=Match.Source.LEAGUE, league=league)
        except Forbidden:
            pairing.delete()  # The rule has come to keep them apart since the draw.
        else:
            pairing.save(update_fields=["match"])
    return True


def _strongest_first(league: League) -> list[Entry]:
    """List the entries by rating. Somebody with none counts as new, and equals go by chance."""
    entries = list(league.entries.filter(left_at=None).select_related("user").order_by("id"))
    random.Random(league.id.int).shuffle(entries)
    rated = Rating.objects.filter(game=league.game, user__in=league.entries.values("user"))
    skills = dict(rated.values_list("user", "mu"))
    return sorted(entries, key=lambda entry: -skills.get(entry.user_id, FIRST_MU))


def _store(league: League, groups: list[list[tuple[Entry, Entry]]]) -> None:
    for number, pairs in enumerate(groups, start=1):
        league.entries.filter(id__in={e.id for pair in pairs for e in pair}).update(group=number)
    Pairing.objects.bulk_create(
        (Pairing(league=league, first=a, second=b) for pairs in groups for a, b in pairs),
        batch_size=500,
    )
    league.drawn_at = timezone.now()
    league.save(update_fields=["drawn_at"])
    webhooks.started(league)

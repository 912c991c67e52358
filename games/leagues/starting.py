"""Starting a league: the draw, and then one match at a time. Any of it can be run twice."""

import random
from functools import cache

from django.db import transaction
from django.utils import timezone

from accounts.contacts import rule
from accounts.contacts.rule import Way
from games.leagues import access, drawing, entering, terms, webhooks
from games.lobby.starting import start
from games.models import Entry, League, Match, Pairing, Rating
from games.models.ratings import FIRST_MU
from webapi.problems import Forbidden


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
        is_unchanged = league.entries.count() == len(entries)  # Nobody can enter any more.
        if league.status == League.Status.ACTIVE and not league.drawn_at and is_unchanged:
            _store(league, [pairs for pairs in groups if pairs])


def deal_next(league: League) -> bool:
    """Start the match of a pairing that waits, in a locked league. Say whether there was one."""
    waiting = league.pairings.filter(Pairing.WAITS).select_related("first__user", "second__user")
    if not (pairing := waiting.order_by("id").first()):
        return False
    entries = pairing.first, pairing.second
    people = [entry.user for entry in entries]
    try:
        with transaction.atomic():
            pairing.match, _ = start(
                people, terms.match_settings(league), source=Match.Source.LEAGUE, league=league
            )
            # Only now are they locked, so that neither can leave the club unseen.
            if _lapsed(league, entries):
                raise Forbidden("One of them has left the club.")
    except Forbidden:
        lapsed = _lapsed(league, entries)
        for entry in lapsed:
            entering.take_out(league, entry)
        if not lapsed:
            pairing.delete()  # The rule keeps them apart since the draw.
    else:
        pairing.save(update_fields=["match"])
    return True


def _lapsed(league: League, entries: tuple[Entry, Entry]) -> list[Entry]:
    """Pick the entrants who have left the club or grown up, and whose entry has yet to end."""
    members = league.club.members().filter(user__in=[entry.user_id for entry in entries])
    guardians = dict(members.values_list("user", "user__guardian"))
    return [
        entry
        for entry in entries
        if entry.user_id not in guardians or entry.is_child != bool(guardians[entry.user_id])
    ]


def _strongest_first(league: League) -> list[Entry]:
    """List the entries by rating. Somebody with none counts as new, and equals go by chance."""
    entries = list(league.entries.select_related("user").order_by("id"))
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

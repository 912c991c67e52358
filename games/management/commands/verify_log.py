import time
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandError
from django.db.models import Q, QuerySet

from games.matches import verification
from games.matches.loading import NoSuchMatch
from games.models import Match
from games.rules import all_games

PROGRESS_SECONDS = 2


class Command(BaseCommand):
    help = "Fold each match's log and compare it with the snapshot. Safe on a running server."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", nargs="*", type=UUID, metavar="match_id", help="default: all")
        parser.add_argument("--repair", action="store_true", help="rebuild those that differ")

    def handle(self, *, ids: list[UUID], repair: bool, **options: Any) -> None:
        matches = Match.objects.filter(id__in=ids) if ids else Match.objects.all()
        if ids and (unknown := set(ids) - set(matches.values_list("id", flat=True))):
            raise CommandError(f"There is no match {unknown.pop()}.")

        total, checked, repaired, faulty = matches.count(), 0, 0, 0
        self.stdout.write(f"Checking {total} matches.")
        reported_at = time.monotonic()
        for checked, match_id in enumerate(_ids(matches), start=1):
            try:
                finding = verification.verify(match_id=match_id, repair=repair)
            except NoSuchMatch:
                finding = None  # Retention has deleted it since its id was read.
            if finding:
                repaired += finding.repaired
                faulty += not finding.repaired
                outcome = ": repaired" if finding.repaired else ""
                self.stdout.write(f"Match {match_id}: {finding.fault}{outcome}")
            if time.monotonic() - reported_at >= PROGRESS_SECONDS:
                self.stdout.write(f"{checked} of {total}")
                self.stdout.flush()
                reported_at = time.monotonic()

        if skipped := matches.filter(~Q(game__in=all_games()) | Q(lost_log=True)).count():
            self.stdout.write(f"Passed over {skipped}, whose game is gone or whose log was lost.")
        self.stdout.write(f"Checked {checked}: {repaired} repaired, {faulty} faulty.")
        if faulty:
            advice = "Restore them from a backup." if repair else "Try --repair."
            raise CommandError(f"Some matches do not agree with their logs. {advice}")


def _ids(matches: QuerySet[Match]) -> Iterator[UUID]:
    """Yield the ids in short queries: an open cursor would keep SQLite from its write lock."""
    ids = matches.order_by("id").values_list("id", flat=True)
    page = list(ids[:1000])
    while page:
        yield from page
        page = list(ids.filter(id__gt=page[-1])[:1000])

from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.management import BaseCommand
from django.utils import timezone

from accounts.models import User
from games.retention import accounts, matches, periods
from games.retention.accounts import Step, Verdict

HEADINGS = {
    Step.WARN: "Would be warned now",
    Step.WAIT: "Warned already, and still have time",
    Step.ERASE: "Would be erased now",
}


class Command(BaseCommand):
    help = "Say what retention would warn, erase and delete. Only the scheduler does any of it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", required=True, help="change nothing")
        parser.add_argument(
            "--erase-unused-after-days",
            dest="erase_after",
            type=_argument(periods.unused),
            default=settings.TURNPOST_ERASE_UNUSED_AFTER,
            metavar="DAYS",
            help="try this in place of TURNPOST_ERASE_UNUSED_AFTER_DAYS",
        )
        parser.add_argument(
            "--delete-matches-after-days",
            dest="delete_after",
            type=_argument(periods.ended),
            default=settings.TURNPOST_DELETE_MATCHES_AFTER,
            metavar="DAYS",
            help="try this in place of TURNPOST_DELETE_MATCHES_AFTER_DAYS",
        )
        parser.add_argument("--list", dest="lists", action="store_true", help="give each id too")

    def handle(
        self, *, erase_after: timedelta | None, delete_after: timedelta | None, **options: Any
    ) -> None:
        if erase_after:
            self._accounts(erase_after, lists=options["lists"])
        else:
            self.stdout.write("Unused accounts are kept. Try --erase-unused-after-days 365.")
        if delete_after:
            self._matches(delete_after, lists=options["lists"])
        else:
            self.stdout.write("Finished matches are kept. Try --delete-matches-after-days 365.")
        self.stdout.write("Nothing was changed.")

    def _accounts(self, erase_after: timedelta, *, lists: bool) -> None:
        self.stdout.write(f"Accounts, if erased after {erase_after.days} days unused:")
        everybody, children = Counter[Step](), Counter[Step]()
        for user, step, used_at in _verdicts(erase_after):
            everybody[step] += 1
            children[step] += user.is_child
            if lists and step != Step.KEEP:
                self.stdout.write(f"  {step.name.lower()} {user.id}, last used {used_at:%Y-%m-%d}")
        for step, heading in HEADINGS.items():
            self.stdout.write(f"  {heading}: {everybody[step]:,} (children: {children[step]:,})")

    def _matches(self, delete_after: timedelta, *, lists: bool) -> None:
        self.stdout.write(f"Matches, if deleted {delete_after.days} days after their end:")
        due = matches.due(cutoff := timezone.now() - delete_after)
        if lists:
            for id, at in due.order_by("ended_at").values_list("id", "ended_at").iterator():
                self.stdout.write(f"  delete {id}, ended {at:%Y-%m-%d}")
        count, lobbies = due.count(), due.filter(version=0).count()
        self.stdout.write(f"  Would be deleted now: {count:,} (lobbies: {lobbies:,})")
        needed = matches.ended_by(cutoff).count() - count
        self.stdout.write(f"  As old, but still needed: {needed:,}")


def _verdicts(erase_after: timedelta) -> Iterator[Verdict]:
    """Judge each family that the scheduler would look at, and those who are warned already."""
    cutoffs, judged = accounts.Cutoffs.of(erase_after), set[UUID]()
    for users in (*accounts.candidates(cutoffs), User.objects.exclude(warned_at=None)):
        for id in list(users.values_list("id", flat=True)):
            if id not in judged:
                judged |= (family := User.objects.with_families([id]))
                yield from accounts.judge(User.objects.filter(id__in=family), cutoffs)


def _argument(read: Callable[[str], timedelta | None]) -> Callable[[str], timedelta | None]:
    """Keep a refusal's words, which argparse would replace."""

    def parse(text: str) -> timedelta | None:
        try:
            return read(text)
        except ValueError as error:
            raise ArgumentTypeError(error) from None

    return parse

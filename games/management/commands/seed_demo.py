import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection, transaction
from django.db.models import Q

from accounts.models import User
from games.management.demo_world import DOMAIN, World


class Command(BaseCommand):
    help = "Fill a development database with made-up people, a club, and matches in every state."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--force", action="store_true", help="even if it has real users")

    def handle(self, *, force: bool, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        players = User.objects.filter(is_bot=False, is_staff=False, erased_at=None)
        made_up = Q(verified_email__endswith=DOMAIN) | Q(guardian__verified_email__endswith=DOMAIN)
        if not force and players.exclude(made_up).exists():
            raise CommandError(
                "This database has real users, and matches can never be deleted. "
                "To add demo data even so, pass --force."
            )
        password = secrets.token_urlsafe(9)
        # One transaction, so that a running scheduler does not meet a match in the past.
        with transaction.atomic():
            world = World(password)
            world.fill()
        self.stdout.write(
            f"Added {len(world.matches)} matches among {', '.join(map(str, world.people))} "
            f"and the children of a club.\nEach adult signs in with the password {password}"
        )

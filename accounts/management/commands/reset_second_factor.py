from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction

from accounts.devices import sessions
from accounts.models import User
from accounts.staff import second_factor


class Command(BaseCommand):
    help = "Remove a member of staff's second factor, and end their sessions in the admin."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    @transaction.atomic
    def handle(self, *, username: str, **options: Any) -> None:
        try:
            user = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            raise CommandError(f"Nobody is called {username}.") from None
        second_factor.remove(user)
        sessions.end_admin_sessions(user)
        self.stdout.write(f"{user} can now sign in with a password, and set up a new one.")

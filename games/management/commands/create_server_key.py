from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.names.matching import tidy
from games.server_api import keys


class Command(BaseCommand):
    help = "Makes a key for the server API, and prints it once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="What the admin calls it, such as 'login service'.")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            self.stdout.write(keys.create(tidy(name)))
        except ValidationError as error:
            raise CommandError(f"Bad name: {' '.join(error.messages)}") from None

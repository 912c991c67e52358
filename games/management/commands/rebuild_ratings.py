from typing import Any

from django.core.management import BaseCommand

from games.models import RatingOrder
from games.ratings.rebuilding import Rebuild
from games.rules import all_games


class Command(BaseCommand):
    help = "Work every rating out again, and correct those that differ."

    def handle(self, **options: Any) -> None:
        for game in sorted({*all_games(), *RatingOrder.objects.values_list("game", flat=True)}):
            rebuild = Rebuild(game)
            for done, total in rebuild.run():
                self.stdout.write(f"{game}: {done:,} of {total:,}")
            self.stdout.write(f"{game}: done, with {rebuild.corrected:,} corrected.")

from itertools import islice

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Count, Exists, F, FloatField, Max, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce, Power

FIRST_SIGMA, ENOUGH_MOVES = 25.0 / 3, 20
COLUMNS = ["user_id", "mu", "sigma", "value", "matches", "cut_short", "played_at", "recent"]


def note_who_really_played(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    moves = apps.get_model("games", "Move").objects.filter(
        match=OuterRef("match"), seat=OuterRef("number")
    )
    chosen = moves.filter(by__in=["player", "plan"]).exclude(action__type="resign")
    enough = chosen.values("seat").annotate(made=Count("number")).filter(made__gte=ENOUGH_MOVES)
    stayed = ~Q(status__in=["resigned", "forfeited"]) & ~Exists(
        moves.filter(action__type="timeout")
    )
    counted = apps.get_model("games", "Seat").objects.filter(match__rating_number__gt=0)
    counted.filter(stayed | Exists(enough)).update(really_played=True)


def count_matches_cut_short(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects
    opponents = seats.filter(match=OuterRef("match"), really_played=True).exclude(id=OuterRef("id"))
    cut_short = seats.filter(
        Q(really_played=False) | ~Exists(opponents),
        user=OuterRef("user"),
        mu_after__isnull=False,
        match__game=OuterRef("game"),
        match__void_number=None,
    )
    count = Subquery(cut_short.values("user").annotate(count=Count("id")).values("count"))
    apps.get_model("games", "Rating").objects.update(cut_short=Coalesce(count, 0))


def share_out_sigma(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    """Give each of a player's matches an equal share of their sigma's fall, for a void to undo."""
    share = Power(F("sigma") / FIRST_SIGMA, 1.0 / F("matches"), output_field=FloatField())
    ratings = apps.get_model("games", "Rating").objects.filter(matches__gt=0)
    counted = apps.get_model("games", "Seat").objects.filter(mu_after__isnull=False)
    for game in _games(apps):
        own = ratings.filter(user=OuterRef("user"), game=game).annotate(share=share)
        counted.filter(match__game=game).update(sigma_ratio=Coalesce(own.values("share"), 1.0))


def open_balances(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    balance = apps.get_model("games", "OpeningBalance")
    for game in _games(apps):
        matches = apps.get_model("games", "Match").objects.filter(game=game)
        numbers = matches.aggregate(Max("rating_number"), Max("void_number"))
        last = max(number or 0 for number in numbers.values())
        ratings = apps.get_model("games", "Rating").objects.filter(game=game)
        rows = ratings.values(*COLUMNS).iterator()
        while batch := [balance(game=game, number=last, **row) for row in islice(rows, 1000)]:
            balance.objects.bulk_create(batch)


def drop_balances(apps: Apps, _editor: BaseDatabaseSchemaEditor) -> None:
    apps.get_model("games", "OpeningBalance").objects.all().delete()


def _games(apps: Apps) -> list[str]:
    return list(apps.get_model("games", "Rating").objects.values_list("game", flat=True).distinct())


class Migration(migrations.Migration):
    dependencies = [("games", "0038_opening_balances")]

    operations = [
        migrations.RunPython(note_who_really_played, migrations.RunPython.noop),
        migrations.RunPython(count_matches_cut_short, migrations.RunPython.noop),
        migrations.RunPython(share_out_sigma, migrations.RunPython.noop),
        migrations.RunPython(open_balances, drop_balances),
    ]

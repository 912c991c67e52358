from django.db import transaction
from django.utils.translation import gettext_noop as noop

from achievements.models import Achievement
from turnpost.apps import Kind, MatchChange, Text, User, notify


class AchievementEarned(Kind):
    name = "achievement_earned"
    texts = {name: Text(noop("A new achievement"), noop("That was your first win in this game!"))}
    mediums = ("push",)

    game: str


def award_first_wins(change: MatchChange) -> None:
    match = change.match
    if change.ended and match.status == "finished":
        for seat in match.roster:
            if seat.rank == 1:
                _award(seat.user, game=match.game)


@transaction.atomic
def _award(winner: User, *, game: str) -> None:
    # The lock keeps the account from being erased meanwhile. A bot is not active.
    user = User.objects.lock(winner.id)
    if user.is_active:
        _, is_new = Achievement.objects.get_or_create(user=user, game=game)
        if is_new:
            notify(user, AchievementEarned(game))

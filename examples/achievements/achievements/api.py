from msgspec import Struct

from achievements.models import Achievement
from turnpost.apps import Caller, Time, User, operation


class FirstWin(Struct):
    game: str
    earned_at: Time


class Achievements(Struct):
    achievements: list[FirstWin]

    @classmethod
    def of(cls, user: User) -> "Achievements":
        earned = Achievement.objects.filter(user=user).order_by("id")
        return cls([FirstWin(each.game, each.earned_at) for each in earned])


@operation("List your achievements, oldest first")
def list_achievements(user: Caller) -> Achievements:
    return Achievements.of(user)

from django.http import HttpRequest

from achievements.api import Achievements, list_achievements
from achievements.awarding import AchievementEarned, award_first_wins
from achievements.models import Achievement
from turnpost.apps import Cause, Device, ImpartialAdmin, Subject, User, route


class AchievementAdmin(ImpartialAdmin):
    list_display = ["user", "game", "earned_at"]
    readonly_fields = ["user", "game", "earned_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def cause(self, subject: Achievement) -> Cause:
        return Cause(people=[subject.user.id])


def export(user: User, asking: Device) -> Achievements:
    return Achievements.of(user)


def erase(user: User) -> None:
    Achievement.objects.filter(user=user).delete()


SUBJECT = Subject(
    routes=[route("api/v1/me/achievements", get=list_achievements)],
    reactions=[award_first_wins],
    notices=[AchievementEarned],
    admin={Achievement: AchievementAdmin},
    export=export,
    erase=erase,
)

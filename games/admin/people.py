"""Users. Only `change_user`, which no role has, can set a password or give out permissions."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import User
from accounts.names import match_key
from accounts.notifications.preferences import Preferences
from accounts.services import profile, sessions
from games.admin import match_list
from games.admin.match_page import staff_of
from games.admin.matches import warrant
from games.selectors import players
from games.selectors.wording import span
from games.services import moderation
from webapi.admin.acts import Act, ActingAdmin, Confirmed
from webapi.problems import Forbidden

MODERATE = "accounts.moderate_user"
ROWS_SHOWN = 15


@admin.register(User)
class UserAdmin(ActingAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    change_form_template = "admin/games/user.html"
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "created_at"]
    list_filter = ["is_active", "is_guest", "is_staff"]
    ordering = ["username_key"]
    search_help_text = "The start of a username, a whole address, or an id."
    facts = ["id", "username", "email", "verified_email", "is_guest", "is_active", "created_at"]
    fieldsets = [
        (None, {"fields": [*facts]}),
        (
            "Staff",
            {
                "fields": ["is_staff", "is_superuser", "groups", "user_permissions"],
                "classes": ["collapse"],
            },
        ),
    ]
    add_form = BaseUserCreationForm
    add_fieldsets = [(None, {"fields": ["username", "email", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(is_bot=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if key := match_key(search_term):
            queryset = queryset.filter(Q(username_key__startswith=key) | match_list.is_user(key))
        return queryset, False

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return self.facts if obj else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_user")

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return request.user.has_perm("accounts.change_user") and not (obj and obj.erased_at)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"] if change else None)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if user := context["original"]:
            seats = user.seats.select_related("match").defer("match__snapshot")
            context |= {
                "seats": [
                    (seat, match_list.time_left(seat))
                    for seat in seats.order_by("-match__created_at")[:ROWS_SHOWN]
                ],
                "devices": user.devices.order_by("-last_seen_at")[:ROWS_SHOWN],
                "notices": user.notices.prefetch_related("deliveries").order_by("-id")[:ROWS_SHOWN],
                "reports": user.reports.order_by("-id")[:ROWS_SHOWN],
                "preferences": Preferences.of(user),
                "vacation_left": span(players.vacation_left(viewer=user, now=timezone.now())),
            }
        return super().render_change_form(request, context, *args, **options)

    @Act("Sign out everywhere", MODERATE, offered=lambda user: user.is_active)
    def sign_out(self, user: User, confirmed: Confirmed) -> None:
        """Every device must sign in again. A guest cannot, and so loses the account."""
        sessions.sign_out_all(user=_subject(user, confirmed))

    @Act(
        "Rename",
        MODERATE,
        offered=lambda user: not user.erased_at,
        fields=lambda user: {"username": forms.CharField(label="New username", max_length=300)},
        in_bulk=False,
    )
    def rename(self, user: User, confirmed: Confirmed) -> None:
        """They stay signed in and are told. From now on they sign in by the new name."""
        profile.rename(_subject(user, confirmed).id, to=confirmed.form["username"])

    @Act("Reactivate", MODERATE, offered=lambda user: not (user.is_active or user.erased_at))
    def reactivate(self, user: User, confirmed: Confirmed) -> None:
        """They can sign in again. The matches that were resigned stay so."""
        profile.reactivate(_subject(user, confirmed).id)

    @Act("Deactivate", MODERATE, offered=lambda user: user.is_active, grave=True)
    def deactivate(self, user: User, confirmed: Confirmed) -> None:
        """They cannot sign in, and their matches are resigned. For a guest, this is for good."""
        moderation.deactivate(_subject(user, confirmed).id, by=warrant(confirmed))

    @Act("Erase", MODERATE, offered=lambda user: not user.erased_at, in_bulk=False, grave=True)
    def erase(self, user: User, confirmed: Confirmed) -> None:
        """The same as deleting their own account. This cannot be undone. Do not name them below."""
        moderation.erase(_subject(user, confirmed).id, by=warrant(confirmed))


def _subject(user: User, confirmed: Confirmed) -> User:
    staff = staff_of(confirmed.request)
    if user == staff:
        raise Forbidden("Ask a colleague to do this to your own account.")
    if (user.is_staff or user.is_superuser) and not staff.is_superuser:
        raise Forbidden("Only a superuser can do this to a member of staff.")
    return user

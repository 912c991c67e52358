"""The admin's pages for users. Passwords and permissions need `change_user`, which no role has."""

from copy import copy
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import BaseUserCreationForm
from django.contrib.sessions.backends import signed_cookies
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from accounts.devices import sessions
from accounts.me.erasure import RENAMED
from accounts.models import User
from accounts.moderation import actions
from accounts.names.matching import match_key
from accounts.notifications import wording
from accounts.preferences import language
from accounts.preferences.choices import Preferences
from accounts.staff.impartial import ImpartialAdmin, standing_of
from accounts.staff.own_cause import Cause, Standing
from games.admin import match_list, notices
from games.admin.matches import staff_context
from games.clocks import vacation
from games.matches import staff_causes
from games.matches.durations import span
from games.players import deletion
from games.ratings.schemas import ratings_of
from webapi.admin.actions import ActionAdmin, Afterwards, Confirmed, StaffAction
from webapi.http.lanes import PASSWORDS
from webapi.http.serving import in_lane
from webapi.problems import Forbidden

MODERATE = "accounts.moderate_user"
ROWS_SHOWN, FRIENDS_SHOWN = 15, 200


class UserAdmin(ImpartialAdmin, ActionAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    change_form_template = "admin/games/user.html"
    list_display = ["username", "email", "is_guest", "is_active", "is_staff", "created_at"]
    list_filter = ["is_active", "is_guest", "is_staff"]
    ordering = ["username_key"]
    search_help_text = (
        "The start of a username, an id, or a whole nickname, former or generated name, address "
        "or external id."
    )
    facts = [
        *("id", "username", "shown_as", "name_problem", "name_locked", "nickname"),
        *("email", "verified_email", "is_guest", "is_active", "created_at"),
        *("terms_version", "terms_accepted_at", "external_id", "avatar"),
        *("used_at", "warned_at"),
    ]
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
    add_view = in_lane(PASSWORDS)(auth_admin.UserAdmin.add_view)
    add_form = BaseUserCreationForm
    add_fieldsets = [(None, {"fields": ["username", "email", "password1", "password2"]})]

    def cause(self, subject: User) -> Cause:
        return staff_causes.of_account(subject)

    def own_rows(self, standing: Standing) -> Q:
        return Q(id__in=standing.family | standing.disputants)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_bot=False)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        if key := match_key(search_term):
            is_named = Q(username_key__startswith=key) | Q(external_id=search_term.strip())
            queryset = queryset.filter(is_named | match_list.is_user(key))
        return queryset, False

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return self.facts if obj else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.add_user")

    def may_change(self, request: HttpRequest, obj: User | None) -> bool:
        return request.user.has_perm("accounts.change_user") and not (obj and obj.erased_at)

    @in_lane(PASSWORDS)
    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> Any:
        user = self.get_object(request, id)
        if user and self.may_change(request, user):
            if user == request.user:
                return redirect("admin:password_change")
            if refusal := self.refusal(request, user):
                self.message_user(request, f"Refused. {refusal}", messages.ERROR)
                return redirect("admin:accounts_user_change", id)
            # Django renews the session's key, which signs a second click out. Give it a spare.
            request = copy(request)
            request.session = signed_cookies.SessionStore()
        return super().user_change_password(request, id, form_url)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=["is_staff", "is_superuser"] if change else None)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        if user := context["original"]:
            standing = standing_of(request)
            sent = user.notices.exclude(notices.hidden_from(standing))
            latest = list(sent.prefetch_related("deliveries").order_by("-id")[:ROWS_SHOWN])
            seats = user.seats.select_related("match").defer("match__snapshot")
            friendships = user.friendships.select_related("friend")
            reports = standing.visible_reports().filter(user=user)
            context |= {
                "seats": [
                    (seat, match_list.time_left(seat))
                    for seat in seats.order_by("-match__created_at")[:ROWS_SHOWN]
                ],
                "family": user.family().exclude(id=user.id).order_by("created_at"),
                "friendships": friendships.order_by("-id")[:FRIENDS_SHOWN] if user.is_child else [],
                "friend_count": user.friendships.count(),
                "memberships": user.memberships.live().select_related("club").order_by("id"),
                "identities": user.identities.order_by("id"),
                "former_names": user.former_names.order_by("-id")[:ROWS_SHOWN],
                "ratings": ratings_of(user),
                "devices": user.devices.order_by("-last_seen_at")[:ROWS_SHOWN],
                "notices": zip(latest, wording.of(latest), strict=True),
                "language": language.of(user),
                "reports": reports.order_by("-id")[:ROWS_SHOWN],
                "preferences": Preferences.of(user),
                "vacation_left": span(vacation.vacation_left(viewer=user, now=timezone.now())),
            }
        return super().render_change_form(request, context, *args, **options)

    @StaffAction(
        "Sign out everywhere",
        MODERATE,
        offered=lambda user: user.is_active and user.can_sign_in_again,
    )
    def sign_out(self, user: User, confirmed: Confirmed) -> None:
        """Every device must sign in again."""
        if not user.can_sign_in_again:
            raise Forbidden("They have no other way in, and would lose the account.")
        sessions.sign_out_all(user=user)

    @StaffAction(
        "Rename",
        MODERATE,
        offered=lambda user: not user.erased_at,
        fields=lambda user: {
            "username": forms.CharField(
                label="New nickname" if user.is_child else "New username", max_length=300
            )
        },
        in_bulk=False,
    )
    def rename(self, user: User, confirmed: Confirmed) -> None:
        """They stay signed in and are told. They sign in by the new name, and cannot change it.

        For a child, it is the nickname that changes, which only family and friends see.
        """
        renamed = actions.rename(user.id, to=confirmed.form["username"])
        earlier = f"{user.username} ({user.nickname})" if user.nickname else user.username
        now_called = renamed.nickname or renamed.username
        self.log_change(confirmed.request, user, f"{RENAMED} from {earlier} to {now_called}.")

    @StaffAction("Unlock the name", MODERATE, offered=lambda user: user.name_locked)
    def unlock_name(self, user: User, confirmed: Confirmed) -> None:
        """They can choose their own username again."""
        actions.unlock_name(user.id)

    @StaffAction(
        "Reactivate", MODERATE, offered=lambda user: not (user.is_active or user.erased_at)
    )
    def reactivate(self, user: User, confirmed: Confirmed) -> None:
        """They can sign in again. The matches that were resigned stay so."""
        actions.reactivate(user.id)

    @StaffAction("Deactivate", MODERATE, offered=lambda user: user.is_active, dangerous=True)
    def deactivate(self, user: User, confirmed: Confirmed) -> Afterwards:
        """They cannot sign in, and their matches are resigned. For a guest, this is for good.

        A guardian's children then play only within their family.
        """
        by = vars(staff_context(confirmed))
        return partial(deletion.finish, *deletion.begin_deactivation(user.id, **by))

    @StaffAction(
        "Erase", MODERATE, offered=lambda user: not user.erased_at, in_bulk=False, dangerous=True
    )
    def erase(self, user: User, confirmed: Confirmed) -> Afterwards:
        """This deletes their account for good, and any children who have no other guardian.

        Do not name them below.
        """
        by = vars(staff_context(confirmed))
        return partial(deletion.finish, *deletion.begin_erasure(user.id, **by))

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from accounts.logins import AdminLoginForm
from accounts.models import Device, User

admin.site.login_form = AdminLoginForm


class DeviceInline(admin.TabularInline[Device, User]):
    """Deleting a device signs it out."""

    model = Device
    fields = ["created_at", "push_channel"]
    readonly_fields = ["created_at", "push_channel"]
    extra = max_num = 0


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_active", "is_staff", "created_at"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["username", "username_key", "email"]
    readonly_fields = ["id", "password_link", "created_at"]
    fieldsets = [
        (None, {"fields": ["id", "username", "email", "password_link", "is_active", "created_at"]}),
        ("Staff", {"fields": ["is_staff", "is_superuser", "groups", "user_permissions"]}),
    ]
    inlines = [DeviceInline]
    add_form = BaseUserCreationForm
    add_fieldsets = [(None, {"fields": ["username", "email", "password1", "password2"]})]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).filter(is_bot=False)

    @admin.display(description="password")
    def password_link(self, user: User) -> str:
        return format_html('<a href="{}">Set a new password</a>', "../password/")

from django.contrib.admin import site
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.urls import path
from django_otp.plugins.otp_static.models import StaticDevice
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.models import User
from accounts.staff import second_factor
from accounts.staff.admin import GroupAdmin
from accounts.staff.audit import AuditAdmin
from accounts.staff.second_factor_page import second_factor_page
from turnpost.subjects import Subject


def erase(user: User) -> None:
    second_factor.remove(user)
    user.groups.clear()
    user.user_permissions.clear()


SUBJECT = Subject(
    routes=[
        path("admin/second_factor/", site.admin_view(second_factor_page), name="second_factor")
    ],
    admin={Group: GroupAdmin, LogEntry: AuditAdmin},
    erase_at_once=erase,
    not_erased={LogEntry: "It is the audit log. `forgetting` takes the names out of it."},
    not_exported={
        **dict.fromkeys([StaticDevice, TOTPDevice], "It holds a secret."),
        **dict.fromkeys(
            [LogEntry, User.groups.through, User.user_permissions.through],
            "It is the operator's record of staff's rights and work.",
        ),
    },
)

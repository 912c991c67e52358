"""The admin site's login, and its page of groups."""

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django_otp.plugins.otp_static import admin as static_admin
from django_otp.plugins.otp_totp import admin as totp_admin

from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.logins import AdminLoginForm
from accounts.staff.own_cause import Cause
from webapi.http.lanes import PASSWORDS
from webapi.http.serving import in_lane

admin.site.login_form = AdminLoginForm
for page in ("login", "password_change"):
    setattr(admin.site, page, in_lane(PASSWORDS)(getattr(admin.site, page)))
# These pages would show a second factor's secret, or let staff make one for somebody else.
admin.site.unregister([static_admin.StaticDevice, totp_admin.TOTPDevice])
admin.site.unregister(Group)


class GroupAdmin(ImpartialAdmin, auth_admin.GroupAdmin):
    def cause(self, subject: Group) -> Cause:
        members = list(subject.user_set.values_list("id", flat=True))
        return Cause(people=members, is_about_staff=bool(members), is_housekeeping=True)

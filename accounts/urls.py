from django.urls import include, path

from accounts import pages
from accounts.api import auth, devices, recovery

api = [
    path("auth/register", auth.Register.as_view()),
    path("auth/guest", auth.Guest.as_view()),
    path("auth/upgrade", auth.Upgrade.as_view()),
    path("auth/login", auth.LogIn.as_view()),
    path("auth/logout", auth.LogOut.as_view()),
    path("auth/send_verification", recovery.SendVerification.as_view()),
    path("auth/verify_email", recovery.VerifyEmail.as_view()),
    path("auth/forgot_password", recovery.ForgotPassword.as_view()),
    path("auth/reset_password", recovery.ResetPassword.as_view()),
    path("auth/change_password", recovery.ChangePassword.as_view()),
    path("me/devices", devices.Devices.as_view()),
    path("me/devices/<device>", devices.OneDevice.as_view()),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("account/verify/<token>", pages.VerifyEmail.as_view(), name="verify_email"),
    path("account/reset", pages.ForgotPassword.as_view(), name="forgot_password"),
    path("account/reset/<token>", pages.ResetPassword.as_view(), name="reset_password"),
]

from django.urls import include, path

from accounts.devices import api as devices
from accounts.me import api as me
from accounts.sign_in import pages
from accounts.sign_in.api import auth, identities, recovery, transfer
from webapi.routing.routes import route

api = [
    route("auth/register", post=auth.register),
    route("auth/guest", post=auth.start_as_guest),
    route("auth/upgrade", post=auth.upgrade),
    route("auth/login", post=auth.log_in),
    route("auth/logout", post=auth.log_out),
    route("auth/apple", post=identities.sign_in_with_apple),
    route("auth/google", post=identities.sign_in_with_google),
    route("auth/transfer_code", post=transfer.make_transfer_code),
    route("auth/transfer", post=transfer.use_transfer_code),
    route("auth/send_verification", post=recovery.send_verification),
    route("auth/verify_email", post=recovery.verify_email),
    route("auth/forgot_password", post=recovery.forgot_password),
    route("auth/reset_password", post=recovery.reset_password),
    route("auth/change_password", post=recovery.change_password),
    route("me/generated_name", post=me.draw_generated_name),
    route("me/terms", put=me.accept_terms),
    route("me/identities", get=identities.list_identities),
    route("me/identities/<provider>", delete=identities.unlink_identity),
    route("me/devices", get=devices.list_devices, delete=devices.revoke_devices),
    route("me/devices/<device>", delete=devices.revoke_device),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("account/verify/<token>", pages.VerifyEmail.as_view(), name="verify_email"),
    path("account/not_me/<token>", pages.NotMe.as_view(), name="not_me"),
    path("account/reset", pages.ForgotPassword.as_view(), name="forgot_password"),
    path("account/reset/<token>", pages.ResetPassword.as_view(), name="reset_password"),
]

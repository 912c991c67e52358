from django.urls import path
from msgspec import Struct

from accounts.models import Device, Identity, User
from accounts.notifications.models import ResetRequest
from accounts.sending.queue import Source
from accounts.sign_in import account_emails, apple_grants, limits, pages, resets
from accounts.sign_in.api import auth, identities, recovery, transfer
from accounts.sign_in.api.identities import Identity as LinkedIdentity
from turnpost.subjects import Subject
from webapi.routing.routes import route


class Export(Struct):
    identities: list[LinkedIdentity]


def export(user: User, asking: Device) -> Export:
    return Export([LinkedIdentity.of(each) for each in user.identities.order_by("id")])


def erase(user: User) -> None:
    ResetRequest.objects.filter(email_key=user.verified_email_key).delete()
    Identity.unlink(user.identities.all())


SUBJECT = Subject(
    routes=[
        route("api/v1/auth/register", post=auth.register),
        route("api/v1/auth/guest", post=auth.start_as_guest),
        route("api/v1/auth/upgrade", post=auth.upgrade),
        route("api/v1/auth/login", post=auth.log_in),
        route("api/v1/auth/logout", post=auth.log_out),
        route("api/v1/auth/apple", post=identities.sign_in_with_apple),
        route("api/v1/auth/google", post=identities.sign_in_with_google),
        route("api/v1/auth/transfer_code", post=transfer.make_transfer_code),
        route("api/v1/auth/transfer", post=transfer.use_transfer_code),
        route("api/v1/auth/send_verification", post=recovery.send_verification),
        route("api/v1/auth/verify_email", post=recovery.verify_email),
        route("api/v1/auth/forgot_password", post=recovery.forgot_password),
        route("api/v1/auth/reset_password", post=recovery.reset_password),
        route("api/v1/auth/change_password", post=recovery.change_password),
        route("api/v1/me/identities", get=identities.list_identities),
        route("api/v1/me/identities/<provider>", delete=identities.unlink_identity),
        path("account/verify/<token>", pages.VerifyEmail.as_view(), name="verify_email"),
        path("account/not_me/<token>", pages.NotMe.as_view(), name="not_me"),
        path("account/reset", pages.ForgotPassword.as_view(), name="forgot_password"),
        path("account/reset/<token>", pages.ResetPassword.as_view(), name="reset_password"),
    ],
    limits=[
        limits.SIGN_UPS,
        limits.FAILED_LOGINS,
        limits.FAILED_LOGINS_ANYWHERE,
        limits.FAILED_LOGINS_IN_ALL,
        limits.WRONG_PASSWORDS,
        limits.MAILS,
        limits.MAILS_IN_ALL,
        limits.MAILS_TO_RECIPIENT,
        limits.RESETS,
        limits.NAME_DRAWS,
        limits.WRONG_TRANSFER_CODES,
        limits.RENAMES,
    ],
    notices=[
        account_emails.VerifyEmail,
        account_emails.ResetPassword,
        account_emails.PasswordChanged,
        account_emails.EmailChanged,
    ],
    sends=Source(
        apple_grants.senders,
        sweep=[resets.answer_requests, apple_grants.forget_old_failures],
        after_commit=[resets.answer_requests],
    ),
    export=export,
    erase_at_once=erase,
)

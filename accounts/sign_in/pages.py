"""The plain pages that account mail links to. A GET only asks, since mail scanners follow links."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications import letters
from accounts.preferences import language
from accounts.sign_in import addresses, links, passwords, resets
from webapi.http.lanes import PASSWORDS
from webapi.http.serving import in_lane
from webapi.limits.rates import client_address
from webapi.problems import NotFound
from webapi.site.pages import Page, password_field


@in_lane(PASSWORDS)
class VerifyEmail(Page):
    title = gettext_lazy("Confirm your e-mail address")
    button = gettext_lazy("Confirm")
    fields = {"password": password_field(gettext_lazy("Password"), autocomplete="current-password")}
    advice = gettext_lazy("The app can send a new link.")

    def question(self, token: str) -> str:
        language.activate_chosen(user := links.VERIFY_EMAIL.user_of(token))
        if not user.has_usable_password():
            raise NotFound(
                _("This account has no password. Open the link in the app, signed in to it.")
            )
        text = _("To use {address} for the account {name}, give that account's password.")
        return text.format(address=user.email, name=user.shown_as)

    def act(self, request: HttpRequest, token: str, password: str) -> str:
        network = client_address(request)
        user = addresses.verify(token=token, caller=None, password=password, network=network)
        return _("{address} is confirmed. You can go back to the app.").format(address=user.email)


class NotMe(Page):
    title = gettext_lazy("This is not me")
    button = gettext_lazy("Remove my address")

    def question(self, token: str) -> str:
        user = links.NOT_ME.user_of(token)
        return _("Somebody gave {address} for an account. Take it off?").format(address=user.email)

    def act(self, request: HttpRequest, token: str) -> str:
        addresses.disown(token=token)
        return _("Your address is off that account.")


class ForgotPassword(Page):
    title = gettext_lazy("Forgotten password")
    button = gettext_lazy("Send me a link")
    fields = {"email": forms.EmailField(label=gettext_lazy("E-mail address"))}

    def question(self) -> str:
        letters.require_mail()
        return _("Give your account's address, and we will mail you a link.")

    def act(self, request: HttpRequest, email: str) -> str:
        resets.request(email=email, network=client_address(request))
        text = _("If {address} has an account, a link is on its way. It works for an hour.")
        return text.format(address=email)


@in_lane(PASSWORDS)
class ResetPassword(Page):
    title = gettext_lazy("Choose a new password")
    button = gettext_lazy("Set the password")
    fields = {"password": password_field(gettext_lazy("New password"), autocomplete="new-password")}
    way_out = ("forgot_password", gettext_lazy("Ask for a new link"))

    def question(self, token: str) -> str:
        language.activate_chosen(user := links.RESET_PASSWORD.user_of(token))
        name = user.username if user.verified_email else user.shown_as
        text = _("This is for the account {name}. All its devices will be signed out.")
        return text.format(name=name)

    def act(self, request: HttpRequest, token: str, password: str) -> str:
        user = passwords.reset(token=token, password=password)
        text = _("The password is changed. Sign in to the app as {name}.")
        return text.format(name=user.username)

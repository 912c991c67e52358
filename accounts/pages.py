"""The plain pages that account mail links to. A GET only asks, since mail scanners follow links."""

from django import forms
from django.http import HttpRequest

from accounts import links
from accounts.services import addresses, passwords
from webapi.limits import client_address
from webapi.pages import Page, password_field


class VerifyEmail(Page):
    title = "Confirm your e-mail address"
    button = "Confirm"
    advice = "The app can send a new link."

    def question(self, token: str) -> str:
        user = links.VERIFY_EMAIL.user_of(token)
        return f"Use {user.email} for the account {user.username}?"

    def act(self, request: HttpRequest, token: str) -> str:
        user = addresses.verify(token=token)
        return f"{user.email} is confirmed. You can go back to the app."


class ForgotPassword(Page):
    title = "Forgotten password"
    button = "Send me a link"
    fields = {"email": forms.EmailField(label="E-mail address")}

    def question(self) -> str:
        return "Give your account's address, and we will mail you a link."

    def act(self, request: HttpRequest, email: str) -> str:
        passwords.request_reset(email=email, network=client_address(request))
        return f"If {email} has an account, a link is on its way. It works for an hour."


class ResetPassword(Page):
    title = "Choose a new password"
    button = "Set the password"
    fields = {"password": password_field("New password", autocomplete="new-password")}
    way_out = ("forgot_password", "Ask for a new link")

    def question(self, token: str) -> str:
        user = links.RESET_PASSWORD.user_of(token)
        return f"This is for the account {user.username}. All its devices will be signed out."

    def act(self, request: HttpRequest, token: str, password: str) -> str:
        user = passwords.reset(token=token, password=password)
        return f"The password is changed. Sign in to the app as {user.username}."

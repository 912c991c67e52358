"""The page that deletes an account, for somebody without the app."""

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.sign_in import login
from games.players import deletion
from webapi.http.lanes import DELETIONS
from webapi.http.serving import in_lane
from webapi.limits.rates import client_address
from webapi.site.pages import Page, password_field


@in_lane(DELETIONS)
class DeleteAccount(Page):
    title = gettext_lazy("Delete your account")
    button = gettext_lazy("Delete it for good")
    fields = {
        "name": forms.CharField(label=gettext_lazy("Username or e-mail address"), max_length=300),
        "password": password_field(gettext_lazy("Password"), autocomplete="current-password"),
    }

    def question(self) -> str:
        return _(
            "This resigns your matches and erases your name, address and settings. Your opponents "
            "keep their matches, under an anonymous player. If you are the only guardian of "
            "children, they are deleted too. It cannot be undone."
        )

    def act(self, request: HttpRequest, name: str, password: str) -> str:
        user = login.identify(name=name, password=password, network=client_address(request))
        deletion.erase(user.id)
        return _("Your account is deleted.")

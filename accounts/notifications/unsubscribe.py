"""One-click unsubscribing, as RFC 8058 has it."""

from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import User
from accounts.notifications import preferences

SALT = "unsubscribe"


def link(user: User) -> str:
    token = signing.Signer(salt=SALT).sign(user.id.hex)
    return f"{settings.TURNPOST_LINK_URL}{reverse('unsubscribe', args=[token])}"


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners follow links."""
    try:
        user = User.objects.get(id=UUID(signing.Signer(salt=SALT).unsign(token)))
    except (signing.BadSignature, User.DoesNotExist):
        return render(request, "notifications/unsubscribe.html", status=404)
    if done := request.method == "POST":
        preferences.update(user_id=user.id, changes={"email": False})
    return render(request, "notifications/unsubscribe.html", {"name": user.username, "done": done})

"""The page that a club's link shows."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.contacts import names
from games.clubs import joining
from games.lobby.pages import stores_and_browser
from webapi.limits.rates import client_address
from webapi.problems import NotFound, Throttled
from webapi.site.pages import render_page


@never_cache
@require_safe
def club_page(request: HttpRequest, code: str) -> HttpResponse:
    context: dict[str, object]
    try:
        with joining.counting_wrong_codes(None, network=client_address(request)):
            club = joining.find(code, asker=None)
    except (NotFound, Throttled) as problem:
        context = {"title": _("This invitation does not work"), "facts": [problem.detail]}
        return render_page(request, "games/join.html", context, status=problem.status)
    context = {
        "title": _("You are invited to {club}").format(club=names.club_called(club.name)),
        "facts": [_("A leader admits each member. A child joins through a parent or guardian.")],
        "code": club.code,
        "ways_in": list(stores_and_browser(f"join-club/{club.code}")),
    }
    return render_page(request, "games/join.html", context)

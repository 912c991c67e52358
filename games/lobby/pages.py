"""The page that a join link shows to somebody whose phone did not open the app."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import codes
from games.lobby import join_codes
from games.matches import game_language
from games.matches.access import require_open
from games.matches.durations import span
from games.matches.problems import MatchNotOpen
from games.models import Match
from webapi.limits.rates import client_address
from webapi.problems import NotFound, Throttled
from webapi.site.pages import render_page


@never_cache
@require_safe
def join_page(request: HttpRequest, code: str) -> HttpResponse:
    context: dict[str, object]
    try:
        match = join_codes.look_up(code, network=client_address(request))
        require_open(match)
    except (NotFound, Throttled, MatchNotOpen) as problem:
        context = {"title": _("This invitation does not work"), "facts": [problem.detail]}
        status = 200 if isinstance(problem, MatchNotOpen) else problem.status
        return render_page(request, "games/join.html", context, status=status)
    code = codes.normalize(code)
    context = {
        "title": _("You are invited to {game}").format(game=game_language.name_of(match.game)),
        "facts": list(_facts(match)),
        "code": code,
        "ways_in": list(_ways_in(code)),
    }
    return render_page(request, "games/join.html", context)


def _facts(match: Match) -> Iterator[str]:
    yield ngettext(
        "{count} of {seats} seats is free.", "{count} of {seats} seats are free.", match.free_seats
    ).format(count=match.free_seats, seats=match.seat_count)
    if match.rated:
        yield _("It is a rated match.")
    length = span(timedelta(seconds=match.turn_seconds))
    yield _("You have {length} for each turn.").format(length=length)
    if match.bank_seconds:
        length = span(timedelta(seconds=match.bank_seconds))
        yield _("You also have a reserve of {length} for the whole match.").format(length=length)


def _ways_in(code: str) -> Iterator[tuple[str, str]]:
    """Yield each way to join, as a label and a link. The app needs a link that is not this page."""
    app, usual = settings.TURNPOST_APP, settings.TURNPOST_JOIN_LINK
    if link := app.join_link or ("" if usual.lower().startswith(("/", "http")) else usual):
        yield _("Open in the app"), link.replace("{code}", code)
    yield from stores_and_browser(f"join/{code}")


def stores_and_browser(screen: str) -> Iterator[tuple[str, str]]:
    """Yield the links to the app's stores, and to a screen of the reference client."""
    app = settings.TURNPOST_APP
    if app.app_store_url:
        yield _("Get the app from the App Store"), app.app_store_url
    if app.play_store_url:
        yield _("Get the app from Google Play"), app.play_store_url
    if settings.TURNPOST_CLIENT:
        yield _("Play in this browser"), f"{reverse('play')}#/{screen}"

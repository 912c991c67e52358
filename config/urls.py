from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerView

from accounts.staff.second_factor_page import second_factor_page
from client.views import play, texts
from config.server import monitoring
from games.admin.front import front_page, overrule_probe
from games.lobby.pages import join_page
from games.matches.reading.api import list_moves
from games.play.api.moves import make_move
from games.players.pages import DeleteAccount
from webapi import errors
from webapi.admin.forbidden import forbidden
from webapi.routing.document import get_schema
from webapi.routing.routes import route
from webapi.site import well_known
from webapi.site.meta import get_meta

admin.site.site_header = admin.site.site_title = settings.TURNPOST_OPERATOR.name

urlpatterns = [
    # The busiest route comes first, and outside any `include`, each of which is a second search.
    route("api/v1/matches/<id>/moves", get=list_moves, post=make_move),
    path("api/v1/", include("games.api.urls")),
    path("account/delete", DeleteAccount.as_view()),
    re_path(r"^join/(?P<code>[^/]+)/?$", join_page),
    path(".well-known/apple-app-site-association", well_known.apple_app_site_association),
    path(".well-known/assetlinks.json", well_known.asset_links),
    path("", include("accounts.urls")),
    path("", include("accounts.notifications.urls")),
    route("api/v1/meta", get=get_meta),
    route("api/v1/schema", get=get_schema, name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(authentication_classes=[]), name="docs"),
    path("admin/", admin.site.admin_view(front_page)),
    path("admin/overrule_probe/", admin.site.admin_view(overrule_probe), name="overrule_probe"),
    path("admin/second_factor/", admin.site.admin_view(second_factor_page), name="second_factor"),
    path("admin/", admin.site.urls),
    re_path(r"^healthz/?$", monitoring.healthz),
    re_path(r"^readyz/?$", monitoring.readyz),
    re_path(r"^metrics/?$", monitoring.metrics),
    path("", RedirectView.as_view(pattern_name="play" if settings.TURNPOST_CLIENT else "docs")),
]
if settings.TURNPOST_CLIENT:
    urlpatterns += [re_path(r"^play/?$", play, name="play"), path("play/texts", texts)]

handler400 = errors.bad_request
handler403 = forbidden
handler404 = errors.not_found
handler500 = errors.server_error

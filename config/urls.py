from django.conf import settings
from django.contrib import admin
from django.urls import include, path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerView

from client.views import play
from config import monitoring
from games.admin.front import front_page
from games.api.leaving import DeleteAccount
from games.api.moves import Moves
from webapi import errors
from webapi.document import Document
from webapi.meta import About

admin.site.site_header = admin.site.site_title = "Turnpost"

urlpatterns = [
    # The busiest route comes first, and outside any `include`, each of which is a second search.
    path("api/v1/matches/<id>/moves", Moves.as_view()),
    path("api/v1/", include("games.api.urls")),
    path("account/delete", DeleteAccount.as_view()),
    path("", include("accounts.urls")),
    path("", include("accounts.notifications.urls")),
    path("api/v1/meta", About.as_view()),
    path("api/v1/schema", Document.as_view(), name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(authentication_classes=[]), name="docs"),
    path("admin/", admin.site.admin_view(front_page)),
    path("admin/", admin.site.urls),
    re_path(r"^healthz/?$", monitoring.healthz),
    re_path(r"^readyz/?$", monitoring.readyz),
    re_path(r"^metrics/?$", monitoring.metrics),
    path("", RedirectView.as_view(pattern_name="play" if settings.TURNPOST_CLIENT else "docs")),
]
if settings.TURNPOST_CLIENT:
    urlpatterns.append(re_path(r"^play/?$", play, name="play"))

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error

from django.conf import settings
from django.contrib import admin
from django.urls import path, re_path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularSwaggerView

from client.views import play, texts
from config.server import monitoring
from turnpost import subjects
from webapi import errors
from webapi.routing.document import get_schema
from webapi.routing.routes import route
from webapi.site import well_known
from webapi.site.meta import get_meta

admin.site.site_header = admin.site.site_title = settings.TURNPOST_OPERATOR.name

urlpatterns = [
    # One flat list, since each `include` is a second search.
    *(each for subject in subjects.installed() for each in subject.routes),
    path(".well-known/apple-app-site-association", well_known.apple_app_site_association),
    path(".well-known/assetlinks.json", well_known.asset_links),
    route("api/v1/meta", get=get_meta),
    route("api/v1/schema", get=get_schema, name="schema"),
    path("api/docs", SpectacularSwaggerView.as_view(authentication_classes=[]), name="docs"),
    path("admin/", admin.site.urls),
    re_path(r"^healthz/?$", monitoring.healthz),
    re_path(r"^readyz/?$", monitoring.readyz),
    re_path(r"^metrics/?$", monitoring.metrics),
    path("", RedirectView.as_view(pattern_name="play" if settings.TURNPOST_CLIENT else "docs")),
]
if settings.TURNPOST_CLIENT:
    urlpatterns += [re_path(r"^play/?$", play, name="play"), path("play/texts", texts)]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

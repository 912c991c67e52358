"""The files by which iOS and Android let the operator's app open our links and share passwords."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, JsonResponse
from django.views.decorators.http import require_safe


@require_safe
def apple_app_site_association(request: HttpRequest) -> JsonResponse:
    if not (ids := settings.TURNPOST_APP.apple_ids):
        raise Http404
    own = (settings.TURNPOST_JOIN_LINK, settings.TURNPOST_MATCH_LINK)
    local = (link.removeprefix(settings.TURNPOST_PUBLIC_URL) for link in own)
    usual = ["/join/{code}", "/play#/join/{code}"]
    links = dict.fromkeys([*usual, *(link for link in local if link.startswith("/"))])
    details = {"appIDs": ids, "components": [_component(link) for link in links]}
    return JsonResponse({"applinks": {"details": [details]}, "webcredentials": {"apps": ids}})


@require_safe
def asset_links(request: HttpRequest) -> JsonResponse:
    if not (app := settings.TURNPOST_APP).android_package:
        raise Http404
    target = {
        "namespace": "android_app",
        "package_name": app.android_package,
        "sha256_cert_fingerprints": app.android_fingerprints,
    }
    relation = [f"delegate_permission/common.{to}" for to in ("handle_all_urls", "get_login_creds")]
    return JsonResponse([{"relation": relation, "target": target}], safe=False)


def _component(link: str) -> dict[str, str]:
    url = urlsplit(link.format(code="*", id="*"))
    parts = {"/": url.path, "?": url.query, "#": url.fragment}
    return {key: pattern for key, pattern in parts.items() if pattern}

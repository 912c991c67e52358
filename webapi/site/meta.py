"""`GET /meta`: the server's version, time and what it offers."""

from typing import Annotated

from django.conf import settings
from django.utils import timezone
from msgspec import Meta, Struct

from webapi import models
from webapi.database import OUTAGES
from webapi.i18n import languages
from webapi.routing.routes import operation
from webapi.routing.schemas import Time
from webapi.site.operator import ClientVersions, Operator, Version


class Announcement(Struct):
    """Plain text from staff. Show it until it ends."""

    text: Annotated[str, Meta(examples=["The server is down for an hour on Sunday."])]
    ends_at: Time


class Server(Struct):
    """An app that is older than its platform's in `min_client_versions` should ask to be updated.

    `min_client_version` is for other platforms. An app whose user has not accepted `terms_version`
    should show them the terms.
    """

    version: Version
    time: Time
    min_client_version: Version | None
    terms_version: Annotated[str | None, Meta(examples=["2027-01"])]
    sign_in_with: Annotated[list[str], Meta(examples=[["apple", "google"]])]
    languages: Annotated[list[str], Meta(examples=[["en", "de", "es"]])]
    operator: Operator
    push_by: Annotated[
        list[str], Meta(description="The providers that are set up.", examples=[["fcm"]])
    ]
    sends_mail: Annotated[
        bool, Meta(description="If not, no address can be verified and no password reset.")
    ]
    public_play: Annotated[
        str,
        Meta(
            description="Who may play strangers.",
            extra_json_schema={"enum": ["everyone", "accounts", "nobody"]},
        ),
    ]
    min_client_versions: ClientVersions
    avatars: Annotated[
        list[str], Meta(description="What a player may choose.", examples=[["otter", "owl"]])
    ]
    announcement: Announcement | None


@operation("Get the server's version and time", public=True, compress=True)
def get_meta() -> Server:
    return Server(
        version=settings.TURNPOST_VERSION,
        time=timezone.now(),
        min_client_version=settings.TURNPOST_MIN_CLIENT_VERSION or None,
        terms_version=settings.TURNPOST_TERMS_VERSION or None,
        sign_in_with=[*settings.TURNPOST_SIGN_IN],
        languages=[*settings.TURNPOST_CATALOGS],
        operator=settings.TURNPOST_OPERATOR,
        push_by=[name for name, is_set in settings.TURNPOST_PUSH.items() if is_set],
        sends_mail=settings.TURNPOST_SENDS_MAIL,
        public_play=settings.TURNPOST_PUBLIC_PLAY,
        min_client_versions=_min_client_versions(),
        avatars=settings.TURNPOST_AVATARS,
        announcement=_announcement(),
    )


def _min_client_versions() -> ClientVersions:
    usual = settings.TURNPOST_MIN_CLIENT_VERSION or None
    own = settings.TURNPOST_MIN_CLIENT_VERSIONS
    return ClientVersions(*(own.get(each, usual) for each in ClientVersions.__struct_fields__))


def _announcement() -> Announcement | None:
    """Find the newest for the reader. With the database down, the rest of `/meta` still holds."""
    language = languages.current()
    own_first = [language, language.partition("-")[0], ""]
    running = models.Announcement.objects.filter(ends_at__gt=timezone.now(), language__in=own_first)
    try:
        found = min(running, key=lambda a: (own_first.index(a.language), -a.id), default=None)
    except OUTAGES:
        return None
    return Announcement(found.text, found.ends_at) if found else None

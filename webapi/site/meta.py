"""`GET /meta`: the server's version, time and what it offers."""

from typing import Annotated

from django.conf import settings
from django.utils import timezone
from msgspec import Meta, Struct

from webapi.routing.routes import operation
from webapi.routing.schemas import Time
from webapi.site.operator import Operator

Version = Annotated[str, Meta(examples=["1.4.0"])]


class Server(Struct):
    """An app that is older than `min_client_version` should ask to be updated.

    One whose user has not accepted `terms_version` should show them the terms.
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
    )

from typing import Annotated

from msgspec import Meta, Struct


class Operator(Struct, frozen=True):
    """Who runs the server, and where players find help, the terms and the privacy policy."""

    name: Annotated[str, Meta(examples=["Otter Games"])]
    support_email: Annotated[str | None, Meta(examples=["help@example.com"])]
    terms_url: Annotated[str | None, Meta(examples=["https://example.com/terms"])]
    privacy_url: Annotated[str | None, Meta(examples=["https://example.com/privacy"])]


Version = Annotated[str, Meta(examples=["1.4.0"])]


class ClientVersions(Struct):
    """The oldest version of the operator's app that may be used on each platform."""

    ios: Version | None
    android: Version | None
    web: Version | None

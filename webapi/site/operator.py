from typing import Annotated

from msgspec import Meta, Struct


class Operator(Struct, frozen=True):
    """Who runs the server, and where players find help, the terms and the privacy policy."""

    name: Annotated[str, Meta(examples=["Otter Games"])]
    support_email: Annotated[str | None, Meta(examples=["help@example.com"])]
    terms_url: Annotated[str | None, Meta(examples=["https://example.com/terms"])]
    privacy_url: Annotated[str | None, Meta(examples=["https://example.com/privacy"])]

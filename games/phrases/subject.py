from collections.abc import Iterator
from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.db.models import F, Q
from msgspec import Meta, Struct

from accounts.models import Device, User
from games.models import Match
from games.phrases import api, saying
from games.phrases.models import Phrase
from turnpost.subjects import Subject
from webapi.routing.paging import in_batches
from webapi.routing.routes import route
from webapi.routing.schemas import Time


class ExportedPhrase(Struct):
    match: UUID
    phrase: Annotated[str, Meta(examples=["good_game"])]
    at: Time


class Export(Struct):
    phrases: Iterator[ExportedPhrase]


def export(user: User, asking: Device) -> Export:
    said = Phrase.objects.filter(sender=user, reader=user).order_by("id")
    return Export(
        ExportedPhrase(each.match_id, each.phrase, each.at)
        for batch in in_batches(said, 1000)
        for each in batch
    )


def erase(user: User) -> None:
    Phrase.objects.filter(Q(sender=user) | Q(reader=user)).delete()


def timeline(match: Match) -> Iterator[tuple[str, datetime, str]]:
    said = Phrase.objects.filter(match=match, reader__in=match.people, sender=F("reader"))
    for each in said.select_related("sender"):
        yield "phrase", each.at, f"{each.sender}: {saying.TEXTS[each.phrase]}"


SUBJECT = Subject(
    routes=[
        route("api/v1/matches/<id>/phrases", get=api.list_phrases, post=api.say_phrase),
        route("api/v1/matches/<id>/phrases/mute", put=api.mute_phrases, delete=api.unmute_phrases),
    ],
    limits=[saying.LIMIT],
    export=export,
    erase=erase,
    timeline=timeline,
)

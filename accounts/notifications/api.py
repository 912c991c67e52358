from typing import Annotated, get_args
from uuid import UUID

from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import caller, calling_device
from accounts.notifications import inbox, preferences, push_addresses
from accounts.notifications.preferences import Kind, Preferences
from accounts.notifications.push_addresses import PushAddress
from webapi.paging import MAX_PAGE_SIZE, Next, PageQuery, next_url
from webapi.schemas import Time
from webapi.views import body, json_object, no_body, optional_body, query


class InboxQuery(PageQuery):
    unread = serializers.BooleanField(default=False, help_text="List only the unread.")
    before = serializers.UUIDField(required=False, help_text="From a `next` link.")


class Notification(Struct):
    id: UUID
    kind: Annotated[str, Meta(extra_json_schema={"enum": list(get_args(Kind))})]
    match: UUID | None
    text: str
    created_at: Time
    read: bool


class NotificationPage(Struct):
    results: list[Notification]
    next: Next


class ReadNotifications(Struct):
    """With no `ids`, all are marked."""

    ids: Annotated[list[UUID], Meta(max_length=MAX_PAGE_SIZE)] | None = None


class Notifications(APIView):
    @extend_schema(
        operation_id="list_notifications",
        summary="Read your inbox, newest first",
        parameters=[InboxQuery],
        responses={200: NotificationPage},
    )
    def get(self, request: Request) -> Response:
        asked = query(request, InboxQuery)
        notices, more = inbox.page(
            viewer=caller(request),
            only_unread=asked["unread"],
            before=asked.get("before"),
            limit=asked["limit"],
        )
        page = [
            Notification(n.public_id, n.kind, n.match, n.body, n.created_at, n.read)
            for n in notices
        ]
        return Response(NotificationPage(page, next_url(request, "before", more)))


class MarkRead(APIView):
    @extend_schema(
        operation_id="mark_read",
        summary="Mark notifications read",
        request=ReadNotifications,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        inbox.mark_read(viewer=caller(request), ids=optional_body(request, ReadNotifications).ids)
        return Response(status=204)


class MyPreferences(APIView):
    @extend_schema(
        operation_id="get_preferences",
        summary="Get your quiet hours, reminders and channels",
        responses={200: Preferences},
    )
    def get(self, request: Request) -> Response:
        return Response(Preferences.of(caller(request)))

    @extend_schema(
        operation_id="update_preferences",
        summary="Change some of them",
        description="Fields and kinds that you leave out stay as they are.",
        request=Preferences,
        responses={200: Preferences},
    )
    def patch(self, request: Request) -> Response:
        return Response(
            preferences.update(user_id=caller(request).id, changes=json_object(request))
        )


class MyPush(APIView):
    @extend_schema(
        operation_id="register_push",
        summary="Have pushes sent to this device",
        request=PushAddress,
        responses={204: None},
    )
    def put(self, request: Request) -> Response:
        push_addresses.register(device=calling_device(request), form=body(request, PushAddress))
        return Response(status=204)

    @extend_schema(
        operation_id="unregister_push", request=None, summary="Stop them", responses={204: None}
    )
    def delete(self, request: Request) -> Response:
        no_body(request)
        push_addresses.unregister(device=calling_device(request))
        return Response(status=204)

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.shapes import Device
from accounts.authentication import caller, calling_device
from accounts.services import sessions
from webapi.openapi import id_in_path, refusals
from webapi.paging import CursorQuery, Next, newest_first, next_url
from webapi.problems import NotFound
from webapi.views import no_body, path_id, query


class SignOutQuery(serializers.Serializer[Any]):
    keep_current = serializers.BooleanField(default=False, help_text="Spare the one that asks.")


class DevicePage(Struct):
    results: list[Device]
    next: Next


class Devices(APIView):
    @extend_schema(
        operation_id="list_devices",
        summary="List the devices that are signed in, newest first",
        parameters=[CursorQuery],
        responses={200: DevicePage},
    )
    def get(self, request: Request) -> Response:
        devices, more = newest_first(caller(request).devices.all(), **query(request, CursorQuery))
        page = [Device.of(device, asking=calling_device(request)) for device in devices]
        return Response(DevicePage(page, next_url(request, "cursor", more)))

    @extend_schema(
        operation_id="revoke_devices",
        request=None,
        summary="Sign them all out",
        parameters=[SignOutQuery],
        responses={204: None},
    )
    def delete(self, request: Request) -> Response:
        no_body(request)
        keep = calling_device(request) if query(request, SignOutQuery)["keep_current"] else None
        sessions.sign_out_all(user=caller(request), keep=keep)
        return Response(status=204)


class OneDevice(APIView):
    @extend_schema(
        operation_id="revoke_device",
        request=None,
        summary="Sign one out",
        parameters=[id_in_path("device")],
        responses={204: None, **refusals(NotFound)},
    )
    def delete(self, request: Request, device: str) -> Response:
        no_body(request)
        sessions.sign_out(user=caller(request), device_id=path_id(device, of="device"))
        return Response(status=204)

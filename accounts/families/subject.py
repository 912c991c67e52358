from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from accounts.families import limits, notices
from accounts.models import Device, FamilyCode, User
from turnpost.subjects import Subject


class Export(Struct):
    children: Annotated[list[UUID], Meta(description="Each has an export of their own.")]
    guardians: Annotated[list[UUID], Meta(description="Those of your family, yourself aside.")]


def export(user: User, asking: Device) -> Export:
    return Export(
        children=[child.id for child in user.children() if user.is_guardian],
        guardians=[each.id for each in user.guardians() if each != user],
    )


SUBJECT = Subject(
    limits=[limits.NICKNAMES, limits.WRONG_FAMILY_CODES, limits.CHILDREN, limits.GUARDIANS],
    notices=[notices.FamilyChanged],
    export=export,
    erase_at_once=lambda user: FamilyCode.objects.filter(child=user).delete(),
    not_exported={FamilyCode: "It holds only the hash of a secret."},
)

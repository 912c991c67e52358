"""The codes that a guardian makes: for a child's device, or for another guardian."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts import codes
from accounts.families import children
from accounts.models import Device, FamilyCode, User
from accounts.sign_in import passwords, transfer

GUARDIANS_CODE_LIFE = timedelta(hours=1)


def make(*, device: Device, password: str | None, child: User | None) -> tuple[str, datetime]:
    """Make a code that pairs a child's device or, with no child, admits a guardian.

    It replaces the guardian's last code for the same purpose.
    """
    passwords.prove(device, password)
    code = codes.new(groups=3)
    expires_at = timezone.now() + (transfer.LIFE if child else GUARDIANS_CODE_LIFE)
    with transaction.atomic():
        guardian = children.lock_family(device)
        if child:
            children.require_active(children.find(child.id, guardian=guardian))
        FamilyCode.objects.filter(device__user=guardian, child=child).delete()
        FamilyCode.objects.create(
            device=device, child=child, code_hash=codes.hashed(code), expires_at=expires_at
        )
    return code, expires_at

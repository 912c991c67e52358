"""The ways to lock users, as methods of `User.objects`. Lock any match first, never after."""

from collections.abc import Collection
from typing import TYPE_CHECKING
from uuid import UUID

from django.contrib.auth.base_user import BaseUserManager
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models.devices import Device
from webapi.problems import NotFound, Unauthenticated

if TYPE_CHECKING:
    from accounts.models.users import User


class LockingManager(BaseUserManager["User"]):
    def lock(self, user_id: UUID) -> "User":
        """Lock a user and read them again."""
        return self.select_for_update(no_key=True).get(id=user_id)

    def lock_all(self, user_ids: Collection[UUID]) -> list["User"]:
        return list(self.select_for_update(no_key=True).filter(id__in=user_ids).order_by("id"))

    def lock_active(self, user_id: UUID) -> "User":
        """Lock the caller, or refuse if their account was closed in mid-request."""
        return require_active(next(iter(self.lock_all([user_id])), None))

    def lock_signed_in(self, device: Device) -> "User":
        """Lock a device's user, or refuse if the account, the device or the password has gone."""
        user = self.lock_active(device.user_id)
        still = user.devices.filter(id=device.id).select_for_update(no_key=True).first()
        if not (still and user.has_password_of(device.user)):
            raise Unauthenticated(_("This token is unknown or dead. Sign in again."))
        return user

    def lock_with_other(self, user_id: UUID, other_id: UUID) -> tuple["User", "User"]:
        """Lock the caller and somebody whom they act on, or refuse if either has just left."""
        found = {user.id: user for user in self.lock_all([user_id, other_id])}
        user, other = require_active(found.get(user_id)), found.get(other_id)
        if other is None or other.erased_at:
            raise NotFound(_("There is no such player."))
        return user, other

    def lock_with_families(self, user_ids: Collection[UUID]) -> dict[UUID, "User"]:
        """Lock these users and their families. Whatever changes a family locks all of it."""
        wanted = self.with_families(user_ids)
        while True:
            unlocked = transaction.savepoint()
            locked = {user.id: user for user in self.lock_all(wanted)}
            # Somebody may have joined or left a family while this waited.
            if (wanted := self.with_families(user_ids)) <= locked.keys():
                return {id: user for id, user in locked.items() if id in wanted}
            # Let all go and start again: to lock a newcomer last would break the order of ids.
            transaction.savepoint_rollback(unlocked)

    def with_families(self, user_ids: Collection[UUID]) -> set[UUID]:
        """Find the ids of these users, and of everybody in their families."""
        named = self.filter(id__in=user_ids)
        relatives = self.filter(family_id__in=named.values("family_id"))
        return {id for (id,) in named.values_list("id").union(relatives.values_list("id"))}


def require_active(user: "User | None") -> "User":
    if not (user and user.is_active):
        raise Unauthenticated(_("This account has been closed."))
    return user

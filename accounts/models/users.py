import uuid
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.models.devices import Device
from accounts.names import match_key, tidy, validate_username

CLAIMS_HEARD = 3
"""Of the accounts that claim one address unproven, how many can sign in by it."""


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=match_key(username or ""))

    def owner(self, email_key: str) -> "User | None":
        return self.filter(verified_email_key=email_key).first()

    def claimants(self, email_key: str, most: int = CLAIMS_HEARD) -> list["User"]:
        """The oldest claims and the newest, so that no later ones can crowd out the first."""
        unproven = self.filter(email_key=email_key).exclude(verified_email_key=email_key)
        oldest = unproven.order_by("email_given_at", "id")[: most // 2]
        newest = unproven.order_by("-email_given_at", "-id")[: most - most // 2]
        return list(dict.fromkeys([*oldest, *newest]))

    def lock(self, user_id: uuid.UUID) -> "User":
        """Take it after any match's lock, never before."""
        return self.select_for_update(no_key=True).get(id=user_id)

    def lock_all(self, user_ids: Collection[uuid.UUID]) -> list["User"]:
        return list(self.select_for_update(no_key=True).filter(id__in=user_ids).order_by("id"))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        self.model(username=username, **fields).full_clean(exclude=["password"])
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(max_length=40, unique=True, validators=[validate_username])
    username_key = models.TextField(unique=True, editable=False)
    email = models.EmailField("e-mail address", blank=True)
    """The address given last. Anybody can claim any address, so it is not unique."""
    email_key = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    email_given_at = models.DateTimeField(default=timezone.now, editable=False)
    verified_email = models.EmailField("verified address", blank=True, editable=False)
    verified_email_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    resets_held_until = models.DateTimeField(null=True, blank=True, editable=False)
    is_active = models.BooleanField(
        "active", default=True, help_text="An inactive user cannot sign in or use a token."
    )
    is_staff = models.BooleanField("staff", default=False, help_text="May sign in to the admin.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    expires_at = models.DateTimeField(null=True, blank=True, editable=False)
    """When the scheduler next asks whether a guest has gone for good."""
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)

    # Here rather than in tables of their own, so that a move reads them with its seats.
    preferences = models.JSONField(default=dict, blank=True, editable=False)
    digest_due_at = models.DateTimeField(null=True, blank=True, editable=False)
    vacation_until = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        permissions = [("moderate_user", "Can sign out, rename, deactivate and erase users")]
        indexes = [
            models.Index(fields=[name], condition=models.Q(**{f"{name}__isnull": False}), name=name)
            for name in ("digest_due_at", "vacation_until", "expires_at", "email_key")
        ]

    def save(self, **options: Any) -> None:
        self._normalize()
        has_new_password = not self._state.adding and getattr(self, "_password", None) is not None
        super().save(**options)
        if has_new_password:
            Device.sign_out(self.devices.all())

    @property
    def email_is_verified(self) -> bool:
        return self.email_key is not None and self.email_key == self.verified_email_key

    @property
    def recovery_key(self) -> str | None:
        """The key of the address that a password reset goes to."""
        return self.verified_email_key or self.email_key

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self._normalize()
        super().clean_fields({*(exclude or ()), "username_key", "email_key"})

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """Compares the key, but blames the field that a person fills in."""
        others = User.objects.exclude(pk=self.pk)
        if "username" not in (exclude or ()) and others.filter(username_key=self.username_key):
            raise ValidationError({"username": ValidationError("That username is taken.", "taken")})

    def _normalize(self) -> None:
        self.username, self.email = tidy(self.username), tidy(self.email)
        self.username_key = match_key(self.username)
        self.verified_email_key = match_key(self.verified_email) or None
        if (key := match_key(self.email) or None) != self.email_key:
            self.email_key, self.email_given_at = key, timezone.now()

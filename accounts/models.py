import hashlib
import uuid
from collections.abc import Collection
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone

from accounts.names import match_key, tidy, validate_username


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        """By username or by e-mail address, for the API and the admin alike."""
        key = match_key(username or "")
        return self.get(email_key=key) if "@" in key else self.get(username_key=key)

    def lock(self, user_id: uuid.UUID) -> "User":
        """Take it after any match's lock, never before."""
        return self.select_for_update(no_key=True).get(id=user_id)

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
    email_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    is_active = models.BooleanField(
        "active", default=True, help_text="An inactive user cannot sign in or use a token."
    )
    is_staff = models.BooleanField("staff", default=False, help_text="May sign in to the admin.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)

    # Here rather than in tables of their own, so that a move reads them with its seats.
    preferences = models.JSONField(default=dict, blank=True, editable=False)
    digest_due_at = models.DateTimeField(null=True, blank=True, editable=False)
    vacation_until = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        indexes = [
            models.Index(fields=[name], condition=models.Q(**{f"{name}__isnull": False}), name=name)
            for name in ("digest_due_at", "vacation_until")
        ]

    def save(self, **options: Any) -> None:
        self._normalize()
        has_new_password = not self._state.adding and getattr(self, "_password", None) is not None
        super().save(**options)
        if has_new_password:
            Device.sign_out(self.devices.all())

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self._normalize()
        super().clean_fields({*(exclude or ()), "username_key", "email_key"})

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """Compares the keys, but blames the fields that a person fills in."""
        others = User.objects.exclude(pk=self.pk)
        errors = {}
        for field, label in (("username", "username"), ("email", "e-mail address")):
            key = getattr(self, f"{field}_key")
            if field not in (exclude or ()) and key and others.filter(**{f"{field}_key": key}):
                errors[field] = ValidationError(f"That {label} is taken.", code="taken")
        if errors:
            raise ValidationError(errors)

    def _normalize(self) -> None:
        self.username, self.email = tidy(self.username), tidy(self.email)
        self.username_key, self.email_key = match_key(self.username), match_key(self.email) or None


class Device(models.Model):
    """One sign-in. Only the hash of its token is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    push_channel = models.CharField(max_length=16, blank=True, editable=False)
    push_address = models.TextField(null=True, editable=False)  # noqa: DJ001
    push_variant = models.CharField(max_length=16, blank=True, editable=False)
    """For FCM, `token` or `fid`. For APNs, `production` or `sandbox`."""
    push_registered_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["push_address", "push_channel"], name="push_address_on_one_device"
            )
        ]

    def __str__(self) -> str:
        return f"Device {self.id}"

    @staticmethod
    @transaction.atomic
    def sign_out(devices: "models.QuerySet[Device]") -> None:
        # Locked first, or a push that is being routed to one would fail the deletion.
        list(devices.select_for_update())
        devices.delete()

    @staticmethod
    def hash_token(token: str) -> str:
        # A token is 256 random bits, so a fast hash with no salt is enough.
        return hashlib.sha256(token.encode()).hexdigest()

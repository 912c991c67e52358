import uuid
from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models.devices import Device
from accounts.models.former_names import FormerName
from accounts.models.user_locks import LockingManager
from accounts.names import generated_names, words
from accounts.names.look_alikes import skeleton
from accounts.names.matching import match_key, tidy, validate_username
from accounts.uniqueness import draw_unused
from webapi.i18n import languages

CLAIMS_TRIED = 3
"""How many of the accounts that claim one address, unproven, can sign in by it."""
NAME_COLUMNS = (
    *("username", "generated_name", "looks_taken", "name_locked", "nickname", "avatar"),
    *("guardian", "family_id", "has_blocked", "is_guest", "is_bot", "erased_at"),
)
"""The columns that it takes to show a user, or to show others to them."""
WARNED = Q(warned_at__isnull=False)
UNWARNED = Q(warned_at=None, erased_at=None, is_bot=False)


class UserManager(LockingManager):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=match_key(username or ""))

    def owner(self, email_key: str) -> "User | None":
        """Find the account that has verified an address."""
        return self.filter(verified_email_key=email_key).first()

    def claimants(self, email_key: str, most: int = CLAIMS_TRIED) -> list["User"]:
        """List the oldest unproven claims and the newest, so that none can crowd out the first."""
        unproven = self.filter(email_key=email_key).exclude(verified_email_key=email_key)
        oldest = unproven.order_by("email_given_at", "id")[: most // 2]
        newest = unproven.order_by("-email_given_at", "-id")[: most - most // 2]
        return list(dict.fromkeys([*oldest, *newest]))

    def with_skeleton_of(self, name: str) -> "models.QuerySet[User]":
        key = skeleton(name)
        return self.filter(Q(username_skeleton=key) | Q(generated_skeleton=key))

    def unused_generated_name(self) -> str:
        return draw_unused(generated_names.generate, self.with_skeleton_of)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.full_clean(exclude=["password"], validate_constraints=False)
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    username = models.CharField(
        gettext_lazy("username"), max_length=40, validators=[validate_username]
    )
    username_key = models.TextField(db_index=True, editable=False)
    """The form that is compared. `Meta` makes it unique, and this index serves the admin."""
    generated_name = models.CharField(max_length=40, blank=True, editable=False)
    """What others see when they are not to see `username`."""
    username_skeleton = models.TextField(db_index=True, default="", editable=False)
    generated_skeleton = models.TextField(db_index=True, default="", editable=False)
    looks_taken = models.BooleanField(default=False, editable=False)
    """Whether `username` looked like somebody else's when it was chosen."""
    name_locked = models.BooleanField(default=False, editable=False)
    avatar = models.CharField(max_length=200, blank=True, editable=False)
    has_blocked = models.BooleanField(default=False, editable=False)
    """Whether they have blocked anybody. It spares most requests a look at them."""
    family_id = models.UUIDField(null=True, blank=True, editable=False)
    """The id that all of a family's guardians and children share."""
    place_in_family = models.PositiveSmallIntegerField(default=0, editable=False)
    """A guardian's place. One who joined later has a higher one."""
    guardian = models.ForeignKey("self", models.PROTECT, "+", null=True, editable=False)
    """A child's first guardian. All in the family have the same care of the child."""
    nickname = models.CharField(max_length=40, blank=True, editable=False)
    """A child's name for family, friends and clubs."""
    nickname_key = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    quiet_hours_locked = models.BooleanField(default=False, editable=False)
    """Whether a guardian set this child's quiet hours."""
    friend_code = models.CharField(max_length=16, null=True, editable=False)  # noqa: DJ001
    external_id = models.CharField(max_length=255, null=True, blank=True, editable=False)  # noqa: DJ001
    """Who they are to the studio's own servers, which sign them in."""
    email = models.EmailField(gettext_lazy("e-mail address"), blank=True)
    """The address given last. Anybody can claim any address, so it is not unique."""
    email_key = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    email_given_at = models.DateTimeField(default=timezone.now, editable=False)
    verified_email = models.EmailField("verified address", blank=True, editable=False)
    verified_email_key = models.TextField(null=True, blank=True, editable=False)  # noqa: DJ001
    resets_held_until = models.DateTimeField(null=True, blank=True, editable=False)
    session_salt = models.CharField(max_length=32, blank=True, editable=False)
    """A part of their admin sessions' hash, so that changing it ends those."""
    is_active = models.BooleanField(
        "active", default=True, help_text="An inactive user cannot sign in or use a token."
    )
    is_staff = models.BooleanField("staff", default=False, help_text="May sign in to the admin.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    is_bot = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField("guest", default=False, editable=False)
    expires_at = models.DateTimeField(null=True, blank=True, editable=False)
    """When the scheduler next asks whether a guest has gone for good."""
    used_at = models.DateTimeField("counted as used", default=timezone.now, editable=False)
    """When the account last counted as used. Unlike a device's, this outlasts a sign-out."""
    warned_at = models.DateTimeField("warned as unused", null=True, blank=True, editable=False)
    terms_version = models.CharField(max_length=100, blank=True, editable=False)
    terms_accepted_at = models.DateTimeField(null=True, blank=True, editable=False)
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)

    # Here rather than in tables of their own, so that a move reads them with its seats.
    preferences = models.JSONField(default=dict, blank=True, editable=False)
    seen_language = models.CharField(max_length=35, default=languages.current, editable=False)
    """The language that their app last asked for."""
    digest_due_at = models.DateTimeField(null=True, blank=True, editable=False)
    vacation_until = models.DateTimeField(null=True, blank=True, editable=False)
    retry_at = models.DateTimeField(null=True, blank=True, editable=False)
    """When the scheduler will try again, after it has failed on this user."""

    calling_device: uuid.UUID | None = None
    """The id of the device that sent the request, if this user is its caller."""

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    REQUIRED_FIELDS = ["email"]

    class Meta:
        permissions = [("moderate_user", "Can sign out, rename, deactivate and erase users")]
        indexes = [
            models.Index(fields=[name], condition=Q(**{f"{name}__isnull": False}), name=name)
            for name in (
                "digest_due_at",
                "vacation_until",
                "expires_at",
                "email_key",
                "family_id",
                "nickname_key",
            )
        ] + [models.Index(fields=["is_staff"], condition=Q(is_staff=True), name="staff")]
        indexes += [
            models.Index(fields=["used_at"], condition=UNWARNED, name="unwarned_by_use"),
            models.Index(fields=["used_at"], condition=WARNED, name="warned_by_use"),
            models.Index(fields=["warned_at"], condition=WARNED, name="warned_at"),
        ]
        # With no condition, PostgreSQL takes the column for a key. While a key changes, no row
        # that refers to the user can be saved. An opponent's move would wait, and could deadlock.
        constraints = [
            models.UniqueConstraint(
                fields=[name], condition=Q(**{f"{name}__isnull": False}), name=f"unique_{name}"
            )
            for name in ("username_key", "verified_email_key", "friend_code", "external_id")
        ]

    def save(self, **options: Any) -> None:
        self._normalize()
        if not (self.generated_name or self.is_bot or self.erased_at):
            self.generated_name = User.objects.unused_generated_name()
        self.username_skeleton = skeleton(self.username)
        self.generated_skeleton = skeleton(self.generated_name)
        has_new_password = not self._state.adding and getattr(self, "_password", None) is not None
        super().save(**options)
        if has_new_password:
            Device.sign_out(Device.dependent_on(self.id))

    @transaction.atomic
    def note_use(self) -> None:
        """Count the account as used. If another holds its lock, a read must not wait for that."""
        row = User.objects.filter(id=self.id, is_active=True)
        if row.select_for_update(no_key=True, skip_locked=True).values("id"):
            self.used_at = timezone.now()
            row.update(used_at=self.used_at)

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.session_salt

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (each + self.session_salt for each in super().get_session_auth_fallback_hash())

    @property
    def shown_as(self) -> str:
        """The name that other adults see. With a viewer at hand, ask `accounts.contacts.names`."""
        return self.generated_name if self.name_problem else self.username

    @property
    def shown_avatar(self) -> str | None:
        """Their avatar, for as long as the operator lists it."""
        return self.avatar if self.avatar in settings.TURNPOST_AVATARS else None

    @property
    def name_problem(self) -> str | None:
        """Why `username` is not shown, if it is not."""
        rule = settings.TURNPOST_NAMES
        if self.generated_name in ("", self.username):
            return None
        if rule == "generated" or self.is_child:
            return "generated_only"
        if rule == "free" or self.name_locked:
            return None
        return words.problem(self.username) or ("look_alike" if self.looks_taken else None)

    def family(self) -> "models.QuerySet[User]":
        """Find the guardians and children of this user's family, or the user alone."""
        return User.objects.filter(Q(family_id=self.family_id) if self.family_id else Q(id=self.id))

    def guardians(self) -> "models.QuerySet[User]":
        """Find the guardians of this user's family, in the order that they joined."""
        return self.family().filter(guardian=None).order_by("place_in_family")

    def children(self) -> "models.QuerySet[User]":
        """Find the children of this user's family, oldest account first."""
        return self.family().exclude(guardian=None).order_by("created_at", "id")

    def self_and_children(self) -> "models.QuerySet[User]":
        """Find this user, and the children whom they are a guardian of."""
        children = Q(family_id=self.family_id, guardian__isnull=False) if self.is_guardian else Q()
        return User.objects.filter(Q(id=self.id) | children)

    def is_family_of(self, other: "User") -> bool:
        return self.family_id is not None and self.family_id == other.family_id

    def looks_after(self, other: "User") -> bool:
        return self.is_guardian and other.is_child and self.is_family_of(other)

    def has_password_of(self, earlier: "User") -> bool:
        """Whether the password is unchanged since `earlier` was read. A rehash keeps its salt."""
        return self.password.rpartition("$")[0] == earlier.password.rpartition("$")[0]

    @property
    def can_sign_in_again(self) -> bool:
        """Whether there is a way into the account once all its tokens have ended."""
        is_let_in_by_another = self.is_child or self.external_id is not None
        return is_let_in_by_another or self.has_usable_password() or self.identities.exists()

    @property
    def is_child(self) -> bool:
        return self.guardian_id is not None

    @property
    def is_guardian(self) -> bool:
        return self.family_id is not None and not self.is_child

    @property
    def email_is_verified(self) -> bool:
        return self.email_key is not None and self.email_key == self.verified_email_key

    @property
    def recovery_key(self) -> str | None:
        """The key of the address that a password reset goes to."""
        # A mistyped address is a stranger's, who must not get the children.
        return self.verified_email_key or (None if self.is_guardian else self.email_key)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        self._normalize()
        super().clean_fields(
            {*(exclude or ()), "username_key", "email_key", "friend_code", "guardian"}
        )

    def validate_unique(self, exclude: Collection[str] | None = None) -> None:
        """Refuse a name whose key is taken or held, and blame the field that a person fills in."""
        others = User.objects.exclude(pk=self.pk)
        held = FormerName.objects.held().filter(key=self.username_key).exclude(user=self.pk)
        # In this order, since a rename frees the name and holds it at one moment.
        if "username" not in (exclude or ()) and (
            others.filter(username_key=self.username_key).exists() or held.exists()
        ):
            taken = ValidationError(_("That username is taken."), "taken")
            raise ValidationError({"username": taken})

    def _normalize(self) -> None:
        self.username, self.email = tidy(self.username), tidy(self.email)
        self.username_key = match_key(self.username)
        self.nickname_key = match_key(self.nickname) or None
        self.verified_email_key = match_key(self.verified_email) or None
        if (key := match_key(self.email) or None) != self.email_key:
            self.email_key, self.email_given_at = key, timezone.now()

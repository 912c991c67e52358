"""Signing in with Apple or Google, and linking either to an account."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.devices import sessions
from accounts.hints import posting as hints
from accounts.models import AppleGrant, Device, Identity, User
from accounts.sign_in import limits, passwords, signup
from accounts.sign_in.identity_tokens import Proof
from accounts.uniqueness import retry_on_clash
from webapi.problems import Problem


class IdentityTaken(Problem):
    """That Apple account belongs to another player. Sign out, and then sign in with it."""

    status, code = 409, "identity_taken"


class AlreadyLinked(Problem):
    """You have linked another Apple account. Unlink that one first."""

    status, code = 409, "already_linked"


class LastWayIn(Problem):
    """This is your only way to sign in. Set a password or link another first."""

    status, code = 409, "last_way_in"


# A twin of this request may make the account first, or it may be unlinked meanwhile.
@retry_on_clash(Identity.DoesNotExist)
@transaction.atomic
def sign_in(proof: Proof, *, code: str, device_name: str, network: str) -> tuple[User, str, bool]:
    """Sign in or sign up. Return the user, a token, and whether the account is new."""
    if owners := list(_known(proof).values_list("user", flat=True)):
        user = User.objects.lock(owners[0])
        identity = _known(proof).get(user=user)
        if not user.is_active:
            raise sessions.AccountClosed
    else:
        with limits.SIGN_UPS.spending(by=network):
            identity = _create(user := signup.create_unnamed(), proof)
    _keep_grant(identity, proof, code)
    return user, sessions.add_device(user, name=device_name), not owners


def link(proof: Proof, *, code: str, device: Device, password: str | None) -> User:
    """Link an identity to the caller's account. A guest becomes a full account."""
    passwords.guard_way_in(device, password)
    name = proof.provider.title()
    taken = _(
        "That {provider} account belongs to another player. Sign out, and then sign in with it."
    ).format(provider=name)
    try:
        with transaction.atomic():
            user = User.objects.lock_signed_in(device)
            identity = _known(proof).first()
            if identity and identity.user_id != user.id:
                raise IdentityTaken(taken)
            if not identity and user.identities.filter(provider=proof.provider).exists():
                text = _("You have linked another {provider} account. Unlink that first.")
                raise AlreadyLinked(text.format(provider=name))
            _keep_grant(identity or _create(user, proof), proof, code)
            user.is_guest, user.expires_at = False, None
            user.save(update_fields=["is_guest", "expires_at"])
            hints.post([user.id], resync=True)  # A guest saw fewer names.
            return user
    except IntegrityError:
        raise IdentityTaken(taken) from None


def unlink(provider: str, *, device: Device, password: str | None) -> None:
    passwords.guard_way_in(device, password)
    with transaction.atomic():
        user = User.objects.lock_signed_in(device)
        linked = user.identities.filter(provider=provider)
        others = user.identities.exclude(provider=provider)
        if linked.exists() and not (
            user.has_usable_password() or user.external_id or others.exists()
        ):
            raise LastWayIn(
                _("This is your only way to sign in. Set a password or link another first.")
            )
        Identity.unlink(linked)


def _known(proof: Proof) -> QuerySet[Identity]:
    return Identity.objects.filter(provider=proof.provider, subject=proof.subject)


def _create(user: User, proof: Proof) -> Identity:
    return Identity.objects.create(
        user=user, provider=proof.provider, subject=proof.subject, created_at=timezone.now()
    )


def _keep_grant(identity: Identity, proof: Proof, code: str) -> None:
    if code and not identity.apple_grants.filter(code=code).exists():
        AppleGrant.objects.create(identity=identity, client_id=proof.client_id, code=code)

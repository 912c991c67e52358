"""Each guardian founds a family, and children keep their friends under the names of today."""

import re
import unicodedata
from typing import Any

from django.conf import settings
from django.db import migrations
from django.db.models import F, OuterRef, Q, Subquery

HIDDEN_DOT = re.compile("(?<=[ijl\u0131\u0237\u0456\u0458])\u0307+")
MARK_AGAIN = re.compile(r"([^\w\0-\x7f])\1+")


def found_families(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    children = users.exclude(guardian=None)
    children.update(family_id=F("guardian"))
    users.filter(id__in=children.values("guardian")).update(family_id=F("id"))
    for child in children.iterator():
        key = re.sub("[\u200c\u200d]", "", child.nickname.casefold())
        child.nickname_key = " ".join(unicodedata.normalize("NFKC", key).split())
        # A rename by staff made the nickname the public username too.
        name = child.generated_name
        if not users.filter(username_key=name.lower()).exists():
            child.username, child.username_key = name, name.lower()
            child.username_skeleton = child.generated_skeleton
        child.save(update_fields=["nickname_key", "username", "username_key", "username_skeleton"])

    devices = apps.get_model("accounts", "Device").objects.filter(user__in=children)
    devices.update(issued_by=Subquery(users.filter(id=OuterRef("user")).values("guardian")))
    reports = apps.get_model("accounts", "Report").objects
    reports.filter(reporter__guardian=F("user")).update(is_confidential=True)
    blocks = apps.get_model("accounts", "Block").objects
    blocks.filter(user__guardian=F("blocked")).delete()


def end_blocked_friendships(apps: Any, schema_editor: Any) -> None:
    """A block now covers the families too, so no child keeps a friend from across one."""
    users = apps.get_model("accounts", "User").objects
    friendships = apps.get_model("accounts", "Friendship").objects
    with_a_child = friendships.exclude(user__guardian=None, friend__guardian=None)
    blocks = apps.get_model("accounts", "Block").objects.select_related("user", "blocked")

    def family(user: Any) -> list[Any]:
        return list(users.filter(family_id=user.family_id)) if user.family_id else [user]

    for block in blocks.exclude(user__family_id=None, blocked__family_id=None).iterator():
        if block.user.family_id != block.blocked.family_id:
            near = [block.user] if block.user.guardian_id else family(block.user)
            far = family(block.blocked)
            across = Q(user__in=near, friend__in=far) | Q(user__in=far, friend__in=near)
            with_a_child.filter(across).delete()


def name_friends(apps: Any, schema_editor: Any) -> None:
    friendships = apps.get_model("accounts", "Friendship").objects.exclude(user__guardian=None)
    rule = settings.TURNPOST_NAMES
    for friendship in friendships.select_related("friend").iterator():
        friend = friendship.friend
        is_hidden = rule == "generated" or (rule == "filtered" and friend.doubt)
        friendship.name = (
            friend.nickname or (is_hidden and friend.generated_name) or friend.username
        )
        friendship.save(update_fields=["name"])


def find_look_alikes(apps: Any, schema_editor: Any) -> None:
    """Skeletons lose the marks that change nothing to the eye."""
    users = apps.get_model("accounts", "User").objects
    users.filter(doubt="look_alike").update(looks_taken=True)
    for user in list(users.filter(username_skeleton__regex="[^ -~]").order_by("created_at")):
        if (skeleton := as_seen(user.username_skeleton)) != user.username_skeleton:
            typed = unicodedata.normalize("NFD", user.username)
            twins = users.filter(username_skeleton=skeleton) | users.filter(
                generated_skeleton=skeleton
            )
            user.looks_taken |= as_seen(typed) != typed and twins.exists()
            user.username_skeleton = skeleton
            user.save(update_fields=["looks_taken", "username_skeleton"])


def as_seen(text: str) -> str:
    return MARK_AGAIN.sub(r"\1", HIDDEN_DOT.sub("", text)).replace("\u0237", "j")


class Migration(migrations.Migration):
    dependencies = [("accounts", "0021_families")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (found_families, end_blocked_friendships, name_friends, find_look_alikes)
    ]

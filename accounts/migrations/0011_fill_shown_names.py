"""Stored names are not checked, but each account gets a generated name beside its own.

It has its own copy of the name functions, so that it does the same whatever becomes of the server's.
"""

import json
import unicodedata
from functools import cache
from importlib.resources import files
from secrets import choice, randbelow
from typing import Any

from django.db import migrations

COLUMNS = ["generated_name", "username_skeleton", "generated_skeleton"]
MOODS = (
    *("Bold", "Brave", "Breezy", "Bright", "Calm", "Cheery", "Clever", "Curious", "Dapper"),
    *("Eager", "Gentle", "Happy", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Merry", "Mighty"),
    *("Nimble", "Plucky", "Quick", "Quiet", "Snappy", "Speedy", "Sunny", "Swift", "Wise", "Zippy"),
)
CREATURES = (
    *("Alpaca", "Badger", "Bison", "Dolphin", "Falcon", "Finch", "Gecko", "Hedgehog", "Heron"),
    *("Ibis", "Koala", "Lemur", "Llama", "Lynx", "Marmot", "Meerkat", "Moose", "Narwhal", "Newt"),
    *("Okapi", "Otter", "Owl", "Panda", "Pelican", "Puffin", "Quokka", "Robin", "Toucan", "Wombat"),
)


def generate() -> str:
    return f"{choice(MOODS)} {choice(CREATURES)} {1000 + randbelow(99000)}"


def is_generated(name: str) -> bool:
    match name.split():
        case [mood, creature, number] if mood in MOODS and creature in CREATURES:
            return number.isascii() and number.isdigit() and len(number) <= 5
    return False


def skeleton(name: str) -> str:
    return prototypes(prototypes(name).casefold()).replace("i", "l")


def prototypes(text: str) -> str:
    text = unicodedata.normalize("NFD", text.replace("\u200c", "").replace("\u200d", ""))
    return unicodedata.normalize("NFD", text.translate(table()).translate(table()))


@cache
def table() -> dict[int, str]:
    partners = json.loads(files("confusable_homoglyphs").joinpath("confusables.json").read_bytes())

    def bare(glyph: str) -> str:
        return glyph.strip("\u200e")

    def rank(glyph: str) -> tuple[int, int, int]:
        return len(partners[glyph]), len(bare(glyph)), -ord(bare(glyph)[0])

    return {
        ord(bare(glyph)): bare(others[0]["c"])
        for glyph, others in partners.items()
        if len(bare(glyph)) == 1 and rank(glyph) < rank(others[0]["c"])
    }


def fill(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    taken = set(users.filter(username__contains=" ").values_list("username_key", flat=True))
    rest = users.order_by("id").only("username", "is_bot", "erased_at")
    batch = list(rest[:500])
    while batch:
        for user in batch:
            if is_generated(user.username):
                user.generated_name = user.username
            elif user.is_bot or user.erased_at:
                user.generated_name = ""
            else:
                user.generated_name = next(n for n in iter(generate, "") if n.lower() not in taken)
                taken.add(user.generated_name.lower())
            user.username_skeleton = skeleton(user.username)
            user.generated_skeleton = skeleton(user.generated_name)
        users.bulk_update(batch, COLUMNS)
        batch = list(rest.filter(id__gt=batch[-1].id)[:500])
    blockers = apps.get_model("accounts", "Block").objects.values("user")
    users.filter(id__in=blockers).update(has_blocked=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_shown_names")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

"""An address's key no longer folds the letters that tell one domain from another."""

import re
import unicodedata
from typing import Any

from django.db import migrations

DISTINCT = re.compile("[ßς\u200c\u200d]")


def match_key(text: str) -> str:
    """A copy, so that this does the same whatever becomes of the server's own."""
    name, _, domain = tidy(text).rpartition("@")
    if name and DISTINCT.search(domain):
        return f"{fold(name)}@{''.join(c if DISTINCT.match(c) else fold(c) for c in domain)}"
    return fold(text)


def fold(text: str) -> str:
    return tidy(re.sub("[\u200c\u200d]", "", tidy(text).casefold()))


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u2019", "'").split())


def make_keys_again(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    for field in ("email", "verified_email"):
        affected = users.filter(**{f"{field}__regex": "[ßς\u200c\u200d]"})
        for id, address in affected.values_list("id", field):
            users.filter(id=id).update(**{f"{field}_key": match_key(address)})


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_put_off_user")]

    operations = [migrations.RunPython(make_keys_again, migrations.RunPython.noop)]

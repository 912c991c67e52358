"""The notices that release 1 stored as sentences get a `message`, and `params` with people's ids.

No name is kept, so nothing has to take one out after a rename, a block or an erasure.
"""

import re
import uuid
from functools import lru_cache, partial
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils.text import slugify

AROUND_THE_GAME = (
    r"^(You are invited to|An invitation to|The host took back your seat for|Your lobby for"
    r"|Staff acted on your match of|Your turn in|.*( running out| out of time| nudged you) in) "
    r"| (was declined|has closed|has started|is over)$"
)
OF_A_LOBBY = ("invited", "invitation_declined", "removed", "lobby_expired")
AT_STAKE = {"out of the match.": "forfeit", "a bot plays for you.": "bot", "are skipped.": "skip"}
WHO_ACTED = r"(.+?) (?:nudged you|invites you|will not be joining you)"
STAFF_DID = {
    "staff_created": r"set up this match",
    "staff_gave_time": r"gave (?P<player>.+?) (?P<length>(?:\d+ (?:day|hour|minute|second)s? )+)more",
    "staff_paused": r"paused the match",
    "staff_resumed": r"resumed the match",
    "staff_skipped": r"skipped (?P<player>.+)'s turn",
    "staff_forfeited": r"took (?P<player>.+) out of the match",
    "staff_aborted": r"called the match off",
    "staff_closed_lobby": r"closed the lobby",
    "staff_repaired": r"repaired the match",
    "staff_verified": r"checked the match's log",
}
SECONDS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


class Table:
    """A match, and all who had to do with it."""

    def __init__(self, apps: Any, match_id: uuid.UUID | None) -> None:
        matches = apps.get_model("games", "Match").objects.filter(id=match_id)
        found: Any = matches.values_list("game", "on_timeout").first() or ("", "skip")
        self.game, self.on_timeout = found
        seats = apps.get_model("games", "Seat").objects.filter(match=match_id).order_by("number")
        self.ranks = dict(seats.values_list("user", "rank"))
        self.forfeited = set(seats.filter(status="forfeited").values_list("user", flat=True))
        invitations = apps.get_model("games", "Invitation").objects.filter(match=match_id)
        self.senders = dict(invitations.values_list("user", "sender"))
        ids = {*self.ranks, *self.senders, *self.senders.values()} - {None}
        former = apps.get_model("accounts", "FormerName").objects.filter(user__in=ids)
        users = apps.get_model("accounts", "User").objects.filter(id__in=ids)
        self.ids = dict([*former.values_list("name", "user"), *users.values_list("username", "id")])

    def find(self, name: str, *, likeliest: list[Any]) -> str:
        """Somebody who cannot be found gets an id that is nobody's, and reads as a former player."""
        only = likeliest[0] if len(likeliest) == 1 else None
        return str(self.ids.get(name) or only or uuid.uuid4())


def convert(notice: Any, table: Table, slugs: set[str]) -> tuple[str, dict[str, Any]]:
    kind, text = notice.kind, notice.text
    if kind == "vacation_ended":
        return kind, {}
    if kind == "digest":
        return kind, {"count": int(notice.subject.split()[0]), "matches": []}
    if notice.subject == "Staff changed your username":
        return "staff_renamed", {"username": text.removeprefix(f"{notice.subject} to ")[:-1]}

    others = [id for id in table.ranks if id != notice.user_id]
    message, params = kind, dict[str, Any](game=table.game or game_in(notice.subject, slugs))
    if kind not in OF_A_LOBBY:
        params["opponents"] = [str(id) for id in others]
    if kind in ("your_turn", "reminder", "nudge", "timed_out"):
        params["at_stake"] = at_stake(notice, table)
    if kind == "match_finished":
        params["winners"] = [str(id) for id, rank in table.ranks.items() if rank == 1]
    likeliest = {
        "nudge": others,
        "invited": [table.senders.get(notice.user_id)],
        "invitation_declined": list(table.senders),
    }
    if kind in likeliest:
        named = re.match(WHO_ACTED, text)
        params["by"] = table.find(named[1] if named else "", likeliest=likeliest[kind])
    if kind == "invited" and " invites you to a rematch of " in text:
        message = "invited_to_rematch"
    if kind == "staff_action":
        message, more = what_staff_did(text, table)
        params |= more
    return message, params


def at_stake(notice: Any, table: Table) -> str:
    for ending, penalty in AT_STAKE.items():
        if (notice.warning or notice.text).endswith(ending):
            return penalty
    # Its text was cut down to its subject, or its clock was stopped.
    if notice.kind == "timed_out" and notice.user_id in table.forfeited:
        same = type(notice).objects.filter(
            user=notice.user_id, match=notice.match, kind="timed_out"
        )
        if not same.filter(id__gt=notice.id).exists():
            return "forfeit"
    return str(table.on_timeout)


def game_in(subject: str, slugs: set[str]) -> str:
    """For a notice that has lost its match. A slug that is not installed is shown as it is."""
    name = re.sub(AROUND_THE_GAME, "", subject)
    return slugify(name) if slugify(name) in slugs else name


def what_staff_did(text: str, table: Table) -> tuple[str, dict[str, Any]]:
    for message, pattern in STAFF_DID.items():
        if found := re.search(rf": staff {pattern}\.$", text):
            parts, params = found.groupdict(), dict[str, Any]()
            if "player" in parts:
                params["player"] = table.find(parts["player"], likeliest=[])
            if "length" in parts:
                units = re.findall(r"(\d+) (day|hour|minute|second)", parts["length"])
                params["seconds"] = sum(int(count) * SECONDS[unit] for count, unit in units)
            return message, params
    return "staff_acted", {}  # Its text was cut down to its subject, to take a name out.


def convert_all(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("notifications", "Notice").objects
    table_of, last = lru_cache(maxsize=10_000)(partial(Table, apps)), 0
    slugs = set(apps.get_model("games", "Match").objects.values_list("game", flat=True).distinct())
    while batch := list(notices.filter(message="", id__gt=last).order_by("id")[:500]):
        for notice in batch:
            notice.message, notice.params = convert(notice, table_of(notice.match), slugs)
        notices.bulk_update(batch, ["message", "params"])
        last = batch[-1].id
    apps.get_model("games", "CatchUp").objects.filter(kind="rename").delete()


def queue_webhooks(apps: Any, schema_editor: Any) -> None:
    pending = apps.get_model("games", "WebhookDelivery").objects.filter(status="pending")
    pending.update(first_due_at=F("created_at"), send_by=F("created_at"))
    # The front page now finds a failing webhook by its deliveries.
    apps.get_model("games", "Webhook").objects.filter(is_active=True).update(error="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0025_chosen_preferences"),
        ("games", "0030_one_queue"),
        ("notifications", "0009_fill_queue"),
    ]
    run_before = [("notifications", "0010_drop_sentences")]

    operations = [
        migrations.RunPython(convert_all, migrations.RunPython.noop),
        migrations.RunPython(queue_webhooks, migrations.RunPython.noop),
    ]

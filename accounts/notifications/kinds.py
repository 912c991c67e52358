"""A kind of notice is a class, declared once in the subject that posts it.

    class FriendAdded(Kind):
        name = "friend_added"
        texts = {"friend_added": Text(noop("A new friend"), noop("{player} is now your friend."))}
        mediums = ("push",)

        player: UUID

Its fields are the notice's `params`. List it among its subject's `notices`.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from functools import cache
from string import Formatter
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeAlias
from uuid import UUID

import msgspec
from django.utils.translation import gettext as _

from accounts.notifications.models import Notice
from turnpost import subjects

Medium: TypeAlias = Literal["push", "email"]


class Text(NamedTuple):
    """A notice's subject and body in English, with blanks such as `{player}`."""

    subject: str
    body: str


class Wording(NamedTuple):
    subject: str
    text: str
    warning: str = ""
    """What happens at the deadline, which may have moved since the notice was posted."""
    secret: str = ""
    """What only its reader may know, such as their cards. Staff are shown the `text` alone."""

    @property
    def body(self) -> str:
        return " ".join(filter(None, (self.text, self.secret, self.warning))).strip()


class Reader(Protocol):
    """The person whom a notice is being worded for."""

    notice: Notice

    def name(self, person: UUID) -> str:
        """Give what the reader calls somebody now."""

    def when(self, moment: datetime) -> str:
        """Word a time in the reader's own zone."""


class Kind(msgspec.Struct, omit_defaults=True):
    """A kind of notice. A notice holds people's ids, and is worded when it is read or sent.

    A kind that can stop being true has a `key` method, which says when. Its notices are posted with
    that key, and withdrawn by it. Of those that share a key, the inbox shows only the newest.
    """

    name: ClassVar[str]
    texts: ClassVar[Mapping[str, Text]]
    """Its texts, by `message`. Notices store these keys, so removing one takes a migration."""
    blanks_from: ClassVar[Mapping[str, str]] = {}
    """The param behind each blank that has another name."""
    language: ClassVar[str | None] = None
    """The language to send it in, if not the reader's."""

    in_inbox: ClassVar[bool] = True
    """Whether the inbox lists it. If so, a player can also choose its mediums."""
    mediums: ClassVar[Sequence[Medium]] = ("push", "email")
    mail_waits: ClassVar[bool] = True
    """Whether its mail is held back for a while, in case the player acts first."""
    android_channel: ClassVar[str] = "updates"
    """Its channel on Android. Apps create theirs by these names, so they never change."""
    wakes_phone: ClassVar[bool] = False
    is_silent: ClassVar[bool] = False
    """Whether its push shows nothing. If so, quiet hours do not hold it, and no export lists it."""
    send_within: ClassVar[timedelta] = timedelta(days=90)
    """How urgent it is, unless its deadline is nearer."""

    @staticmethod
    def at_chosen_tables(notices: Sequence[Notice]) -> Collection[Notice]:
        """Pick the notices about a table that their reader chose, where a guest sees names."""
        return ()

    def leads_to(self) -> tuple[str, str] | None:
        """Give what a tap opens, if it is no match: a word such as `club`, and an id."""
        return None

    def people(self) -> Iterator[UUID]:
        """Yield the ids of those whom its words may name."""
        return (value for value in msgspec.structs.astuple(self) if isinstance(value, UUID))

    def blanks(self, reader: Reader) -> dict[str, Any]:
        """Give the values that fill in its texts."""
        blanks = msgspec.structs.asdict(self)
        for name, value in blanks.items():
            if isinstance(value, UUID):
                blanks[name] = reader.name(value)
            elif isinstance(value, datetime):
                blanks[name] = reader.when(value)
        return blanks

    def warning(self, deadline: str) -> str:
        """Give the sentence that ends the text of a notice with a deadline."""
        return ""

    def word(self, reader: Reader) -> Wording:
        blanks, deadline = self.blanks(reader), reader.notice.expires_at
        subject, text = (_(each).format(**blanks) for each in self.texts[reader.notice.message])
        if text.endswith("!."):  # A game's name may bring its own exclamation mark.
            text = text[:-1]
        return Wording(subject, text, self.warning(reader.when(deadline)) if deadline else "")


@cache
def all_kinds() -> list[type[Kind]]:
    """List every kind. Two may share a name, if their texts differ and they go out alike."""
    return [kind for subject in subjects.installed() for kind in subject.notices]


@cache
def in_inbox() -> dict[str, type[Kind]]:
    return {kind.name: kind for kind in all_kinds() if kind.in_inbox}


def of(notice: Notice) -> type[Kind]:
    return _find(notice.kind, notice.message)[0]


def content(notice: Notice) -> Kind:
    """Read a notice's params, or raise `ValueError` if it could not be worded."""
    kind, needed = _find(notice.kind, notice.message)
    if missing := needed - notice.params.keys():
        raise ValueError(f"The text {notice.message} needs {', '.join(sorted(missing))}.")
    return msgspec.convert(notice.params, kind)


@cache
def _find(name: str, message: str) -> tuple[type[Kind], set[str]]:
    """Give the kind that has this text, and the params that the text needs."""
    for kind in all_kinds():
        if kind.name == name and message in kind.texts:
            parts = Formatter().parse("".join(kind.texts[message]))
            return kind, {kind.blanks_from.get(blank, blank) for _, blank, _, _ in parts if blank}
    raise ValueError(f"No kind called {name!r} has a text called {message!r}.")

"""The kinds of notice in an inbox, and how each goes out."""

from typing import Literal, TypeAlias, get_args

from accounts.notifications.kinds import NoticeKind

Kind: TypeAlias = Literal[
    "your_turn",
    "reminder",
    "timed_out",
    "nudge",
    "match_started",
    "match_finished",
    "vacation_ended",
    "lobby_expired",
    "invited",
    "invitation_declined",
    "removed",
    "staff_action",
    "pause_proposed",
    "match_paused",
    "pause_ending",
    "match_resumed",
    "friend_added",
    "friend_request",
    "family",
    "childs_reminder",
]

KINDS: dict[Kind, NoticeKind] = dict.fromkeys(get_args(Kind), NoticeKind()) | {
    "your_turn": NoticeKind(android_channel="turns", is_urgent=True),
    "reminder": NoticeKind(android_channel="turns", is_urgent=True, mail_waits=False),
    "nudge": NoticeKind(android_channel="turns", is_urgent=True),
    "match_started": NoticeKind(("push",)),
    "match_paused": NoticeKind(("push",)),
    "match_resumed": NoticeKind(("push",)),
    "lobby_expired": NoticeKind(android_channel="invitations"),
    "invited": NoticeKind(android_channel="invitations"),
    "invitation_declined": NoticeKind(("push",), android_channel="invitations"),
    "friend_added": NoticeKind(("push",), android_channel="invitations"),
    "friend_request": NoticeKind(android_channel="invitations", mail_waits=False),
    "family": NoticeKind(mail_waits=False),
    "childs_reminder": NoticeKind(android_channel="turns", is_urgent=True, mail_waits=False),
    "removed": NoticeKind(("push",), android_channel="invitations"),
}

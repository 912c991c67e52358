"""Every rate limit and quota, by the name that `TURNPOST_LIMITS` changes it with."""

import re

DEFAULTS = {
    "requests": 3000,
    "sign_ups": 300,
    "logins": 20,
    "logins_by_account": 100,
    "logins_by_address": 300,
    "password_checks": 20,
    "mails": 10,
    "mails_by_address": 300,
    "mails_to_recipient": 40,
    "resets": 5,
    "join_codes": 20,
    "join_codes_by_address": 300,
    "friend_codes": 20,
    "friend_codes_by_address": 300,
    "transfer_codes": 20,
    "family_codes": 20,
    "friend_requests": 50,
    "invitations": 200,
    "phrases": 20,
    "reports": 50,
    "exports": 10,
    "renames": 2,
    "nicknames": 3,
    "name_draws": 50,
    "live_matches": 500,
    "pending_invitations": 100,
    "children": 8,
    "guardians": 4,
    "friends": 1000,
    "blocks": 1000,
    "devices": 50,
    "streams": 20,
    "streams_by_address": 2000,
}


def parse(text: str) -> dict[str, int]:
    limits = dict(DEFAULTS)
    for item in re.sub(r"\s*=\s*", "=", text.lower()).replace(",", " ").split():
        name, _, number = item.partition("=")
        if name not in DEFAULTS:
            raise ValueError(f"expected name=number, with names among {', '.join(DEFAULTS)}")
        if not re.fullmatch(r"[1-9][0-9]{0,8}", number):
            raise ValueError(f"expected a whole number from 1 to 999999999 after {name}=")
        limits[name] = int(number)
    return limits

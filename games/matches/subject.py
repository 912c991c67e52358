from accounts.models import User
from games.matches import hints, walking_out
from games.matches.reading import api
from games.models import CatchUp, JournalEntry, Match, Seat, UsedKey
from turnpost.subjects import Subject
from webapi.routing.routes import route


def erase(user: User) -> None:
    UsedKey.objects.filter(user=user).delete()


SUBJECT = Subject(
    routes=[
        route("api/v1/matches/<id>", get=api.get_match),
        route("api/v1/matches/<id>/updates", get=api.get_updates),
        route("api/v1/matches/<id>/deal", get=api.get_deal),
    ],
    limits=[walking_out.CALL_OFFS],
    reactions=[hints.follow_change],
    follow_new_name=hints.post_new_name,
    erase=erase,
    not_exported={
        JournalEntry: "It is the match's record, and staff's reasons may name a reporter.",
        UsedKey: "It holds only the keys that the app made up, and hashes.",
        CatchUp: "It is work in hand, and lasts for seconds.",
    },
    not_erased={
        Match: "Opponents keep it, and see an anonymous player.",
        Seat: "It stays with its match, less its orders and plan.",
        CatchUp: "The erasure is one itself, and each goes when it is done.",
        JournalEntry: "It stays with its match.",
    },
)

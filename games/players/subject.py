from django.urls import path

from accounts.me import api as me
from games.players import export, played
from games.players.api import (
    account,
    child_friends,
    child_play,
    children,
    family,
    friends,
    home,
    people,
)
from games.players.home import badge_number
from games.players.pages import DeleteAccount
from turnpost.subjects import Subject
from webapi.routing.routes import route

CHILD = "api/v1/me/children/<player>"

SUBJECT = Subject(
    routes=[
        route("api/v1/me", get=me.get_me, patch=me.update_me, delete=account.delete_me),
        route("api/v1/users/<player>", get=people.get_profile),
        route("api/v1/users/<player>/report", post=people.report_player),
        route("api/v1/me/export", get=account.export_me),
        route("api/v1/me/summary", get=home.get_summary),
        route("api/v1/me/overview", get=home.get_overview),
        route("api/v1/me/settings", get=home.get_settings),
        route("api/v1/me/opponents", get=people.list_opponents),
        route(
            "api/v1/me/friend_code", get=friends.get_friend_code, post=friends.replace_friend_code
        ),
        route("api/v1/me/friends", get=friends.list_friends, post=friends.add_friend),
        route("api/v1/me/friends/<player>", delete=friends.remove_friend),
        route("api/v1/me/family", get=family.get_family),
        route("api/v1/me/family/code", post=family.make_family_code),
        route("api/v1/me/family/join", post=family.join_family),
        route("api/v1/me/family/guardians/<player>", delete=family.remove_guardian),
        route("api/v1/me/children", get=children.list_children, post=children.add_child),
        route(CHILD, patch=children.update_child, delete=children.delete_child),
        route(f"{CHILD}/token", post=children.add_child_token),
        route(f"{CHILD}/pairing_code", post=children.make_pairing_code),
        route(f"{CHILD}/grow_up", post=children.grow_up),
        route(f"{CHILD}/export", get=children.export_child),
        route(
            f"{CHILD}/devices",
            get=children.list_child_devices,
            delete=children.revoke_child_devices,
        ),
        route(f"{CHILD}/devices/<device>", delete=children.revoke_child_device),
        route(
            f"{CHILD}/matches",
            get=child_play.list_child_matches,
            post=child_play.create_child_match,
        ),
        route(f"{CHILD}/matches/<id>/leave", post=child_play.take_child_out),
        route(
            f"{CHILD}/preferences",
            get=child_play.get_child_preferences,
            patch=child_play.update_child_preferences,
        ),
        route(
            f"{CHILD}/vacation",
            get=child_play.get_child_vacation,
            put=child_play.set_child_vacation,
            delete=child_play.end_child_vacation,
        ),
        route(
            f"{CHILD}/friend_code",
            get=child_friends.get_child_friend_code,
            post=child_friends.replace_child_friend_code,
        ),
        route(
            f"{CHILD}/friends",
            get=child_friends.list_child_friends,
            post=child_friends.add_child_friend,
        ),
        route(
            f"{CHILD}/friends/<friend>",
            put=child_friends.ask_family_friend,
            patch=child_friends.rename_child_friend,
            delete=child_friends.remove_child_friend,
        ),
        route(f"{CHILD}/friend_requests", get=child_friends.list_friend_requests),
        route(
            f"{CHILD}/friend_requests/<friend>",
            post=child_friends.approve_friend_request,
            delete=child_friends.refuse_friend_request,
        ),
        route("api/v1/me/blocks", get=people.list_blocks),
        route("api/v1/me/blocks/<player>", put=people.block, delete=people.unblock),
        path("account/delete", DeleteAccount.as_view()),
    ],
    limits=[export.LIMIT],
    badge=badge_number,
    export=played.export,
)

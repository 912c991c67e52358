"""`config.urls` has `matches/<id>/moves`, which is the busiest."""

from accounts.me import api as me
from games.api import catalog
from games.clocks import api as clocks
from games.live import api as live
from games.lobby.api import creation, finding, hosting, joining
from games.matches.reading import api as matches
from games.phrases import api as phrases
from games.play.api import moves, orders, planning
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
from games.ratings import api as ratings
from webapi.routing.routes import route

CHILD = "me/children/<player>"

urlpatterns = [
    route("games", get=catalog.list_games),
    route("games/<str:game>", get=catalog.get_game),
    route("join_codes/<code>", get=joining.preview_join_code),
    route("matches", get=matches.list_matches, post=creation.create_match),
    route("matches/join", post=joining.join_by_code),
    route("matches/open", get=finding.browse_matches),
    route("matches/quick", post=finding.quick_match),
    route("matches/<id>", get=matches.get_match),
    route("matches/<id>/updates", get=matches.get_updates),
    route("matches/<id>/deal", get=matches.get_deal),
    route("matches/<id>/resign", post=moves.resign),
    route("matches/<id>/join", post=joining.join_match),
    route("matches/<id>/decline", post=joining.decline_invitation),
    route("matches/<id>/leave", post=joining.leave_match),
    route("matches/<id>/rematch", post=creation.rematch),
    route("matches/<id>/start", post=hosting.start_match),
    route("matches/<id>/bots", post=hosting.fill_with_bots),
    route("matches/<id>/invitations", post=hosting.invite),
    route("matches/<id>/invitations/<player>", delete=hosting.withdraw_invitation),
    route("matches/<id>/players/<player>", delete=hosting.remove_player),
    route("matches/<id>/join_code", post=hosting.renew_join_code),
    route("matches/<id>/orders", get=orders.get_orders, put=orders.set_orders),
    route("matches/<id>/plan", get=planning.get_plan, put=planning.set_plan),
    route("matches/<id>/pause", post=clocks.pause),
    route("matches/<id>/resume", post=clocks.resume),
    route("matches/<id>/give_time", post=clocks.give_time),
    route("matches/<id>/nudge", post=clocks.nudge),
    route("matches/<id>/phrases", get=phrases.list_phrases, post=phrases.say_phrase),
    route("matches/<id>/phrases/mute", put=phrases.mute_phrases, delete=phrases.unmute_phrases),
    route("leaderboards/<str:game>", get=ratings.get_leaderboard),
    route("users/<player>", get=people.get_profile),
    route("users/<player>/report", post=people.report_player),
    route("me", get=me.get_me, patch=me.update_me, delete=account.delete_me),
    route("me/export", get=account.export_me),
    route("me/events", get=live.stream_events),
    route("me/summary", get=home.get_summary),
    route("me/overview", get=home.get_overview),
    route("me/settings", get=home.get_settings),
    route("me/invitations", get=finding.list_invitations),
    route("me/opponents", get=people.list_opponents),
    route("me/friend_code", get=friends.get_friend_code, post=friends.replace_friend_code),
    route("me/friends", get=friends.list_friends, post=friends.add_friend),
    route("me/friends/<player>", delete=friends.remove_friend),
    route("me/family", get=family.get_family),
    route("me/family/code", post=family.make_family_code),
    route("me/family/join", post=family.join_family),
    route("me/family/guardians/<player>", delete=family.remove_guardian),
    route("me/children", get=children.list_children, post=children.add_child),
    route(CHILD, patch=children.update_child, delete=children.delete_child),
    route(f"{CHILD}/token", post=children.add_child_token),
    route(f"{CHILD}/pairing_code", post=children.make_pairing_code),
    route(f"{CHILD}/grow_up", post=children.grow_up),
    route(f"{CHILD}/export", get=children.export_child),
    route(
        f"{CHILD}/devices", get=children.list_child_devices, delete=children.revoke_child_devices
    ),
    route(f"{CHILD}/devices/<device>", delete=children.revoke_child_device),
    route(
        f"{CHILD}/matches", get=child_play.list_child_matches, post=child_play.create_child_match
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
    route("me/blocks", get=people.list_blocks),
    route("me/blocks/<player>", put=people.block, delete=people.unblock),
    route("me/orders/<str:game>", get=orders.get_default_orders, put=orders.set_default_orders),
    route(
        "me/vacation", get=clocks.get_vacation, put=clocks.set_vacation, delete=clocks.end_vacation
    ),
]

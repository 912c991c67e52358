from collections import Counter

import pytest
from django.utils import timezone

from accounts.friends.notices import FriendAdded
from accounts.models import User
from accounts.notifications import kinds, outbox
from accounts.notifications.kinds import Kind
from accounts.notifications.models import Notice
from games.notices.staff import StaffActed

HOW_IT_GOES_OUT = ("in_inbox", "mediums", "mail_waits", "android_channel", "wakes_phone")


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_kind_is_found_and_each_text_has_one_owner():
    assert set(kinds.all_kinds()) == {kind for kind in descendants(Kind) if "name" in vars(kind)}
    texts = Counter((kind.name, message) for kind in kinds.all_kinds() for message in kind.texts)
    assert set(texts.values()) == {1}
    assert max(len(each) for pair in texts for each in pair) <= Notice.kind.field.max_length


def test_kinds_that_share_a_name_go_out_alike():
    ways = {(k.name, *(getattr(k, name) for name in HOW_IT_GOES_OUT)) for k in kinds.all_kinds()}
    assert len(ways) == len({kind.name for kind in kinds.all_kinds()})


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("content", "message", "error"),
    [
        (FriendAdded("ada"), "", "Invalid UUID"),
        (StaffActed(game="chess"), "staff_danced", "has a text called 'staff_danced'"),
        (StaffActed(game="chess"), "staff_gave_time", "needs player, seconds"),
    ],
)
def test_a_notice_is_checked_when_it_is_posted(content, message, error):
    user = User.objects.create_user("ada")
    with pytest.raises(ValueError, match=error):
        outbox.post([outbox.new_notice(user, content, at=timezone.now(), message=message)])

"""What becomes of the families that release 2 stored."""

import json
from datetime import datetime

import pytest

from accounts.models import Report, User
from tests.releases.test_releases import HERE, load_at_its_own_state
from tests.support.api import Caller
from tests.support.families import PROOF, friends, texts

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


def test_a_family_is_whole_and_safe_after_the_upgrade(now, wait):
    stored = json.loads((HERE / "2/database.json").read_text())
    tables = stored["rows"]
    now.move_to(datetime.fromisoformat(max(each["updated_at"] for each in tables["games.Match"])))
    users = {user["nickname"] or user["username"]: user for user in tables["accounts.User"]}
    child, ada_id, ben_id = users["Mia"], users["ada"]["id"], users["ben"]["id"]
    # Staff renamed the child, who reported and blocked their guardian.
    child |= {"username": "Mia", "username_key": "mia", "name_locked": True}
    report = {"id": 99, "reporter_id": child["id"], "user_id": ada_id}
    tables["accounts.Report"].append(tables["accounts.Report"][0] | report)
    block = {"id": 99, "user_id": child["id"], "blocked_id": ada_id}
    tables["accounts.Block"].append(tables["accounts.Block"][0] | block)
    # A friend of the child's is the child of somebody whom the guardian has blocked.
    puppet, blocked_id = users["shithead"], users["cleo"]["id"]
    puppet |= {"guardian_id": blocked_id, "nickname": "come to the park"}
    tables["accounts.Block"].append(
        tables["accounts.Block"][0] | {"id": 98, "user_id": ada_id, "blocked_id": blocked_id}
    )
    for id, (one, other) in enumerate([(child, puppet), (puppet, child)], start=98):
        pair = {"id": id, "user_id": one["id"], "friend_id": other["id"]}
        tables["accounts.Friendship"].append(tables["accounts.Friendship"][0] | pair)
    # A dot above an l, and the name that it then looks like.
    users["admin"] |= {"username": "cl\u0307eo", "username_skeleton": "cl\u0307eo", "doubt": ""}
    load_at_its_own_state(stored)

    ada, ben = (Caller(stored["tokens"][id]) for id in (ada_id, ben_id))
    route = f"/me/children/{child['id']}"
    mia = Caller().signed_in(ada.post(f"{route}/token", PROOF).ok(201))
    ben.patch("/me", {"username": "come to the park"}).ok()
    assert (friends(mia), mia.name) == (["ben"], child["generated_name"])
    assert [len(people) for people in mia.get("/me/family").ok().values()] == [1, 1]
    assert [text[:15] for text in texts(ada, "family")] == ["You now approve"]
    assert ("ada", "Please lo") in wait(1)
    assert (mia.list("/me/blocks"), mia.get("/me/export").ok()["reports"]) == ([], [])
    assert Report.objects.get(id=99).is_confidential
    relative = Report.objects.get(id=99).relatives.get()
    assert (str(relative.user_id), relative.is_of_reported) == (ada_id, False)
    assert str(User.objects.get(nickname_key="mia").id) == mia.id
    assert User.objects.get(id=users["admin"]["id"]).name_problem == "look_alike"

    assert len(ada.list(f"{route}/devices")) == 2
    ada.delete("/me/devices?keep_current=true").ok(204)
    assert len(ada.list(f"{route}/devices")) == 1, "the old token needed no password"

"""What was made under a key works while that key is in SECRET_KEY_FALLBACKS, and no longer."""

from uuid import uuid4

import pytest

from accounts.models import User
from accounts.notifications import unsubscribe
from accounts.sign_in import links
from tests.support.families import PROOF

pytestmark = pytest.mark.django_db


@pytest.fixture(params=[True, False], ids=["the old key is kept", "it is dropped"])
def rotate(request, settings):
    """Change the key, and say whether what the old one signed should work."""

    def rotate():
        settings.SECRET_KEY_FALLBACKS = [settings.SECRET_KEY] if request.param else []
        settings.SECRET_KEY = "the next key"
        return request.param

    return rotate


def test_links_in_mail(rotate, anyone, client):
    user = User.objects.get(id=anyone.register("ada", verified=False).id)
    urls = [link.url(user) for link in (links.VERIFY_EMAIL, links.NOT_ME, links.RESET_PASSWORD)]
    urls.append(unsubscribe.link(user))
    expected = 200 if rotate() else 404
    assert [client.get(url).status_code for url in urls] == [expected] * 4


def test_codes(rotate, anyone, ada, ben):
    mia = ada.add_child("Mia")
    routes = ("/auth/transfer_code", f"{mia.route}/pairing_code", "/me/family/code")
    transfer, pairing, family = ({"code": ada.post(to, PROOF).ok(201)["code"]} for to in routes)
    works = rotate()
    answers = [anyone.post("/auth/transfer", code) for code in (transfer, pairing)]
    answers.append(ben.post("/me/family/join", family | PROOF))
    assert [answer.status < 300 for answer in answers] == [works] * 3


def test_a_request_that_is_sent_again(rotate, anyone, ada):
    def tokens():
        answers = [anyone.post(to, body, headers=key) for to, body, key in requests]
        return [answer.json.get("token") for answer in answers]

    code = {"code": ada.post("/auth/transfer_code", PROOF).ok(201)["code"]}
    requests = [
        (to, body, {"Idempotency-Key": str(uuid4())})
        for to, body in (("/auth/guest", {}), ("/auth/transfer", code))
    ]
    before, works = tokens(), rotate()
    assert [old == new for old, new in zip(before, tokens(), strict=True)] == [works] * 2


def test_a_session_in_the_admin(rotate, client):
    client.force_login(User.objects.create_superuser("sam", session_salt="0123"))
    expected = 200 if rotate() else 302
    assert client.get("/admin/").status_code == expected

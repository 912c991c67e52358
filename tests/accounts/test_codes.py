import random
import re

import pytest

from accounts import codes
from accounts.names import words


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    monkeypatch.setattr("secrets.choice", random.Random(0).choice)


def test_no_code_spells_a_rude_word(settings):
    settings.TURNPOST_BLOCKED_WORDS = ["bc"]
    drawn = [codes.new() for _ in range(3000)]
    assert [code for code in drawn if words.problem(code)] == []
    letters = " ".join(drawn).replace("-", "")
    assert re.findall("[AEIOUY0134]|FCK|KKK|WTF|XXX|69", letters) == []


@pytest.mark.django_db
def test_a_code_from_before_still_works(django_user_model, ada, ben):
    django_user_model.objects.filter(id=ada.id).update(friend_code="AEUY-3434")
    ben.post("/me/friends", {"code": "aeuy 3434"}).ok(201)

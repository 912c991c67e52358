import random
import re

import pytest

from accounts import codes
from accounts.names import generated_names, words


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    luck = random.Random(0)
    monkeypatch.setattr("secrets.choice", luck.choice)
    monkeypatch.setattr(generated_names, "choice", luck.choice)
    monkeypatch.setattr(generated_names, "randbelow", luck.randrange)


def test_no_code_spells_a_rude_word(settings):
    settings.TURNPOST_BLOCKED_WORDS = ["bc"]
    drawn = [codes.new() for _ in range(3000)]
    assert [code for code in drawn if words.problem(code)] == []
    letters = " ".join(drawn).replace("-", "")
    assert re.findall("[AEIOUY0134]|FCK|KKK|WTF|XXX|69", letters) == []


def test_no_generated_name_does(settings):
    settings.TURNPOST_BLOCKED_WORDS = ["otter"]
    assert (
        re.findall("Otter|69|420|1488|8008", str([generated_names.generate() for _ in range(2000)]))
        == []
    )


@pytest.mark.django_db
def test_a_code_from_before_still_works(django_user_model, ada, ben):
    django_user_model.objects.filter(id=ada.id).update(friend_code="AEUY-3434")
    ben.post("/me/friends", {"code": "aeuy 3434"}).ok(201)
